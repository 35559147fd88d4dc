//! The `option` line, by which an engine declares what can be set.

use std::fmt;

use nom::Parser;
use vampirc_uci::UciOptionConfig as Printable;

use super::OptionDeclaration;
use super::words::{integer, keyword, single_spaced, until, word};

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";

/// Reads what follows the word `option`. A default or limit that makes no sense is left out.
pub fn parse(input: &str) -> Option<OptionDeclaration> {
    let (rest, _) = keyword("name").parse(input).ok()?;
    let (rest, name) = until(rest, &["type"]);
    let name = single_spaced(name);
    let (rest, (_, kind)) = (keyword("type"), word).parse(rest).ok()?;

    let fields = fields(rest);
    let all = |wanted| fields.iter().filter(move |(field, _)| *field == wanted).map(|&(_, text)| text);
    let text = |wanted| all(wanted).next();
    let number = |wanted| Some(integer(text(wanted)?).ok()?.1);
    Some(match kind {
        "button" => OptionDeclaration::Button { name },
        "check" => OptionDeclaration::Check { name, default: text("default").and_then(|on| on.parse().ok()) },
        "spin" => OptionDeclaration::Spin {
            name,
            default: number("default"),
            min: number("min"),
            max: number("max"),
        },
        "combo" => OptionDeclaration::Combo {
            name,
            default: text("default").map(single_spaced),
            var: all("var").map(single_spaced).collect(),
        },
        "string" => {
            let default = keyword("default").parse(rest).ok().map(|(default, _)| default.trim_ascii());
            let default = default.map(|default| if default == EMPTY { "" } else { default }.to_owned());
            OptionDeclaration::String { name, default }
        }
        _ => return None,
    })
}

/// Pairs each of the words `default`, `min`, `max` and `var` with the text after it.
fn fields(mut input: &str) -> Vec<(&str, &str)> {
    let mut fields = Vec::new();
    while let Ok((rest, field)) = word(input) {
        let (rest, text) = until(rest, &["default", "min", "max", "var"]);
        fields.push((field, text));
        input = rest;
    }
    fields
}

/// Writes the whole line.
impl fmt::Display for OptionDeclaration {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let printable = match self.clone() {
            OptionDeclaration::Check { name, default } => Printable::Check { name, default },
            OptionDeclaration::Spin { name, default, min, max } => {
                Printable::Spin { name, default, min, max }
            }
            OptionDeclaration::Combo { name, default, var } => Printable::Combo { name, default, var },
            OptionDeclaration::Button { name } => Printable::Button { name },
            OptionDeclaration::String { name, default } => {
                let default = default.map(|text| if text.is_empty() { EMPTY.to_owned() } else { text });
                Printable::String { name, default }
            }
        };
        write!(formatter, "{printable}")
    }
}
