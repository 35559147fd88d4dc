//! The grammar of a command line: flags, each followed by words, many of them `key=value`.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use thiserror::Error;

/// A command line that cannot be honoured. The message names the flag or word at fault.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct UsageError(pub String);

/// A flag with the words up to the next one.
#[derive(Clone, Copy, Debug)]
pub struct Flag<'a> {
    /// Its name, without the dashes.
    pub name: &'a str,
    words: &'a [String],
}

/// Cuts a command line at each word that is one or two dashes and then a letter.
pub fn flags(arguments: &[String]) -> Result<Vec<Flag<'_>>, UsageError> {
    fn name(word: &str) -> Option<&str> {
        let name = word.strip_prefix("--").or(word.strip_prefix('-'))?;
        name.starts_with(|first: char| first.is_ascii_alphabetic()).then_some(name)
    }
    let groups = arguments.chunk_by(|_, word| name(word).is_none());
    groups
        .map(|group| match name(&group[0]) {
            Some(name) => Ok(Flag { name, words: &group[1..] }),
            None => Err(UsageError(format!("'{}' is neither a flag nor a command", group[0]))),
        })
        .collect()
}

impl<'a> Flag<'a> {
    /// An error about this flag.
    pub fn error(&self, cause: impl Display) -> UsageError {
        UsageError(format!("-{}: {cause}", self.name))
    }

    /// Its words, each cut at its first `=`.
    pub fn words(&self) -> impl Iterator<Item = Word<'a>> + use<'a> {
        let flag = self.name;
        self.words.iter().map(move |text| {
            let (key, value) = text.split_once('=').unwrap_or((text, ""));
            Word { flag, text, key, value }
        })
    }

    /// Its words, each taken whole. There must be some.
    pub fn values(&self) -> Result<impl Iterator<Item = Word<'a>> + use<'a>, UsageError> {
        if self.words.is_empty() {
            return Err(self.error("a value is missing"));
        }
        Ok(self.words().map(|word| Word { key: "", value: word.text, ..word }))
    }

    /// Its one word, taken whole, if it has one.
    pub fn optional(&self) -> Result<Option<Word<'a>>, UsageError> {
        match self.words {
            [] => Ok(None),
            [text] => Ok(Some(Word { flag: self.name, text, key: "", value: text })),
            [_, extra, ..] => Err(self.error(format_args!("unexpected '{extra}'"))),
        }
    }

    /// Its one word, taken whole.
    pub fn single(&self) -> Result<Word<'a>, UsageError> {
        self.optional()?.ok_or_else(|| self.error("a value is missing"))
    }

    /// Checks that it has no words.
    pub fn bare(&self) -> Result<(), UsageError> {
        self.optional()?.map_or(Ok(()), |word| Err(word.error("this flag takes no value")))
    }

    /// The last word for each of `keys`. Any other key is refused.
    pub fn keys<const N: usize>(&self, keys: [&str; N]) -> Result<[Option<Word<'a>>; N], UsageError> {
        let mut found = [None; N];
        for word in self.words() {
            let index = keys.iter().position(|&key| key == word.key);
            found[index.ok_or_else(|| word.error(format_args!("the keys are {}", keys.join(", "))))?] =
                Some(word);
        }
        Ok(found)
    }

    /// A word from [`Flag::keys`] that must be there.
    pub fn required(&self, word: Option<Word<'a>>, key: &str) -> Result<Word<'a>, UsageError> {
        word.ok_or_else(|| self.error(format_args!("{key}= is missing")))
    }
}

/// One word after a flag.
#[derive(Clone, Copy, Debug)]
pub struct Word<'a> {
    flag: &'a str,
    /// The whole word.
    pub text: &'a str,
    /// What stands before the `=`.
    pub key: &'a str,
    /// What stands after it.
    pub value: &'a str,
}

impl<'a> Word<'a> {
    /// An error about this word.
    pub fn error(&self, cause: impl Display) -> UsageError {
        UsageError(format!("-{} {}: {cause}", self.flag, self.text.replace(char::is_control, " ")))
    }

    /// The value, which must be one line and not empty.
    pub fn line(&self) -> Result<&'a str, UsageError> {
        let is_line = !self.value.is_empty() && !self.value.contains(char::is_control);
        if is_line { Ok(self.value) } else { Err(self.error("expected one line of text")) }
    }

    /// The value as a number within `range`.
    pub fn number<T: FromStr + PartialOrd + Display>(
        &self,
        range: RangeInclusive<T>,
    ) -> Result<T, UsageError> {
        let number = self.value.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.error(format_args!("expected a number from {} to {}", range.start(), range.end()))
        })
    }

    /// The meaning of the value among `choices`.
    pub fn choice<T: Copy>(&self, choices: &[(&str, T)]) -> Result<T, UsageError> {
        let names = || choices.iter().map(|(name, _)| *name).collect::<Vec<_>>().join(", ");
        let chosen = choices.iter().find(|(name, _)| name.eq_ignore_ascii_case(self.value));
        chosen.map(|&(_, meaning)| meaning).ok_or_else(|| self.error(format_args!("supported: {}", names())))
    }

    /// The value as a switch. A key alone turns it on.
    pub fn switch(&self) -> Result<bool, UsageError> {
        if self.key == self.text { Ok(true) } else { self.choice(&[("true", true), ("false", false)]) }
    }
}
