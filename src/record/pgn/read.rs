//! Reads PGN in two steps: [`games`] splits a file quickly, and [`PgnGame::replay`] applies the rules
//! to one game when it is wanted.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::time::Duration;

use thiserror::Error;

use super::tokens::{Token, Tokens};
use crate::game::{Game, Score};
use crate::record::{GameResult, Thought};

/// Why PGN was refused.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {fault}")]
pub struct PgnError {
    /// The line of the file, from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: Fault,
}

/// What is wrong with a piece of PGN.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum Fault {
    /// A `[` begins something other than a tag.
    #[error("a tag must have the form [Name \"value\"]")]
    Tag,
    /// A `{` lacks its `}`.
    #[error("a comment is opened with {{ and not closed")]
    OpenComment,
    /// A `(` lacks its `)`, or the reverse.
    #[error("the parentheses of a variation do not match")]
    Variation,
    /// The `Variant` tag names another game.
    #[error("the variant is `{found}`, not `{expected}`")]
    Variant {
        /// The tag's value.
        found: String,
        /// The game being read.
        expected: &'static str,
    },
    /// The rules refuse the `FEN` tag, for the reason given.
    #[error("the FEN tag is refused: {0}")]
    Fen(String),
    /// The rules refuse the move on this ply, for the reason given.
    #[error("ply {0}: {1}")]
    Move(usize, String),
}

impl Fault {
    fn at(self, line: usize) -> PgnError {
        PgnError { line, fault: self }
    }
}

/// A game whose tags are read and whose moves are still text.
#[derive(Clone, Debug)]
pub struct PgnGame<'a> {
    /// The line on which it begins.
    pub line: usize,
    /// Its tags by name.
    pub tags: BTreeMap<&'a str, Cow<'a, str>>,
    /// The number of moves in its main line.
    pub plies: usize,
    /// The result that ends its moves; `None` for `*` or no result.
    pub result: Option<GameResult>,
    text: Tokens<'a>,
}

/// A game's main line, checked against the rules.
#[derive(Clone, Debug)]
pub struct Replay<'a, G: Game> {
    /// The position before the first move.
    pub start: G,
    /// The moves in order.
    pub moves: Vec<PgnMove<'a, G>>,
}

/// A legal move of a [`Replay`].
#[derive(Clone, Debug)]
pub struct PgnMove<'a, G: Game> {
    /// The move.
    pub legal: G::Move,
    /// The comments that follow it, without their braces.
    pub comments: Vec<&'a str>,
}

impl<G: Game> PgnMove<'_, G> {
    /// The score, depth and time in the first comment that has cutechess's form, `+0.25/8 0.021s`.
    pub fn thought(&self) -> Option<Thought> {
        self.comments.iter().find_map(|comment| parse_thought(comment))
    }
}

fn parse_thought(comment: &str) -> Option<Thought> {
    // cutechess puts the cause of the result into the last move's comment, after a comma.
    let mut words = comment.split(',').next()?.split_whitespace().rev();
    let seconds: f64 = words.next()?.strip_suffix('s')?.parse().ok().filter(|&seconds| seconds >= 0.0)?;
    let time = Duration::from_millis((1000.0 * seconds).round() as u64);
    let Some(search) = words.next() else { return Some(Thought { time, ..Thought::default() }) };
    let (score, depth) = search.split_once('/')?;
    let score = match score.split_once('M') {
        Some((sign, plies)) => {
            let moves = i32::try_from(plies.parse::<u32>().ok()?.div_ceil(2)).ok()?;
            Score::Mate(if sign == "-" { -moves } else { moves })
        }
        None => Score::Centipawns((100.0 * score.parse::<f64>().ok()?).round() as i32),
    };
    Some(Thought { score: Some(score), depth: depth.parse().ok()?, time })
}

