//! The tags of a game, such as its players and its date.

use thiserror::Error;

/// A name that PGN cannot hold.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("`{0}` cannot name a tag, which takes only letters, digits and `_`")]
pub struct TagNameError(String);

/// Tags in the order in which they came. A name may repeat, and is found in any case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(Vec<(String, String)>);

impl Tags {
    /// The first value with this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(found, _)| found.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    /// Changes the first value with this name, or adds one.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), TagNameError> {
        match self.0.iter_mut().find(|(found, _)| found.eq_ignore_ascii_case(name)) {
            Some((_, stored)) => value.clone_into(stored),
            None => self.push(name, value)?,
        }
        Ok(())
    }

    /// Adds a tag, even if its name is taken.
    pub fn push(&mut self, name: &str, value: &str) -> Result<(), TagNameError> {
        if name.is_empty() || !name.chars().all(is_name_letter) {
            return Err(TagNameError(name.to_owned()));
        }
        self.0.push((name.to_owned(), value.to_owned()));
        Ok(())
    }

    /// Removes every tag with this name.
    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(found, _)| !found.eq_ignore_ascii_case(name));
    }

    /// Each name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}

pub(super) fn is_name_letter(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}
