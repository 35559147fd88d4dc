//! Positions as planes of zeros and ones, and moves as numbers. `docs/python.md` specifies both.
//!
//! Both are from one side's point of view: for Black the ranks are mirrored, so that the viewer always
//! starts at the bottom. Trained models depend on every number here.

use super::playout::{AnyPlayout, Playout, repetitions};
use crate::game::{PLY_CLOCK_LIMIT, Selection, Side, Tactics, Timeline};
use crate::view::Presentation;
use crate::view::presentation::Layout;

/// The planes that every game ends with. All but the last are full or empty.
const STATE_PLANES: [&str; 5] = ["to move", "second player", "check", "repeated", "ply clock"];
/// Room for the moves of nearly every position.
const USUAL_MOVES: usize = 192;
/// Stands in the table of actions for a stroke that no piece has.
const NO_ACTION: u16 = u16::MAX;

/// A move without its position. Squares count along the ranks, from the lowest level up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stroke {
    /// 0 for most moves, and for a promotion its place in [`Spatial::PROMOTIONS`], from 1.
    pub promotion: usize,
    /// Where the piece stands.
    pub origin: usize,
    /// Where it moves or captures.
    pub target: usize,
}

/// What there is to see on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// A piece, by the number of its kind.
    Piece(Side, usize),
    /// One of [`Spatial::MARKS`], by its place there.
    Mark(usize),
}

/// A game that can be encoded.
pub trait Spatial: Presentation + Tactics {
    /// How many kinds of piece there are.
    const KINDS: usize;
    /// The names of the planes that the rules need besides the pieces.
    const MARKS: &'static [&'static str];
    /// The letters that end a promotion in the protocol. The first, the usual one, has no actions of its own.
    const PROMOTIONS: &'static [char];
    /// The number of squares on a level.
    const CELLS: usize = Self::LAYOUT.files as usize * Self::LAYOUT.ranks as usize;
    /// The number of all squares.
    const SQUARES: usize = Self::CELLS * Self::LAYOUT.levels.len();

    /// The upper-case letter of the kind with this number.
    fn letter(kind: usize) -> char;
    /// Its tables, which are built at their first use.
    fn encoding() -> &'static Encoding;
    /// Tells of every piece and mark, with its square as `viewer` numbers it.
    fn survey(&self, viewer: Side, visit: impl FnMut(Sight, usize));
    /// A move as `viewer` numbers its squares.
    fn stroke(legal: Self::Move, viewer: Side) -> Stroke;
    /// Hides the type of a game.
    fn erase(playout: Playout<Self>) -> AnyPlayout;

    /// Appends the legal moves, in whichever order is the quickest.
    fn list_moves(&self, moves: &mut Vec<Self::Move>) {
        self.generate(Selection::All, moves);
    }

    /// The move at this place in [`Spatial::list_moves`].
    fn nth_move(&self, index: usize) -> Option<Self::Move> {
        self.listed_moves().get(index).copied()
    }

    /// [`Spatial::list_moves`] as a new list.
    fn listed_moves(&self) -> Vec<Self::Move> {
        let mut moves = Vec::with_capacity(USUAL_MOVES);
        self.list_moves(&mut moves);
        moves
    }

    /// The number of a legal move in the action space.
    #[inline]
    fn action(&self, legal: Self::Move) -> usize {
        Self::encoding().action_of::<Self>(Self::stroke(legal, self.side_to_move()))
    }

    /// The legal move that has this number.
    fn move_of(&self, action: usize) -> Option<Self::Move> {
        self.listed_moves().into_iter().find(|&legal| self.action(legal) == action)
    }
}

/// The squares, planes and actions of one game.
#[derive(Debug)]
pub struct Encoding {
    /// The name of each square.
    pub squares: Vec<String>,
    /// The upper-case letter and the lower-case name of each kind of piece.
    pub kinds: Vec<(char, String)>,
    /// The name of each plane of an observation.
    pub planes: Vec<String>,
    /// Each action, in the protocol's notation as White would play it.
    pub actions: Vec<String>,
    /// Planes, ranks and files.
    pub shape: [usize; 3],
    promotions: &'static [char],
    /// The viewer's own plane for a piece, by kind and level.
    stations: Vec<usize>,
    station_count: usize,
    /// By promotion, origin and target.
    action_table: Vec<u16>,
}

