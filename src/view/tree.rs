//! A game with its variations as the page has it: a flat list, so that no depth can overflow a stack.

use serde::{Deserialize, Serialize};

use super::lead::Lead;
use super::position::{Line, Origin, PASS, Ruling, parse_turn, take_turn};
use super::{Presentation, Refusal, with_game};
use crate::game::{Game, Score as EngineScore, Side, Timeline};
use crate::record::review::Judgement;
use crate::record::{GameTree, Mark, NodeId, Notes, Verdict};

/// The score of a game, in the sense of its written record.
#[derive(Debug, Serialize, Deserialize)]
pub struct Score {
    variant: String,
    origin: Origin,
    tags: Vec<(String, String)>,
    /// The root, and then each node after its parent and its elder siblings.
    rows: Vec<Row>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
struct Row {
    parent: usize,
    code: String,
    text: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    introduction: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    marks: Vec<Glyph>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    /// A review's score of the position after the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Lead>,
    /// The score of the engine that played the move.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    opinion: Option<Lead>,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    verdict: Option<Ruling>,
    /// Whether the main line ends here.
    #[serde(rename = "final", skip_deserializing, skip_serializing_if = "std::ops::Not::not")]
    is_final: bool,
    /// The milliseconds that the mover had left.
    #[serde(skip_serializing)]
    clock: Option<u64>,
}

/// A [`Mark`] for the page.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Glyph {
    /// As PGN has it.
    written: String,
    #[serde(skip_deserializing)]
    symbol: String,
    #[serde(skip_deserializing)]
    of_move: bool,
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    judgement: Option<String>,
}

impl From<Mark> for Glyph {
    fn from(mark: Mark) -> Self {
        let judgement = Judgement::ALL.into_iter().find(|judgement| judgement.mark().code() == mark.code());
        Self {
            written: mark.to_string(),
            // Few fonts have these two.
            symbol: mark
                .symbol()
                .map_or_else(|| mark.to_string(), |symbol| symbol.replace('⩲', "+=").replace('⩱', "=+")),
            of_move: mark.judges_move(),
            judgement: judgement.map(|judgement| judgement.to_string()),
        }
    }
}

impl Row {
    fn new(parent: usize, notes: &Notes, mover: Side) -> Self {
        Self {
            parent,
            introduction: notes.introduction.clone(),
            marks: notes.marks.iter().map(|&mark| mark.into()).collect(),
            comments: notes.comments.clone(),
            score: notes.evaluation().map(|score| Lead::new(score, Side::White)),
            opinion: notes.thought().and_then(|thought| Some(Lead::after_move(thought.score?, mover))),
            ..Self::default()
        }
    }

    fn into_notes(self) -> Notes {
        let marks = self.marks.iter().filter_map(|glyph| Mark::parse(&glyph.written)).collect();
        let mut notes = Notes { introduction: self.introduction, marks, comments: self.comments };
        // A mate on the board needs no score.
        let score =
            self.score.map(|lead| lead.score(Side::White)).filter(|&score| score != EngineScore::Mate(0));
        if let Some(score) = score.filter(|&score| notes.evaluation() != Some(score)) {
            notes.set_evaluation(score);
        }
        if let Some(seconds) = self.clock.map(|milliseconds| milliseconds / 1000) {
            notes.comments.push(format!(
                "[%clk {}:{:02}:{:02}]",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            ));
        }
        notes
    }
}

impl Score {
    pub fn of<G: Presentation>(tree: &GameTree<G>) -> Self {
        let end = tree.line_after(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        let mut rows = Vec::new();
        let mut pending = vec![(NodeId::ROOT, 0, Timeline::new(tree.start().clone()))];
        while let Some((id, parent, mut game)) = pending.pop() {
            let node = &tree[id];
            let mut row = Row::new(parent, &node.notes, game.position().side_to_move());
            if let Some(turn) = node.step() {
                row.code = turn.legal().map_or_else(|| PASS.to_owned(), |legal| legal.to_string());
                row.text = turn.readable(game.position());
                take_turn(&mut game, turn);
            }
            row.verdict = node.children().is_empty().then(|| Ruling::of(&game)).flatten();
            row.is_final = id == end && (tree.result.is_some() || tree.tags.iter().any(tells_outcome));
            pending.extend(node.children().iter().rev().map(|&child| (child, rows.len(), game.clone())));
            rows.push(row);
        }
        let mut tags = tree.tags.clone();
        if let Some(result) = tree.result {
            tags.set("Result", &result.to_string()).expect("this is a name");
        }
        let tags = tags.iter().map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        Self { variant: tree.variant().name.to_owned(), origin: Origin::of(tree.start()), tags, rows }
    }

    /// The game as PGN. Without a `Result` tag, the rules give the result.
    pub fn write(self) -> Result<String, Refusal> {
        let line = Line {
            variant: Some(self.variant.clone()),
            fen: Some(self.origin.fen.clone()),
            moves: Vec::new(),
        };
        with_game!(line.rules()?, G => {
            let played = line.play::<G>()?;
            Ok(self.grow(GameTree::new(played.variant, played.start))?.to_string())
        })
    }

    fn grow<G: Game>(self, mut tree: GameTree<G>) -> Result<GameTree<G>, Refusal> {
        let mut rows = self.rows.into_iter();
        tree[NodeId::ROOT].notes = rows.next().unwrap_or_default().into_notes();
        let mut nodes = vec![(NodeId::ROOT, tree.start().clone(), 0)];
        for row in rows {
            let (parent, before, ply) = nodes.get(row.parent).ok_or(Refusal::NotFound("parent"))?;
            let turn = parse_turn(before, &row.code).map_err(|cause| Refusal::Move(ply + 1, cause))?;
            let id = tree.add(*parent, turn);
            tree[id].notes = row.into_notes();
            nodes.push((id, turn.after(before).expect("the turn was checked"), ply + 1));
        }
        for (name, value) in &self.tags {
            tree.tags.push(name, value)?;
        }
        let end = tree.line_after(NodeId::ROOT).last().unwrap_or(NodeId::ROOT);
        let stated = tree.tags.get("Result").and_then(|text| serde_json::from_value(text.into()).ok());
        tree.result = stated.or_else(|| Some(Verdict::from(tree.timeline(end).outcome()?).result));
        Ok(tree)
    }
}

/// Whether a tag is true only of the line with which the game ended.
fn tells_outcome((name, value): (&str, &str)) -> bool {
    let is_called = |other: &str| name.eq_ignore_ascii_case(other);
    ["Termination", "PlyCount", "GameId"].into_iter().any(is_called) || (is_called("Result") && value != "*")
}
