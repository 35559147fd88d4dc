use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::game::Side;
use crate::record::{Ending, GameRecord, GameResult};
use crate::stats::{Estimate, GameCounts, Meeting, PairCounts, Sample};

/// One player's results against one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Duel {
    /// Every finished game.
    pub games: GameCounts,
    /// The pairs of which both games are finished.
    pub pairs: PairCounts,
    /// Whether some game turned out to have no partner with the colours swapped.
    unpaired: bool,
}

impl Duel {
    /// What a sequential test judges: whole pairs, unless the games are not played in pairs.
    pub fn sample(&self) -> Sample {
        if self.unpaired { Sample::Games(self.games) } else { Sample::Pairs(self.pairs) }
    }

    /// The difference in strength over all games: by pairs, if every game is part of one.
    pub fn estimate(&self) -> Estimate {
        let all_paired = self.games.total() == 2 * self.pairs.total();
        Estimate::of(if all_paired { Sample::Pairs(self.pairs) } else { Sample::Games(self.games) })
    }

    /// cutechess's line `Score of A vs B: 1 - 0 - 0  [1.000] 1`.
    pub fn score_line(&self, player: &str, opponent: &str) -> String {
        let GameCounts { wins, losses, draws } = self.games;
        let (score, total) = (self.games.score(), self.games.total());
        format!("Score of {player} vs {opponent}: {wins} - {losses} - {draws}  [{score:.3}] {total}")
    }

    /// cutechess's line `Elo difference: 1.0 +/- 2.0, LOS: 50.0 %, DrawRatio: 30.0 %`.
    pub fn elo_line(&self) -> String {
        let Estimate { elo, los, .. } = self.estimate();
        let (los, draws) = (100.0 * los, 100.0 * self.games.draw_ratio());
        format!("Elo difference: {elo}, LOS: {los:.1} %, DrawRatio: {draws:.1} %")
    }

    /// What cutechess lacks: `nElo: 1.0 +/- 2.0, Ptnml(0-2): [0, 1, 2, 1, 0]`.
    pub fn pairs_line(&self) -> String {
        let normalized = self.estimate().normalized_elo;
        match self.sample() {
            Sample::Pairs(PairCounts(pairs)) => format!("nElo: {normalized}, Ptnml(0-2): {pairs:?}"),
            Sample::Games(_) => format!("nElo: {normalized}"),
        }
    }
}

/// The few bytes that the totals keep of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its round, from 1.
    pub round: u64,
    /// Who won.
    pub result: GameResult,
    players: [u32; 2],
    /// A hash of the players and the moves.
    fingerprint: u64,
}

impl Entry {
    /// Sums up a game.
    pub fn of(game: &GameRecord) -> Self {
        let identity = (game.players, &game.fen, game.moves.text());
        Self {
            round: game.round,
            result: game.verdict.result,
            players: game.players.map(|player| player as u32),
            fingerprint: BuildHasherDefault::<DefaultHasher>::default().hash_one(identity),
        }
    }

    /// White and Black.
    pub fn players(&self) -> [usize; 2] {
        self.players.map(|player| player as usize)
    }
}

/// Running totals of finished games. The order in which games are added makes no difference.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    entries: BTreeMap<u64, Entry>,
    duels: BTreeMap<[usize; 2], Duel>,
    fingerprints: HashSet<u64>,
    endings: BTreeMap<Ending, u64>,
    lengths: BTreeMap<usize, u64>,
    forfeits: BTreeMap<usize, u64>,
}

impl Totals {
    /// Counts a game, unless one with its number was counted before. Returns whether it was new.
    pub fn add(&mut self, game: &GameRecord) -> bool {
        if self.contains(game.number) {
            return false;
        }
        let entry = Entry::of(game);
        self.fingerprints.insert(entry.fingerprint);
        *self.endings.entry(game.verdict.ending).or_default() += 1;
        *self.lengths.entry(game.moves.plies()).or_default() += 1;
        if let Some(winner) = entry.result.winner().filter(|_| game.verdict.ending.is_forfeit()) {
            *self.forfeits.entry(game.players[!winner]).or_default() += 1;
        }
        self.add_entry(game.number, entry);
        true
    }

    /// The part of [`Totals::add`] on which the duels depend.
    pub(super) fn add_entry(&mut self, number: u64, entry: Entry) {
        self.entries.insert(number, entry);
        let partner_number = if number % 2 == 1 { number.wrapping_add(1) } else { number.wrapping_sub(1) };
        let partner = self.entries.get(&partner_number).copied();
        for side in Side::BOTH {
            let players = |entry: Entry, side: Side| [entry.players()[side], entry.players()[!side]];
            let duel = self.duels.entry(players(entry, side)).or_default();
            duel.games.add(entry.result.points(side));
            match partner {
                Some(partner) if players(partner, !side) == players(entry, side) => {
                    duel.pairs.add(entry.result.points(side), partner.result.points(!side));
                }
                Some(partner) => {
                    duel.unpaired = true;
                    self.duels.entry(players(partner, side)).or_default().unpaired = true;
                }
                None => {}
            }
        }
    }

    /// The number of games.
    pub fn games(&self) -> u64 {
        self.entries.len() as u64
    }

    /// Whether the game with this number is finished.
    pub fn contains(&self, number: u64) -> bool {
        self.entries.contains_key(&number)
    }

    /// The game with this number, if it is finished.
    pub fn entry(&self, number: u64) -> Option<Entry> {
        self.entries.get(&number).copied()
    }

    /// Every game with its number, in the order of the schedule.
    pub fn entries(&self) -> impl Iterator<Item = (u64, Entry)> {
        self.entries.iter().map(|(&number, &entry)| (number, entry))
    }

    /// The results of `player` against `opponent`.
    pub fn duel(&self, player: usize, opponent: usize) -> Duel {
        self.duels.get(&[player, opponent]).copied().unwrap_or_default()
    }

    /// The results of `player` against everybody.
    pub fn results(&self, player: usize) -> GameCounts {
        let mut games = GameCounts::default();
        self.duels.range([player, 0]..=[player, usize::MAX]).for_each(|(_, duel)| games += duel.games);
        games
    }

    /// The results between each two players who met.
    pub fn meetings(&self) -> Vec<Meeting> {
        let once = self.duels.iter().filter(|([player, opponent], _)| player < opponent);
        once.map(|(&[player, opponent], duel)| Meeting { player, opponent, games: duel.games }).collect()
    }

    /// The games that `player` lost on time, by an illegal move or by failing to answer.
    pub fn forfeits(&self, player: usize) -> u64 {
        self.forfeits.get(&player).copied().unwrap_or_default()
    }

    /// The games that repeat another move for move, with the same players on the same sides.
    /// They add no evidence, so they make every interval look narrower than it is.
    pub fn duplicates(&self) -> u64 {
        self.games() - self.fingerprints.len() as u64
    }

    /// How many games ended in each way.
    pub fn endings(&self) -> &BTreeMap<Ending, u64> {
        &self.endings
    }

    /// How many games lasted each number of plies.
    pub fn lengths(&self) -> &BTreeMap<usize, u64> {
        &self.lengths
    }
}
