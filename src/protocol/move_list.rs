use std::fmt::{self, Display, Write};

/// Moves as text, unchecked. They share one string, so a long game costs one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList(String);

impl MoveList {
    /// Appends a move.
    pub fn push(&mut self, played: impl Display) {
        if !self.is_empty() {
            self.0.push(' ');
        }
        write!(self.0, "{played}").expect("a String takes any text");
    }

    /// The moves in order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split_ascii_whitespace()
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// Takes each word as a move.
impl From<&str> for MoveList {
    fn from(text: &str) -> Self {
        Self(text.trim_ascii().to_owned())
    }
}

impl<M: Display> FromIterator<M> for MoveList {
    fn from_iter<I: IntoIterator<Item = M>>(moves: I) -> Self {
        let mut list = Self::default();
        moves.into_iter().for_each(|played| list.push(played));
        list
    }
}

impl Display for MoveList {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}
