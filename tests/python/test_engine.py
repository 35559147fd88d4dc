"""The engine within the process, its batches and its matches."""

import pickle
import random
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import dragonfish
import numpy as np
import pytest
from dragonfish import Board, Engine, play_match

FOREVER = 10**15


def gist(result):
    return result.pv, result.score, result.nodes


@pytest.fixture
def threatened():
    board = Board()
    board.push("3g13d4")
    board.push("3g83a2")
    return board


def test_a_search_is_that_of_the_program(run):
    lines = run("dragonfish", "go nodes 5000").stdout.splitlines()
    found = Engine().search(Board(), nodes=5000)
    assert lines[-1].split()[1] == str(found.move)
    assert f"score cp {found.score} " in lines[-2] and f"nodes {found.nodes} " in lines[-2]
    assert pickle.loads(pickle.dumps(found)) == found


def test_mates_and_finished_games(threatened):
    engine = Engine()
    found = engine.search(threatened, mate=1)
    assert (str(found.move), found.mate, found.score) == ("3d43g7", 1, 99_999)
    threatened.push(found.move)
    found = engine.search(threatened, depth=3)
    assert (found.move, found.pv, found.mate, found.score) == (None, [], 0, -100_000)


def test_limits_lines_and_root_moves():
    engine, board = Engine(), Board()
    found = engine.search(board, depth=3, multipv=4)
    assert (
        found.depth == 3 and len({line.move for line in found.lines}) == 4 and found.lines[0].pv == found.pv
    )
    assert len(engine.search(board, depth=1).lines) == 1
    assert str(engine.search(board, depth=2, root_moves=["W2a2-2a3"]).move) == "2a22a3"
    assert engine.search(board, time=0.01).move in board.legal_moves
    assert engine.search(board, clock=0.5, increment=0.01, moves_to_go=20).move in board.legal_moves
    chess = Board(variant="chess")
    assert engine.search(chess, depth=2).move in chess.legal_moves and engine.perft(chess, 3) == 8902
    assert engine.search(board.fen(), depth=1).move in board.legal_moves


def test_the_features_are_the_terms_under_the_weights(random_boards):
    boards = random_boards(3)[10:100:9]
    weights = np.linspace(-50, 250, len(dragonfish.TERMS))
    options = {f"Weight{term}": weight for term, weight in zip(dragonfish.TERMS, weights, strict=True)}
    engine = Engine(options, agent="transfer")
    assert len(dragonfish.WEIGHTS) == 25 and len(options) == 11
    np.testing.assert_allclose(
        dragonfish.features(boards) @ weights / 100, engine.evaluate_many(boards), atol=0.6
    )
    for judge in (engine, Engine()):
        assert sum(judge.explain(boards[5]).values()) == pytest.approx(judge.evaluate(boards[5]), abs=0.6)


def test_a_batch_is_each_position_searched_afresh(random_boards):
    boards = random_boards(4)
    boards = [*boards[5:50:9], boards[9].fen(), Board(variant="chaos"), boards[-1]]
    alone = [gist(Engine().search(board, nodes=500)) for board in boards]
    engine = Engine()
    for threads in (1, 3):
        assert [
            gist(found) for found in engine.search_many(iter(boards), nodes=500, threads=threads)
        ] == alone
    assert list(engine.evaluate_many(boards * 700)) == [engine.evaluate(board) for board in boards] * 700
    engine.configure({"WeightDragon": 0})
    assert list(engine.evaluate_many(boards)) == [engine.evaluate(board) for board in boards]
    assert engine.search_many([], depth=1) == []


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (
            lambda engine: engine.configure({"WeightMage": 5, "Hash": 0}),
            ValueError,
            "Hash takes a whole number",
        ),
        (lambda engine: engine.configure({"WeightMage": float("nan")}), ValueError, "WeightMage takes"),
        (lambda engine: engine.configure({"WeightMagee": 5}), ValueError, "unknown option 'WeightMagee'"),
        (lambda engine: engine.configure({"WeightMage": [5]}), TypeError, "WeightMage takes"),
        (lambda engine: engine.configure({"EvalFile": "missing.nnue"}), ValueError, r"missing\.nnue"),
        (lambda engine: engine.configure("nobody"), ValueError, "agent 'nobody'"),
        (lambda engine: engine.search(Board()), ValueError, "needs a limit"),
        (lambda engine: engine.search(Board(), nodes=-1), ValueError, "nodes must be"),
        (lambda engine: engine.search(Board(), nodes=1e4), TypeError, "nodes: 'float' object"),
        (lambda engine: engine.search(Board(), time=float("nan")), ValueError, "time must be"),
        (lambda engine: engine.search(Board(), depth=1, multipv=0), ValueError, "MultiPV"),
        (
            lambda engine: engine.search(Board(), depth=1, multipv=2, root_moves=["2a22a5"]),
            ValueError,
            "illegal",
        ),
        (lambda engine: engine.search(None, depth=1), TypeError, "a Board or a FEN"),
        (lambda engine: engine.search_many([Board(), "x"], nodes=FOREVER), ValueError, "position 1: bad FEN"),
        (lambda engine: engine.evaluate_many([Board(), Board(), "x"]), ValueError, "position 2: bad FEN"),
        (lambda engine: engine.evaluate_many(Board().fen()), TypeError, "a collection"),
        (lambda engine: engine.evaluate_many([Board()], threads=0), ValueError, "threads must be"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, error, cause):
    engine = Engine({"Hash": 1})
    with pytest.raises(error, match=cause):
        call(engine)
    assert engine.options == pickle.loads(pickle.dumps(engine)).options == {"Hash": "1"}
    assert gist(engine.search(Board(), nodes=300)) == gist(Engine({"Hash": 1}).search(Board(), nodes=300))


