//! Cuts PGN into tokens, without copying and without knowing any game.

use std::borrow::Cow;

use super::error::Fault;
use crate::record::tags::is_name_letter;
use crate::record::{GameResult, Mark};

/// A longer word is no move. It is cut, so that a run of marks is not measured again for each of them.
const MAX_WORD: usize = 64;
/// What may stand between the parts of a tag.
const SPACES: [char; 3] = [' ', '\t', '\u{a0}'];

/// A meaningful piece of PGN. Lines that `%` escapes are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(&'a str, Cow<'a, str>),
    /// A move's number. `opens_game` tells the `1.` of White's first move from all others.
    Number {
        opens_game: bool,
    },
    Move(&'a str),
    Pass,
    Mark(Mark),
    Comment(&'a str),
    OpenVariation,
    CloseVariation,
    /// The end of a game; `None` stands for `*`.
    Result(Option<GameResult>),
}

/// A place in the text. Copying it is cheap, which serves to look ahead and to come back later.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tokens<'a> {
    rest: &'a str,
    /// The bytes at the end of `rest` that belong to later games.
    beyond: usize,
    /// The line of the latest token's end, or of the fault.
    pub line: usize,
    /// Whether a blank line came before the latest token.
    pub follows_gap: bool,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, beyond: 0, line: 1, follows_gap: false }
    }

    /// The tokens from here to `later`. The text is not cut, since what follows a word can decide what it is.
    pub fn until(self, later: Self) -> Self {
        Self { beyond: later.rest.len(), ..self }
    }

    pub fn next(&mut self) -> Result<Option<Token<'a>>, Fault> {
        let previous_line = self.line;
        loop {
            self.take_lines(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
            self.follows_gap = self.line > previous_line + 1;
            if self.rest.len() <= self.beyond {
                return Ok(None);
            }
            let first = self.rest.as_bytes()[0];
            let token = match first {
                b'[' => Some(self.tag()?),
                b'{' => Some(self.comment()?),
                b';' | b'%' => {
                    let line = self.take(first_line(self.rest).len());
                    line.strip_prefix(';').map(|comment| Token::Comment(comment.trim()))
                }
                b'(' | b')' => {
                    self.take(1);
                    Some(if first == b'(' { Token::OpenVariation } else { Token::CloseVariation })
                }
                // The old mark for a capture en passant.
                b'e' if self.rest.starts_with("e.p.") => {
                    self.take("e.p.".len());
                    None
                }
                _ => self.word(),
            };
            if token.is_some() {
                return Ok(token);
            }
        }
    }

    /// After a fault, passes over the rest of the game, up to the first tag of the next one.
    pub fn skip_game(&mut self) {
        let mut is_among_tags = self.rest.starts_with('[');
        while !self.rest.is_empty() {
            let rest = &self.rest[first_line(self.rest).len()..];
            let rest = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or(rest);
            self.take_lines(self.rest.len() - rest.len());
            if !is_among_tags && begins_with_tag(rest) {
                return;
            }
            is_among_tags = first_line(rest).trim_start_matches(is_blank).starts_with('[');
        }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let taken;
        (taken, self.rest) = self.rest.split_at(bytes);
        taken
    }

    /// Takes text in which lines may end, in the way of any system.
    fn take_lines(&mut self, bytes: usize) {
        let text = self.rest.as_bytes();
        let ends_line =
            |&at: &usize| text[at] == b'\n' || (text[at] == b'\r' && text.get(at + 1) != Some(&b'\n'));
        self.line += (0..bytes).filter(ends_line).count();
        self.take(bytes);
    }

    fn tag(&mut self) -> Result<Token<'a>, Fault> {
        let (name, value, rest) = tag_pair(self.rest).ok_or(Fault::Tag)?;
        self.rest = rest;
        Ok(Token::Tag(name, unescape(value)))
    }

    fn comment(&mut self) -> Result<Token<'a>, Fault> {
        let text = self.rest;
        for (at, byte) in text.bytes().enumerate() {
            match byte {
                b'}' => {
                    self.take_lines(at + 1);
                    return Ok(Token::Comment(text[1..at].trim()));
                }
                // A comment that lacks its brace would swallow the next game up to its first comment.
                b'\n' | b'\r' if begins_with_tag(&text[at + 1..]) => break,
                _ => {}
            }
        }
        Err(Fault::OpenComment)
    }

    fn word(&mut self) -> Option<Token<'a>> {
        let first = self.rest.chars().next()?;
        if is_dot(first) || first == ',' {
            self.take(first.len_utf8());
            return None;
        }
        let word = first_word(self.rest);
        let token = match word {
            "--" | "Z0" | "0000" | "@@@@" => Token::Pass,
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => return Some(self.number(word)),
            _ => match parse_result(word) {
                Some(result) => Token::Result(result),
                None => return self.move_or_mark(self.with_loose_parts(word)),
            },
        };
        self.take(word.len());
        Some(token)
    }

    fn number(&mut self, digits: &str) -> Token<'a> {
        self.take(digits.len());
        let dots =
            self.rest.len() - self.rest.trim_start_matches(|letter| is_dot(letter) || letter == ' ').len();
        Token::Number { opens_game: matches!((digits, self.take(dots).trim()), ("1", "." | "")) }
    }

    /// Extends a word over the parts of a move that is written with spaces, such as `R x 1c7`.
    fn with_loose_parts(&self, mut word: &'a str) -> &'a str {
        // The piece, its square, a link, the victim and its square.
        for _ in 1..5 {
            let next = self.rest[word.len()..].trim_start_matches(is_blank);
            if next.len() + word.len() == self.rest.len() || !continues(word.as_bytes(), next.as_bytes()) {
                break;
            }
            word = &self.rest[..self.rest.len() - next.len() + first_word(next).len()];
        }
        word
    }

    /// Takes a move without the marks that cling to it, or else the first of those marks.
    fn move_or_mark(&mut self, word: &'a str) -> Option<Token<'a>> {
        let core = word.trim_end_matches(|letter: char| !letter.is_ascii_alphanumeric());
        if word.starts_with('$') {
            self.take(word.len());
            return Mark::parse(word).map(Token::Mark);
        } else if core.len() > 1 {
            let suffix = &word[core.len()..];
            let is_mark = !suffix.is_empty() && Mark::parse(suffix).is_some();
            let check = if is_mark { 0 } else { suffix.len() - suffix.trim_start_matches(['+', '#']).len() };
            let text = &word[..core.len() + check];
            if text.contains(['\n', '\r']) {
                self.take_lines(text.len())
            } else {
                _ = self.take(text.len())
            }
            return Some(Token::Move(text));
        }
        let judgement = word.bytes().take(2).take_while(|byte| b"!?".contains(byte)).count();
        let word = self.take(if judgement > 0 { judgement } else { word.len() });
        match Mark::parse(word) {
            // A sign for check or mate that stands apart.
            None if matches!(word, "+" | "++" | "#") => None,
            None => Some(Token::Move(word)),
            Some(mark) => Some(Token::Mark(mark)),
        }
    }
}

fn first_word(text: &str) -> &str {
    let ends_word = |letter: char| {
        !letter.is_ascii_alphanumeric() && (is_blank(letter) || is_dot(letter) || "{()[;$,".contains(letter))
    };
    let mut letters = text.char_indices().skip(1);
    &text[..letters
        .find(|&(at, letter)| at >= MAX_WORD || ends_word(letter))
        .map_or(text.len(), |(end, _)| end)]
}

/// Whether `next` begins with more of the move that begins with `word`.
fn continues(word: &[u8], next: &[u8]) -> bool {
    match (word, next) {
        // A piece alone, though N is the mark for a novelty.
        ([b'A'..=b'M' | b'O'..=b'Y'], [b'1'..=b'3' | b'a'..=b'l' | b'x' | b'-' | b'/', ..]) => true,
        ([.., before, b'x' | b'-' | b'/'], [first, ..]) => {
            (before.is_ascii_alphanumeric() || before.is_ascii_whitespace()) && first.is_ascii_alphanumeric()
        }
        (_, [b'x', ..] | [b'-', b' ' | b'\n' | b'\r' | b'1'..=b'3', ..]) => true,
        // Two squares of a game with levels.
        (
            [b'1'..=b'3', b'a'..=b'l', _] | [b'A'..=b'Z', .., b'1'..=b'3', b'a'..=b'l', _],
            [b'1'..=b'3', b'a'..=b'l', _, after @ ..],
        ) => {
            word.len() <= "W 2g2".len()
                && after.first().is_none_or(|byte| byte.is_ascii_whitespace() || b"+#=!?)".contains(byte))
        }
        _ => false,
    }
}

/// Reads the word that ends a game, which is `*` if it has no result.
pub(super) fn parse_result(word: &str) -> Option<Option<GameResult>> {
    match word {
        "1-0" | "1–0" | "1:0" => Some(Some(GameResult::WhiteWins)),
        "0-1" | "0–1" | "0:1" => Some(Some(GameResult::BlackWins)),
        "1/2-1/2" | "1/2–1/2" | "½-½" | "½–½" | "½:½" | "1/2" => Some(Some(GameResult::Draw)),
        "*" => Some(None),
        _ => None,
    }
}

/// A byte order mark counts, since files that were joined have one at each seam, and so does DOS's
/// mark for the end of a file.
pub(super) fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{feff}' | '\u{1a}')
}

