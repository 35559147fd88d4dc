use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::game::Side;
use crate::record::{Ending, GameRecord, GameResult};
use crate::stats::{Estimate, GameCounts, Meeting, PairCounts, Points, Sample};

/// One player's results against one opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Duel {
    /// Every finished game.
    pub games: GameCounts,
    /// The pairs of which both games are finished and neither is a duplicate.
    pub pairs: PairCounts,
    /// The games that repeat an earlier one.
    duplicates: GameCounts,
    /// Whether some game turned out to have no partner with the colours swapped.
    unpaired: bool,
}

impl Duel {
    /// The games that are evidence: all but the duplicates.
    pub fn distinct(&self) -> GameCounts {
        self.games - self.duplicates
    }

    /// What a sequential test judges: whole pairs, unless the games are not played in pairs.
    pub fn sample(&self) -> Sample {
        if self.unpaired { Sample::Games(self.distinct()) } else { Sample::Pairs(self.pairs) }
    }

    /// The difference in strength: by pairs, unless that would leave out games that await their partner.
    pub fn estimate(&self) -> Estimate {
        // Games that lost their partner as a duplicate may all have one colour.
        let by_games = self.games.total() != 2 * self.pairs.total() && self.duplicates.total() == 0;
        Estimate::of(if by_games { Sample::Games(self.games) } else { self.sample() })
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
    /// A hash of the players, the moves and the result.
    fingerprint: u64,
}

impl Entry {
    /// Sums up a game.
    pub fn of(game: &GameRecord) -> Self {
        let identity = (game.players, &game.fen, game.moves.text(), game.verdict.result as u8);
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

    /// Who played `side`, and against whom.
    fn duel_of(&self, side: Side) -> [usize; 2] {
        [self.players()[side], self.players()[!side]]
    }
}

/// Running totals of finished games. The order in which games are added makes no difference.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    entries: BTreeMap<u64, Entry>,
    duels: BTreeMap<[usize; 2], Duel>,
    /// For each fingerprint, the lowest number of a game with it. The others are duplicates.
    originals: HashMap<u64, u64>,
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
        let twin = self.originals.get(&entry.fingerprint).copied();
        if twin.is_none_or(|twin| number < twin) {
            // A game that comes in late makes its twin the duplicate.
            twin.into_iter().for_each(|twin| self.count_pair(twin, PairCounts::remove));
            self.originals.insert(entry.fingerprint, number);
        }
        self.entries.insert(number, entry);
        let partner = self.entry(partner_of(number));
        for side in Side::BOTH {
            let duel = self.duels.entry(entry.duel_of(side)).or_default();
            duel.games.add(entry.result.points(side));
            if twin.is_some() {
                duel.duplicates.add(entry.result.points(side));
            }
            if let Some(partner) = partner.filter(|partner| partner.duel_of(!side) != entry.duel_of(side)) {
                duel.unpaired = true;
                self.duels.entry(partner.duel_of(side)).or_default().unpaired = true;
            }
        }
        self.count_pair(number, PairCounts::add);
    }

    /// Adds or removes the pair of a game, if it is whole and has no duplicate.
    fn count_pair(&mut self, number: u64, count: fn(&mut PairCounts, Points, Points)) {
        let original = |number| self.entry(number).filter(|entry| self.is_original(number, entry));
        let Some((entry, partner)) = original(number).zip(original(partner_of(number))) else { return };
        for side in Side::BOTH.into_iter().filter(|&side| partner.duel_of(!side) == entry.duel_of(side)) {
            let pairs = &mut self.duels.entry(entry.duel_of(side)).or_default().pairs;
            count(pairs, entry.result.points(side), partner.result.points(!side));
        }
    }

    fn is_original(&self, number: u64, entry: &Entry) -> bool {
        self.originals.get(&entry.fingerprint) == Some(&number)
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

    /// Every game but the duplicates, in the order of the schedule.
    pub fn distinct_entries(&self) -> impl Iterator<Item = Entry> {
        self.entries().filter(|(number, entry)| self.is_original(*number, entry)).map(|(_, entry)| entry)
    }

    /// Whether the game with this number repeats an earlier one.
    pub fn is_duplicate(&self, number: u64) -> bool {
        self.entry(number).is_some_and(|entry| !self.is_original(number, &entry))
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

    /// The results between each two players who met, without duplicates.
    pub fn meetings(&self) -> Vec<Meeting> {
        let once = self.duels.iter().filter(|([player, opponent], _)| player < opponent);
        once.map(|(&[player, opponent], duel)| Meeting { player, opponent, games: duel.distinct() }).collect()
    }

    /// The games that `player` lost on time, by an illegal move or by failing to answer.
    pub fn forfeits(&self, player: usize) -> u64 {
        self.forfeits.get(&player).copied().unwrap_or_default()
    }

    /// The games that repeat another move for move, with the same players on the same sides.
    /// They count in the score, but not as evidence for a rating or a test.
    pub fn duplicates(&self) -> u64 {
        self.games() - self.originals.len() as u64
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

/// Games 2k−1 and 2k are partners.
fn partner_of(number: u64) -> u64 {
    if number % 2 == 1 { number.wrapping_add(1) } else { number.wrapping_sub(1) }
}
