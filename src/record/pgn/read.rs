//! Reads PGN in two steps: [`games`] splits a file quickly, and [`PgnGame::tree`] or
//! [`PgnGame::replay`] applies the rules to one game when it is wanted.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::error::LEVEL_TAG;
pub use super::error::{Fault, MAX_MOVES, MAX_TAGS, PgnError};
use super::grow::grow;
use super::numbering::{read_as_meant, read_both_ways};
use super::tokens::{Token, Tokens, parse_result};
use crate::catalogue::{self, Rules};
use crate::game::{Game, Numbering, Variant};
use crate::record::notation::Notation;
use crate::record::notes::parse_thought;
use crate::record::{GameResult, GameTree, Thought};
use crate::{chaos, dragonchess};

/// A game whose tags are read and whose moves are still text.
#[derive(Clone, Debug)]
pub struct PgnGame<'a> {
    /// The line on which it begins.
    pub line: usize,
    /// Its tags by name; of a repeated one, the first.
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

/// Splits a file into its games. A game that is malformed gives an error, and the next one follows.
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
        game.inspect_err(|_| tokens.skip_game()).transpose()
    })
}

/// Whether the text begins as PGN does, with a tag or with `1.` and a move, even if it is cut off there.
pub fn begins_with_game(text: &str) -> bool {
    let mut tokens = Tokens::new(text);
    let mut rest =
        std::iter::from_fn(|| tokens.next().ok()?).filter(|token| !matches!(token, Token::Comment(_)));
    match (rest.next(), rest.next()) {
        (Some(Token::Tag(..)), _) => true,
        (Some(Token::Number { opens_game }), Some(Token::Move(first))) => {
            opens_game && first.contains(|letter: char| letter.is_ascii_digit())
        }
        _ => text.starts_with("[Event \"") || "[Event \"".starts_with(text),
    }
}

/// A game ends with its result or, lacking one, where the next game's tags or first move begin.
fn split_off<'a>(tokens: &mut Tokens<'a>) -> Result<Option<PgnGame<'a>>, Fault> {
    let mut game = PgnGame { line: 0, tags: BTreeMap::new(), plies: 0, result: None, text: *tokens };
    let (mut tags, mut is_numbered) = (0, false);
    loop {
        let before = *tokens;
        let Some(token) = main_line(tokens)? else { break };
        if game.line == 0 && !matches!(token, Token::Comment(_)) {
            game.line = tokens.line;
        }
        let begins_next = match &token {
            Token::Tag(..) if game.plies > 0 => true,
            // Tools repeat tags within a game, but one game has one block of them and one start.
            Token::Tag(name, value) => (game.tags.get(name))
                .is_some_and(|earlier| tokens.follows_gap || (*name == "FEN" && earlier != value)),
            Token::Number { opens_game } => *opens_game && game.plies > 0,
            Token::Move(_) => tokens.follows_gap && game.plies > 0 && !is_numbered && tags == 0,
            _ => false,
        };
        match token {
            _ if begins_next => {
                *tokens = before;
                break;
            }
            Token::Tag(..) if tags == MAX_TAGS => return Err(Fault::TooLarge),
            Token::Tag(name, value) => {
                game.tags.entry(name).or_insert(value);
                tags += 1;
            }
            Token::Number { .. } => is_numbered = true,
            Token::Move(_) | Token::Pass => game.plies += 1,
            Token::Result(result) => {
                game.result = result;
                pass_closing_comments(tokens);
                break;
            }
            _ => {}
        }
    }
    game.text = game.text.until(*tokens);
    Ok((game.line > 0).then_some(game))
}

/// Comments after a result belong to its game, unless a blank line sets them off and a game follows.
fn pass_closing_comments(tokens: &mut Tokens<'_>) {
    let (mut ahead, mut is_set_off) = (*tokens, false);
    loop {
        match ahead.next() {
            Ok(Some(Token::Comment(_))) => is_set_off |= ahead.follows_gap,
            Ok(None) => return *tokens = ahead,
            _ => return,
        }
        if !is_set_off {
            *tokens = ahead;
        }
    }
}

/// The next token of the main line, passing over variations however deeply they nest.
fn main_line<'a>(tokens: &mut Tokens<'a>) -> Result<Option<Token<'a>>, Fault> {
    let mut depth = 0_usize;
    loop {
        let before = *tokens;
        match tokens.next()? {
            Some(Token::OpenVariation) => depth += 1,
            Some(Token::CloseVariation) => depth = depth.checked_sub(1).ok_or(Fault::Variation)?,
            token if depth == 0 => return Ok(token),
            None | Some(Token::Tag(..)) => {
                *tokens = before;
                return Err(Fault::Variation);
            }
            Some(_) => {}
        }
    }
}

/// Whether the text could be the first move of a game, in any notation.
fn can_open<G: Game>(text: &str) -> bool {
    let start = G::start();
    [Numbering::Upward, Numbering::Downward]
        .iter()
        .any(|&numbering| start.fitting_moves(text, numbering).is_ok())
}