fn is_dot(letter: char) -> bool {
    matches!(letter, '.' | '…')
}

fn first_line(text: &str) -> &str {
    &text[..text.find(['\n', '\r']).unwrap_or(text.len())]
}

/// Whether the first line of the text begins with a tag, after any indentation.
fn begins_with_tag(text: &str) -> bool {
    tag_pair(text.trim_start_matches(|letter| is_blank(letter) && !matches!(letter, '\n' | '\r'))).is_some()
}

/// If `text` begins as a tag does, its name and what follows its first quote.
pub(super) fn tag_opening(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches(SPACES);
    let (name, rest) = inside.split_at(inside.find(|letter| !is_name_letter(letter)).filter(|&end| end > 0)?);
    Some((name, rest.trim_start_matches(SPACES).strip_prefix(['"', '“'])?))
}

/// The name and value of the tag that `text` begins with, and what follows it.
///
/// Many tools escape nothing, so only a quote before the `]` ends the value, and if all of those
/// look escaped, as after a Windows path, the last one does.
fn tag_pair(text: &str) -> Option<(&str, &str, &str)> {
    let (name, value) = tag_opening(text)?;
    let (mut found, mut is_escaped) = (None, false);
    for (at, letter) in value.char_indices().take_while(|(_, letter)| !matches!(letter, '\n' | '\r')) {
        if matches!(letter, '"' | '”')
            && let Some(rest) = value[at + letter.len_utf8()..].trim_start_matches(SPACES).strip_prefix(']')
        {
            found = Some((name, &value[..at], rest));
            if !is_escaped && letter == '"' {
                break;
            }
        }
        is_escaped = letter == '\\' && !is_escaped;
    }
    found
}

/// Undoes `\"` and `\\`. Any other backslash, as in a path, stands for itself.
fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let parts: Vec<_> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\").into()
}
