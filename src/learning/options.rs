//! The options of an engine as a value, from which any number of equal engines can be made.

use crate::engine::{Engine, OptionError};

/// Names and values, in the order in which they are set.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(pub Vec<(String, String)>);

impl Options {
    /// These and then `later`, which replace any of the same name.
    pub fn and(mut self, later: &Self) -> Self {
        self.0.retain(|(name, _)| later.get(name).is_none());
        self.0.extend_from_slice(&later.0);
        self
    }

    /// The last value that they give to an option.
    pub fn get(&self, option: &str) -> Option<&str> {
        self.0.iter().rfind(|(name, _)| name.eq_ignore_ascii_case(option)).map(|(_, value)| value.as_str())
    }

    /// A new engine with these options.
    pub fn engine(&self) -> Result<Engine, OptionError> {
        let mut engine = Engine::default();
        self.0.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        Ok(engine)
    }
}
