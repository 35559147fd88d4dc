use super::Score;

/// What an evaluation's own centipawns say of the result, as fitted to its games.
///
/// A side with a score of s wins with a chance of 1 / (1 + e^((lead − s) / spread)), and loses with
/// the same for −s.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scale {
    /// The score with which half of the games are won.
    pub lead: f64,
    /// The larger this is, the less a score foretells.
    pub spread: f64,
    /// The score that is reported as 100 centipawns: the one with an expected result of 75 %.
    pub pawn: i32,
}

/// How likely each result is for the side to move, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Chances {
    pub win: u32,
    pub draw: u32,
    pub loss: u32,
}

impl Chances {
    /// Those of a game that is drawn.
    pub const DRAWN: Self = Self { win: 0, draw: 1000, loss: 0 };
}

impl Scale {
    /// That of our chess, whose centipawns are reported as they are.
    pub const CHESS: Self = Self { lead: 124.0, spread: 103.0, pawn: 100 };

    /// A score as outside tools expect it.
    pub fn report(self, own: Score) -> Score {
        match own {
            Score::Centipawns(own) => {
                Score::Centipawns((f64::from(100 * own) / f64::from(self.pawn)).round() as i32)
            }
            mate => mate,
        }
    }

    /// The chance of a win with this score, from 0 to 1.
    pub fn winning(self, own: f64) -> f64 {
        1.0 / (1.0 + libm::exp((self.lead - own) / self.spread))
    }

    /// The chances with this score.
    pub fn chances(self, own: Score) -> Chances {
        let [win, loss] = match own {
            Score::Centipawns(own) => [own, -own].map(|own| (1000.0 * self.winning(own.into())) as u32),
            Score::Mate(1..) => [1000, 0],
            Score::Mate(_) => [0, 1000],
        };
        Chances { win, draw: 1000 - win - loss, loss }
    }
}
