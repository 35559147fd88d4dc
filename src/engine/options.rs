//! The table of options, from which both their declarations and the checks of their values follow.

use std::path::PathBuf;

use thiserror::Error;

use crate::game::{Evaluator, Game, Parameter, Switch};
use crate::protocol::OptionDeclaration;
use crate::search::{DEFAULT_HASH_MEGABYTES, MAX_SKILL, MAX_THREADS, parameters};

const HASH: Parameter =
    Parameter { name: "Hash", default: DEFAULT_HASH_MEGABYTES as i32, min: 1, max: 1 << 20 };
const THREADS: Parameter = Parameter { name: "Threads", default: 1, min: 1, max: MAX_THREADS as i32 };
pub const MULTI_PV: Parameter = Parameter { name: "MultiPV", default: 1, min: 1, max: 1024 };
pub const MOVE_OVERHEAD: Parameter = Parameter { name: "Move Overhead", default: 10, min: 0, max: 5000 };
pub const SKILL_LEVEL: Parameter =
    Parameter { name: "Skill Level", default: MAX_SKILL as i32, min: 0, max: MAX_SKILL as i32 };
pub const SEED: Parameter = Parameter { name: "Seed", default: 0, min: 0, max: i32::MAX };

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";

/// A checked change to an option.
#[derive(Clone)]
pub enum Setting {
    Hash(usize),
    ClearHash,
    Threads(usize),
    MultiPv(usize),
    MoveOverhead(u64),
    SkillLevel(u8),
    Seed(u64),
    /// An index into [`Evaluator::WEIGHTS`], and the value.
    Weight(usize, f64),
    /// An index into [`Evaluator::SWITCHES`], and the value.
    Switch(usize, bool),
    /// The option that names a file for the evaluator, and the file; `None` for what is built in.
    File(&'static str, Option<PathBuf>),
    /// An index into [`parameters::TUNABLE`], and the value.
    Tunable(usize, i32),
    /// A valid value that changes nothing.
    Unchanged,
}

#[derive(Debug, Error)]
pub enum OptionError {
    #[error("unknown option '{0}'")]
    Unknown(String),
    #[error("expected 'value' after '{name}', found '{found}'")]
    NoKeyword { name: &'static str, found: String },
    #[error("option {name} needs a value: {wanted}")]
    Missing { name: &'static str, wanted: String },
    #[error("option {name} takes {wanted}, not '{found}'")]
    Invalid { name: &'static str, wanted: String, found: String },
}

/// An option, with the way from its value to a [`Setting`].
enum Entry {
    Whole(Parameter, fn(i32) -> Setting),
    /// A spin that takes decimals, and its index in the list that it comes from.
    Decimal(Parameter, usize, fn(usize, f64) -> Setting),
    Button(&'static str, Setting),
    /// A switch of the evaluator, and its index.
    Switch(Switch, usize),
    File(&'static str),
    /// Only tells a GUI that the engine can ponder.
    Ponder,
    Variant(&'static str),
}

fn entries<E: Evaluator>() -> impl Iterator<Item = Entry> {
    let decimals = |list: &'static [Parameter], setting: fn(usize, f64) -> Setting| {
        list.iter().enumerate().map(move |(index, &parameter)| Entry::Decimal(parameter, index, setting))
    };
    [
        Entry::Whole(HASH, |megabytes| Setting::Hash(megabytes as usize)),
        Entry::Button("Clear Hash", Setting::ClearHash),
        Entry::Whole(THREADS, |count| Setting::Threads(count as usize)),
        Entry::Whole(MULTI_PV, |lines| Setting::MultiPv(lines as usize)),
        Entry::Ponder,
        Entry::Whole(MOVE_OVERHEAD, |milliseconds| Setting::MoveOverhead(milliseconds as u64)),
        Entry::Variant(E::Game::VARIANT),
        Entry::Whole(SKILL_LEVEL, |level| Setting::SkillLevel(level as u8)),
        Entry::Whole(SEED, |seed| Setting::Seed(seed as u64)),
    ]
    .into_iter()
    .chain(E::SWITCHES.iter().enumerate().map(|(index, &switch)| Entry::Switch(switch, index)))
    .chain(E::FILE.map(Entry::File))
    .chain(decimals(E::WEIGHTS, Setting::Weight))
    .chain(decimals(parameters::TUNABLE, |index, value| Setting::Tunable(index, value.round() as i32)))
}

/// Every option, as `uci` lists it.
pub fn declarations<E: Evaluator>() -> impl Iterator<Item = OptionDeclaration> {
    entries::<E>().map(|entry| entry.declaration())
}

/// Checks the name and value of a `setoption`, neither of which is case-sensitive.
pub fn check<E: Evaluator>(name: &str, value: Option<&str>) -> Result<Setting, OptionError> {
    let find = |name: &str| entries::<E>().find(|entry| entry.name().eq_ignore_ascii_case(name));
    let entry = find(name).ok_or_else(|| {
        let known_beginning = name.rsplit_once(' ').and_then(|(first, last)| Some((find(first)?, last)));
        match (known_beginning, value) {
            (Some((entry, last)), None) => {
                OptionError::NoKeyword { name: entry.name(), found: last.to_owned() }
            }
            _ => OptionError::Unknown(name.to_owned()),
        }
    })?;
    let value = value.unwrap_or_default();
    entry.read(value).map_err(|wanted| match value {
        "" => OptionError::Missing { name: entry.name(), wanted },
        _ => OptionError::Invalid { name: entry.name(), wanted, found: value.to_owned() },
    })
}

impl Entry {
    fn name(&self) -> &'static str {
        match self {
            Self::Whole(parameter, _) | Self::Decimal(parameter, ..) => parameter.name,
            Self::Button(name, _) | Self::Switch(Switch { name, .. }, _) | Self::File(name) => name,
            Self::Ponder => "Ponder",
            Self::Variant(_) => "UCI_Variant",
        }
    }

    fn declaration(&self) -> OptionDeclaration {
        let name = self.name().to_owned();
        match *self {
            Self::Whole(parameter, _) | Self::Decimal(parameter, ..) => OptionDeclaration::Spin {
                name,
                default: Some(parameter.default.into()),
                min: Some(parameter.min.into()),
                max: Some(parameter.max.into()),
            },
            Self::Button(..) => OptionDeclaration::Button { name },
            Self::Switch(switch, _) => OptionDeclaration::Check { name, default: Some(switch.default) },
            Self::File(_) => OptionDeclaration::String { name, default: Some(EMPTY.into()) },
            Self::Ponder => OptionDeclaration::Check { name, default: Some(false) },
            Self::Variant(variant) => {
                OptionDeclaration::Combo { name, default: Some(variant.into()), var: vec![variant.into()] }
            }
        }
    }

    /// The setting that `value` stands for, or else a description of the values that would do.
    fn read(&self, value: &str) -> Result<Setting, String> {
        let number = |Parameter { min, max, .. }| {
            value.parse().ok().filter(|number: &f64| (min.into()..=max.into()).contains(number))
        };
        let range = |Parameter { min, max, .. }| format!("from {min} to {max}");
        let one_of = |choices: &[&str]| {
            let listed = choices.iter().any(|choice| choice.eq_ignore_ascii_case(value));
            listed.then_some(Setting::Unchanged).ok_or_else(|| choices.join(" or "))
        };
        match *self {
            Self::Whole(parameter, setting) => number(parameter)
                .filter(|number| number.fract() == 0.0)
                .map(|number| setting(number as i32))
                .ok_or_else(|| format!("a whole number {}", range(parameter))),
            Self::Decimal(parameter, index, setting) => number(parameter)
                .map(|number| setting(index, number))
                .ok_or_else(|| format!("a number {}", range(parameter))),
            Self::Button(_, ref setting) => Ok(setting.clone()),
            Self::Switch(_, index) => {
                one_of(&["true", "false"]).map(|_| Setting::Switch(index, value.eq_ignore_ascii_case("true")))
            }
            Self::File(name) => {
                Ok(Setting::File(name, (!["", EMPTY].contains(&value)).then(|| value.into())))
            }
            Self::Ponder => one_of(&["true", "false"]),
            Self::Variant(variant) => one_of(&[variant]),
        }
    }
}
