//! The lines that set an engine up.

use std::fmt;

use super::Command;

/// The values that these settings give an option, in turn.
pub fn values_of<'a>(settings: &'a [Setting], option: &str) -> impl Iterator<Item = &'a str> {
    settings.iter().filter_map(move |setting| match setting {
        Setting::Option { name, value } if name.eq_ignore_ascii_case(option) => {
            Some(value.as_deref().unwrap_or_default())
        }
        _ => None,
    })
}

/// One step of an engine's set-up. `Display` writes the line that is sent.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    /// A `setoption`, which is checked against what the engine declares.
    Option {
        /// The option's name, in any case.
        name: String,
        /// Its value; a button has none.
        value: Option<String>,
    },
    /// Any other line.
    Line(String),
}

impl Setting {
    /// Gives an option a value.
    pub fn option(name: impl Into<String>, value: impl ToString) -> Self {
        Self::Option { name: name.into(), value: Some(value.to_string()) }
    }

    /// Takes a line as it is, unless it is a `setoption`.
    pub fn from_line(line: &str) -> Self {
        match Command::parse(line) {
            Ok(Some(Command::SetOption { name, value })) => Self::Option { name, value },
            _ => Self::Line(line.to_owned()),
        }
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.clone() {
            Self::Option { name, value } => Command::SetOption { name, value }.fmt(formatter),
            Self::Line(line) => formatter.write_str(&line),
        }
    }
}
