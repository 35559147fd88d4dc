//! What the finished generations of a run achieved: its record, and a page that plots it.

use std::fmt;
use std::fs::TryLockError;
use std::io::Read;
use std::path::{Path, PathBuf};

use maud::html;
use serde::{Deserialize, Serialize};

use super::TrainingError;
use crate::host::append::AppendFile;
use crate::host::output::{Kind, Output};
use crate::report::chart::{LineChart, Series};
use crate::report::page::{card, page, table, tile};
use crate::stats::{Estimate, Interval, PairCounts, Sample};

/// One line of the record.
#[derive(Serialize, Deserialize)]
pub struct Generation {
    /// In its games of self-play.
    pub positions: u64,
    /// Of its network, in the games that were held out.
    pub loss: f64,
    /// The pairs against the best network before it, by the half points that it scored.
    pub pairs: [u64; 5],
}

impl Generation {
    fn gain(&self) -> Interval {
        Estimate::of(Sample::Pairs(PairCounts(self.pairs))).elo
    }

    pub fn is_promoted(&self) -> bool {
        self.gain().value > 0.0
    }
}

impl fmt::Display for Generation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (games, verdict) = (
            2 * self.pairs.iter().sum::<u64>(),
            ["not promoted", "promoted"][usize::from(self.is_promoted())],
        );
        write!(formatter, "{:.1} Elo against the best network over {games} games: {verdict}", self.gain())
    }
}

/// The record of a run, which no other run can open meanwhile.
pub struct Progress {
    path: PathBuf,
    file: AppendFile,
    page: Output,
    generations: Vec<Generation>,
}

impl Progress {
    pub fn open(directory: &Path) -> Result<Self, TrainingError> {
        let path = directory.join("generations.jsonl");
        let page = Output::new(directory.join("progress.html"), Kind::Html)?;
        let read = || -> Result<_, Box<dyn std::error::Error + Send + Sync>> {
            let file = match AppendFile::open_locked(&path) {
                Err(TryLockError::WouldBlock) => return Err("another run is using it".into()),
                file => file?,
            };
            let mut bytes = Vec::new();
            file.reader()?.read_to_end(&mut bytes)?;
            Ok((file, serde_json::Deserializer::from_slice(&bytes).into_iter().collect::<Result<_, _>>()?))
        };
        let (file, generations) = read().map_err(|cause| TrainingError::File(path.clone(), cause))?;
        Ok(Self { path, file, page, generations })
    }

    pub fn generations(&self) -> &[Generation] {
        &self.generations
    }

    /// The number of the last generation that was promoted; 0 stands for the first network.
    pub fn best(&self) -> u32 {
        self.generations.iter().rposition(Generation::is_promoted).map_or(0, |index| index as u32 + 1)
    }

    pub fn add(&mut self, generation: Generation) -> Result<(), TrainingError> {
        let line = serde_json::to_string(&generation).expect("it holds only numbers") + "\n";
        self.file
            .append(line.as_bytes())
            .map_err(|cause| TrainingError::File(self.path.clone(), cause.into()))?;
        self.generations.push(generation);
        Ok(self.page.replace(self.html().as_bytes())?)
    }

    fn html(&self) -> String {
        let numbered = || (1_u32..).zip(&self.generations);
        let mut best = Interval::default();
        let mut elo = Series { name: "Elo".into(), points: vec![(0.0, best)] };
        for (number, generation) in numbered() {
            let gain = generation.gain();
            let own = Interval { value: best.value + gain.value, margin: best.margin.hypot(gain.margin) };
            elo.points.push((number.into(), own));
            best = if generation.is_promoted() { own } else { best };
        }
        let loss = Series::exact(
            "Loss",
            numbered().map(|(number, generation)| (number.into(), 1000.0 * generation.loss)),
        );
        let chart = |series| html! { (LineChart { x_label: "Generation", series: &[series], guides: &[] }) };
        let rows = html! {
            @for (number, generation) in numbered() {
                tr { td { (number) } td { (generation.positions) } td { (format!("{:.6}", generation.loss)) } td { (generation) } }
            }
        };
        let positions: u64 = self.generations.iter().map(|generation| generation.positions).sum();
        let tiles =
            [tile("Best network", self.best(), format!("{best:.0} Elo")), tile("Positions", positions, "")];
        let cards = [
            card(
                "Elo",
                "Each network against the first, summed over the matches. Promotion flatters it a little.",
                chart(elo),
            ),
            card(
                "Held-out loss",
                "In thousandths. Each generation has other games, so it need not fall.",
                chart(loss),
            ),
            card("Generations", "", table(["Generation", "Positions", "Loss", "Match"], rows)),
        ];
        page("Learning a network", "Self-play, training and a match in each generation", &tiles, &cards)
    }
}
