use super::Game;

/// A way to play a game. The variants of one [`Game`] share its rules and differ in their start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Variant {
    /// Its name in `UCI_Variant` and in PGN's `Variant` tag.
    pub name: &'static str,
    /// What other programs call it.
    pub aliases: &'static [&'static str],
    /// The FEN of the position in which it begins.
    pub start: &'static str,
    /// Whether it is the game's first, which is what engines and records mean if they name none.
    pub is_usual: bool,
}

impl Variant {
    /// Whether this is its name or an alias, in any case.
    pub fn is_called(self, name: &str) -> bool {
        [self.name].iter().chain(self.aliases).any(|own| own.eq_ignore_ascii_case(name))
    }

    /// The names of these variants, for a message.
    pub fn list<'a>(variants: impl IntoIterator<Item = &'a Self>) -> String {
        variants.into_iter().map(|variant| variant.name).collect::<Vec<_>>().join(", ")
    }

    /// The position in which it begins. It must be one of `G`'s variants.
    pub fn start_position<G: Game>(self) -> G {
        G::from_fen(self.start).expect("a variant starts in a legal position")
    }

    /// The FEN that records and engines need of a game from `start`. Only the start of the usual
    /// variant goes without, so that no stored game depends on where another begins.
    pub fn stated_fen<G: Game>(self, start: &G) -> Option<String> {
        Some(start.fen()).filter(|fen| !self.is_usual || fen != self.start)
    }
}
