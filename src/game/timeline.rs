use super::{DrawReason, Game, Outcome, PLY_CLOCK_LIMIT};

/// A position with as much of its past as the draw rules need.
///
/// ```
/// use dragonfish::dragonchess::Position;
/// use dragonfish::game::{Game, Outcome, Side, Timeline};
///
/// let mut game = Timeline::new(Position::start());
/// for text in ["3g13d4", "3g83a2", "3d43g7"] {
///     game.play(game.position().parse_move(text)?);
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Checkmate { winner: Side::White }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Timeline<G> {
    position: G,
    earlier_keys: Vec<u64>,
}

impl<G: Game> Timeline<G> {
    /// Begins a game at `position`.
    pub fn new(position: G) -> Self {
        Self { position, earlier_keys: Vec::new() }
    }

    /// The current position.
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The keys of the earlier positions that could still recur, oldest first.
    pub fn earlier_keys(&self) -> &[u64] {
        &self.earlier_keys
    }

    /// Plays a legal move, even past a draw.
    pub fn play(&mut self, legal: G::Move) {
        self.earlier_keys.push(self.position.key());
        self.position.make(legal);
        if self.position.ply_clock() == 0 {
            self.earlier_keys.clear();
        }
    }

    /// Plays a null move, across which no repetition counts. In check it does nothing and gives `false`.
    pub fn pass(&mut self) -> bool {
        self.position.after_pass().map(|position| *self = Self::new(position)).is_some()
    }

    /// The outcome, if it is one after which an engine gives no move.
    pub fn binding_outcome(&self) -> Option<Outcome> {
        self.outcome().filter(|_| !G::GUI_CALLS_DRAWS || self.position.count_moves() == 0)
    }

    /// How the game has ended, judged by the current position alone; `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome_given(self.position.count_moves())
    }

    /// As [`Timeline::outcome`], for a caller who knows the number of legal moves.
    pub fn outcome_given(&self, moves: usize) -> Option<Outcome> {
        let position = &self.position;
        let reason = if moves == 0 {
            if position.in_check() {
                return Some(Outcome::Checkmate { winner: !position.side_to_move() });
            }
            DrawReason::Stalemate
        } else if position.lacks_material() {
            DrawReason::InsufficientMaterial
        } else if position.ply_clock() >= PLY_CLOCK_LIMIT {
            DrawReason::PlyClock
        } else if self.earlier_keys.iter().filter(|&&key| key == position.key()).count() >= 2 {
            DrawReason::Repetition
        } else {
            return None;
        };
        Some(Outcome::Draw(reason))
    }
}
