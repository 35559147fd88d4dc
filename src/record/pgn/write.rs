//! Games as PGN text.

use std::fmt::{self, Display, Write};

#[cfg(feature = "report")]
pub use super::played::{ID_TAG, PgnWriter, ReplayError};
use super::tokens::{is_blank, parse_result, tag_opening};
use crate::game::{Game, Side};
use crate::record::tree::take;
use crate::record::{GameTree, NodeId};

/// The longest line of moves, as the PGN standard asks.
const LINE_WIDTH: usize = 79;
/// The tags that every game begins with, in the standard's order, each with its value for "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// What is still to be written of a tree, each with the position before its first move.
enum Task<G> {
    /// All that follows this node.
    Continue(NodeId, G),
    /// The variation that begins with this node.
    Open(NodeId, G),
    Close,
}

/// The game as PGN, and the blank line after it.
impl<G: Game> Display for GameTree<G> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.result.map_or("*".to_owned(), |result| result.to_string());
        let mut text = Lines::after(self.tag_section(&result));
        let notes = &self[NodeId::ROOT].notes;
        notes.marks.iter().for_each(|mark| text.push(format_args!("${}", mark.code())));
        notes.introduction.iter().chain(&notes.comments).for_each(|comment| text.push_comment(comment));

        let mut tasks = vec![Task::Continue(NodeId::ROOT, self.start().clone())];
        let mut is_interrupted = true;
        while let Some(task) = tasks.pop() {
            let (node, variations, position) = match task {
                Task::Continue(parent, position) => match self[parent].children() {
                    [main, variations @ ..] => (*main, variations, position),
                    [] => continue,
                },
                Task::Open(node, position) => {
                    text.opens_variation = true;
                    is_interrupted = true;
                    (node, &[][..], position)
                }
                Task::Close => {
                    text.close_variation();
                    is_interrupted = true;
                    continue;
                }
            };
            let after = self.write_node(&mut text, node, &position, is_interrupted);
            is_interrupted = !self[node].notes.comments.is_empty();
            tasks.push(Task::Continue(node, after));
            tasks.extend(
                variations.iter().rev().flat_map(|&first| [Task::Close, Task::Open(first, position.clone())]),
            );
        }
        formatter.write_str(&text.end(result))
    }
}

impl<G: Game> GameTree<G> {
    fn tag_section(&self, result: &str) -> String {
        let mut tags = self.tags.clone();
        // A value such as `+/-`, for a game that was not played, says more than `*`.
        if self.result.is_some() || tags.get("Result").is_none_or(|stated| parse_result(stated).is_some()) {
            tags.remove("Result");
            tags.push("Result", result).expect("this is a name");
        }
        let mut rest: Vec<_> = tags.iter().collect();
        let mut remove = |name: &str| {
            let place = rest.iter().position(|(found, _)| found.eq_ignore_ascii_case(name))?;
            Some(rest.remove(place).1)
        };
        let mut text = String::new();
        for (name, unknown) in ROSTER {
            text += &tag_line(name, remove(name).unwrap_or(unknown));
        }
        let variant = self.variant();
        text += &tag_line(
            "Variant",
            remove("Variant").filter(|name| variant.is_called(name)).unwrap_or(variant.name),
        );
        if let Some(fen) = variant.stated_fen(self.start()).or(tags.get("FEN").map(|_| self.start().fen())) {
            text += &(tag_line("SetUp", "1") + &tag_line("FEN", &fen));
        }
        let is_written =
            |name: &str| ["Variant", "SetUp", "FEN"].iter().any(|own| own.eq_ignore_ascii_case(name));
        text.extend(
            rest.into_iter().filter(|(name, _)| !is_written(name)).map(|(name, value)| tag_line(name, value)),
        );
        text
    }

