//! The games that the programs offer.

use crate::game::{Game, Variant};
use crate::{chaos, dragonchess};

/// Which implementation of [`Game`] a variant belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rules {
    /// [`dragonchess::Position`].
    Dragonchess,
    /// [`chaos::Position`].
    Chaos,
}

impl Rules {
    /// The rules that a FEN is meant for, even if they refuse it: only Dragonchess has several boards.
    pub fn of_fen(fen: &str) -> Self {
        let board = fen.split_whitespace().next().unwrap_or_default();
        if board.contains('|') || board.matches('/').count() > 10 { Self::Dragonchess } else { Self::Chaos }
    }

    /// The variant of these rules that is meant if none is named.
    pub fn usual(self) -> Variant {
        match self {
            Self::Dragonchess => dragonchess::Position::VARIANTS[0],
            Self::Chaos => chaos::Position::VARIANTS[0],
        }
    }
}

/// No variant has this name.
#[derive(Debug, thiserror::Error)]
#[error("unknown variant '{0}'; there are {names}", names = names())]
pub struct UnknownVariant(String);

/// The variant of this name, or without one Dragonchess.
pub fn find(name: Option<&str>) -> Result<(Rules, Variant), UnknownVariant> {
    let found = all().find(|(_, variant)| name.is_none_or(|name| variant.is_called(name)));
    found
        .map(|(rules, &variant)| (rules, variant))
        .ok_or_else(|| UnknownVariant(name.unwrap_or_default().into()))
}

/// The variant that is played unless another is named.
pub fn usual() -> Variant {
    Rules::Dragonchess.usual()
}

/// The names of all variants, the usual one first, for a message.
pub fn names() -> String {
    Variant::list(all().map(|(_, variant)| variant))
}

/// Every variant, the usual one first.
pub fn all() -> impl Iterator<Item = (Rules, &'static Variant)> {
    [(Rules::Dragonchess, dragonchess::Position::VARIANTS), (Rules::Chaos, chaos::Position::VARIANTS)]
        .into_iter()
        .flat_map(|(rules, variants)| variants.iter().map(move |variant| (rules, variant)))
}
