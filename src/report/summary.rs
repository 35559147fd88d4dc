//! The figures of a report. Serialized, they are its JSON form.

use std::collections::BTreeMap;

use serde::Serialize;

use super::merge::{Merged, Source};
use super::{Duel, Standings, Totals};
use crate::game::Side;
use crate::record::Ending;
use crate::stats::{Estimate, GameCounts, Hypothesis, Meeting, PairCounts, Sample, Sprt};

/// The version of the JSON form.
const VERSION: u32 = 1;

/// Every figure of a report. `Display` writes it as text.
#[derive(Debug, Serialize)]
pub struct Summary<'a> {
    dragonfish_report: u32,
    pub(super) games: u64,
    pub(super) duplicates: u64,
    /// The results of whoever had the first move.
    pub(super) white: GameCounts,
    pub(super) standings: Standings,
    pub(super) duels: Vec<DuelRow<'a>>,
    pub(super) sprt: Option<Test>,
    pub(super) endings: &'a BTreeMap<Ending, u64>,
    pub(super) plies: Option<Lengths<'a>>,
    pub(super) matches: &'a [Source],
    pub(super) remarks: &'a [String],
    #[serde(skip)]
    pub(super) names: &'a [String],
    #[serde(skip)]
    pub(super) totals: &'a Totals,
}

#[derive(Debug, Serialize)]
pub(super) struct DuelRow<'a> {
    player: &'a str,
    opponent: &'a str,
    #[serde(flatten)]
    games: GameCounts,
    pairs: Option<PairCounts>,
    #[serde(flatten)]
    estimate: Estimate,
}

#[derive(Debug, Serialize)]
pub(super) struct Test {
    #[serde(flatten)]
    pub settings: Sprt,
    pub llr: f64,
    pub bounds: (f64, f64),
    pub accepted: Option<Hypothesis>,
}

#[derive(Debug, Serialize)]
pub(super) struct Lengths<'a> {
    pub shortest: usize,
    pub median: usize,
    pub mean: f64,
    pub longest: usize,
    pub counts: &'a BTreeMap<usize, u64>,
}

impl<'a> Summary<'a> {
    /// Works out the figures.
    pub fn new(Merged { names, sources, totals, remarks, .. }: &'a Merged) -> Self {
        let mut white = GameCounts::default();
        totals.entries().for_each(|(_, entry)| white.add(entry.result.points(Side::White)));
        let duel_row = |Meeting { player, opponent, .. }| {
            let duel = totals.duel(player, opponent);
            let pairs = matches!(duel.sample(), Sample::Pairs(_)).then_some(duel.pairs);
            DuelRow {
                player: &names[player],
                opponent: &names[opponent],
                games: duel.games,
                pairs,
                estimate: duel.estimate(),
            }
        };
        // A test holds only for the games that were played under it.
        let sprt = match &sources[..] {
            [only] => only.header.sprt.map(|settings| Test::new(settings, totals.duel(0, 1).sample())),
            _ => None,
        };
        Self {
            dragonfish_report: VERSION,
            games: totals.games(),
            duplicates: totals.duplicates(),
            white,
            standings: Standings::new(names, totals),
            duels: totals.meetings().into_iter().map(duel_row).collect(),
            sprt,
            endings: totals.endings(),
            plies: Lengths::new(totals),
            matches: sources,
            remarks,
            names,
            totals,
        }
    }

    /// The first player's results, if there are just two players.
    pub fn only_duel(&self) -> Option<Duel> {
        (self.names.len() == 2).then(|| self.totals.duel(0, 1))
    }

    /// Each ending in words, with its number of games and their share; the most common first.
    pub fn ranked_endings(&self) -> Vec<(String, u64, f64)> {
        let row = |(ending, &games): (&Ending, &u64)| {
            (ending.to_string().replace('_', " "), games, games as f64 / self.games as f64)
        };
        let mut rows: Vec<_> = self.endings.iter().map(row).collect();
        rows.sort_by_key(|&(_, games, _)| std::cmp::Reverse(games));
        rows
    }
}

impl Test {
    fn new(settings: Sprt, sample: Sample) -> Self {
        Self {
            settings,
            llr: settings.llr(sample),
            bounds: settings.bounds(),
            accepted: settings.verdict(sample),
        }
    }
}

impl<'a> Lengths<'a> {
    fn new(totals: &'a Totals) -> Option<Self> {
        let counts = totals.lengths();
        let plies: u64 = counts.iter().map(|(&plies, &games)| plies as u64 * games).sum();
        let mut passed = 0;
        let (&median, _) = counts.iter().find(|&(_, games)| {
            passed += games;
            2 * passed >= totals.games()
        })?;
        let (&shortest, &longest) = (counts.keys().next()?, counts.keys().next_back()?);
        Some(Self { shortest, median, mean: plies as f64 / totals.games() as f64, longest, counts })
    }
}