/// Splits a file into its games. An error ends the sequence.
///
/// ```
/// use dragonfish::record::pgn::read::games;
/// use dragonfish::dragonchess::Position;
///
/// let game = games("[White \"Gary\"]\n\n1. R3g1-3d4 {bold} R3g8-3a2 *").next().unwrap()?;
/// assert_eq!(game.tag("White"), Some("Gary"));
/// assert_eq!(game.replay::<Position>()?.moves[0].legal.to_string(), "3g13d4");
/// # Ok::<(), dragonfish::record::pgn::read::PgnError>(())
/// ```
pub fn games(text: &str) -> impl Iterator<Item = Result<PgnGame<'_>, PgnError>> {
    let mut tokens = Tokens::new(text);
    std::iter::from_fn(move || {
        let game = split_off(&mut tokens).map_err(|fault| fault.at(tokens.line));
        game.inspect_err(|_| tokens = Tokens::new("")).transpose()
    })
}

/// A game ends with its result or, lacking one, where the next game's tags begin.
fn split_off<'a>(tokens: &mut Tokens<'a>) -> Result<Option<PgnGame<'a>>, Fault> {
    let mut game = PgnGame { line: 0, tags: BTreeMap::new(), plies: 0, result: None, text: *tokens };
    loop {
        let before = *tokens;
        let Some(token) = main_line(tokens)? else { break };
        if game.line == 0 && !matches!(token, Token::Comment(_)) {
            game.line = tokens.line;
        }
        match token {
            Token::Tag(name, _) if game.plies > 0 || game.tags.contains_key(name) => {
                *tokens = before;
                break;
            }
            Token::Tag(name, value) => drop(game.tags.insert(name, value)),
            Token::Move(_) => game.plies += 1,
            Token::Result(result) => {
                game.result = result;
                break;
            }
            _ => {}
        }
    }
    game.text = game.text.until(*tokens);
    Ok((game.line > 0).then_some(game))
}

/// The next token of the main line, passing over variations however deeply they nest.
fn main_line<'a>(tokens: &mut Tokens<'a>) -> Result<Option<Token<'a>>, Fault> {
    let mut depth = 0_usize;
    loop {
        match tokens.next()? {
            Some(Token::OpenVariation) => depth += 1,
            Some(Token::CloseVariation) => depth = depth.checked_sub(1).ok_or(Fault::Variation)?,
            token if depth == 0 => return Ok(token),
            None | Some(Token::Tag(..)) => return Err(Fault::Variation),
            Some(_) => {}
        }
    }
}

impl<'a> PgnGame<'a> {
    /// The value of a tag, in whichever case its name is written.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    /// The position before the first move.
    pub fn start<G: Game>(&self) -> Result<G, PgnError> {
        let variant = match self.tag("Variant") {
            None => &G::VARIANTS[0],
            Some(name) => G::VARIANTS.iter().find(|variant| variant.is_called(name)).ok_or_else(|| {
                Fault::Variant { found: name.to_owned(), expected: G::VARIANTS[0].name }.at(self.line)
            })?,
        };
        let fen = self.tag("FEN").unwrap_or(variant.start);
        G::from_fen(fen).map_err(|error| Fault::Fen(error.to_string()).at(self.line))
    }

    /// Plays the main line through.
    pub fn replay<G: Game>(&self) -> Result<Replay<'a, G>, PgnError> {
        let start: G = self.start()?;
        let mut position = start.clone();
        let mut moves: Vec<PgnMove<G>> = Vec::with_capacity(self.plies);
        let mut tokens = self.text;
        while let Some(token) = main_line(&mut tokens).map_err(|fault| fault.at(tokens.line))? {
            match (token, moves.last_mut()) {
                (Token::Comment(comment), Some(latest)) => latest.comments.push(comment),
                (Token::Move(text), _) => {
                    let refuse = |error: G::MoveError| Fault::Move(moves.len() + 1, error.to_string());
                    let legal = position.parse_move(text).map_err(|error| refuse(error).at(tokens.line))?;
                    position.make(legal);
                    moves.push(PgnMove { legal, comments: Vec::new() });
                }
                _ => {}
            }
        }
        Ok(Replay { start, moves })
    }
}