impl Encoding {
    /// Numbers the kinds and levels that `can_stand`, and all the `strokes` that White could ever make.
    pub(super) fn new<G: Spatial>(
        can_stand: impl Fn(usize, usize) -> bool,
        mut strokes: Vec<Stroke>,
    ) -> Self {
        let Layout { files, ranks, levels, .. } = G::LAYOUT;
        let cells = || (1..=ranks).flat_map(move |rank| (b'a'..b'a' + files).map(move |file| (file, rank)));
        let on_level =
            |prefix| cells().map(move |(file, rank)| format!("{prefix}{}{rank}", char::from(file)));
        let squares: Vec<_> = levels.iter().rev().flat_map(|level| on_level(level.prefix)).collect();

        let (mut stations, mut names) = (Vec::new(), Vec::new());
        let kinds: Vec<_> = (0..G::KINDS).map(|kind| (G::letter(kind), kind_name::<G>(kind))).collect();
        for (kind, (_, name)) in kinds.iter().enumerate() {
            for (index, level) in levels.iter().rev().enumerate() {
                stations.push(names.len());
                if can_stand(kind, index) {
                    names.push(format!("{name} {}", level.name.to_lowercase()));
                }
            }
        }
        let of_owner = |owner| names.iter().map(move |name| format!("{owner} {}", name.trim_end()));
        let others = G::MARKS.iter().chain(&STATE_PLANES).map(|&name| name.to_owned());
        let planes: Vec<_> = ["own", "enemy"].into_iter().flat_map(of_owner).chain(others).collect();

        strokes.sort_unstable();
        strokes.dedup();
        let mut encoding = Self {
            shape: [planes.len(), ranks.into(), files.into()],
            squares,
            kinds,
            planes,
            actions: Vec::new(),
            promotions: G::PROMOTIONS,
            stations,
            station_count: names.len(),
            action_table: vec![NO_ACTION; G::PROMOTIONS.len() * G::SQUARES * G::SQUARES],
        };
        for (action, &stroke) in (0..).zip(&strokes) {
            encoding.action_table[table_index::<G>(stroke)] = action;
            encoding.actions.push(encoding.text(stroke));
        }
        encoding
    }

    /// The bytes of one observation.
    pub fn observation_size(&self) -> usize {
        self.shape.iter().product()
    }

    /// The number of the square with this name.
    pub fn square(&self, name: &str) -> Option<usize> {
        self.squares.iter().position(|own| own.eq_ignore_ascii_case(name))
    }

    /// Writes a stroke as the protocol does.
    pub fn text(&self, Stroke { promotion, origin, target }: Stroke) -> String {
        let mut text = [self.squares[origin].as_str(), &self.squares[target]].concat();
        text.extend(promotion.checked_sub(1).map(|index| self.promotions[index]));
        text
    }

    /// Reads the protocol's notation, whether or not any piece could move so.
    pub fn parse(&self, text: &str) -> Option<Stroke> {
        let (origin, rest) = text.split_at_checked(self.squares[0].len())?;
        let (target, rest) = rest.split_at_checked(origin.len())?;
        let ends_in = |letter: &char| rest.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4]));
        let promotion = if rest.is_empty() { 0 } else { 1 + self.promotions.iter().position(ends_in)? };
        let stroke = Stroke { promotion, origin: self.square(origin)?, target: self.square(target)? };
        (stroke.origin != stroke.target).then_some(stroke)
    }

    #[inline]
    pub(super) fn action_of<G: Spatial>(&self, stroke: Stroke) -> usize {
        self.action_table[table_index::<G>(stroke)].into()
    }
}

#[inline]
fn table_index<G: Spatial>(Stroke { promotion, origin, target }: Stroke) -> usize {
    (promotion.saturating_sub(1) * G::SQUARES + origin) * G::SQUARES + target
}

fn kind_name<G: Spatial>(kind: usize) -> String {
    let known = G::LAYOUT.kinds.iter().find(|known| known.letter == G::letter(kind));
    known.expect("the layout has every kind").name.to_lowercase()
}

/// Overwrites `planes`, which has [`Encoding::observation_size`] bytes, with the game as `viewer` sees it.
pub fn observe<G: Spatial>(timeline: &Timeline<G>, viewer: Side, planes: &mut [u8]) {
    let (encoding, position) = (G::encoding(), timeline.position());
    planes.fill(0);
    position.survey(
        viewer,
        #[inline(always)]
        |sight, square| {
            let plane = match sight {
                Sight::Piece(side, kind) => {
                    let own = encoding.stations[kind * G::LAYOUT.levels.len() + square / G::CELLS];
                    own + usize::from(side != viewer) * encoding.station_count
                }
                Sight::Mark(mark) => 2 * encoding.station_count + mark,
            };
            planes[plane * G::CELLS + square % G::CELLS] = 1;
        },
    );
    let whole = |holds: bool| usize::from(holds) * G::CELLS;
    let clock = position.ply_clock().min(PLY_CLOCK_LIMIT) as usize;
    let filled: [usize; STATE_PLANES.len()] = [
        whole(position.side_to_move() == viewer),
        whole(viewer == Side::Black),
        whole(position.in_check()),
        whole(repetitions(timeline) > 0),
        (clock * G::CELLS).div_ceil(PLY_CLOCK_LIMIT as usize),
    ];
    for (plane, cells) in planes.rchunks_exact_mut(G::CELLS).zip(filled.into_iter().rev()) {
        plane[..cells].fill(1);
    }
}
