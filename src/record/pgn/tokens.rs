//! Cuts PGN into tokens, without copying and without knowing any game.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_while1};
use nom::character::complete::{char, space0};
use nom::combinator::recognize;
use nom::multi::many0_count;
use nom::sequence::{delimited, separated_pair};
use nom::{IResult, Parser};

use super::read::Fault;
use crate::record::GameResult;

/// A meaningful piece of PGN. Move numbers, annotation marks and escaped lines are none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Tag(&'a str, Cow<'a, str>),
    Move(&'a str),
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
    /// The line of the latest token's end, or of the fault.
    pub line: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// The text from here to `later`.
    pub fn until(self, later: Self) -> Self {
        Self { rest: &self.rest[..self.rest.len() - later.rest.len()], ..self }
    }

    pub fn next(&mut self) -> Result<Option<Token<'a>>, Fault> {
        loop {
            self.take(self.rest.len() - self.rest.trim_start_matches(is_blank).len());
            let Some(first) = self.rest.chars().next() else { return Ok(None) };
            let token = match first {
                '[' => Some(self.tag()?),
                '{' => Some(self.comment()?),
                ';' | '%' => {
                    let line = self.take(self.rest.find(['\n', '\r']).unwrap_or(self.rest.len()));
                    line.strip_prefix(';').map(|comment| Token::Comment(comment.trim()))
                }
                '(' | ')' => {
                    self.take(1);
                    Some(if first == '(' { Token::OpenVariation } else { Token::CloseVariation })
                }
                // The old mark for a capture en passant.
                'e' if self.rest.starts_with("e.p.") => {
                    self.take("e.p.".len());
                    None
                }
                _ => self.word(first),
            };
            if token.is_some() {
                return Ok(token);
            }
        }
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    fn tag(&mut self) -> Result<Token<'a>, Fault> {
        let (rest, (name, value)) = tag_pair(self.rest).map_err(|_| Fault::Tag)?;
        self.rest = rest;
        Ok(Token::Tag(name, unescape(value)))
    }

    fn comment(&mut self) -> Result<Token<'a>, Fault> {
        let end = self.rest.find('}').ok_or(Fault::OpenComment)?;
        let comment = &self.rest[1..end];
        // A comment that lacks its brace would swallow the next game up to that game's first comment.
        if comment.split('\n').skip(1).any(|line| tag_pair(line).is_ok()) {
            return Err(Fault::OpenComment);
        }
        self.take(end + 1);
        Ok(Token::Comment(comment.trim()))
    }

    fn word(&mut self, first: char) -> Option<Token<'a>> {
        let ends_word =
            |letter| is_blank(letter) || matches!(letter, '.' | '…' | '{' | '(' | ')' | '[' | ';' | '$');
        let tail = &self.rest[first.len_utf8()..];
        let more = if matches!(first, '.' | '…') { 0 } else { tail.find(ends_word).unwrap_or(tail.len()) };
        match self.take(first.len_utf8() + more).trim_end_matches(['!', '?']) {
            "1-0" => Some(Token::Result(Some(GameResult::WhiteWins))),
            "0-1" => Some(Token::Result(Some(GameResult::BlackWins))),
            "1/2-1/2" | "½-½" => Some(Token::Result(Some(GameResult::Draw))),
            "*" => Some(Token::Result(None)),
            "." | "…" => None,
            word if word.trim_start_matches('$').bytes().all(|byte| byte.is_ascii_digit()) => None,
            word => Some(Token::Move(word)),
        }
    }
}

/// A byte order mark counts, since files that were joined have one at each seam.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

fn tag_pair(text: &str) -> IResult<&str, (&str, &str)> {
    let name = take_while1(|letter: char| letter.is_ascii_alphanumeric() || letter == '_');
    let value = recognize(many0_count(alt((is_not("\"\\\n"), tag("\\\""), tag("\\\\"), tag("\\")))));
    let pair = separated_pair(name, space0, delimited(char('"'), value, char('"')));
    delimited((char('['), space0), pair, (space0, char(']'))).parse(text)
}

/// Undoes `\"` and `\\`. Any other backslash, as in a path, stands for itself.
fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    let parts: Vec<_> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\").into()
}
