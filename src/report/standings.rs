use std::fmt;

use serde::Serialize;

use super::{Entry, Totals};
use crate::game::Side;
use crate::stats::{GameCounts, Interval, Meeting, RoundElo, maximum_likelihood};

/// One player's row in the standings.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standing {
    /// The player's index in the match.
    #[serde(skip)]
    pub player: usize,
    /// The player's name.
    pub name: String,
    /// The maximum-likelihood rating, against a mean of zero.
    pub elo: Interval,
    /// The classical rating after the last round.
    pub round_elo: f64,
    /// The results against everybody.
    #[serde(flatten)]
    pub games: GameCounts,
    /// The losses that were forfeits.
    pub forfeits: u64,
}

/// The players, the highest rated first. `Display` writes a table, without a final newline.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Standings(pub Vec<Standing>);

impl Standings {
    /// Rates the players who have games. The `names` of all are in the order of their indices.
    pub fn new(names: &[String], totals: &Totals) -> Self {
        let rated: Vec<usize> =
            (0..names.len()).filter(|&player| totals.results(player).total() > 0).collect();
        let place = |player| rated.partition_point(|&other| other < player);
        let among_rated = |Meeting { player, opponent, games }| Meeting {
            player: place(player),
            opponent: place(opponent),
            games,
        };
        let meetings: Vec<_> = totals.meetings().into_iter().map(among_rated).collect();
        let round_elo = rate_rounds(names.len(), totals, |_| {});
        let row = |(&player, elo): (&usize, Interval)| Standing {
            player,
            name: names[player].clone(),
            elo,
            round_elo: round_elo.ratings()[player],
            games: totals.results(player),
            forfeits: totals.forfeits(player),
        };
        let mut rows: Vec<_> =
            rated.iter().zip(maximum_likelihood(rated.len(), &meetings)).map(row).collect();
        // Rounding keeps equal players in their given order, whatever the last bits say.
        rows.sort_by_key(|row| (-1000.0 * row.elo.value).round() as i64);
        Self(rows)
    }

    /// The width of a column of names. A name too long for it merely shifts its own row.
    pub(super) fn name_width(&self) -> usize {
        self.0.iter().map(|row| row.name.chars().count()).fold(4, usize::max).min(60)
    }
}

/// Applies the rounds in order, and shows the ratings to `after_round` after each.
pub(super) fn rate_rounds(players: usize, totals: &Totals, mut after_round: impl FnMut(&[f64])) -> RoundElo {
    let mut elo = RoundElo::new(players);
    let mut entries = totals.distinct_entries().peekable();
    while let Some(&Entry { round, .. }) = entries.peek() {
        while let Some(entry) = entries.next_if(|entry| entry.round == round) {
            let [white, black] = entry.players();
            elo.play(white, black, entry.result.points(Side::White));
        }
        after_round(elo.ratings());
    }
    elo
}

impl fmt::Display for Standings {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = self.name_width();
        write!(formatter, "Rank {:width$}", "Name")?;
        write!(formatter, "     Elo    +/-   Games    Wins  Losses   Draws   Score  RoundElo")?;
        for (Standing { name, elo, round_elo, games, .. }, rank) in self.0.iter().zip(1..) {
            let GameCounts { wins, losses, draws } = games;
            write!(formatter, "\n{rank:4} {name:width$} {:7} {:6.0}", elo.value.round() as i64, elo.margin)?;
            write!(formatter, " {:7} {wins:7} {losses:7} {draws:7}", games.total())?;
            write!(formatter, " {:6.1}% {round_elo:9.0}", 100.0 * games.score())?;
        }
        Ok(())
    }
}
