"""PGN with its variations, comments and marks, under the names of python-chess."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, MutableMapping
from pathlib import Path
from typing import IO, Any, Self
from weakref import WeakKeyDictionary

from . import _native
from ._native import Board, Move

_ROOT = 0


class GameNode:
    """A position of a game, with the move that led to it."""

    def __init__(self, tree: _native.Tree, node: int) -> None:
        self._tree = tree
        self._node = node

    @property
    def move(self) -> Move | None:
        """The move that led here; None at the start."""
        return self._tree.move_at(self._node)

    @property
    def parent(self) -> GameNode | None:
        """The node before this one; None at the start."""
        parent = self._tree.parent(self._node)
        return None if parent is None else self._at(parent)

    @property
    def variations(self) -> tuple[GameNode, ...]:
        """The main continuation, and then the others."""
        return tuple(map(self._at, self._tree.children(self._node)))

    @property
    def comment(self) -> str:
        """What is written after the move, or at the start about the game."""
        return self._tree.comment(self._node, False)

    @comment.setter
    def comment(self, text: str) -> None:
        self._tree.set_comment(self._node, False, text)

    @property
    def starting_comment(self) -> str:
        """What is written before the move, as at the start of a variation."""
        return self._tree.comment(self._node, True)

    @starting_comment.setter
    def starting_comment(self, text: str) -> None:
        self._tree.set_comment(self._node, True, text)

    @property
    def nags(self) -> frozenset[int]:
        """The move's marks, by their numbers in the PGN standard: 1 is `!` and 2 is `?`. Assign to change."""
        return frozenset(self._tree.nags(self._node))

    @nags.setter
    def nags(self, codes: Iterable[int]) -> None:
        self._tree.set_nags(self._node, sorted(codes))

    def board(self) -> Board:
        """A new board at this position, with the moves that led to it."""
        return self._tree.board(self._node)

    def san(self) -> str:
        """The move that led here, in the readable notation."""
        if self._node == _ROOT:
            raise ValueError("no move leads to the start")
        board = self.board()
        return board.san(board.pop())

    def game(self) -> Game:
        """The start of the game."""
        return Game._of(self._tree)

    def next(self) -> GameNode | None:
        """The main continuation, if there is one."""
        return next(iter(self.variations), None)

    def end(self) -> GameNode:
        """The last node of the main line from here."""
        return self._at([self._node, *self._tree.line_after(self._node)][-1])

    def is_end(self) -> bool:
        """Whether no move follows."""
        return not self._tree.children(self._node)

    def mainline(self) -> list[GameNode]:
        """The nodes of the main line after this one."""
        return [self._at(node) for node in self._tree.line_after(self._node)]

    def mainline_moves(self) -> list[Move]:
        """The moves of the main line from here."""
        return [
            move for move in map(self._tree.move_at, self._tree.line_after(self._node)) if move is not None
        ]

    def add_variation(self, move: Move | str, *, comment: str = "", nags: Iterable[int] = ()) -> GameNode:
        """Add a legal move after this node, as its last continuation, and return the new node."""
        node = self._at(self._tree.add(self._node, move))
        try:
            node.comment, node.nags = comment, nags
        except (TypeError, ValueError):
            node.remove()
            raise
        return node

    def add_line(self, moves: Iterable[Move | str]) -> GameNode:
        """Add legal moves one after the other, and return the last node."""
        if isinstance(moves, str):
            raise TypeError("expected a collection of moves, not str")
        board, node, line = self.board(), self, list(moves)
        # So that an illegal move adds none.
        for move in line:
            board.push(move)
        for move in line:
            node = node.add_variation(move)
        return node

    def promote_to_mainline(self) -> None:
        """Make the line that leads here the game's main line."""
        self._tree.promote(self._node)

    def remove(self) -> None:
        """Take this move out of the game, with all that follows it."""
        if self._node == _ROOT:
            raise ValueError("no move leads to the start")
        self._tree.remove(self._node)

    def _at(self, node: int) -> GameNode:
        return self.game() if node == _ROOT else GameNode(self._tree, node)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameNode) and (self._tree, self._node) == (other._tree, other._node)

    def __hash__(self) -> int:
        return hash((self._tree, self._node))

    def __repr__(self) -> str:
        return f"<GameNode after {self.san()}>"


