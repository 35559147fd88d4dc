"""Gary Gygax's three-level Dragonchess: the rules, an engine, and a fast environment for learning.

>>> import dragonfish
>>> board = dragonfish.Board()
>>> board.push("3g13d4"), board.push("3g83a2")
(None, None)
>>> board.san(dragonfish.Engine().search(board, mate=1).move)
'R3d4x3g7#'

The modules `pettingzoo`, `openspiel` and `cluster` need the extras of the same names.
"""

from collections.abc import Sequence

from . import _native, pgn, uci
from ._native import Board, LegalMoves, Move, VectorEnv, encoding, features
from ._values import Encoding, Line, Outcome, Piece, SearchResult, Tally, Weight
from .data import read_journal, read_selfplay
from .engine import WEIGHTS, Engine, agent
from .match import MatchResult, play_match

__all__ = [
    "BLACK",
    "GOLD",
    "SCARLET",
    "TERMS",
    "VARIANTS",
    "WEIGHTS",
    "WHITE",
    "Board",
    "Encoding",
    "Engine",
    "LegalMoves",
    "Line",
    "MatchResult",
    "Move",
    "Outcome",
    "Piece",
    "SearchResult",
    "Tally",
    "VectorEnv",
    "Weight",
    "agent",
    "encoding",
    "features",
    "pgn",
    "play_match",
    "read_journal",
    "read_selfplay",
    "uci",
]
__version__ = _native.VERSION

WHITE = GOLD = True
"""The side that moves first."""
BLACK = SCARLET = False
"""The side that moves second."""
VARIANTS = tuple(_native.variants())
"""The names of the games, the usual one first."""
TERMS = tuple(_native.terms())
"""The names of the evaluation's eleven terms, in the order of `features`."""

Sequence.register(LegalMoves)
