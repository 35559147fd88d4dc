"""What the programs have stored, for NumPy and pandas."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from . import _native
from .engine import StrPath


def read_selfplay(
    paths: StrPath | Iterable[StrPath],
    batch_size: int = 4096,
    *,
    fields: Iterable[str] = ("observations", "scores", "results"),
) -> Iterator[tuple[Any, ...]]:
    """Stream the positions of files of `dragonfish-match selfplay`, in the order in which they are stored.

    Each batch is a tuple with an array for each of the `fields`. All are for the side to move:

    - "observations": the planes of `Board.observation()`
    - "scores": the search's score, in the evaluation's own centipawns
    - "results": 1 if the side went on to win, -1 if it lost, and 0 for a draw
    - "actions": the move that was played
    - "features": the terms of `Board.features()`
    - "fens": the position, in a list
    """
    return _native.SelfPlay(_files(paths), batch_size, [fields] if isinstance(fields, str) else list(fields))


def read_journal(paths: StrPath | Iterable[StrPath]) -> list[dict[str, Any]]:
    """A row for each game of one or more journals, which `pandas.DataFrame` takes as they are.

    The columns are those of `dragonfish-match report -csv`. A game that is in several shards counts once.
    """
    rows: list[dict[str, Any]] = json.loads(_native.journal_rows(_files(paths)))
    return rows


def _files(paths: StrPath | Iterable[StrPath]) -> list[Path]:
    files = [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]
    if not files:
        raise ValueError("no file is named")
    # So that a missing one raises Python's own FileNotFoundError.
    return [file.resolve(strict=True) for file in files]
