use std::fmt;

use nom::Parser;
use vampirc_uci::UciMessage;

use super::words::{end, expected, integer, keyword, single_spaced, until, word};
use super::{Go, MoveList, Query, Refusal, Subject, SyntaxError};

/// The longest command, without its line ending: room for a game of over 100,000 plies.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// How much of a line that is too long its error quotes.
const QUOTED_BYTES: usize = 40;

/// One line to an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command {
    /// Asks for the engine's name and options.
    Uci,
    /// Asks the same, and for replies in UGI from now on.
    Ugi,
    /// Turns extra `info string` lines on or off.
    Debug(bool),
    /// Asks for `readyok`.
    IsReady,
    /// Sets an option or presses a button.
    SetOption {
        /// The option's name, with one space between its words.
        name: String,
        /// The rest of the line after `value`, if that word is there.
        value: Option<String>,
    },
    /// Offers a registration. Holds the rest of the line.
    Register(String),
    /// Announces a new game: `ucinewgame`, or `uginewgame` on input.
    NewGame,
    /// Sets the position to search.
    Position {
        /// Where the game began; `None` is `startpos`.
        fen: Option<String>,
        /// The moves played since.
        moves: MoveList,
    },
    /// Starts a search.
    Go(Go),
    /// Asks about the position.
    Query(Query),
    /// Ends the search.
    Stop,
    /// Says that the opponent played the move pondered on.
    PonderHit,
    /// Ends the engine.
    Quit,
    /// `go perft`: counts the move sequences of this many plies.
    Perft(u32),
    /// `d`: draws the position.
    Draw,
    /// `eval`: explains the static evaluation.
    Eval,
    /// Searches the benchmark positions, to this depth if one is given.
    Bench(Option<u32>),
    /// Lists the commands.
    Help,
}

impl Command {
    /// The greatest depth of `go perft` and `bench`.
    pub const MAX_DEPTH: u32 = 64;

    /// Reads one line, as text or bytes. A blank line or a `#` comment gives `None`.
    pub fn parse(line: impl AsRef<[u8]>) -> Result<Option<Self>, Refusal> {
        let line = line.as_ref();
        let refuse = |cause| Refusal { subject: subject(&String::from_utf8_lossy(line)), cause };
        if line.strip_suffix(b"\n").unwrap_or(line).len() > MAX_LINE_BYTES {
            return Err(refuse(SyntaxError::TooLong(line[..QUOTED_BYTES].escape_ascii().to_string())));
        }
        let text = str::from_utf8(line)
            .map_err(|_| refuse(SyntaxError::Encoding(line.trim_ascii().escape_ascii().to_string())))?;
        let text = content(text);
        match first_command(text) {
            Some((name, arguments, parse)) => parse(name, arguments).map(Some).map_err(refuse),
            None if text.is_empty() => Ok(None),
            None => Err(refuse(unknown(text))),
        }
    }

    /// The first word of a line, if [`Command::parse`] passes over it to reach a command.
    pub fn skipped_word(line: &str) -> Option<&str> {
        let (_, first) = word(content(line)).ok()?;
        (first_command(first).is_none() && first_command(line).is_some()).then_some(first)
    }
}

/// Reads a command from its first word and the rest of its line.
type CommandParser = fn(&str, &str) -> Result<Command, SyntaxError>;

/// The line without a byte order mark and outer white space; nothing if it is a comment.
fn content(line: &str) -> &str {
    let line = line.trim_start_matches('\u{feff}').trim_ascii();
    if line.starts_with('#') { "" } else { line }
}

/// Skips unknown words, as UCI asks. Returns the command's word, its arguments and its parser.
fn first_command(mut input: &str) -> Option<(&str, &str, CommandParser)> {
    loop {
        let (rest, name) = word(input).ok()?;
        let parser: CommandParser = match name {
            "uci" | "isready" | "ucinewgame" | "stop" | "ponderhit" | "quit" => |name, _| fixed(name),
            "ugi" => |_, _| Ok(Command::Ugi),
            "uginewgame" => |_, _| Ok(Command::NewGame),
            "query" => |_, rest| Query::parse(rest).map(Command::Query),
            "debug" => debug,
            "setoption" => set_option,
            "register" => |_, rest| Ok(Command::Register(single_spaced(rest))),
            "position" => position,
            "go" => go,
            "d" => |_, _| Ok(Command::Draw),
            "eval" => |_, _| Ok(Command::Eval),
            "bench" => bench,
            "help" => |_, _| Ok(Command::Help),
            _ => {
                input = rest;
                continue;
            }
        };
        return Some((name, rest, parser));
    }
}

fn unknown(line: &str) -> SyntaxError {
    let found = line.to_owned();
    match first_command(&line.to_ascii_lowercase()) {
        Some((command, ..)) => SyntaxError::Capitals { found, command: command.to_owned() },
        None => SyntaxError::UnknownCommand(found),
    }
}

