"""Self-play files and journals, read from Python."""

from pathlib import Path

import dragonfish
import numpy as np
import pandas as pd
import pytest
from dragonfish import Board, read_journal, read_selfplay

FIELDS = ("observations", "scores", "results", "actions", "features", "fens")


@pytest.fixture
def positions(run):
    """Writes the file `games`, and gives the number of its positions."""
    return int(run("dragonfish-match", "selfplay -out games -games 4 -nodes 200 -srand 3").stdout.split()[-2])


def test_self_play_comes_in_batches_that_follow_the_games(positions):
    assert [len(scores) for _, scores, _ in read_selfplay(["games", "games"], positions + 1)] == [
        positions + 1,
        positions - 1,
    ]
    batches = list(read_selfplay("games", 50, fields=FIELDS))
    observations, scores, results, actions, features, fens = map(np.concatenate, zip(*batches, strict=True))
    assert np.array_equal(features, dragonfish.features(fens))
    repeated, starts = dragonfish.encoding().planes.index("repeated"), 0
    for index, fen in enumerate(fens):
        board = Board(fen)
        assert np.array_equal(
            *(np.delete(planes, repeated, 0) for planes in (observations[index], board.observation()))
        )
        board.push_action(actions[index])
        if index + 1 < positions and board.fen() == fens[index + 1]:
            assert results[index + 1] == -results[index]
        else:
            starts += 1
    assert starts == 4 and np.corrcoef(np.sign(scores), results)[0, 1] > 0


def test_a_bad_file_is_named_and_costs_no_sound_game(positions):
    with pytest.raises(FileNotFoundError):
        read_selfplay("missing")
    with pytest.raises(ValueError, match="not a file of self-play games"):
        read_selfplay(["games", __file__])
    with pytest.raises(ValueError, match="unknown field 'score'"):
        read_selfplay("games", fields=["score"])
    damaged = bytearray(Path("games").read_bytes())
    damaged[40] ^= 1
    Path("damaged").write_bytes(damaged)
    batches = read_selfplay(["games", "damaged"], 10_000)
    assert len(next(batches)[0]) == positions
    with pytest.raises(ValueError, match="the game at byte 24 is damaged"):
        next(batches)


def test_pandas_takes_a_journal_as_it_takes_the_reports_table(run):
    flags = "-engine agent=gygax -engine agent=random -each nodes=100 -rounds 2 -maxmoves 30 -srand 1"
    run("dragonfish-match", f"{flags} -journal match.jsonl")
    run("dragonfish-match", "report match.jsonl -csv match.csv")
    table = pd.DataFrame(read_journal(Path("match.jsonl")))
    assert list(table["white"]) == ["gygax", "random"] * 2
    pd.testing.assert_frame_equal(table, pd.read_csv("match.csv", keep_default_na=False), check_dtype=False)
    with pytest.raises(ValueError, match="not a journal"):
        read_journal("match.csv")