@pytest.mark.parametrize(
    "endless",
    [
        lambda engine: engine.search(Board(), nodes=FOREVER),
        lambda engine: engine.search_many([Board()] * 3, nodes=FOREVER, threads=2),
        lambda engine: engine.perft(Board(), 20),
        lambda engine: play_match(engine, {}, nodes=FOREVER, threads=2),
    ],
)
def test_another_thread_runs_meanwhile_and_its_ctrl_c_ends_the_work(endless):
    engine = Engine({"Hash": 1})
    # A shell starts its background jobs with Ctrl-C ignored, and then this would never end.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        endless(engine)
    assert engine.search(Board(), depth=1).move


def test_an_engine_is_saved_as_an_agent_at_no_other_files_expense():
    Engine("gygax").save("mine.uci")
    engine = Engine({"WeightDragon": 123.5, "Use NNUE": False}, agent="transfer")
    engine.save(Path("mine.uci"))
    Path("notes.txt").write_text("Keep this")
    with pytest.raises(ValueError, match="is not an agent"):
        engine.save("notes.txt")
    with pytest.raises(ValueError, match="at least one option"):
        Engine().save("mine.uci")
    assert Engine("mine.uci").options == engine.options and Path("notes.txt").read_text() == "Keep this"


def test_threads_take_turns_at_one_engine(random_boards):
    engine, boards = Engine(), random_boards(5)[:40]
    with ThreadPoolExecutor(4) as pool:
        found = pool.map(lambda board: engine.search(board, nodes=300), boards)
        assert all(result.move in board.legal_moves for board, result in zip(boards, found, strict=True))


@pytest.mark.parametrize(
    ("players", "variant"), [(("gygax", "transfer"), "dragonchess"), (("random", "gygax"), "swarm")]
)
def test_a_match_is_that_of_the_runner(players, variant, run):
    flags = "-engine agent={} -engine agent={} -each nodes=300 -rounds 3 -maxmoves 50 -srand 9".format(
        *players
    )
    resign = "-resign movecount=3 score=50 twosided=true"
    output = run("dragonfish-match", f"{flags} {resign} -variant {variant} -journal match.jsonl").stdout
    result = play_match(
        *players, games=6, nodes=300, max_moves=50, resign=50, seed=9, variant=variant, threads=2
    )
    played = [(game.headers["White"], game.headers["Result"], game.mainline_moves()) for game in result.games]
    rows = dragonfish.read_journal("match.jsonl")
    assert [(white, end, " ".join(map(str, moves))) for white, end, moves in played] == [
        (row["white"], row["result"], row["moves"]) for row in rows
    ]
    # The moves of `random` have no score, so nobody resigns in its games.
    assert any(row["ending"] == "adjudication" for row in rows) == ("random" not in players)
    assert f"{result.wins} - {result.losses} - {result.draws}  [{result.score:.3f}] 6" in output
    assert float(re.findall(r"Elo difference: (\S+)", output)[-1]) == pytest.approx(result.elo, abs=0.06)
    assert pickle.loads(pickle.dumps(result)).pgn == result.pgn


def test_a_function_plays_a_match_and_its_faults_end_it():
    choose = random.Random(0).choice
    result = play_match({}, lambda board: choose(board.legal_moves), games=4, nodes=500, seed=1)
    assert (result.wins, result.score, result.pentanomial) == (4, 1, (0, 0, 0, 0, 2))
    with pytest.raises(ValueError, match=r"first in game 1: .* illegal"):
        play_match(lambda board: "1a11l8", "random", nodes=1)
    with pytest.raises(ZeroDivisionError):
        play_match(lambda board: 1 / 0, "random", nodes=1, threads=2)
    with pytest.raises(ValueError, match="unknown option 'Wieght'"):
        play_match({"Wieght": 1}, {}, nodes=1)
