//! What leaves a game unplayed or unfinished.

use thiserror::Error;

use super::player::Player;
use crate::host::client::ClientError;
use crate::host::process::ProcessError;

/// Why a game has no result. An engine's failure in a game is a forfeit, and none of these.
#[derive(Debug, Error)]
pub enum Aborted {
    /// The [`Interrupt`](crate::host::interrupt::Interrupt) was triggered.
    #[error("interrupted")]
    Interrupted,
    /// The player of this name cannot be set up as asked, so that its games would measure nothing.
    #[error("engine '{0}': {1}")]
    Setup(String, ClientError),
    /// An engine's moves are those of another game.
    #[error(
        "engine '{player}' plays {variant}, opening with {opening_move}; for that game add -variant {variant}"
    )]
    OtherGame {
        /// Its name.
        player: String,
        /// What it played in the start position.
        opening_move: String,
        /// The game to which that belongs.
        variant: &'static str,
    },
}

impl Aborted {
    /// What it means that `player` could not be started.
    pub fn starting(player: &Player, error: ClientError) -> Self {
        match error {
            ClientError::Unanswered(_, ProcessError::Interrupted) => Self::Interrupted,
            error => Self::Setup(player.name.clone(), error),
        }
    }
}
