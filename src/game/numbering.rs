/// How a record numbers the levels of a board that has several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    /// Level 1 is the lowest, as in our own notation.
    Upward,
    /// Level 1 is the highest, as in Jackman's notation of Dragonchess.
    Downward,
}
