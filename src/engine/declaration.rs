//! How an engine describes an option.

/// An option's name, type, default and range. Another engine may leave out all but the first two.
#[derive(Clone, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields have the names of UCI")]
pub enum OptionDeclaration {
    /// On or off.
    Check { name: String, default: Option<bool> },
    /// A number.
    Spin { name: String, default: Option<i64>, min: Option<i64>, max: Option<i64> },
    /// One of several words.
    Combo { name: String, default: Option<String>, var: Vec<String> },
    /// An action, without a value.
    Button { name: String },
    /// Any text.
    String { name: String, default: Option<String> },
}

impl OptionDeclaration {
    /// The name by which it is set.
    pub fn get_name(&self) -> &str {
        let (Self::Check { name, .. }
        | Self::Spin { name, .. }
        | Self::Combo { name, .. }
        | Self::Button { name }
        | Self::String { name, .. }) = self;
        name
    }
}
