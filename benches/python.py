#!/usr/bin/env python3
"""Time the Python package beside OpenSpiel's chess. Needs `pip install .[openspiel]`.

The contenders take turns within each round, so that a change in the machine's load touches all alike.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

import dragonfish
import psutil
import pyspiel

CHESS = pyspiel.load_game("chess")

Work = Callable[[], int]
"""Does a little, and tells how many plies, steps or positions that was."""


def board_game(as_list: bool = False) -> int:
    board, choose = dragonfish.Board(), random.choice
    while not board.is_game_over():
        board.push(choose(list(board.legal_moves) if as_list else board.legal_moves))
    return board.ply()


def openspiel_game(observes: bool = False) -> int:
    state, choose = CHESS.new_initial_state(), random.choice
    while not state.is_terminal():
        if observes:
            state.observation_tensor()
        state.apply_action(choose(state.legal_actions()))
    return int(state.move_number())


def vector(games: int, threads: int = 1) -> Work:
    env = dragonfish.VectorEnv(games, threads=threads)
    # Past the openings, so that games of every age are in it.
    for _ in range(500):
        env.step(env.sample())
    return lambda: len(env.step(env.sample())[0])


def rate(work: Work, seconds: float) -> float:
    count, began = 0, time.perf_counter()
    while (spent := time.perf_counter() - began) < seconds:
        count += work()
    return count / spent


def compare(title: str, ours: Work, theirs: Work, rounds: int) -> None:
    rates = [(rate(ours, 0.3), rate(theirs, 0.3)) for _ in range(rounds)]
    ratios = [first / second for first, second in rates]
    first, second = map(statistics.median, zip(*rates, strict=True))
    spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{title:52}{first:11,.0f}{second:11,.0f}{statistics.median(ratios):7.2f}x {spread}", flush=True)


def searches() -> None:
    match = dragonfish.play_match({}, {}, games=8, nodes=1000, max_moves=80)
    boards = [node.board() for game in match.games for node in game.mainline()]
    engine, began = dragonfish.Engine(), time.perf_counter()
    searching = sum(engine.search(board, nodes=1000).time for board in boards)
    overhead = (time.perf_counter() - began) / searching - 1
    print(f"Engine.search at 1,000 nodes: {overhead:.1%} over the search itself")
    for title, batch in [
        ("search_many at depth 6", partial(engine.search_many, boards, depth=6)),
        ("search_many at 1,000 nodes", partial(engine.search_many, boards, nodes=1000)),
        ("evaluate_many", partial(engine.evaluate_many, boards * 100)),
    ]:
        began = time.perf_counter()
        count = len(batch(threads=1))
        print(
            f"{title}: {(time.perf_counter() - began) * 1e6 / count:,.0f} s a million positions on one core"
        )


def memory() -> None:
    step, sizes = vector(256), []
    for _ in range(10):
        for _ in range(1_000_000 // 256):
            step()
        sizes.append(psutil.Process().memory_info().rss >> 20)
    print("Megabytes after each million steps:", *sizes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7, help="measurements of each row (default 7)")
    rounds = parser.parse_args().rounds
    observing = partial(openspiel_game, observes=True)
    print(f"{'Plies a second':52}{'ours':>11}{'other':>11}{'ratio':>8}")
    compare("Board against OpenSpiel", board_game, openspiel_game, rounds)
    compare("The same, listing the moves", partial(board_game, as_list=True), openspiel_game, rounds)
    for games in (16, 256, 4096):
        compare(f"VectorEnv({games}) against OpenSpiel with observations", vector(games), observing, rounds)
    for games in (256, 4096):
        compare(f"VectorEnv({games}) on two threads against one", vector(games, 2), vector(games), rounds)
    searches()
    memory()


if __name__ == "__main__":
    main()
