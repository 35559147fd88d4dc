"""A Python function as a UCI engine."""

import sys
from pathlib import Path

import dragonfish


def agent(choice, options=""):
    Path("mine.py").write_text(f"import dragonfish\ndragonfish.uci.serve(lambda board: {choice}{options})\n")
    return "mine.py"


def test_it_complies_although_it_prints(run):
    script = agent("print('bestmove nonsense') or board.legal_moves[0]")
    assert "Passed 20 of 20 checks" in run("dragonfish-match", ["compliance", sys.executable, script]).stdout


def test_it_plays_a_match_as_it_does_within_the_process(run):
    choice = "board.legal_moves[len(board.move_stack) % len(board.legal_moves)]"
    engines = f"-engine cmd=python arg={agent(choice, ', take_mates=False')} -engine -each nodes=100"
    run("dragonfish-match", f"{engines} -maxmoves 30 -variant chaos -srand 2 -journal j")
    rows = dragonfish.read_journal("j")
    within = dragonfish.play_match(
        eval(f"lambda board: {choice}"), {}, games=2, nodes=100, max_moves=30, variant="chaos", seed=2
    )
    assert rows[0]["white"] == "mine"
    assert [row["moves"] for row in rows] == [
        " ".join(map(str, game.mainline_moves())) for game in within.games
    ]


def test_a_fault_of_the_function_is_reported_and_the_engine_lives_on(run):
    script = agent("[1 / 0 if not board.move_stack else None, '2a22a3', '2a22a3'][len(board.move_stack)]")
    moves = ["", "moves 2b22b3", "moves 2b22b3 2b72b6"]
    process = run(
        sys.executable, [script], input="".join(f"position startpos {game}\ngo depth 1\n" for game in moves)
    )
    answers = [line for line in process.stdout.splitlines() if "error" in line or "bestmove" in line]
    assert "ZeroDivisionError" in answers[0] and "Traceback" in process.stderr and "illegal" in answers[2]
    assert [answer.split()[1] for answer in (answers[1], answers[3], answers[4])] == [
        "(none)",
        "(none)",
        "2a22a3",
    ]
