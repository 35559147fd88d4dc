//! What a user's text is: an agent, positions or games.

use std::fmt::Write;

use super::position::Origin;
use super::{Refusal, with_game};
use crate::catalogue::{self, Rules};
use crate::game::{Game, Variant};
use crate::record::epd::{self, Epd};

/// What people and programs put around a FEN.
const QUOTES: &[char] = &['"', '\'', '`', '“', '”', '„', '‘', '’', '«', '»', '\u{feff}', '\u{200b}'];
/// How many lines may precede a FEN, as the diagram does that `d` prints.
const MAX_PREAMBLE: usize = 40;

pub enum Content {
    Agent,
    Position(Variant, Origin),
    /// Several positions, or one with moves, rewritten as PGN.
    Positions(String),
    Games,
}

/// A position is taken for one of the variant `shown` if it has that one's board.
pub fn sniff(text: &str, shown: Variant) -> Result<Content, Refusal> {
    let mut lines =
        text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    let first = lines.next().unwrap_or_default();
    if first.get(..9).is_some_and(|word| word.eq_ignore_ascii_case("setoption")) {
        return Ok(Content::Agent);
    }
    if epd::begins_with_position(first) && lines.next().is_some_and(epd::begins_with_position) {
        let games = epd::lines(text).map(|(_, line)| as_pgn(&line, shown, ""));
        return Ok(Content::Positions(games.collect()));
    }
    let Some(fen) = find_fen(text) else { return Ok(Content::Games) };
    let (fen, moves) = fen.split_once(" moves ").unwrap_or((&fen, ""));
    let line = Epd::parse(fen);
    let (rules, variant) = variant_of(&line.fen, shown);
    let origin = with_game!(rules, G => match G::from_fen(&line.fen) {
        Ok(position) => Origin::of(&position),
        Err(error) => return Err(Refusal::Fen(error.to_string())),
    });
    Ok(if moves.is_empty() {
        Content::Position(variant, origin)
    } else {
        Content::Positions(as_pgn(&line, shown, moves))
    })
}

/// The text from the board of a FEN on, in one line and with its levels joined.
fn find_fen(text: &str) -> Option<String> {
    let is_board = |word: &str| word.matches('/').count() >= 2;
    let is_label = |word: &str| word.trim_end_matches([':', '=']).chars().all(char::is_alphabetic);
    let labelled = text.lines().take(MAX_PREAMBLE).position(|line| line.starts_with("Fen:"));
    let lines =
        text.lines().skip(labelled.unwrap_or(0)).take(if labelled.is_some() { 1 } else { MAX_PREAMBLE });
    let words = lines.filter(|line| !line.starts_with('#')).flat_map(|line| {
        line.split(|letter: char| {
            letter.is_whitespace() || letter == '|' || letter == ':' || QUOTES.contains(&letter)
        })
    });
    let mut words = words.filter(|word| !word.is_empty()).skip_while(|word| is_label(word)).peekable();
    let levels: Vec<_> = std::iter::from_fn(|| words.next_if(|word| is_board(word))).collect();
    (!levels.is_empty()).then(|| words.fold(levels.join("|"), |fen, word| fen + " " + word))
}

/// The variant that a FEN is meant for: `shown`, if its rules are those of the FEN.
fn variant_of(fen: &str, shown: Variant) -> (Rules, Variant) {
    let rules = Rules::of_fen(fen);
    let is_shown = catalogue::all().any(|listed| listed == (rules, &shown));
    (rules, if is_shown { shown } else { rules.usual() })
}

fn as_pgn(line: &Epd, shown: Variant, moves: &str) -> String {
    let name = line.operands("id").first().copied().unwrap_or("?");
    let mut pgn = String::new();
    for (tag, value) in
        [("White", name), ("Variant", variant_of(&line.fen, shown).1.name), ("FEN", &line.fen)]
    {
        let _ = writeln!(pgn, "[{tag} \"{}\"]", value.replace(['"', '\\'], "'"));
    }
    pgn + "\n" + moves + " *\n\n"
}
