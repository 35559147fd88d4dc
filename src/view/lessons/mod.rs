//! Lessons in Dragonchess. The pupil plays Gold, and Scarlet passes unless it is in check.

mod course;

use std::collections::{HashSet, VecDeque};

use serde::{Deserialize, Serialize};

pub use course::LESSONS;

use super::Refusal;
use super::arrangement::{Placement, arrange};
use super::position::{MAX_PLIES, Played, Step, View};
use crate::catalogue;
use crate::dragonchess::{Kind, Move, Position};
use crate::game::{Game, Side, Timeline};
use crate::record;

/// A position that takes more moves than this to solve counts as lost.
const LONGEST_SOLUTION: usize = 16;

#[derive(Debug, Serialize)]
pub struct Lesson {
    name: &'static str,
    /// The letter of the only kind of piece that the pupil moves.
    kind: char,
    task: &'static str,
    #[serde(skip)]
    goal: Goal,
}

/// Pieces are written as `R3g1`, Scarlet's in lower case, and stars as `*3g1`.
#[derive(Debug)]
enum Goal {
    /// Visit every star, and capture all of Scarlet's pieces but the King.
    Clear(&'static str),
    /// Freeze all of Scarlet's pieces but the King.
    Freeze(&'static str),
    /// Find Gold's moves of this game, which begins as usual.
    Replay(&'static [&'static str]),
}

/// How far the pupil has come.
#[derive(Clone)]
struct Stage {
    position: Position,
    stars: Vec<&'static str>,
    /// What is left of a [`Goal::Replay`]; `None` once the pupil has left it.
    script: Option<&'static [&'static str]>,
    last: Option<(Position, Move)>,
}

impl Lesson {
    fn start(&self) -> Result<Stage, Refusal> {
        let (position, stars, script) = match self.goal {
            Goal::Replay(moves) => (Position::start(), Vec::new(), moves),
            Goal::Clear(board) | Goal::Freeze(board) => {
                let place = |word: &str| {
                    let kind = word.chars().next().filter(|&kind| kind != '*')?;
                    Some(Placement { square: word[1..].to_owned(), side: kind.is_lowercase().into(), kind })
                };
                let figures: Vec<_> = board.split(' ').filter_map(place).collect();
                let stars = board.split(' ').filter_map(|word| word.strip_prefix('*')).collect();
                (arrange(&figures, Side::White, "")?, stars, &[][..])
            }
        };
        Ok(Stage { position, stars, script: Some(script), last: None })
    }

    fn moves(&self, stage: &Stage) -> Vec<Move> {
        let mut moves = stage.position.legal_moves();
        let may_move = stage.position.side_to_move() == Side::White && stage.script.is_some();
        moves.retain(|legal| may_move && legal.kind().letter() == self.kind);
        moves
    }

    fn is_solved(&self, Stage { position, stars, script, .. }: &Stage) -> bool {
        let mut foes =
            position.pieces().filter(|(piece, _)| piece.side == Side::Black && piece.kind != Kind::King);
        match self.goal {
            Goal::Clear(_) => stars.is_empty() && foes.next().is_none(),
            Goal::Freeze(_) => foes.all(|(_, square)| position.is_frozen(square)),
            Goal::Replay(_) => script.is_some_and(<[_]>::is_empty),
        }
    }

    /// The first move of a shortest solution.
    fn hint(&self, stage: &Stage) -> Option<Move> {
        let mut seen = HashSet::new();
        let mut queue = VecDeque::from([(stage.clone(), None, 0)]);
        while let Some((stage, first, length)) = queue.pop_front() {
            for legal in self.moves(&stage) {
                let (next, first) = (stage.after(legal), first.or(Some(legal)));
                if self.is_solved(&next) {
                    return first;
                }
                if length < LONGEST_SOLUTION && seen.insert((next.position.key(), next.stars.clone())) {
                    queue.push_back((next, first, length + 1));
                }
            }
        }
        None
    }
}

impl Stage {
    /// After the pupil's move and Scarlet's answer.
    fn after(&self, legal: Move) -> Self {
        let mut next = self.clone();
        next.play(legal);
        next.stars.retain(|&star| star != legal.target().to_string());
        let reply = match self.script {
            Some([due, rest @ ..]) => {
                next.script = (*due == legal.to_string()).then(|| rest.get(1..).unwrap_or_default());
                next.script.and(rest.first()).and_then(|code| next.position.parse_move(code).ok())
            }
            _ => match next.position.after_pass() {
                Some(position) => return Self { position, ..next },
                None => next.position.legal_moves().into_iter().find(|reply| reply.kind() == Kind::King),
            },
        };
        reply.into_iter().for_each(|reply| next.play(reply));
        next
    }

    fn play(&mut self, legal: Move) {
        self.last = Some((self.position.clone(), legal));
        self.position.make(legal);
    }
}

/// The pupil's moves in a lesson.
#[derive(Debug, Deserialize)]
pub struct Attempt {
    lesson: usize,
    moves: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct LessonView {
    #[serde(flatten)]
    view: View,
    lesson: Standing,
}

#[derive(Debug, Serialize)]
struct Standing {
    stars: Vec<&'static str>,
    state: State,
    hint: Option<Step>,
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Going,
    Solved,
    Failed,
}

impl Attempt {
    pub fn view(&self) -> Result<LessonView, Refusal> {
        let lesson = LESSONS.get(self.lesson).ok_or(Refusal::NotFound("lesson"))?;
        let mut stage = lesson.start()?;
        for (code, ply) in self.moves.iter().zip(1..=MAX_PLIES) {
            let legal = lesson.moves(&stage).into_iter().find(|legal| legal.to_string() == *code);
            stage = stage.after(
                legal.ok_or_else(|| Refusal::Move(ply, format!("'{code}' is no move of this lesson")))?,
            );
        }
        let is_solved = lesson.is_solved(&stage);
        let hint = if is_solved { None } else { lesson.hint(&stage) };
        let moves = hint.map_or_else(Vec::new, |_| lesson.moves(&stage));

        let Stage { position, stars, last, .. } = stage;
        let end = Timeline::new(position.clone());
        let step = |legal| Step::take(&mut end.clone(), legal);
        let (legal, hint) = (moves.into_iter().map(step).collect(), hint.map(step));
        let last = last.map(|(before, legal)| (before, record::Step::Move(legal)));
        let mut view =
            View::of(&Played { variant: catalogue::usual(), start: position, moves: Vec::new(), last, end });
        // Two bare Kings are no draw here.
        (view.legal, view.verdict) = (legal, None);
        let state = match hint {
            Some(_) => State::Going,
            None if is_solved => State::Solved,
            None => State::Failed,
        };
        Ok(LessonView { view, lesson: Standing { stars, state, hint } })
    }
}
