//! Adds scores, marks and better lines to games, and keeps all that they hold.

use std::fmt;
use std::iter::once;
use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use super::analyst::{Analyst, Opinion, for_white};
use super::{AnalysisError, Panel};
use crate::game::{Game, Outcome, PLY_CLOCK_LIMIT, Score, Timeline};
use crate::host::meter::Meter;
use crate::record::pgn::read::{PgnGame, games};
use crate::record::review::Judgement;
use crate::record::{GameTree, NodeId, Step};

/// One task has this many positions of a game: few enough that a single game fills the cores, and
/// enough that each search gains from the table of the one before.
const STRETCH: usize = 12;
/// The most plies of a better line.
const LINE_PLIES: usize = 10;

/// What was found. `Display` says it in a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    games: usize,
    moves: usize,
    /// In the order of [`Judgement::ALL`].
    judged: [usize; 3],
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { games, moves, judged: [inaccuracies, mistakes, blunders] } = self;
        write!(formatter, "Games: {games}, moves: {moves}, ")?;
        write!(formatter, "inaccuracies: {inaccuracies}, mistakes: {mistakes}, blunders: {blunders}")
    }
}

/// Annotates the main line of every game of a PGN text. All are checked before the first search.
pub fn annotate<G: Game>(text: &str, panel: Panel) -> Result<(String, Tally), AnalysisError> {
    let games: Vec<PgnGame<'_>> = games(text).collect::<Result<_, _>>()?;
    for game in &games {
        let (found, expected) = (game.tree::<G>()?.variant().name, panel.variant().name);
        if found != expected {
            return Err(AnalysisError::OtherVariant { line: game.line, found, expected });
        }
    }
    if games.is_empty() {
        return Err(AnalysisError::Empty("game"));
    }
    let meter = Meter::new(games.iter().map(|game| game.plies as u64 + 1).sum(), "positions");
    let tasks = games.iter().flat_map(|game| {
        let course = Arc::new(Course::<G>::new(game.tree().expect("the game was checked")));
        let length = course.positions.len();
        (0..length)
            .step_by(STRETCH)
            .map(move |first| (Arc::clone(&course), first..length.min(first + STRETCH)))
    });
    let work = |analyst: &mut Analyst, (course, plies): (Arc<Course<G>>, Range<usize>)| {
        // Going backwards, the engine meets each position with the game's continuation in its table.
        let assess = |ply| course.assess(analyst, ply).inspect(|_| meter.advance(1));
        let found = plies.rev().map(assess).collect::<Result<Vec<_>, _>>()?;
        Ok((course, found))
    };

    let (mut output, mut tally, mut assessments) = (String::new(), Tally::default(), Vec::new());
    let annotator = panel.name().to_owned();
    panel.run(tasks, work, |(course, found)| {
        assessments.extend(found.into_iter().rev());
        if assessments.len() == course.positions.len() {
            let mut tree = course.annotated(&std::mem::take(&mut assessments), &mut tally);
            sign(&mut tree, &annotator);
            output += &tree.to_string();
        }
        Ok(ControlFlow::Continue(()))
    })?;
    Ok((output, tally))
}

/// Adds the tags that a game lacks.
fn sign<G: Game>(tree: &mut GameTree<G>, annotator: &str) {
    let variant = tree.variant();
    // Other programs know chess only by this name.
    if variant.is_called("Standard") && tree.tags.get("Variant").is_none_or(|name| !variant.is_called(name)) {
        tree.tags.set("Variant", "Standard").expect("this is a name");
    }
    if tree.tags.get("Annotator").is_none() {
        tree.tags.push("Annotator", annotator).expect("this is a name");
    }
}

/// The score of a position for the side to move, and the best play from there.
struct Assessment<G: Game> {
    score: Score,
    line: Vec<G::Move>,
}

/// A game with its main line laid out.
struct Course<G: Game> {
    tree: GameTree<G>,
    /// The root and each node of the main line, and their positions.
    nodes: Vec<NodeId>,
    positions: Vec<G>,
}