class Headers(MutableMapping[str, str]):
    """The tags that a game's PGN has. Variant, SetUp and FEN follow from its first position."""

    def __init__(self, tree: _native.Tree) -> None:
        self._tree = tree

    def __getitem__(self, name: str) -> str:
        return dict(self._tree.tags())[name]

    def __setitem__(self, name: str, value: str) -> None:
        self._tree.set_tag(name, str(value))

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._tree.set_tag(name, None)

    def clear(self) -> None:
        """Remove the tags. The seven that every game has go back to "unknown"."""
        for name in set(self) - {"Variant", "SetUp", "FEN"}:
            del self[name]

    def __iter__(self) -> Iterator[str]:
        return iter(dict(self._tree.tags()))

    def __len__(self) -> int:
        return len(self._tree.tags())

    def __repr__(self) -> str:
        return f"Headers({dict(self._tree.tags())})"


class Game(GameNode):
    """A game, and the node at its start. `str(game)` is its PGN."""

    def __init__(self, headers: Mapping[str, str] | None = None) -> None:
        """A game of Dragonchess without moves. `from_board` begins any other."""
        super().__init__(_native.Tree(Board()), _ROOT)
        self.headers.update(headers or {})

    @classmethod
    def from_board(cls, board: Board) -> Self:
        """The game that was played on a board, with its result if it is over."""
        game = cls._of(_native.Tree(board))
        game.headers["Result"] = board.result()
        return game

    @classmethod
    def _of(cls, tree: _native.Tree) -> Self:
        game = cls.__new__(cls)
        GameNode.__init__(game, tree, _ROOT)
        return game

    @property
    def headers(self) -> Headers:
        """The tags, as a dict that can be changed."""
        return Headers(self._tree)

    def __str__(self) -> str:
        return self._tree.text().rstrip("\n")

    def __repr__(self) -> str:
        return "<Game {White} vs {Black}, {Result}>".format_map(self.headers)

    def __reduce__(self) -> tuple[Any, ...]:
        return _first_game, (str(self),)


class _Games:
    """Unlike a generator, it goes on with the next game after an exception."""

    def __init__(self, text: str | bytes) -> None:
        self._reader = _native.PgnReader(text)

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Game:
        if (tree := self._reader.next_tree()) is None:
            raise StopIteration
        return Game._of(tree)


def parse_games(text: str | bytes) -> Iterator[Game]:
    """The games of a text. A faulty one raises ValueError with its line; the next can still be asked for."""
    return _Games(text)


def read_games(file: str | os.PathLike[str] | IO[str] | IO[bytes]) -> Iterator[Game]:
    """The games of a file, named or open, as `parse_games` gives them. Bytes may be in any usual encoding."""
    return _Games(Path(file).read_bytes() if isinstance(file, str | os.PathLike) else _rest_of(file))


_unread: WeakKeyDictionary[IO[Any], _Games] = WeakKeyDictionary()


def read_game(handle: IO[str] | IO[bytes]) -> Game | None:
    """The next game of an open file, or None after the last. The first call reads the file to its end."""
    if (text := _rest_of(handle)) or handle not in _unread:
        _unread[handle] = _Games(text)
    return next(_unread[handle], None)


def _rest_of(handle: IO[str] | IO[bytes]) -> str | bytes:
    if not hasattr(handle, "read"):
        raise TypeError(f"expected an open file, not {type(handle).__name__}")
    return handle.read()


def _first_game(text: str) -> Game:
    return next(_Games(text))
