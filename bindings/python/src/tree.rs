//! PGN: a game's tree by the numbers of its nodes, which the classes in `dragonfish.pgn` wrap.

use dragonfish::catalogue::{self, Rules};
use dragonfish::game::Game;
use dragonfish::learning::playout::Playout;
use dragonfish::learning::{Cause, Either};
use dragonfish::record::pgn::read::{self, PgnError, PgnGame};
use dragonfish::record::{GameResult, GameTree, Mark, NodeId, Notes, Tags, text};
use dragonfish::{chaos, dragonchess, either};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use self_cell::self_cell;

use crate::board::Board;
use crate::convert::{Whole, refusal};
use crate::moves::{Interned, Move, MoveText};

const RESULTS: [GameResult; 3] = [GameResult::WhiteWins, GameResult::BlackWins, GameResult::Draw];

/// A tree, with the game at the node that was last asked for. Walking a line thus costs one move a node.
struct Walked<G: Game> {
    tree: GameTree<G>,
    node: NodeId,
    game: Playout<G>,
}

impl<G: Interned> Walked<G> {
    fn new(tree: GameTree<G>) -> Self {
        Self { node: NodeId::ROOT, game: Playout::new(tree.variant(), tree.start().clone()), tree }
    }

    fn game_at(&mut self, node: NodeId) -> &Playout<G> {
        let Self { tree, game, .. } = self;
        match tree[node].step() {
            _ if node == self.node => {}
            Some(step) if tree[node].parent() == Some(self.node) => game.push(step),
            _ if tree[self.node].parent() == Some(node) => _ = game.pop(),
            _ => *game = Playout::after(tree.variant(), tree.start().clone(), tree.steps_to(node)),
        }
        self.node = node;
        &self.game
    }

    fn move_at<'py>(&self, py: Python<'py>, node: NodeId) -> PyResult<Option<Bound<'py, Move>>> {
        self.tree[node].step().map(|step| G::step_object(py, step)).transpose()
    }
}

#[pyclass(module = "dragonfish._native")]
pub struct Tree(Either<Walked<dragonchess::Position>, Walked<chaos::Position>>);

#[pymethods]
impl Tree {
    /// The game from a board's root, with its moves as the main line.
    #[new]
    fn new(board: &Board) -> Self {
        Self(either!(map &board.0, game => {
            let mut tree = GameTree::new(game.variant(), game.start().clone());
            game.steps().iter().fold(NodeId::ROOT, |parent, &step| tree.add(parent, step));
            Walked::new(tree)
        }))
    }

    fn text(&self) -> String {
        either!(&self.0, walked => walked.tree.to_string())
    }

    /// The tags that the game's PGN would have.
    fn tags(&self) -> PyResult<Vec<(String, String)>> {
        let text = either!(&self.0, Walked { tree, .. } => {
            let mut head = GameTree::new(tree.variant(), tree.start().clone());
            (head.tags, head.result) = (tree.tags.clone(), tree.result);
            head.to_string()
        });
        let head = read::games(&text).next().expect("a game was written").map_err(refusal)?;
        let mut tags: Vec<_> = head.tags.iter().collect();
        tags.sort_by_cached_key(|(name, _)| text.find(&format!("[{name} \"")));
        Ok(tags.into_iter().map(|(name, value)| (name.to_string(), value.to_string())).collect())
    }

    /// Without a value, it removes the tag.
    fn set_tag(&mut self, name: &str, value: Option<&str>) -> PyResult<()> {
        let is = |own: &str| own.eq_ignore_ascii_case(name);
        if ["Variant", "FEN", "SetUp"].into_iter().any(is) {
            return Err(refusal(format!("{name} follows from the board that the game was made with")));
        }
        let (tags, result): (&mut Tags, _) =
            either!(&mut self.0, Walked { tree, .. } => (&mut tree.tags, &mut tree.result));
        match value {
            Some(value) => tags.set(name, value).map_err(refusal)?,
            None => tags.remove(name),
        }
        if is("Result") {
            *result = RESULTS.into_iter().find(|result| Some(result.to_string().as_str()) == value);
        }
        Ok(())
    }

    fn parent(&self, node: usize) -> PyResult<Option<usize>> {
        let node = self.id(node)?;
        Ok(either!(&self.0, walked => walked.tree[node].parent()).map(NodeId::index))
    }

    fn children(&self, node: usize) -> PyResult<Vec<usize>> {
        let node = self.id(node)?;
        Ok(either!(&self.0, walked => walked.tree[node].children())
            .iter()
            .map(|child| child.index())
            .collect())
    }

