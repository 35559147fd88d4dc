"""Registers the game "dragonchess" with OpenSpiel. Its parameter `variant` chooses another of our games."""

from functools import cache
from typing import Any

import numpy as np
import pyspiel

from ._native import Board, encoding

MAX_PLIES = 25_000
"""OpenSpiel needs a longest game, after which it is drawn. Dragonchess's own rules end each game sooner."""

_TYPE = pyspiel.GameType(
    short_name="dragonchess",
    long_name="Dragonchess",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.PERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification={"variant": "dragonchess"},
)
_encoding = cache(encoding)


class DragonchessGame(pyspiel.Game):  # type: ignore[misc]
    """The game, with the actions and planes of `dragonfish.encoding()`. Player 0 moves first."""

    def __init__(self, params: dict[str, Any] | None = None) -> None:
        info = pyspiel.GameInfo(
            num_distinct_actions=len(_encoding((params or {}).get("variant")).actions),
            max_chance_outcomes=0,
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=MAX_PLIES,
        )
        super().__init__(_TYPE, info, params or {})

    def new_initial_state(self, fen: str | None = None) -> "DragonchessState":
        """A game at its start, or at a FEN."""
        return DragonchessState(self, Board(fen, self.get_parameters().get("variant")))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        """The position; or, with perfect recall, the moves."""
        if params:
            raise ValueError(f"the observer takes no parameters, but got {params}")
        recalls = iig_obs_type is not None and iig_obs_type.perfect_recall
        return Observer(None if recalls else _encoding(self.get_parameters().get("variant")).shape)


class DragonchessState(pyspiel.State):  # type: ignore[misc]
    """A game in progress. Its `board` is there to be read."""

    def __init__(self, game: DragonchessGame, board: Board) -> None:
        super().__init__(game)
        self.board = board
        # OpenSpiel asks for it several times a move.
        self._player = self._find_player(0)

    def current_player(self) -> int:
        """0 for White and 1 for Black, until the game is over."""
        return self._player

    def is_terminal(self) -> bool:
        """Whether the game is over."""
        return self._player < 0

    def returns(self) -> list[float]:
        """1 for the winner and -1 for the loser; else 0."""
        return {"1-0": [1.0, -1.0], "0-1": [-1.0, 1.0]}.get(self.board.result(), [0.0, 0.0])

    def _find_player(self, plies: int) -> int:
        is_over = plies >= MAX_PLIES or self.board.is_game_over()
        return int(pyspiel.PlayerId.TERMINAL if is_over else not self.board.turn)

    def _legal_actions(self, player: int) -> list[int]:
        return self.board.legal_actions()

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise ValueError("the game is over")
        self.board.push_action(action)
        self._player = self._find_player(self.move_number() + 1)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == self._player and action in self.board.legal_actions():
            return self.board.san(self.board.action_to_move(action))
        return f"action {action}"

    def __str__(self) -> str:
        return self.board.fen()


class Observer:
    """The planes and the FEN of a state; without a shape, only its moves."""

    def __init__(self, shape: tuple[int, int, int] | None) -> None:
        planes = None if shape is None else np.zeros(shape, np.float32)
        self.tensor = None if planes is None else planes.reshape(-1)
        self.dict = {} if planes is None else {"observation": planes}

    def set_from(self, state: DragonchessState, player: int) -> None:
        """Fill the tensor with the planes as the player sees them."""
        for planes in self.dict.values():
            planes[...] = state.board.observation(player == 0)

    def string_from(self, state: DragonchessState, player: int) -> str:
        """The same for both players, who see everything."""
        return str(state if self.dict else state.history_str())


pyspiel.register_game(_TYPE, DragonchessGame)
