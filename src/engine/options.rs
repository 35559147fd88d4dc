//! The table of options, from which both their declarations and the checks of their values follow.

use std::path::PathBuf;

use super::specialist::Offer;
use super::{OptionDeclaration, OptionError};
use crate::game::{Parameter, Switch, Variant};
use crate::search::{DEFAULT_HASH_MEGABYTES, MAX_SKILL, MAX_THREADS, SKILL_ELO, parameters};

pub const HASH: Parameter =
    Parameter { name: "Hash", default: DEFAULT_HASH_MEGABYTES as i32, min: 1, max: 1 << 20 };
pub const THREADS: Parameter = Parameter { name: "Threads", default: 1, min: 1, max: MAX_THREADS as i32 };
pub const MULTI_PV: Parameter = Parameter { name: "MultiPV", default: 1, min: 1, max: 1024 };
pub const MOVE_OVERHEAD: Parameter = Parameter { name: "Move Overhead", default: 10, min: 0, max: 5000 };
pub const SKILL_LEVEL: Parameter =
    Parameter { name: "Skill Level", default: MAX_SKILL as i32, min: 0, max: MAX_SKILL as i32 };
pub const ELO: Parameter =
    Parameter { name: "UCI_Elo", default: 1000, min: SKILL_ELO[0], max: SKILL_ELO[SKILL_ELO.len() - 1] };
pub const SEED: Parameter = Parameter { name: "Seed", default: 0, min: 0, max: i32::MAX };

/// How UCI writes an empty string.
const EMPTY: &str = "<empty>";

/// Where an evaluator's option is found: among the games, and in that game's list of its kind.
#[derive(Clone, Copy)]
pub struct Place {
    pub game: usize,
    pub index: usize,
}

