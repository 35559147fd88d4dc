//! Whose defaults the runner has, which the name that it was started by decides.

use std::ffi::OsStr;
use std::path::Path;

/// The tool that the runner stands in for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Dialect {
    /// None.
    #[default]
    Dragonfish,
    /// cutechess-cli.
    Cutechess,
    /// fastchess.
    Fastchess,
}

impl Dialect {
    /// The dialect of a program that was started by this path, in any case and with any extension.
    pub fn of(program: &OsStr) -> Self {
        match Path::new(program).file_stem().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("cutechess-cli") => Self::Cutechess,
            Some("fastchess") => Self::Fastchess,
            _ => Self::Dragonfish,
        }
    }

    /// The entry for this dialect among ours, cutechess-cli's and fastchess's.
    pub(super) fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }

    pub(super) fn is_stand_in(self) -> bool {
        self != Self::Dragonfish
    }
}
