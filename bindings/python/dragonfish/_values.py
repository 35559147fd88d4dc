"""The plain values that the native half returns."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ._native import Move


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece of one side."""

    piece_type: str
    """Its name in lower case, such as "dragon"."""
    color: bool
    """WHITE or BLACK."""
    letter: str
    """The upper-case letter of its type."""

    def symbol(self) -> str:
        """Its letter in a FEN: upper case for White."""
        return self.letter if self.color else self.letter.lower()

    __str__ = symbol


piece = cache(Piece)
"""Makes each piece only once."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How the rules have ended a game."""

    result: str
    """One of "1-0", "0-1" and "1/2-1/2"."""
    winner: bool | None
    """WHITE or BLACK; None for a draw."""
    termination: str
    """One of "mate", "stalemate", "repetition", "fifty_moves" and "insufficient_material"."""


@dataclass(frozen=True, slots=True, repr=False)
class Encoding:
    """What the numbers of an observation and of an action stand for, in one variant."""

    shape: tuple[int, int, int]
    """The planes, ranks and files of an observation."""
    planes: tuple[str, ...]
    """The name of each plane."""
    actions: tuple[str, ...]
    """Each action as White would play it. For Black the ranks are mirrored."""
    squares: tuple[str, ...]
    """The name of every square."""

    def __repr__(self) -> str:
        return f"<Encoding: observations of shape {self.shape}, {len(self.actions)} actions>"


class Weight(NamedTuple):
    """One of the 25 weights, in percent of the value that was transferred from chess."""

    default: int
    min: int
    max: int


@dataclass(frozen=True, slots=True)
class Line:
    """A line of play, with its worth to the side to move."""

    score: int
    """In centipawns, where 100 is an expected result of about 75 %.

    A mate in n moves is 100,000 - n, and being mated the negative of that.
    """
    mate: int | None
    """The moves to mate: negative if the side is mated in so many, and 0 if it is already."""
    pv: list[Move]
    """The moves; none if the side has no legal move."""
    depth: int
    """The depth in plies to which it was searched."""

    @property
    def move(self) -> Move | None:
        """The first move; None if there is no legal move."""
        return self.pv[0] if self.pv else None


@dataclass(frozen=True, slots=True)
class SearchResult(Line):
    """The best line of a search, with the others and the work done."""

    lines: tuple[Line, ...]
    """As many lines as were asked for, the best first."""
    nodes: int
    """The moves that the search made."""
    time: float
    """The seconds that it took."""


@dataclass(frozen=True)
class Tally:
    """The first player's results in a match."""

    score: float
    """The share of the points, from 0 to 1."""
    wins: int
    losses: int
    draws: int
    elo: float
    """How much stronger the first player is."""
    elo_margin: float
    """Half the width of the 95 % interval around that."""
    los: float
    """The likelihood of superiority, from 0 to 1."""
    pentanomial: tuple[int, ...]
    """How many pairs of games gave 0, 0.5, 1, 1.5 and 2 points."""

    def __str__(self) -> str:
        counts = f"{self.wins} - {self.losses} - {self.draws}"
        return f"{counts} [{self.score:.3f}], Elo {self.elo:.1f} +/- {self.elo_margin:.1f}"