    fn line_after(&self, node: usize) -> PyResult<Vec<usize>> {
        let node = self.id(node)?;
        Ok(either!(&self.0, walked => walked.tree.line_after(node).map(NodeId::index).collect()))
    }

    fn move_at<'py>(&self, py: Python<'py>, node: usize) -> PyResult<Option<Bound<'py, Move>>> {
        let node = self.id(node)?;
        either!(&self.0, walked => walked.move_at(py, node))
    }

    fn board(&mut self, node: usize) -> PyResult<Board> {
        let node = self.id(node)?;
        Ok(Board(either!(map &mut self.0, walked => walked.game_at(node).clone())))
    }

    fn add(&mut self, parent: usize, played: MoveText<'_>) -> PyResult<usize> {
        let parent = self.id(parent)?;
        either!(&mut self.0, walked => {
            let step = walked.game_at(parent).parse(&played.0).map_err(refusal)?;
            Ok(walked.tree.add(parent, step).index())
        })
    }

    fn promote(&mut self, node: usize) -> PyResult<()> {
        self.id(node).map(|node| either!(&mut self.0, walked => walked.tree.promote(node)))
    }

    fn remove(&mut self, node: usize) -> PyResult<()> {
        self.id(node).map(|node| either!(&mut self.0, walked => walked.tree.remove(node)))
    }

    fn comment(&mut self, node: usize, is_before: bool) -> PyResult<String> {
        Ok(self.comments(node, is_before)?.join(" "))
    }

    fn set_comment(&mut self, node: usize, is_before: bool, comment: String) -> PyResult<()> {
        *self.comments(node, is_before)? = Vec::from_iter(Some(comment).filter(|text| !text.is_empty()));
        Ok(())
    }

    fn nags(&mut self, node: usize) -> PyResult<Vec<u32>> {
        Ok(self.notes(node)?.marks.iter().map(|mark| mark.code().into()).collect())
    }

    fn set_nags(&mut self, node: usize, nags: Vec<Whole>) -> PyResult<()> {
        let marks = nags.into_iter().map(|code| code.within("a NAG", 0..=u8::MAX).map(Mark::new));
        self.notes(node)?.marks = marks.collect::<PyResult<_>>()?;
        Ok(())
    }
}

impl Tree {
    fn read(game: &PgnGame<'_>) -> Result<Self, Cause> {
        let (named, _) =
            catalogue::find(game.variant_name()).map_err(|error| format!("line {}: {error}", game.line))?;
        Ok(Self(match game.evident_rules().unwrap_or(named) {
            Rules::Dragonchess => Either::Dragonchess(Walked::new(game.tree()?)),
            Rules::Chaos => Either::Chaos(Walked::new(game.tree()?)),
        }))
    }

    fn id(&self, node: usize) -> PyResult<NodeId> {
        either!(&self.0, walked => walked.tree.node_id(node))
            .ok_or_else(|| refusal("the game has no such node"))
    }

    fn notes(&mut self, node: usize) -> PyResult<&mut Notes> {
        self.id(node).map(|node| either!(&mut self.0, walked => &mut walked.tree[node].notes))
    }

    fn comments(&mut self, node: usize, is_before: bool) -> PyResult<&mut Vec<String>> {
        self.notes(node).map(|notes| if is_before { &mut notes.introduction } else { &mut notes.comments })
    }
}

type Games<'a> = Box<dyn Iterator<Item = Result<PgnGame<'a>, PgnError>> + Send + Sync + 'a>;

self_cell!(
    struct Split {
        owner: String,
        #[not_covariant]
        dependent: Games,
    }
);

/// The games of a text, as trees. After one that is refused, the next can be asked for.
#[pyclass(module = "dragonfish._native")]
pub struct PgnReader(Split);

#[pymethods]
impl PgnReader {
    #[new]
    fn new(source: &Bound<'_, PyAny>) -> PyResult<Self> {
        let text = match source.cast::<PyBytes>() {
            Ok(bytes) => text::decode(bytes.as_bytes()).into_owned(),
            Err(_) => source.extract()?,
        };
        Ok(Self(Split::new(text, |text| Box::new(read::games(text)))))
    }

    fn next_tree(&mut self) -> PyResult<Option<Tree>> {
        let tree = self.0.with_dependent_mut(|_, games| games.next().map(|game| Tree::read(&game?)));
        tree.transpose().map_err(refusal)
    }
}
