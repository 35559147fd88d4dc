"""Dragonchess as a PettingZoo environment, in the manner of its classic games."""

from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._native import Board, encoding

Observation = dict[str, NDArray[Any]]

_COLORS = {"player_0": True, "player_1": False}


class raw_env(AECEnv[str, Observation, int]):  # type: ignore[misc]
    """player_0 moves first. A win gives 1 and a loss -1; an illegal action raises ValueError."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "dragonchess_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, *, variant: str | None = None, render_mode: str | None = None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.render_mode = render_mode
        self.board = Board(variant=variant)
        self.possible_agents = list(_COLORS)
        numbers = encoding(variant)
        self._actions = len(numbers.actions)
        self.action_spaces = {agent: spaces.Discrete(self._actions) for agent in _COLORS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, numbers.shape, np.uint8),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for agent in _COLORS
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """The planes as the agent sees them, and the mask of its legal actions."""
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """The actions of `dragonfish.encoding()`."""
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Begin a game, at `options["fen"]` if that is given. Nothing in it is random."""
        board = Board((options or {}).get("fen"), self.board.variant)
        if board.is_game_over():
            raise ValueError("the game is over in the start position")
        self.board = board
        self.agents = list(_COLORS)
        self.rewards = dict.fromkeys(_COLORS, 0.0)
        self._cumulative_rewards = dict.fromkeys(_COLORS, 0.0)
        self.terminations = dict.fromkeys(_COLORS, False)
        self.truncations = dict.fromkeys(_COLORS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _COLORS}
        self.agent_selection = self._mover()

    def observe(self, agent: str) -> Observation:
        """The mask is empty unless the agent has to move."""
        has_to_move = agent == self._mover() and not self.board.is_game_over()
        mask = self.board.action_mask().view(np.int8) if has_to_move else np.zeros(self._actions, np.int8)
        return {"observation": self.board.observation(_COLORS[agent]), "action_mask": mask}

    def step(self, action: int | None) -> None:
        """Play an action; once the game is over, take None from each agent."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError("the game goes on, so the action cannot be None")
        self.board.push_action(action)
        if outcome := self.board.outcome():
            self.terminations = dict.fromkeys(_COLORS, True)
            if outcome.winner is not None:
                self.rewards = {agent: 1.0 if _COLORS[agent] == outcome.winner else -1.0 for agent in _COLORS}
                self._accumulate_rewards()
        self.agent_selection = self._mover()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """The board as text, which the mode "human" prints."""
        if self.render_mode == "human":
            print(self.board, end="\n\n")
        return str(self.board) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def _mover(self) -> str:
        return self.possible_agents[not self.board.turn]


def env(*, variant: str | None = None, render_mode: str | None = None) -> AECEnv[str, Observation, int]:
    """A new environment, which insists on a `reset` before the first step."""
    return OrderEnforcingWrapper(raw_env(variant=variant, render_mode=render_mode))
