//! `Board`.

use dragonfish::game::{DrawReason, Game, Outcome, PLY_CLOCK_LIMIT, Side};
use dragonfish::learning::Either;
use dragonfish::learning::encoding::{Encoding, Sight, Spatial, observe};
use dragonfish::learning::playout::{AnyPlayout, Playout, repetitions};
use dragonfish::learning::svg::Picture;
use dragonfish::record::{Step, Verdict};
use dragonfish::view::Presentation;
use dragonfish::{catalogue, dragonchess, either};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyTuple, PyType};

use crate::convert::{Whole, color, refusal, side, value_class, wrong_type};
use crate::features::{feature_row, no_features};
use crate::moves::{Interned, LegalMoves, Move, MoveText, Unlisted};

/// A game: a position, and the moves that led to it.
///
/// `Board()` is the start of Dragonchess, `Board(fen)` any legal position, and `Board(variant="chess")`
/// another game. A move is a `Move`, or a string in either notation; a square is a name such as "2g1".
/// Boards are equal if their variant and FEN are. The hash follows the position, so a board that serves
/// as a key must not change.
#[pyclass(module = "dragonfish")]
pub struct Board(pub AnyPlayout);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (fen = None, variant = None))]
    pub fn new(fen: Option<&str>, variant: Option<&str>) -> PyResult<Self> {
        AnyPlayout::open(variant, fen).map(Self).map_err(refusal)
    }

    /// The name of the game that is played.
    #[getter]
    fn variant(&self) -> &'static str {
        either!(&self.0, game => game.variant().name)
    }

    /// The side to move: WHITE (True), who is Gold in Dragonchess, or BLACK (False), who is Scarlet.
    #[getter]
    fn turn(&self) -> bool {
        color(self.mover())
    }

    /// The number of the current move, which rises after Black's turn.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        either!(&self.0, game => game.position().move_number())
    }

    /// Plies since the last capture or move of a Warrior or pawn.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        either!(&self.0, game => game.position().ply_clock())
    }

    /// The plies since the start of the game, judged by the move number.
    fn ply(&self) -> u64 {
        2 * u64::from(self.fullmove_number().saturating_sub(1)) + self.mover() as u64
    }

    /// The position as a FEN.
    fn fen(&self) -> String {
        either!(&self.0, game => game.position().fen())
    }

    /// Goes to another position of the variant, and forgets the moves.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        Self::new(Some(fen), Some(self.variant())).map(|board| *self = board)
    }

    /// Goes to the start of the variant, and forgets the moves.
    fn reset(&mut self) -> PyResult<()> {
        Self::new(None, Some(self.variant())).map(|board| *self = board)
    }

    /// A board that changes apart from this one. With `stack=False` it has no moves.
    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Self {
        Self(either!(map &self.0, game => {
            if stack { game.clone() } else { Playout::new(game.variant(), game.position().clone()) }
        }))
    }

    /// A new board at the position before the first move.
    fn root(&self) -> Self {
        Self(either!(map &self.0, game => Playout::new(game.variant(), game.start().clone())))
    }

    /// The legal moves, as a sequence. A game that is drawn by a rule still has some.
    #[getter]
    fn legal_moves(&self) -> LegalMoves {
        LegalMoves(either!(map &self.0, game => Unlisted::of(game)))
    }

    /// A list of the moves that were pushed.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, Move>>> {
        either!(&self.0, game => game.steps().iter().map(|&step| object(py, game, step)).collect())
    }

    /// Plays a legal move, or the null move out of check. Any other raises ValueError.
    fn push(&mut self, r#move: MoveText<'_>) -> PyResult<()> {
        self.0.push_text(&r#move.0).map_err(refusal)
    }

    /// Plays a move that is given as text, in either notation, and returns it.
    fn push_san<'py>(&mut self, py: Python<'py>, san: &str) -> PyResult<Bound<'py, Move>> {
        self.0.push_text(san).map_err(refusal)?;
        self.peek(py)
    }

    /// The same as `push_san`.
    fn push_uci<'py>(&mut self, py: Python<'py>, uci: &str) -> PyResult<Bound<'py, Move>> {
        self.push_san(py, uci)
    }

    /// Takes back the latest move, and returns it. Without one it raises IndexError.
    fn pop<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        let latest = self.peek(py)?;
        either!(&mut self.0, game => _ = game.pop());
        Ok(latest)
    }

    /// The latest move. Without one it raises IndexError.
    fn peek<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Move>> {
        let latest = either!(&self.0, game => game.steps().last().map(|&step| object(py, game, step)));
        latest.ok_or_else(|| PyIndexError::new_err("no move has been pushed"))?
    }

    /// The legal move that a text names, in either notation.
    fn parse_san<'py>(&self, py: Python<'py>, san: &str) -> PyResult<Bound<'py, Move>> {
        either!(&self.0, game => object(py, game, game.parse(san).map_err(refusal)?))
    }

    /// The same as `parse_san`.
    fn parse_uci<'py>(&self, py: Python<'py>, uci: &str) -> PyResult<Bound<'py, Move>> {
        self.parse_san(py, uci)
    }

    /// A legal move as people and PGN write it, such as "R3d4x3g7#".
    fn san(&self, r#move: MoveText<'_>) -> PyResult<String> {
        either!(&self.0, game => Ok(game.parse(&r#move.0).map_err(refusal)?.readable(game.position())))
    }

    /// A line of moves from here, in the readable notation and with move numbers.
    fn variation_san(&self, variation: &Bound<'_, PyAny>) -> PyResult<String> {
        if variation.is_instance_of::<PyString>() {
            return Err(wrong_type("a collection of moves", variation));
        }
        let (mut board, mut words) = (self.copy(false), Vec::new());
        for item in variation.try_iter()? {
            let item = item?;
            if board.turn() || words.is_empty() {
                words.push(format!("{}{}", board.fullmove_number(), [".", "..."][board.mover()]));
            }
            words.push(board.san(item.extract()?)?);
            board.push(item.extract()?)?;
        }
        Ok(words.join(" "))
    }

    /// Whether the move is among the legal ones.
    fn is_legal(&self, r#move: MoveText<'_>) -> bool {
        either!(&self.0, game => matches!(game.parse(&r#move.0), Ok(Step::Move(_))))
    }

    /// Whether a legal move captures, be it from afar.
    fn is_capture(&self, r#move: MoveText<'_>) -> PyResult<bool> {
        either!(&self.0, game => Ok(game.position().route(legal(game, r#move)?).capture))
    }

    /// Whether a legal move gives check.
    fn gives_check(&self, r#move: MoveText<'_>) -> PyResult<bool> {
        either!(&self.0, game => {
            Ok(Step::Move(legal(game, r#move)?).after(game.position()).is_some_and(|after| after.in_check()))
        })
    }

    /// Whether the side to move is in check.
    fn is_check(&self) -> bool {
        either!(&self.0, game => game.position().in_check())
    }

    /// Whether the side to move is mated.
    fn is_checkmate(&self) -> bool {
        matches!(self.ending(), Some(Outcome::Checkmate { .. }))
    }

    /// Whether the side to move has no move and is not in check.
    fn is_stalemate(&self) -> bool {
        self.ending() == Some(Outcome::Draw(DrawReason::Stalemate))
    }

    /// Whether the rules call a draw for lack of material.
    fn is_insufficient_material(&self) -> bool {
        either!(&self.0, game => game.position().lacks_material())
    }

    /// Whether a hundred plies have passed on the halfmove clock, and the side to move has a move.
    fn is_fifty_moves(&self) -> bool {
        self.halfmove_clock() >= PLY_CLOCK_LIMIT && either!(&self.0, game => game.count_moves() > 0)
    }

    /// Whether the position has stood `count` times or more.
    #[pyo3(signature = (count = Whole(3)), text_signature = "($self, count=3)")]
    fn is_repetition(&self, count: Whole) -> bool {
        either!(&self.0, game => repetitions(game.timeline())) as i128 + 1 >= count.0
    }

    /// Whether the rules have ended the game. Draws need no claim, so `claim_draw` changes nothing.
    #[pyo3(signature = (*, claim_draw = true))]
    #[expect(unused_variables, reason = "programs written for python-chess pass it")]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        self.ending().is_some()
    }

    /// The `Outcome`, or None while the game goes on.
    #[pyo3(signature = (*, claim_draw = true))]
    #[expect(unused_variables, reason = "as for `is_game_over`")]
    fn outcome<'py>(&self, py: Python<'py>, claim_draw: bool) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some(Verdict { result, ending, .. }) = self.ending().map(Verdict::from) else { return Ok(None) };
        let fields = (result.to_string(), result.winner().map(color), ending.to_string());
        value_class!(py, "Outcome")?.call1(fields).map(Some)
    }

    /// "1-0", "0-1", "1/2-1/2", or "*" while the game goes on.
    #[pyo3(signature = (*, claim_draw = true))]
    #[expect(unused_variables, reason = "as for `is_game_over`")]
    fn result(&self, claim_draw: bool) -> String {
        self.ending().map_or("*".to_owned(), |outcome| Verdict::from(outcome).result.to_string())
    }

    /// The `Piece` on a square, or None.
    fn piece_at<'py>(&self, py: Python<'py>, square: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let wanted = self.square(square)?;
        let found = self.placed().into_iter().find(|&(square, ..)| square == wanted);
        found.map(|(_, side, kind)| self.piece(py, side, kind)).transpose()
    }

    /// A dict of every `Piece` by its square.
    fn piece_map<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (map, mut placed) = (PyDict::new(py), self.placed());
        placed.sort_unstable_by_key(|&(square, ..)| square);
        for (square, side, kind) in placed {
            map.set_item(&self.encoding().squares[square], self.piece(py, side, kind)?)?;
        }
        Ok(map)
    }

    /// The squares of a side's pieces of one type, which is a name such as "dragon" or a letter.
    fn pieces(&self, piece_type: &str, color: bool) -> PyResult<Vec<&'static str>> {
        let kinds = &self.encoding().kinds;
        let wanted = kinds.iter().position(|(letter, name)| {
            [letter.encode_utf8(&mut [0; 4]), name.as_str()]
                .iter()
                .any(|own| own.eq_ignore_ascii_case(piece_type))
        });
        let wanted =
            wanted.ok_or_else(|| refusal(format!("{} has no piece '{piece_type}'", self.variant())))?;
        let found =
            self.placed().into_iter().filter(|&(_, owner, kind)| (owner, kind) == (side(color), wanted));
        let mut squares: Vec<_> =
            found.map(|(square, ..)| self.encoding().squares[square].as_str()).collect();
        squares.sort_unstable();
        Ok(squares)
    }

    /// The square of a side's King; None if a blast has destroyed it.
    fn king(&self, color: bool) -> PyResult<Option<&'static str>> {
        Ok(self.pieces("king", color)?.pop())
    }

    /// Whether a piece stands on the square above an enemy Basilisk.
    fn is_frozen(&self, square: &str) -> PyResult<bool> {
        self.square(square)?;
        let Either::Dragonchess(game) = &self.0 else { return Ok(false) };
        Ok(game.position().is_frozen(square.parse().map_err(refusal)?))
    }

    /// A 64-bit key of the position, without its clocks. It is the same in every process.
    fn zobrist_hash(&self) -> u64 {
        either!(&self.0, game => game.position().key())
    }

    /// The position as planes of zeros and ones, seen by `color` or else by the side to move.
    #[pyo3(signature = (color = None))]
    fn observation<'py>(&self, py: Python<'py>, color: Option<bool>) -> PyResult<Bound<'py, PyArray3<u8>>> {
        let planes = PyArray3::zeros(py, self.encoding().shape, false);
        let viewer = color.map_or(self.mover(), side);
        either!(&self.0, game => observe(game.timeline(), viewer, planes.readwrite().as_slice_mut()?));
        Ok(planes)
    }

    /// The legal moves as numbers of the action space, in rising order.
    fn legal_actions(&self) -> Vec<usize> {
        let mut actions = self.actions();
        actions.sort_unstable();
        actions
    }

    /// An array that tells of each action whether it is legal.
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut mask = vec![false; self.encoding().actions.len()];
        self.actions().into_iter().for_each(|action| mask[action] = true);
        PyArray1::from_vec(py, mask)
    }

    /// The action of a legal move.
    fn move_to_action(&self, r#move: MoveText<'_>) -> PyResult<usize> {
        either!(&self.0, game => Ok(game.position().action(legal(game, r#move)?)))
    }

    /// The move of a legal action.
    fn action_to_move<'py>(&self, py: Python<'py>, action: Whole) -> PyResult<Bound<'py, Move>> {
        either!(&self.0, game => object(py, game, step_of(game, action)?))
    }

    /// Plays a legal action.
    fn push_action(&mut self, action: Whole) -> PyResult<()> {
        either!(&mut self.0, game => step_of(game, action).map(|step| game.push(step)))
    }

    /// The eleven terms named in TERMS, in centipawns for the side to move, with every weight at 100.
    fn features<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        Ok(PyArray1::from_iter(py, feature_row(self.dragonchess()?)))
    }

    /// A picture of the position as SVG, with the latest move and any other `squares` marked.
    #[pyo3(signature = (*, orientation = true, squares = None, size = None))]
    fn svg(&self, orientation: bool, squares: Option<Vec<String>>, size: Option<Whole>) -> PyResult<String> {
        let named = |name: &String| Ok(self.encoding().squares[self.square(name)?].clone());
        let mut marked = squares.iter().flatten().map(named).collect::<PyResult<Vec<_>>>()?;
        let width = size.map(|size| size.within("size", 1..=100_000)).transpose()?;
        Ok(either!(&self.0, game => {
            let latest = game.steps().last().and_then(|step| step.legal());
            let route = latest.map(|legal| game.position().route(legal));
            marked.extend(route.into_iter().flat_map(|route| [route.from, route.to]));
            Picture { orientation: side(orientation), marked, width }.draw(game.position())
        }))
    }

    fn _repr_svg_(&self) -> PyResult<String> {
        self.svg(true, None, None)
    }

    fn __str__(&self) -> String {
        either!(&self.0, game => game.position().to_string()).trim_end().to_owned()
    }

    fn __repr__(&self) -> String {
        match self.variant() {
            usual if usual == catalogue::usual().name => format!("Board('{}')", self.fen()),
            variant => format!("Board('{}', variant='{variant}')", self.fen()),
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.zobrist_hash() == other.zobrist_hash()
            && (self.variant(), self.fen()) == (other.variant(), other.fen())
    }

    fn __hash__(&self) -> u64 {
        self.zobrist_hash()
    }

    fn __copy__(&self) -> Self {
        self.copy(true)
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.copy(true)
    }

    /// A pickle holds only text, so that every later release can read it.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let moves: Vec<_> = self.move_stack(py)?.iter().map(ToString::to_string).collect();
        (PyType::new::<Self>(py), (self.root().fen(), self.variant()), moves.join(" ")).into_pyobject(py)
    }

    fn __setstate__(&mut self, moves: &str) -> PyResult<()> {
        let mut game = self.0.clone();
        moves.split_ascii_whitespace().try_for_each(|text| game.push_text(text)).map_err(refusal)?;
        self.0 = game;
        Ok(())
    }
}

impl Board {
    fn mover(&self) -> Side {
        either!(&self.0, game => game.position().side_to_move())
    }

    fn ending(&self) -> Option<Outcome> {
        either!(&self.0, game => game.outcome())
    }

    pub fn encoding(&self) -> &'static Encoding {
        either!(&self.0, game => encoding_of(game))
    }

    fn actions(&self) -> Vec<usize> {
        either!(&self.0, game => {
            game.position().listed_moves().into_iter().map(|legal| game.position().action(legal)).collect()
        })
    }

    fn square(&self, name: &str) -> PyResult<usize> {
        let unknown = || refusal(format!("{} has no square '{}'", self.variant(), name.escape_debug()));
        self.encoding().square(name).ok_or_else(unknown)
    }

    /// The square, side and kind of each piece.
    fn placed(&self) -> Vec<(usize, Side, usize)> {
        let mut placed = Vec::with_capacity(2 * dragonchess::MAX_PIECES);
        either!(&self.0, game => game.position().survey(Side::White, |sight, square| {
            if let Sight::Piece(side, kind) = sight {
                placed.push((square, side, kind));
            }
        }));
        placed
    }

    fn piece<'py>(&self, py: Python<'py>, side: Side, kind: usize) -> PyResult<Bound<'py, PyAny>> {
        let (letter, name) = &self.encoding().kinds[kind];
        value_class!(py, "piece")?.call1((name, color(side), letter))
    }

    pub fn dragonchess(&self) -> PyResult<&dragonchess::Position> {
        match &self.0 {
            Either::Dragonchess(game) => Ok(game.position()),
            Either::Chaos(_) => Err(no_features()),
        }
    }
}

fn encoding_of<G: Spatial>(_: &Playout<G>) -> &'static Encoding {
    G::encoding()
}

fn object<'py, G: Interned>(
    py: Python<'py>,
    _: &Playout<G>,
    step: Step<G::Move>,
) -> PyResult<Bound<'py, Move>> {
    G::step_object(py, step)
}

fn legal<G: Game>(game: &Playout<G>, text: MoveText<'_>) -> PyResult<G::Move> {
    game.parse(&text.0).map_err(refusal)?.legal().ok_or_else(|| refusal("the null move is not legal"))
}

fn step_of<G: Spatial>(game: &Playout<G>, action: Whole) -> PyResult<Step<G::Move>> {
    let action = action.within("an action", 0..=G::encoding().actions.len() - 1)?;
    let legal = game.position().move_of(action).map(Step::Move);
    legal.ok_or_else(|| refusal(format!("action {action} is not legal in this position")))
}
