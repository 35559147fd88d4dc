use std::fmt;

use nom::Parser;
use vampirc_uci::UciMessage;

use super::words::{keyword, word};
use super::{Info, OptionDeclaration, option};

/// What `bestmove` names when there is no move.
const NO_MOVE: &str = "(none)";

/// The most characters of an error that are sent: it may quote a whole line of input.
const MAX_ERROR_CHARACTERS: usize = 500;

/// One line from an engine.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// `id name`.
    Name(String),
    /// `id author`.
    Author(String),
    /// Declares an option.
    Option(OptionDeclaration),
    /// Ends the answer to `uci`.
    UciOk,
    /// Ends the answer to `ugi`.
    UgiOk,
    /// Answers a `query`.
    Response(String),
    /// Answers `isready`.
    ReadyOk,
    /// Reports on a search.
    Info(Info),
    /// `info string`, unless it is an error.
    Text(String),
    /// `info string error:`, which says why a command was refused.
    Error(String),
    /// Ends a search.
    BestMove {
        /// The move chosen; `None` is `(none)`, or on input `0000`.
        best: Option<String>,
        /// The answer expected to it.
        ponder: Option<String>,
    },
}

impl Reply {
    /// Reads one line of any engine, passing over fields that it does not understand.
    /// A line that does not begin with the word of a reply gives `None`.
    pub fn parse(line: &str) -> Option<Self> {
        let (rest, name) = word(line.trim_start_matches('\u{feff}')).ok()?;
        match name {
            "info" => Some(info(rest)),
            "bestmove" => Some(best_move(rest)),
            "readyok" => Some(Self::ReadyOk),
            "uciok" => Some(Self::UciOk),
            "ugiok" => Some(Self::UgiOk),
            "response" => Some(Self::Response(rest.trim_ascii().to_owned())),
            "option" => option::parse(rest).map(Self::Option),
            "id" => match word(rest).ok()? {
                (name, "name") => Some(Self::Name(name.trim_ascii().to_owned())),
                (author, "author") => Some(Self::Author(author.trim_ascii().to_owned())),
                _ => None,
            },
            _ => None,
        }
    }

    /// The report of an error, kept to one short line whatever input it quotes.
    pub fn error(error: impl fmt::Display) -> Self {
        Self::Error(one_line(error))
    }

    /// A remark, kept to one short line likewise.
    pub fn text(remark: impl fmt::Display) -> Self {
        Self::Text(one_line(remark))
    }
}

fn one_line(text: impl fmt::Display) -> String {
    let mut message = String::new();
    for (count, character) in text.to_string().chars().enumerate() {
        if count == MAX_ERROR_CHARACTERS {
            message.push_str("...");
            break;
        } else if character.is_control() || (character.is_whitespace() && character != ' ') {
            message.extend(character.escape_default());
        } else {
            message.push(character);
        }
    }
    message
}

fn info(input: &str) -> Reply {
    let Ok((text, _)) = keyword("string").parse(input) else {
        return Reply::Info(Info::parse(input));
    };
    match word(text) {
        Ok((message, first)) if first.trim_end_matches(':').eq_ignore_ascii_case("error") => {
            Reply::Error(message.trim_ascii().to_owned())
        }
        _ => Reply::Text(text.trim_ascii().to_owned()),
    }
}

fn best_move(input: &str) -> Reply {
    let named = |text: &str| (![NO_MOVE, "0000"].contains(&text)).then(|| text.to_owned());
    let (rest, best) = word(input).unwrap_or(("", NO_MOVE));
    let ponder = (keyword("ponder"), word).parse(rest).ok().and_then(|(_, (_, ponder))| named(ponder));
    Reply::BestMove { best: named(best), ponder }
}

impl fmt::Display for Reply {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(name) => UciMessage::id_name(name).fmt(formatter),
            Self::Author(author) => UciMessage::id_author(author).fmt(formatter),
            Self::Option(declaration) => declaration.fmt(formatter),
            Self::UciOk => UciMessage::UciOk.fmt(formatter),
            Self::UgiOk => formatter.write_str("ugiok"),
            Self::Response(answer) => write!(formatter, "response {answer}"),
            Self::ReadyOk => UciMessage::ReadyOk.fmt(formatter),
            Self::Info(info) => info.fmt(formatter),
            Self::Text(text) => UciMessage::info_string(text.clone()).fmt(formatter),
            Self::Error(message) => UciMessage::info_string(format!("error: {message}")).fmt(formatter),
            Self::BestMove { best, ponder } => {
                write!(formatter, "bestmove {}", best.as_deref().unwrap_or(NO_MOVE))?;
                ponder.iter().try_for_each(|ponder| write!(formatter, " ponder {ponder}"))
            }
        }
    }
}