impl<G: Game> Course<G> {
    fn new(tree: GameTree<G>) -> Self {
        let nodes: Vec<_> = once(NodeId::ROOT).chain(tree.line_after(NodeId::ROOT)).collect();
        let advance = |position: &mut G, &node: &NodeId| {
            if let Some(step) = tree[node].step() {
                *position = step.after(position)?;
            }
            Some(position.clone())
        };
        let positions = nodes.iter().scan(tree.start().clone(), advance).collect();
        Self { tree, nodes, positions }
    }

    /// The move that led to the position at `ply`.
    fn move_to(&self, ply: usize) -> Option<G::Move> {
        self.tree[self.nodes[ply]].step()?.legal()
    }

    fn assess(&self, analyst: &mut Analyst, ply: usize) -> Result<Assessment<G>, AnalysisError> {
        // The engine is told as much of the past as could still repeat.
        let position = &self.positions[ply];
        let reach = position.ply_clock().min(PLY_CLOCK_LIMIT) as usize;
        let mut past: Vec<_> = (0..=ply).rev().take(reach).map_while(|ply| self.move_to(ply)).collect();
        past.reverse();
        let start = &self.positions[ply - past.len()];
        let mut timeline = Timeline::new(start.clone());
        past.iter().for_each(|&legal| timeline.play(legal));

        let is_last = ply + 1 == self.positions.len();
        let (score, line) = match if is_last { timeline.outcome() } else { timeline.binding_outcome() } {
            Some(Outcome::Checkmate { .. }) => (Score::Mate(0), Vec::new()),
            Some(Outcome::Draw(_)) => (Score::Centipawns(0), Vec::new()),
            None => {
                let opinion: Opinion<G> = analyst.search(start, &past)?;
                (opinion.required_score(position)?, opinion.line)
            }
        };
        Ok(Assessment { score, line })
    }

    fn annotated(&self, assessments: &[Assessment<G>], tally: &mut Tally) -> GameTree<G> {
        let mut tree = self.tree.clone();
        tally.games += 1;
        for ply in 1..assessments.len() {
            let (before, after, node) = (&assessments[ply - 1], &assessments[ply], self.nodes[ply]);
            if after.score != Score::Mate(0) {
                tree[node].notes.set_evaluation(for_white(after.score, self.positions[ply].side_to_move()));
            }
            let Some(played) = self.move_to(ply) else { continue };
            tally.moves += 1;
            if before.line.first().is_some_and(|&best| best != played)
                && let Some(judgement) = Judgement::of(before.score, after.score)
            {
                tally.judged[judgement as usize] += 1;
                self.criticise(&mut tree, ply, judgement, before);
            }
        }
        tree
    }

    /// Marks the move to `ply`, and adds the better line. What an annotator has said already stands.
    fn criticise(&self, tree: &mut GameTree<G>, ply: usize, judgement: Judgement, better: &Assessment<G>) {
        let (position, parent, best) = (&self.positions[ply - 1], self.nodes[ply - 1], better.line[0]);
        let notes = &mut tree[self.nodes[ply]].notes;
        if !notes.marks.iter().any(|mark| mark.judges_move()) {
            notes.marks.insert(0, judgement.mark());
        }
        let is_verdict = |comment: &String| {
            let opens = |judgement| comment.starts_with(&format!("{judgement}. "));
            comment.ends_with(" was best.") && Judgement::ALL.into_iter().any(opens)
        };
        if notes.comments.iter().any(is_verdict) {
            return;
        }
        notes.comments.push(format!("{judgement}. {} was best.", position.readable(best)));
        if tree[parent].children().iter().all(|&child| tree[child].step() != Some(Step::Move(best))) {
            let line = better.line.iter().take(LINE_PLIES);
            line.fold(parent, |node, &legal| tree.add(node, Step::Move(legal)));
        }
    }
}
