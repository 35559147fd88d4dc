"""Matches within this process."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace

from . import _native
from ._native import Board, Move
from ._values import Tally
from .engine import Engine, Limits, Options, settings
from .pgn import Game, parse_games

Player = Options | Engine | Callable[[Board], Move | str]


@dataclass(frozen=True)
class MatchResult(Tally):
    """A finished match, as its first player sees it."""

    seed: int
    """The seed that gives the same openings again."""
    pgn: str = field(repr=False, compare=False)
    """The games as text."""

    @cached_property
    def games(self) -> list[Game]:
        """The games, in order."""
        return list(parse_games(self.pgn))


def play_match(
    first: Player,
    second: Player,
    *,
    games: int = 100,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    seed: int | None = None,
    variant: str | None = None,
    opening_plies: int = 8,
    max_moves: int | None = None,
    resign: int | None = None,
    threads: int | None = None,
) -> MatchResult:
    """Play a match on seeded openings, each of them twice with the colours swapped.

    A player is a dict of options, an agent, an `Engine`, or a function from a board to a move. `depth`,
    `nodes` and `time` in seconds limit each move of an engine. A game is drawn after `max_moves` moves by
    each side, and lost once both engines have agreed for three moves on a deficit of `resign`, on the scale
    of `Line.score`. Engines play on all cores. If a function plays, games run one at a time unless `threads`
    says otherwise.
    """
    players = first, second
    if threads is None and any(map(callable, players)):
        threads = 1
    names = _name(first, "first"), _name(second, "second")
    if names[0] == names[1]:
        names = names[0], f"{names[1]}-2"
    minds = [
        player if callable(player) else settings(player.options if isinstance(player, Engine) else player)
        for player in players
    ]
    rules = {"opening_plies": opening_plies, "max_moves": max_moves, "resign": resign, "variant": variant}
    run = {"games": games, "seed": seed, "threads": threads}
    tally, used_seed, pgn = _native.play_match(
        names, minds, Limits(depth, nodes, time), SimpleNamespace(**rules, **run)
    )
    return MatchResult(**vars(tally), seed=used_seed, pgn=pgn)


def _name(player: Player, otherwise: str) -> str:
    if isinstance(player, str | os.PathLike):
        return Path(player).stem
    name: str = getattr(player, "__name__", "")
    return name if name.isidentifier() else otherwise