    /// Writes a step with its notes, and gives the position after it.
    fn write_node(&self, text: &mut Lines, node: NodeId, position: &G, is_interrupted: bool) -> G {
        let (step, notes) = (self[node].step().expect("only the root lacks a step"), &self[node].notes);
        notes.introduction.iter().for_each(|comment| text.push_comment(comment));
        let suffix = notes.marks.first().and_then(|mark| mark.suffix()).filter(|_| step.legal().is_some());
        let written = step.readable(position) + suffix.unwrap_or_default();
        text.push_numbered(position, &written, is_interrupted || !notes.introduction.is_empty());
        for mark in &notes.marks[usize::from(suffix.is_some())..] {
            text.push(format_args!("${}", mark.code()));
        }
        notes.comments.iter().for_each(|comment| text.push_comment(comment));
        take(step, position)
    }
}

/// A tag, with its value escaped and kept to one line.
pub(crate) fn tag_line(name: &str, value: &str) -> String {
    let value = value.replace('\\', r"\\").replace('"', r#"\""#);
    format!("[{name} \"{}\"]\n", value.replace(char::is_control, " "))
}

/// Fills lines with pieces that are never broken.
pub(crate) struct Lines {
    text: String,
    width: usize,
    piece: String,
    /// Whether the next piece is the first of a variation.
    opens_variation: bool,
}

impl Lines {
    /// Begins the moves of the game with these tags.
    pub(crate) fn after(tags: String) -> Self {
        Self { text: tags + "\n", width: 0, piece: String::new(), opens_variation: false }
    }

    /// Adds a move, with its number if that is due.
    #[cfg(feature = "report")]
    pub(crate) fn push_move<G: Game>(&mut self, position: &G, legal: G::Move, is_first: bool) {
        self.push_numbered(position, &position.readable(legal), is_first);
    }

    fn push_numbered<G: Game>(&mut self, position: &G, written: &str, is_interrupted: bool) {
        let number = position.move_number();
        match position.side_to_move() {
            Side::White => self.push(format_args!("{number}. {written}")),
            Side::Black if is_interrupted => self.push(format_args!("{number}... {written}")),
            Side::Black => self.push(written),
        }
    }

    /// Adds a comment so that no reader takes any of it for something else.
    fn push_comment(&mut self, comment: &str) {
        let mut safe = String::new();
        for (index, line) in comment.lines().enumerate() {
            let line = line.replace(char::is_control, " ");
            // A line that could pass for an escape or a tag is joined to the last one that has text.
            if line.starts_with('%') || tag_opening(line.trim_start_matches(is_blank)).is_some() {
                safe.truncate(safe.trim_end_matches(is_blank).len());
                safe.extend((!safe.is_empty()).then_some(' '));
            } else if index > 0 {
                safe.push('\n');
            }
            safe += &line;
        }
        // Nothing escapes a brace, but a comment that runs to the end of its line may hold one.
        if safe.contains('}') {
            self.push(format_args!("; {}", safe.replace('\n', " ")));
            self.text.push('\n');
            self.width = 0;
        } else {
            self.push(format_args!("{{{safe}}}"));
        }
    }

    fn close_variation(&mut self) {
        if self.width >= LINE_WIDTH {
            return self.push(')');
        }
        self.text.push(')');
        self.width += 1;
    }

    /// The whole game, and the blank line after it.
    pub(crate) fn end(mut self, result: impl Display) -> String {
        self.push(result);
        self.text + "\n\n"
    }

    pub(crate) fn push(&mut self, piece: impl Display) {
        self.piece.clear();
        self.piece.extend(std::mem::take(&mut self.opens_variation).then_some('('));
        write!(self.piece, "{piece}").expect("a String takes any text");
        if self.width > 0 {
            let fits = self.width + 1 + self.piece.len() <= LINE_WIDTH;
            self.text.push(if fits { ' ' } else { '\n' });
            self.width = if fits { self.width + 1 } else { 0 };
        }
        self.text.push_str(&self.piece);
        self.width += self.piece.len();
    }
}
