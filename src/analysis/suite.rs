//! Tries an engine on positions whose answers are known.

use std::ops::ControlFlow;

use super::analyst::{Analyst, Opinion};
use super::{AnalysisError, Panel};
use crate::game::{Game, Score, Timeline};
use crate::host::console::Console;
use crate::host::meter::Meter;
use crate::record::epd::{self, Epd, Operation};
use crate::record::find_move;

/// The operations that set a task: best moves, moves to avoid, and a direct mate.
const DEMANDS: [&str; 3] = ["bm", "am", "dm"];

/// Prints a line for each position of an EPD text, and then how many were solved. All are checked
/// before the first search.
pub fn run<G: Game>(text: &str, panel: Panel, console: &Console) -> Result<(), AnalysisError> {
    let (mut problems, mut idle) = (Vec::new(), 0);
    for (number, line) in epd::lines(text) {
        match Problem::<G>::read(number, &line).map_err(|cause| AnalysisError::Line(number, cause))? {
            Some(problem) => problems.push(problem),
            None => idle += 1,
        }
    }
    if problems.is_empty() {
        return Err(AnalysisError::Empty("position with bm, am or dm"));
    }

    let (meter, mut solved) = (Meter::new(problems.len() as u64, "positions"), 0);
    let work = |analyst: &mut Analyst, problem: &Problem<G>| {
        let opinion = analyst.search(&problem.position, &[])?;
        meter.advance(1);
        Ok((problem.is_solved_by(&opinion), problem.describe(&opinion)))
    };
    panel.run(problems.iter(), work, |(is_solved, line)| {
        solved += usize::from(is_solved);
        meter.suspend(|| console.print(line))?;
        Ok(ControlFlow::Continue(()))
    })?;
    drop(meter);
    if idle > 0 {
        console.print(format_args!("Left out, for lack of bm, am or dm: {idle}"))?;
    }
    Ok(console.print(format_args!("Solved {solved} of {}", problems.len()))?)
}

struct Problem<G: Game> {
    name: String,
    position: G,
    best: Vec<G::Move>,
    avoided: Vec<G::Move>,
    /// The most moves to the mate that must be announced.
    mate: Option<i32>,
    /// The demands as the file has them.
    demands: String,
}

impl<G: Game> Problem<G> {
    /// `None` if the line demands nothing.
    fn read(number: usize, line: &Epd) -> Result<Option<Self>, String> {
        let position: G = line.position().map_err(|error: G::FenError| error.to_string())?;
        let given = DEMANDS.into_iter().filter(|code| !line.operands(code).is_empty());
        let demands: Vec<_> =
            given.map(|code| Operation::new(code, line.operands(code)).to_string()).collect();
        if demands.is_empty() {
            return Ok(None);
        }
        if Timeline::new(position.clone()).binding_outcome().is_some() {
            return Err("the game is over in this position".to_owned());
        }
        let moves = |code| {
            // Published suites put commas between their moves, and marks on them or after them.
            let operands = line.operands(code);
            let words = operands.iter().flat_map(|operand| operand.split([',', ' ']));
            let texts = words
                .map(|word| word.trim_end_matches(['!', '?']))
                .filter(|text| text.contains(char::is_alphanumeric));
            let found =
                texts.map(|text| find_move(&position, text).map_err(|fault| format!("{code}: {fault}")));
            match found.collect::<Result<Vec<_>, _>>()? {
                none if none.is_empty() && !operands.is_empty() => Err(format!("{code} names no move")),
                moves => Ok(moves),
            }
        };
        let length = |text: &str| {
            let moves = text.parse().ok().filter(|&moves| moves > 0);
            moves.ok_or_else(|| format!("dm takes a number of moves from 1, not '{text}'"))
        };
        Ok(Some(Self {
            name: Some(line.operands("id").join(" "))
                .filter(|id| !id.is_empty())
                .unwrap_or(format!("line {number}")),
            best: moves("bm")?,
            avoided: moves("am")?,
            mate: line.operands("dm").into_iter().next().map(length).transpose()?,
            demands: demands.join("; "),
            position,
        }))
    }

    fn is_solved_by(&self, Opinion { line, score, .. }: &Opinion<G>) -> bool {
        let announces = |most| matches!(*score, Some(Score::Mate(moves)) if (1..=most).contains(&moves));
        (self.best.is_empty() || self.best.contains(&line[0]))
            && !self.avoided.contains(&line[0])
            && self.mate.is_none_or(announces)
    }

    fn describe(&self, opinion: &Opinion<G>) -> String {
        let score = opinion.score.map(|score| format!(", {score}")).unwrap_or_default();
        let depth = opinion.depth.map(|depth| format!(", depth {depth}")).unwrap_or_default();
        let answer = format!("{}: {}{score}{depth}", self.name, self.position.readable(opinion.line[0]));
        if self.is_solved_by(opinion) {
            format!("ok   {answer}")
        } else {
            format!("FAIL {answer} ({})", self.demands)
        }
    }
}
