//! Parsers of whole words, from which every line's grammar is built.

use std::time::Duration;

use nom::bytes::complete::take_till1;
use nom::character::complete::{digit1, one_of};
use nom::combinator::{all_consuming, not, opt, recognize, verify};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::SyntaxError;

pub type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// The next run of characters between ASCII white space.
pub fn word(input: &str) -> Parsed<'_, &str> {
    take_till1(|character: char| character.is_ascii_whitespace()).parse(input.trim_ascii_start())
}

/// The next word, if it is `expected`.
pub fn keyword<'a>(expected: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    verify(word, move |found: &str| found == expected)
}

/// The text up to the first of the words `ends`, or to the end of the line. Returns the rest first.
pub fn until<'a>(input: &'a str, ends: &[&str]) -> (&'a str, &'a str) {
    let other_word = preceded(not(verify(word, |found: &str| ends.contains(&found))), word);
    let (rest, text) = recognize(many0_count(other_word)).parse(input).unwrap_or((input, ""));
    (rest, text.trim_ascii())
}

/// The words of `text` with one space between them.
pub fn single_spaced(text: &str) -> String {
    text.split_ascii_whitespace().collect::<Vec<_>>().join(" ")
}

/// A whole number of any length, held to the range of `i64`.
pub fn integer(input: &str) -> Parsed<'_, i64> {
    let (rest, text) = word(input)?;
    let (_, (sign, digits)) = all_consuming((opt(one_of("+-")), digit1)).parse(text)?;
    let size = digits.parse().unwrap_or(i64::MAX);
    Ok((rest, if sign == Some('-') { -size } else { size }))
}

/// A quantity that cannot be negative. A number outside its range becomes the nearest inside.
pub trait Amount {
    fn nearest(number: i64) -> Self;
}

impl Amount for u64 {
    fn nearest(number: i64) -> Self {
        number.try_into().unwrap_or(0)
    }
}

impl Amount for u32 {
    fn nearest(number: i64) -> Self {
        u64::nearest(number).try_into().unwrap_or(Self::MAX)
    }
}

impl Amount for Duration {
    fn nearest(milliseconds: i64) -> Self {
        Self::from_millis(u64::nearest(milliseconds))
    }
}

/// Reads the number that follows the word `name` into `field`, and returns the rest of the line.
pub fn amount<'a, T: Amount>(
    name: &str,
    input: &'a str,
    field: &mut Option<T>,
) -> Result<&'a str, SyntaxError> {
    let (rest, number) = integer(input).map_err(|_| expected("a whole number", name, input))?;
    *field = Some(T::nearest(number));
    Ok(rest)
}

/// The error for a line that goes on with `input` where `wanted` should follow the word `after`.
pub fn expected(wanted: &'static str, after: &str, input: &str) -> SyntaxError {
    let after = after.to_owned();
    match word(input) {
        Ok((_, found)) => SyntaxError::Unexpected { wanted, after, found: found.to_owned() },
        Err(_) => SyntaxError::Missing { wanted, after },
    }
}

/// Fails unless the line ends here, after the word `after`.
pub fn end(after: &str, input: &str) -> Result<(), SyntaxError> {
    if input.trim_ascii().is_empty() { Ok(()) } else { Err(expected("nothing more", after, input)) }
}