fn subject(line: &str) -> Subject {
    let line = content(line);
    match first_command(line) {
        Some(("position", ..)) => Subject::Position,
        Some(("go", rest, _)) if keyword("perft").parse(rest).is_err() => Subject::Search,
        Some(("query", ..)) => Subject::Query,
        // The word `position` was mistyped.
        None if line.split_whitespace().any(|word| matches!(word, "startpos" | "fen")) => Subject::Position,
        _ => Subject::Other,
    }
}

fn fixed(name: &str) -> Result<Command, SyntaxError> {
    match vampirc_uci::parse_one(name) {
        UciMessage::Uci => Ok(Command::Uci),
        UciMessage::IsReady => Ok(Command::IsReady),
        UciMessage::UciNewGame => Ok(Command::NewGame),
        UciMessage::Stop => Ok(Command::Stop),
        UciMessage::PonderHit => Ok(Command::PonderHit),
        UciMessage::Quit => Ok(Command::Quit),
        _ => Err(SyntaxError::UnknownCommand(name.to_owned())),
    }
}

fn debug(command: &str, input: &str) -> Result<Command, SyntaxError> {
    match word(input) {
        Ok((_, "on")) => Ok(Command::Debug(true)),
        Ok((_, "off")) => Ok(Command::Debug(false)),
        _ => Err(expected("'on' or 'off'", command, input)),
    }
}

fn set_option(command: &str, input: &str) -> Result<Command, SyntaxError> {
    let (rest, _) = keyword("name").parse(input).map_err(|_| expected("'name'", command, input))?;
    let (rest, name) = until(rest, &["value"]);
    if name.is_empty() {
        return Err(expected("the name of an option", "name", rest));
    }
    let value = keyword("value").parse(rest).ok().map(|(value, _)| value.trim_ascii().to_owned());
    Ok(Command::SetOption { name: single_spaced(name), value })
}

fn position(command: &str, input: &str) -> Result<Command, SyntaxError> {
    let (rest, fen) = match word(input) {
        Ok((rest, "startpos")) => (rest, None),
        Ok((rest, "fen")) => match until(rest, &["moves"]) {
            (rest, "") => return Err(expected("a FEN", "fen", rest)),
            (rest, fen) => (rest, Some(single_spaced(fen))),
        },
        _ => return Err(expected("'startpos' or 'fen'", command, input)),
    };
    match word(rest) {
        Ok((moves, "moves")) => Ok(Command::Position { fen, moves: moves.into() }),
        Ok(_) => Err(expected("'moves'", "startpos", rest)),
        Err(_) => Ok(Command::Position { fen, moves: MoveList::default() }),
    }
}

fn go(_: &str, input: &str) -> Result<Command, SyntaxError> {
    match keyword("perft").parse(input) {
        Ok((rest, name)) => depth(name, rest).map(Command::Perft),
        Err(_) => Go::parse(input).map(Command::Go),
    }
}

fn bench(command: &str, input: &str) -> Result<Command, SyntaxError> {
    Ok(Command::Bench(if input.is_empty() { None } else { Some(depth(command, input)?) }))
}

fn depth(after: &str, input: &str) -> Result<u32, SyntaxError> {
    let (rest, depth) = integer
        .map_opt(|number| u32::try_from(number).ok().filter(|&depth| depth <= Command::MAX_DEPTH))
        .parse(input)
        .map_err(|_| expected("a depth from 0 to 64", after, input))?;
    end(&format!("{after} {depth}"), rest)?;
    Ok(depth)
}

impl fmt::Display for Command {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Uci => UciMessage::Uci.fmt(formatter),
            Self::Ugi => formatter.write_str("ugi"),
            Self::Debug(on) => UciMessage::Debug(*on).fmt(formatter),
            Self::IsReady => UciMessage::IsReady.fmt(formatter),
            Self::SetOption { name, value: None } => write!(formatter, "setoption name {name}"),
            Self::SetOption { name, value: Some(value) } => {
                write!(formatter, "setoption name {name} value {value}")
            }
            Self::Register(details) => write!(formatter, "register {details}"),
            Self::NewGame => UciMessage::UciNewGame.fmt(formatter),
            Self::Position { fen, moves } => {
                match fen {
                    Some(fen) => write!(formatter, "position fen {fen}")?,
                    None => formatter.write_str("position startpos")?,
                }
                if moves.is_empty() { Ok(()) } else { write!(formatter, " moves {moves}") }
            }
            Self::Go(go) => go.fmt(formatter),
            Self::Query(query) => query.fmt(formatter),
            Self::Stop => UciMessage::Stop.fmt(formatter),
            Self::PonderHit => UciMessage::PonderHit.fmt(formatter),
            Self::Quit => UciMessage::Quit.fmt(formatter),
            Self::Perft(depth) => write!(formatter, "go perft {depth}"),
            Self::Draw => formatter.write_str("d"),
            Self::Eval => formatter.write_str("eval"),
            Self::Bench(None) => formatter.write_str("bench"),
            Self::Bench(Some(depth)) => write!(formatter, "bench {depth}"),
            Self::Help => formatter.write_str("help"),
        }
    }
}
