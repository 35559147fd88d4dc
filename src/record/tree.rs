//! A game as a tree of moves. The nodes lie in one list, so that no depth can overflow the stack.

use std::iter::successors;
use std::ops::{Index, IndexMut};

use super::{GameResult, Notes, Tags};
use crate::game::{Game, Timeline, Variant};

/// What a side does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<Move> {
    /// It plays a legal move.
    Move(Move),
    /// It passes. The rules forbid that, but annotators show a threat so, as the null move `--`.
    Pass,
}

impl<Move: Copy> Step<Move> {
    /// The move, unless this is a pass.
    pub fn legal(self) -> Option<Move> {
        match self {
            Self::Move(legal) => Some(legal),
            Self::Pass => None,
        }
    }

    /// Writes the step for people and PGN, given the position before it.
    pub fn readable<G: Game<Move = Move>>(self, position: &G) -> String {
        self.legal().map_or_else(|| "--".to_owned(), |legal| position.readable(legal))
    }

    /// The position after the step; `None` for a pass that would leave a King in check.
    pub fn after<G: Game<Move = Move>>(self, position: &G) -> Option<G> {
        let Self::Move(legal) = self else { return position.after_pass() };
        let mut after = position.clone();
        after.make(legal);
        Some(after)
    }
}

/// The place of a node in its [`GameTree`]. No edit changes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NodeId(usize);

impl NodeId {
    /// The position before the first move.
    pub const ROOT: Self = Self(0);

    /// Its number: nodes count up from 0 in the order in which they were added.
    pub fn index(self) -> usize {
        self.0
    }
}

/// A position of a [`GameTree`], with the step that led to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node<Move> {
    /// What is written about the step. The root's comments introduce the game.
    pub notes: Notes,
    origin: Option<(NodeId, Step<Move>)>,
    children: Vec<NodeId>,
}

impl<Move: Copy> Node<Move> {
    /// The node before it; the root has none.
    pub fn parent(&self) -> Option<NodeId> {
        self.origin.map(|(parent, _)| parent)
    }

    /// The step that led here; the root has none.
    pub fn step(&self) -> Option<Step<Move>> {
        self.origin.map(|(_, step)| step)
    }

    /// The main continuation, and then its variations.
    pub fn children(&self) -> &[NodeId] {
        &self.children
    }
}

/// A game with its tags, variations, comments and marks. A [`NodeId`] indexes it, and `Display`
/// writes it as PGN.
///
/// ```
/// use dragonfish::chaos::Position;
/// use dragonfish::game::Game;
/// use dragonfish::record::pgn::read::games;
/// use dragonfish::record::{NodeId, Step};
///
/// let mut tree = games("1. e4! {best by test} e5 *").next().unwrap()?.tree::<Position>()?;
/// let other = tree.play(NodeId::ROOT, Step::Move(tree.start().parse_move("d4")?));
/// tree[other].notes.comments.push("quieter".into());
/// assert!(tree.to_string().contains("1. e4! {best by test} (1. d4 {quieter}) 1... e5 *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameTree<G: Game> {
    /// Its tags. In PGN, `Result`, `Variant`, `SetUp` and `FEN` follow from the game itself.
    pub tags: Tags,
    /// Who won; `None` if the game is unfinished or its result unknown.
    pub result: Option<GameResult>,
    variant: Variant,
    start: G,
    nodes: Vec<Node<G::Move>>,
}

impl<G: Game> GameTree<G> {
    /// A game without tags or moves.
    pub fn new(variant: Variant, start: G) -> Self {
        let root = Node { notes: Notes::default(), origin: None, children: Vec::new() };
        Self { tags: Tags::default(), result: None, variant, start, nodes: vec![root] }
    }

    /// The variant that is played.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// The position before the first move.
    pub fn start(&self) -> &G {
        &self.start
    }

    /// The node with this [`NodeId::index`].
    pub fn node_id(&self, index: usize) -> Option<NodeId> {
        (index < self.nodes.len()).then_some(NodeId(index))
    }

    /// Adds a step after `parent`, as its last variation if it has a continuation already.
    /// The step must be possible there.
    pub fn add(&mut self, parent: NodeId, step: Step<G::Move>) -> NodeId {
        let id = NodeId(self.nodes.len());
        self[parent].children.push(id);
        self.nodes.push(Node { notes: Notes::default(), origin: Some((parent, step)), children: Vec::new() });
        id
    }

    /// The node that `step` leads to from `parent`, which is added if it is new.
    pub fn play(&mut self, parent: NodeId, step: Step<G::Move>) -> NodeId {
        let known = self[parent].children.iter().copied().find(|&child| self[child].step() == Some(step));
        known.unwrap_or_else(|| self.add(parent, step))
    }

    /// Makes the line that leads to `node` the main line.
    pub fn promote(&mut self, mut node: NodeId) {
        while let Some(parent) = self[node].parent() {
            let siblings = &mut self[parent].children;
            if let Some(place) = siblings.iter().position(|&sibling| sibling == node) {
                siblings[..=place].rotate_right(1);
            }
            node = parent;
        }
    }

    /// Cuts off `node` with all that follows it. The root stays.
    pub fn remove(&mut self, node: NodeId) {
        if let Some(parent) = self[node].parent() {
            self[parent].children.retain(|&child| child != node);
        }
    }

    /// The main continuation after `node`; from the root, the game as it was played.
    pub fn line_after(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        successors(Some(node), |&node| self[node].children.first().copied()).skip(1)
    }

    /// The steps from the start to `node`.
    pub fn steps_to(&self, node: NodeId) -> Vec<Step<G::Move>> {
        let ancestors = successors(Some(node), |&node| self[node].parent());
        let mut steps: Vec<_> = ancestors.filter_map(|node| self[node].step()).collect();
        steps.reverse();
        steps
    }

    /// The game as it stands at `node`. No position from before a pass counts as repeated.
    pub fn timeline(&self, node: NodeId) -> Timeline<G> {
        let mut timeline = Timeline::new(self.start.clone());
        for step in self.steps_to(node) {
            match step {
                Step::Move(legal) => timeline.play(legal),
                Step::Pass => _ = timeline.pass(),
            }
        }
        timeline
    }

    /// Every node but the root, with its step and the position before that. A node comes before its
    /// children, and all of a main continuation before its variations.
    pub fn walk(&self) -> impl Iterator<Item = (NodeId, Step<G::Move>, G)> {
        let mut pending = vec![(self[NodeId::ROOT].children.iter(), self.start.clone())];
        std::iter::from_fn(move || {
            let (mut siblings, before) = pending.pop()?;
            let &node = siblings.next()?;
            let step = self[node].step()?;
            if siblings.len() > 0 {
                pending.push((siblings, before.clone()));
            }
            if !self[node].children.is_empty() {
                pending.push((self[node].children.iter(), take(step, &before)));
            }
            Some((node, step, before))
        })
    }
}

/// The position after a step of a tree.
pub(super) fn take<G: Game>(step: Step<G::Move>, position: &G) -> G {
    step.after(position).expect("a tree holds only possible steps")
}

impl<G: Game> Index<NodeId> for GameTree<G> {
    type Output = Node<G::Move>;

    fn index(&self, node: NodeId) -> &Self::Output {
        &self.nodes[node.0]
    }
}

impl<G: Game> IndexMut<NodeId> for GameTree<G> {
    fn index_mut(&mut self, node: NodeId) -> &mut Self::Output {
        &mut self.nodes[node.0]
    }
}
