"""The engine, within this process."""

import os
from collections.abc import Iterable, Mapping
from numbers import Real
from types import MappingProxyType
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._native import Board, Move
from ._values import SearchResult, Weight

StrPath = str | os.PathLike[str]
Value = bool | float | StrPath | None
Options = Mapping[str, Value] | StrPath
"""Values by the names that protocol.md gives the options; or an agent, by its name or its file."""
Position = Board | str
"""A board, or a FEN."""

WEIGHTS = MappingProxyType({name: Weight(*numbers) for name, numbers in _native.weights()})
"""The default and the range of each of the 25 weights, by the name of its option."""


class Limits(NamedTuple):
    """What ends a search, as the native half takes it."""

    depth: int | None = None
    nodes: int | None = None
    time: float | None = None
    mate: int | None = None
    clock: float | None = None
    increment: float = 0
    moves_to_go: int | None = None


def agent(name: StrPath) -> dict[str, str]:
    """The options of a built-in agent (transfer, evolved, gygax, jackman, random), or of an agent's file."""
    return dict(_native.agent(os.fspath(name)))


def settings(options: Options | None) -> list[tuple[str, str]]:
    """Options as the names and values of `setoption`."""
    if isinstance(options, str | os.PathLike):
        return list(agent(options).items())
    if not isinstance(options, Mapping | None):
        raise TypeError(f"expected a dict of options or an agent, not {type(options).__name__}")
    return [(name, _text(name, value)) for name, value in (options or {}).items()]


def _text(name: str, value: object) -> str:
    match value:
        case bool() | np.bool_():
            return str(value).lower()
        case int() | np.integer():
            return str(value)
        case Real():
            return repr(float(value))
        case str() | os.PathLike():
            return str(os.fspath(value))
        case None:
            return ""
    raise TypeError(f"option {name} takes a number, a bool or a str, not {type(value).__name__}")


class Engine:
    """Dragonfish with some options, as in `Engine({"Hash": 64})`, or as an agent: `Engine("gygax")`.

    It plays the variant of each board that it is given; a bare FEN is one of the option UCI_Variant.
    A search releases the GIL and ends at Ctrl-C. Threads that share an engine take turns.
    """

    def __init__(self, options: Options | None = None, *, agent: StrPath | None = None) -> None:
        """The `options` come on top of those of the `agent`."""
        self._engine = _native.Engine(settings(agent) + settings(options))

    @property
    def options(self) -> Mapping[str, str]:
        """The options that were set, as text."""
        return MappingProxyType(dict(self._engine.options()))

    def configure(self, options: Options) -> None:
        """Set more options, and forget all earlier searches. If one is refused, none is set."""
        self._engine.configure(settings(options))

    def save(self, path: StrPath) -> None:
        """Write the options as an agent, for `Engine(path)` or `agent=FILE`. It replaces only an agent."""
        _native.save_agent(os.fspath(path), self._engine.options())

    def new_game(self) -> None:
        """Forget all earlier searches."""
        self._engine.new_game()

    def search(
        self,
        board: Position,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        clock: float | None = None,
        increment: float = 0,
        moves_to_go: int | None = None,
        root_moves: Iterable[Move | str] | None = None,
        multipv: int | None = None,
    ) -> SearchResult:
        """Search until the first of the limits, of which there must be one.

        `time` is the seconds to spend. Given a `clock`, the seconds that the mover has left, the engine
        takes its own share. `mate` looks for a mate in so many moves. `root_moves` are the moves to choose
        among, and `multipv` is the number of lines. What one search learns serves the next.
        """
        if isinstance(root_moves, str):
            raise TypeError("root_moves takes a collection of moves, not a str")
        among = [] if root_moves is None else list(root_moves)
        if root_moves is not None and not among:
            raise ValueError("root_moves is empty")
        limits = Limits(depth, nodes, time, mate, clock, increment, moves_to_go)
        return self._engine.search(board, limits, among, multipv)

    def search_many(
        self,
        boards: Iterable[Position],
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        threads: int | None = None,
    ) -> list[SearchResult]:
        """Search each position as a new engine would, on `threads` threads or else on all cores."""
        return self._engine.search_many(boards, Limits(depth, nodes, time, mate), threads)

    def evaluate(self, board: Position) -> int:
        """The static evaluation for the side to move, in its own centipawns, which a search rescales."""
        return self._engine.evaluate(board)

    def evaluate_many(self, boards: Iterable[Position], *, threads: int | None = None) -> NDArray[np.int32]:
        """The static evaluation of each position, on `threads` threads or else on all cores."""
        return self._engine.evaluate_many(boards, threads)

    def explain(self, board: Position) -> dict[str, float]:
        """The weighted terms that add up to the static evaluation, by name."""
        return dict(self._engine.explain(board))

    def perft(self, board: Position, depth: int) -> int:
        """The number of sequences of `depth` legal moves."""
        return self._engine.perft(board, depth)

    def __reduce__(self) -> tuple[type[Self], tuple[dict[str, str]]]:
        return type(self), (dict(self.options),)

    def __repr__(self) -> str:
        return f"Engine({dict(self.options)})"
