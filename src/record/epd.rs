//! Extended Position Description: a position a line, with operations such as `bm Nf3; id "one";`.

use std::fmt;

use crate::game::Game;

/// A line of EPD, or a FEN. `Display` writes it as EPD, without a line feed.
///
/// ```
/// use dragonfish::record::epd::Epd;
///
/// let line = Epd::parse(r#"4k3/8/8/8/8/8/8/R3K3 w Q - bm Ra7 O-O-O; id "a; b"; fmvn 40;"#);
/// assert_eq!(line.fen, "4k3/8/8/8/8/8/8/R3K3 w Q - 0 40");
/// assert_eq!(line.operands("bm"), ["Ra7", "O-O-O"]);
/// assert_eq!(line.operands("id"), ["a; b"]);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Epd {
    /// The position, with the counters that the line gives as fields or as `hmvc` and `fmvn`.
    pub fen: String,
    /// The other operations, in order.
    pub operations: Vec<Operation>,
}

/// An operation, such as `bm Nf3 e4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Operation {
    /// Its name.
    pub code: String,
    /// Its values, without quotes.
    pub operands: Vec<String>,
}

/// The operations that hold the two counters of a FEN, each with the value that goes without saying.
const COUNTERS: [(&str, &str); 2] = [("hmvc", "0"), ("fmvn", "1")];

impl Epd {
    /// A position without operations.
    pub fn of<G: Game>(position: &G) -> Self {
        Self { fen: position.fen(), operations: Vec::new() }
    }

    /// Takes a line apart. Only the rules can tell whether its position is one.
    pub fn parse(line: &str) -> Self {
        let mut clauses = clauses(line).into_iter();
        let mut first = clauses.next().unwrap_or_default().into_iter().peekable();
        // A FEN in quotes is one word.
        let mut fields = Vec::new();
        while fields.len() < 4
            && let Some(word) = first.next()
        {
            fields.extend(word.split_whitespace());
        }
        let mut counters = COUNTERS.map(|(_, usual)| usual);
        for counter in &mut counters {
            let given = first.next_if(|word| !word.starts_with(char::is_alphabetic));
            *counter = given.filter(|&word| word != "-").unwrap_or(counter);
        }
        let mut operations = Vec::new();
        let clauses: Vec<Vec<&str>> = [first.collect()].into_iter().chain(clauses).collect();
        for clause in clauses.iter().flat_map(|clause| operations_of(clause)) {
            let Some((&code, operands)) = clause.split_first() else { continue };
            match (COUNTERS.iter().position(|&(name, _)| name == code), operands) {
                (Some(counter), [value, ..]) => counters[counter] = value,
                _ if is_code(code) => operations.push(Operation::new(code, operands)),
                // Such as the `[0.5]` of a file for tuning, which is no operation.
                _ => {}
            }
        }
        if fields.len() == 4 {
            fields.extend(counters);
        }
        Self { fen: fields.join(" "), operations }
    }

    /// The position, checked against the rules.
    pub fn position<G: Game>(&self) -> Result<G, G::FenError> {
        G::from_fen(&self.fen)
    }

    /// The values of the operations with this name, in order.
    pub fn operands(&self, code: &str) -> Vec<&str> {
        let found = self.operations.iter().filter(|operation| operation.code.eq_ignore_ascii_case(code));
        found.flat_map(|operation| &operation.operands).map(String::as_str).collect()
    }
}

impl Operation {
    /// An operation with these values.
    pub fn new(code: &str, operands: impl IntoIterator<Item: ToString>) -> Self {
        Self {
            code: code.to_owned(),
            operands: operands.into_iter().map(|value| value.to_string()).collect(),
        }
    }
}

/// The lines of a file with their numbers, from 1, except blank ones and `#` comments.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, Epd)> {
    // Files that were joined have a byte order mark at each seam, and some tools end a line with a zero.
    let is_blank = |letter: char| letter.is_whitespace() || matches!(letter, '\u{feff}' | '\0' | '\u{1a}');
    let lines = text.lines().flat_map(|line| line.split('\r')).map(move |line| line.trim_matches(is_blank));
    let content = (1..).zip(lines).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    content.map(|(number, line)| (number, Epd::parse(line)))
}

/// Whether the text begins like a FEN of any game: with ranks, and then the side to move.
pub fn begins_with_position(text: &str) -> bool {
    let mut words = text.split_whitespace();
    words.next().is_some_and(|board| board.matches('/').count() >= 7)
        && matches!(words.next(), Some("w" | "b"))
}

fn is_code(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
        && word.chars().all(|letter| letter.is_alphanumeric() || letter == '_')
}

/// Published suites leave out the semicolon after their moves, as in `bm Rc8+ dm 26`.
fn operations_of<'a, 'b>(clause: &'a [&'b str]) -> impl Iterator<Item = &'a [&'b str]> {
    let is_demand = matches!(clause.first(), Some(&("bm" | "am" | "dm")));
    clause.chunk_by(move |_, word| !(is_demand && matches!(*word, "bm" | "am" | "dm" | "id" | "ce" | "pv")))
}

/// The words between the semicolons. Quotes make one word of anything, up to the end of the line.
fn clauses(line: &str) -> Vec<Vec<&str>> {
    let (mut clauses, mut clause, mut rest) = (Vec::new(), Vec::new(), line.trim_start());
    while !rest.is_empty() {
        if let Some(after) = rest.strip_prefix(';') {
            clauses.push(std::mem::take(&mut clause));
            rest = after;
        } else {
            let end_of_word = || rest.find(|letter: char| letter.is_whitespace() || letter == ';');
            let (word, after) = match rest.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => rest.split_at(end_of_word().unwrap_or(rest.len())),
            };
            clause.push(word);
            rest = after;
        }
        rest = rest.trim_start();
    }
    clauses.push(clause);
    clauses
}

impl fmt::Display for Epd {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = self.fen.split(' ');
        let given: Vec<_> = fields.by_ref().take(4).collect();
        // An operation must not pass for a field that was left out.
        write!(formatter, "{}{}", given.join(" "), if given.len() < 4 { ";" } else { "" })?;
        for ((code, usual), value) in COUNTERS.into_iter().zip(fields) {
            if value != usual {
                write!(formatter, " {code} {value};")?;
            }
        }
        self.operations.iter().try_for_each(|operation| write!(formatter, " {operation};"))
    }
}

impl fmt::Display for Operation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The standard has strings in the name, the comments and the variations' names.
        let holds_text = matches!(self.code.as_bytes(), b"id" | [b'c' | b'v', b'0'..=b'9']);
        formatter.write_str(&self.code)?;
        for operand in &self.operands {
            let operand = operand.replace('"', "'").replace(char::is_control, " ");
            let is_word = !operand.is_empty() && !operand.contains(|c: char| c.is_whitespace() || c == ';');
            let quote = if is_word && !holds_text { "" } else { "\"" };
            write!(formatter, " {quote}{operand}{quote}")?;
        }
        Ok(())
    }
}