/// A checked change to an option.
#[derive(Clone)]
pub enum Change {
    Hash(usize),
    ClearHash,
    Threads(usize),
    MultiPv(usize),
    MoveOverhead(u64),
    SkillLevel(u8),
    LimitStrength(bool),
    Elo(i32),
    ShowChances(bool),
    Seed(u64),
    Variant(Variant),
    Weight(Place, f64),
    Switch(Place, bool),
    /// A game, the option that names a file for its evaluator, and the file; `None` for what is built in.
    File(usize, &'static str, Option<PathBuf>),
    /// An index into [`parameters::TUNABLE`], and the value.
    Tunable(usize, i32),
    /// A valid value that changes nothing.
    Nothing,
}

/// An option, with the way from its value to a [`Change`].
enum Entry {
    Whole(Parameter, fn(i32) -> Change),
    /// A spin that takes decimals.
    Decimal(Parameter, Place, fn(Place, f64) -> Change),
    Button(&'static str, Change),
    Switch(Switch, Place),
    /// The name, and the game whose evaluator reads the file.
    File(&'static str, usize),
    /// A check that is off until it is set.
    Flag(&'static str, fn(bool) -> Change),
    /// The default, and all the choices.
    Variant(Variant, Vec<Variant>),
}

/// The options of the engine and of all its games. A GUI asks only once, before it chooses a game.
pub struct Options(Vec<Entry>);

impl Options {
    pub fn new(offers: impl Iterator<Item = Offer>, first: Variant) -> Self {
        let offers: Vec<_> = offers.collect();
        let decimals = |game, list: &'static [Parameter], change: fn(Place, f64) -> Change| {
            (0..).zip(list).map(move |(index, &number)| Entry::Decimal(number, Place { game, index }, change))
        };
        let mut entries = vec![
            Entry::Whole(HASH, |megabytes| Change::Hash(megabytes as usize)),
            Entry::Button("Clear Hash", Change::ClearHash),
            Entry::Whole(THREADS, |count| Change::Threads(count as usize)),
            Entry::Whole(MULTI_PV, |lines| Change::MultiPv(lines as usize)),
            // It only tells a GUI that the engine can ponder.
            Entry::Flag("Ponder", |_| Change::Nothing),
            Entry::Whole(MOVE_OVERHEAD, |milliseconds| Change::MoveOverhead(milliseconds as u64)),
            Entry::Variant(first, offers.iter().flat_map(|offer| offer.variants).copied().collect()),
            Entry::Whole(SKILL_LEVEL, |level| Change::SkillLevel(level as u8)),
            Entry::Flag("UCI_LimitStrength", Change::LimitStrength),
            Entry::Whole(ELO, Change::Elo),
            Entry::Flag("UCI_ShowWDL", Change::ShowChances),
            Entry::Whole(SEED, |seed| Change::Seed(seed as u64)),
        ];
        for (game, offer) in offers.iter().enumerate() {
            entries.extend(
                (0..)
                    .zip(offer.switches)
                    .map(|(index, &switch)| Entry::Switch(switch, Place { game, index })),
            );
            entries.extend(offer.file.map(|name| Entry::File(name, game)));
            entries.extend(decimals(game, offer.weights, Change::Weight));
        }
        let tunable = |place: Place, value: f64| Change::Tunable(place.index, value.round() as i32);
        entries.extend(decimals(0, parameters::TUNABLE, tunable));
        Self(entries)
    }

    /// Every option, as `uci` lists it.
    pub fn declarations(&self) -> impl Iterator<Item = OptionDeclaration> {
        self.0.iter().map(Entry::declaration)
    }

    /// Checks the name and value of a `setoption`, neither of which is case-sensitive.
    pub fn check(&self, name: &str, value: &str) -> Result<Change, OptionError> {
        let find = |name: &str| self.0.iter().find(|entry| entry.name().eq_ignore_ascii_case(name));
        let entry = find(name).ok_or_else(|| {
            let known_beginning = name.rsplit_once(' ').and_then(|(first, last)| Some((find(first)?, last)));
            match (known_beginning, value) {
                (Some((entry, last)), "") => {
                    OptionError::NoKeyword { name: entry.name(), found: last.to_owned() }
                }
                _ => OptionError::Unknown(name.to_owned()),
            }
        })?;
        entry.read(value).map_err(|wanted| match value {
            "" => OptionError::Missing { name: entry.name(), wanted },
            _ => OptionError::Invalid { name: entry.name(), wanted, found: value.to_owned() },
        })
    }
}

impl Entry {
    fn name(&self) -> &'static str {
        match self {
            Self::Whole(parameter, _) | Self::Decimal(parameter, ..) => parameter.name,
            Self::Button(name, _) | Self::Switch(Switch { name, .. }, _) | Self::File(name, _) => name,
            Self::Flag(name, _) => name,
            Self::Variant(..) => "UCI_Variant",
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
            Self::File(..) => OptionDeclaration::String { name, default: Some(String::new()) },
            Self::Flag(..) => OptionDeclaration::Check { name, default: Some(false) },
            Self::Variant(first, ref all) => {
                // Cute Chess sets no variant unless it finds the alias `standard` among them.
                let names =
                    all.iter().flat_map(|variant| [&variant.name].into_iter().chain(variant.aliases.first()));
                let var = names.map(|&name| name.into()).collect();
                OptionDeclaration::Combo { name, default: Some(first.name.into()), var }
            }
        }
    }

    /// The change that `value` stands for, or else a description of the values that would do.
    fn read(&self, value: &str) -> Result<Change, String> {
        let number = |Parameter { min, max, .. }| {
            value.parse().ok().filter(|number: &f64| (min.into()..=max.into()).contains(number))
        };
        let range = |Parameter { min, max, .. }| format!("from {min} to {max}");
        let truth = || value.to_ascii_lowercase().parse().map_err(|_| "true or false".to_owned());
        match *self {
            Self::Whole(parameter, change) => number(parameter)
                .filter(|number| number.fract() == 0.0)
                .map(|number| change(number as i32))
                .ok_or_else(|| format!("a whole number {}", range(parameter))),
            Self::Decimal(parameter, place, change) => number(parameter)
                .map(|number| change(place, number))
                .ok_or_else(|| format!("a number {}", range(parameter))),
            Self::Button(_, ref change) => Ok(change.clone()),
            Self::Switch(_, place) => truth().map(|on| Change::Switch(place, on)),
            Self::File(name, game) => {
                Ok(Change::File(game, name, (!["", EMPTY].contains(&value)).then(|| value.into())))
            }
            Self::Flag(_, change) => truth().map(change),
            Self::Variant(_, ref all) => match all.iter().find(|variant| variant.is_called(value)) {
                Some(&variant) => Ok(Change::Variant(variant)),
                None => Err(format!("one of {}", Variant::list(all))),
            },
        }
    }
}
