//! A journal's first line: what the match is, and who plays in it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Fault, VERSION};
use crate::stats::Sprt;

/// What a match is. Only a run of the same match with the same players may continue its journal.
///
/// A player is its program, the files that its arguments and options name, and its settings. Where the
/// program lies, and what the player is called, are no part of that.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Header {
    /// The seed of everything random.
    pub seed: u64,
    /// The players' names, which [`GameRecord::players`](crate::record::GameRecord::players) index.
    pub players: Vec<String>,
    /// A checksum of each player's program.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub programs: Vec<Option<u32>>,
    /// What else is known of each player's engine. The first release wrote none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub builds: Vec<Build>,
    /// The players that were changed in mid-match, at the user's wish.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub upgrades: Vec<Upgrade>,
    /// The part of the schedule that is played here, as `[I, N]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shard: Option<[u64; 2]>,
    /// The test that decides when the match ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sprt: Option<Sprt>,
    /// Every other setting that shapes the games, and none that merely shapes the run.
    pub configuration: Value,
}

/// What tells one engine from another, besides its program's checksum and its settings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Build {
    /// A checksum of each file that its arguments and options name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub files: BTreeMap<String, u32>,
    /// In a shard, a checksum of the engine's name and of some searches. Builds of one source have the
    /// same on any machine, although their programs differ.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub play: Option<u32>,
}

/// A change of a player in mid-match. `Display` says so in a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Upgrade {
    /// The player's name.
    pub player: String,
    /// What changed.
    pub part: String,
    /// How many games had been played before.
    pub after_games: u64,
}

impl fmt::Display for Upgrade {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { player, part, after_games } = self;
        write!(formatter, "After {after_games} games, {player} went on with another version of {part}")
    }
}

impl Header {
    /// The first line of its journal.
    pub fn first_line(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct FirstLine<'a> {
            dragonfish_journal: u32,
            #[serde(flatten)]
            header: &'a Header,
        }
        FirstLine { dragonfish_journal: VERSION, header: self }
    }

    /// What all shards of the match share. Each machine may have built its own programs.
    pub fn shared(&self) -> Self {
        Self { shard: None, programs: Vec::new(), builds: Vec::new(), ..self.clone() }
    }

    /// Whether both describe one match, or shards of one, whichever builds played and for however many rounds.
    pub fn same_match(&self, other: &Self) -> bool {
        self.seed == other.seed && difference("", &self.terms(), &other.terms()).is_none()
    }

    /// Whether the player at `index` is the player at `other_index` of another journal.
    pub fn same_player(&self, index: usize, other: &Self, other_index: usize) -> bool {
        let play = |header: &Self, index| header.builds.get(index).and_then(|build: &Build| build.play);
        // The first release let each shard have its own build, and stored nothing by which to compare them.
        let is_untold = |header: &Self| header.shard.is_some() && header.builds.is_empty();
        let same_program = self.program(index) == other.program(other_index)
            || play(self, index).is_some_and(|own| Some(own) == play(other, other_index))
            || (is_untold(self) && is_untold(other));
        same_program
            && self.changed_file(index, other, other_index).is_none()
            && difference("", &self.settings(index), &other.settings(other_index)).is_none()
    }

    /// Refuses a run that is not the continuation of this one.
    pub fn admit(&self, run: &Self) -> Result<(), Fault> {
        let change = self.changes(run)?.into_iter().next();
        change.map_or(Ok(()), |(name, part)| Err(Fault::Rebuilt(name, part)))
    }

    /// The header with which `run` continues this journal of so many games, although its engines have changed.
    pub fn upgraded(&self, run: &Self, after_games: u64) -> Result<Option<Self>, Fault> {
        let changes =
            self.changes(run)?.into_iter().map(|(player, part)| Upgrade { player, part, after_games });
        let upgrades: Vec<_> = self.upgrades.iter().cloned().chain(changes).collect();
        Ok((upgrades != self.upgrades).then(|| Self { upgrades, ..run.clone() }))
    }

    /// The players whose program or files are others in `run`, each with what changed. All else must agree.
    fn changes(&self, run: &Self) -> Result<Vec<(String, String)>, Fault> {
        let shard = || difference("shard", &json!(self.shard), &json!(run.shard));
        if let Some(difference) = difference("", &self.terms(), &run.terms()).or_else(shard) {
            return Err(Fault::OtherMatch(difference));
        }
        let change = |(index, name): (usize, &String)| {
            let program = (self.program(index) != run.program(index)).then(|| "its program".to_owned());
            let file = || self.changed_file(index, run, index).map(|file| format!("the file {file}"));
            Some((name.clone(), program.or_else(file)?))
        };
        Ok(self.players.iter().enumerate().filter_map(change).collect())
    }

    /// All that a match keeps when it is extended or moved to another folder.
    fn terms(&self) -> Value {
        let mut configuration = self.configuration.clone();
        if let Some(settings) = configuration.as_object_mut() {
            settings.remove("rounds");
            settings.get_mut("engines").and_then(Value::as_array_mut).into_iter().flatten().for_each(unplace);
        }
        json!({ "seed": self.seed, "players": self.players, "sprt": self.sprt, "configuration": configuration })
    }

    fn settings(&self, index: usize) -> Value {
        let engines = self.configuration["engines"].as_array().map_or(&[][..], Vec::as_slice);
        // A tuning run's first players are variations of its first engine.
        let place = (index + engines.len()).saturating_sub(self.players.len());
        let mut settings = engines.get(place).cloned().unwrap_or_default();
        unplace(&mut settings);
        settings
    }

    fn program(&self, index: usize) -> Option<u32> {
        self.programs.get(index).copied().flatten()
    }

    /// A file that both players name, with different contents. One that only either has is an engine's own output.
    fn changed_file(&self, index: usize, other: &Self, other_index: usize) -> Option<&str> {
        let (own, theirs) = (&self.builds.get(index)?.files, &other.builds.get(other_index)?.files);
        let differs =
            |&(name, checksum): &(&String, &u32)| theirs.get(name).is_some_and(|sum| sum != checksum);
        own.iter().find(differs).map(|(name, _)| name.as_str())
    }
}

/// Leaves out where an engine's program lies, since its checksum tells more.
fn unplace(engine: &mut Value) {
    engine.as_object_mut().into_iter().for_each(|settings| drop(settings.remove("command")));
}

/// Names the first setting that differs. An absent setting equals `null`, so that a later release
/// can add optional ones.
fn difference(name: &str, before: &Value, now: &Value) -> Option<String> {
    match (before, now) {
        (Value::Object(old), Value::Object(new)) => (old.keys().chain(new.keys()))
            .find_map(|key| difference(&format!("{name}.{key}"), &before[key], &now[key])),
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (0..old.len()).find_map(|index| difference(&format!("{name}[{index}]"), &old[index], &new[index]))
        }
        _ if before == now => None,
        _ => Some(format!("{} was {before} and is now {now}", name.trim_start_matches('.'))),
    }
}