impl<'a> PgnGame<'a> {
    /// The value of a tag, in whichever case its name is written.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| &**value)
    }

    /// The value of the `Variant` tag, unless it names no variant, as `normal` does.
    pub fn variant_name(&self) -> Option<&str> {
        let names_none =
            |name: &&str| ["", "?", "-", "normal"].iter().any(|no| no.eq_ignore_ascii_case(name));
        self.tag("Variant").map(str::trim).filter(|name| !names_none(name))
    }

    /// The rules that its `Variant` tag, its `FEN` tag or its first move point to, if any does.
    pub fn evident_rules(&self) -> Option<Rules> {
        if let Some(name) = self.variant_name() {
            return catalogue::find(Some(name)).ok().map(|(rules, _)| rules);
        } else if let Some(fen) = self.fen() {
            return Some(Rules::of_fen(fen));
        }
        let mut tokens = self.text;
        let first = std::iter::from_fn(|| tokens.next().ok()?)
            .find_map(|token| if let Token::Move(text) = token { Some(text) } else { None })?;
        let opens = [
            (Rules::Dragonchess, can_open::<dragonchess::Position> as fn(&str) -> bool),
            (Rules::Chaos, can_open::<chaos::Position>),
        ];
        opens.into_iter().find(|(_, can_open)| can_open(first)).map(|(rules, _)| rules)
    }

    fn fen(&self) -> Option<&str> {
        self.tag("FEN").filter(|fen| !fen.trim().is_empty())
    }

    /// Who won, by the end of the moves or else by the `Result` tag.
    pub fn stated_result(&self) -> Option<GameResult> {
        self.result.or_else(|| parse_result(self.tag("Result")?.trim())?)
    }

    /// The variant of `G` that is played.
    pub fn variant<G: Game>(&self) -> Result<Variant, PgnError> {
        let Some(name) = self.variant_name() else { return Ok(G::VARIANTS[0]) };
        G::VARIANTS.iter().copied().find(|variant| variant.is_called(name)).ok_or_else(|| {
            Fault::Variant { found: name.to_owned(), expected: G::VARIANTS[0].name }.at(self.line)
        })
    }

    /// The position before the first move.
    pub fn start<G: Game>(&self) -> Result<G, PgnError> {
        let usual = self.variant::<G>()?.start;
        G::from_fen(self.fen().unwrap_or(usual)).map_err(|error| Fault::Fen(error.to_string()).at(self.line))
    }

    /// The whole game, with its variations, comments and marks.
    pub fn tree<G: Game>(&self) -> Result<GameTree<G>, PgnError> {
        let mut bare = GameTree::new(self.variant::<G>()?, self.start()?);
        bare.result = self.stated_result();
        let read = |notation| {
            let mut tree = bare.clone();
            grow(&mut tree, self.text, notation).map(|()| tree)
        };
        let steps = |tree: &GameTree<G>| tree.walk().map(|(_, step, _)| step).collect::<Vec<_>>();
        let mut tree =
            read_as_meant(self.tag(LEVEL_TAG), self.line, read, |one, other| steps(one) == steps(other))?;
        // The tree is written in our own numbering.
        tree.tags.remove(LEVEL_TAG);
        Ok(tree)
    }

    /// Plays the main line through.
    pub fn replay<G: Game>(&self) -> Result<Replay<'a, G>, PgnError> {
        self.replay_first(usize::MAX)
    }

    /// Plays at most `plies` moves of the main line. What follows them need not be legal.
    pub fn replay_first<G: Game>(&self, plies: usize) -> Result<Replay<'a, G>, PgnError> {
        let start: G = self.start()?;
        let are_alike = |one: &Vec<PgnMove<G>>, other: &Vec<PgnMove<G>>| {
            one.iter().map(|played| played.legal).eq(other.iter().map(|played| played.legal))
        };
        let (tag, first) = (self.tag(LEVEL_TAG), |notation| self.play(&start, plies, notation));
        // The later moves tell the numbering of the first ones, even if a fault follows.
        let whole =
            read_as_meant(tag, self.line, |notation| self.play(&start, usize::MAX, notation), are_alike);
        let mut moves = whole.or_else(|error| match error.fault {
            _ if plies >= self.plies => Err(error),
            Fault::Downward(_) => first(Notation::Published(Numbering::Downward)).or(Err(error)),
            Fault::Numbering => read_both_ways(self.line, first, are_alike),
            _ => read_as_meant(tag, self.line, first, are_alike),
        })?;
        moves.truncate(plies);
        Ok(Replay { start, moves })
    }

    fn play<G: Game>(
        &self,
        start: &G,
        plies: usize,
        notation: Notation,
    ) -> Result<Vec<PgnMove<'a, G>>, PgnError> {
        let mut position = start.clone();
        let mut moves: Vec<PgnMove<G>> = Vec::with_capacity(self.plies.min(plies));
        let mut tokens = self.text;
        while let Some(token) = main_line(&mut tokens).map_err(|fault| fault.at(tokens.line))? {
            let ply = moves.len() + 1;
            match (token, moves.last_mut()) {
                (Token::Comment(comment), Some(latest)) => latest.comments.push(comment),
                (Token::Move(_) | Token::Pass, _) if ply > plies => break,
                (Token::Pass, _) => return Err(Fault::Pass(ply).at(tokens.line)),
                (Token::Move(text), _) => {
                    let refuse = |fault| Fault::Move(ply, fault).at(tokens.line);
                    let legal = notation.find(&position, text).map_err(refuse)?;
                    position.make(legal);
                    moves.push(PgnMove { legal, comments: Vec::new() });
                }
                _ => {}
            }
        }
        Ok(moves)
    }
}
