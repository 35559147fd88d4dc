#!/usr/bin/env python3
"""Time Dragonfish beside Stockfish and Fairy-Stockfish, and print the ratios.

Needs `cargo build --release` and Debian's stockfish and fairy-stockfish packages. The engines take
turns within each round, so that a change in the machine's load touches all alike.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

# Middlegames come from each engine's own play, so nothing can have been tuned on them.
MIDDLEGAME_PLIES = (30, 50, 70)
SELF_PLAY_NODES = 3000


class Engine:
    """A UCI process."""

    def __init__(self, program: str, *options: tuple[str, str]) -> None:
        # Debian keeps games outside the usual PATH.
        path = shutil.which(program, path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
        if path is None:
            sys.exit(f"error: cannot find {program}; see --help")
        self.process = subprocess.Popen(
            [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )
        self.ask("uci", "uciok")
        for name, value in options:
            self.prepare(f"setoption name {name} value {value}")

    def ask(self, command: str, last: str) -> list[str]:
        """Send a command, and read up to the line that begins with `last`."""
        assert self.process.stdin is not None and self.process.stdout is not None
        self.process.stdin.write(command + "\n")
        lines = []
        for line in self.process.stdout:
            lines.append(line)
            if line.startswith(last):
                return lines
        sys.exit(f"error: {self.process.args!r} ended during '{command}'")

    def prepare(self, command: str) -> None:
        """Send a command that has no answer, and wait until it is done."""
        self.ask(f"{command}\nisready", "readyok")

    def middlegames(self) -> list[str]:
        """Play against itself, and give `position` commands from along the game."""
        game = ["position startpos moves"]
        positions = []
        for ply in range(max(MIDDLEGAME_PLIES) + 1):
            position = " ".join(game)
            move = self.ask(f"{position}\ngo nodes {SELF_PLAY_NODES}", "bestmove")[-1].split()[1]
            if move == "(none)":
                break
            if ply in MIDDLEGAME_PLIES:
                positions.append(position)
            game.append(move)
        return positions

    def rate(self, positions: Sequence[str], go: str, last: str, label: str) -> float:
        """The count after `label` in the answers to `go`, per second of wall time."""
        count, seconds = 0, 0.0
        for position in positions:
            self.prepare(f"ucinewgame\n{position}")
            began = time.perf_counter()
            words = "".join(self.ask(go, last)).split()
            seconds += time.perf_counter() - began
            count += int(words[len(words) - words[::-1].index(label)])
        return count / seconds

    def perft_rate(self, positions: Sequence[str], depth: int) -> float:
        """Leaves a second."""
        return self.rate(positions, f"go perft {depth}", "Nodes searched", "searched:")

    def search_rate(self, positions: Sequence[str], milliseconds: int) -> float:
        """Nodes a second."""
        return self.rate(positions, f"go movetime {milliseconds}", "bestmove", "nodes")


def compare(title: str, ours: Callable[[], float], theirs: Callable[[], float], rounds: int) -> None:
    """Print the median rates, and the median and range of their ratio."""
    rates = [(ours(), theirs()) for _ in range(rounds)]
    ratios = [first / second for first, second in rates]
    first, second = (statistics.median(column) / 1e6 for column in zip(*rates, strict=True))
    spread = f"({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"{title:48}{first:9.2f}{second:9.2f}{statistics.median(ratios):7.2f}x {spread}", flush=True)


def main() -> None:
    """Run every comparison."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dragonfish", default=str(Path(__file__).parents[1] / "target/release/dragonfish"))
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--fairy-stockfish", default="fairy-stockfish")
    parser.add_argument("--rounds", type=int, default=5, help="measurements of each row (default 5)")
    parser.add_argument("--movetime", type=int, default=500, help="milliseconds a search (default 500)")
    arguments = parser.parse_args()
    rounds, movetime = arguments.rounds, arguments.movetime
    if rounds < 1 or movetime < 1:
        parser.error("--rounds and --movetime must be at least 1")

    dragonfish = Engine(arguments.dragonfish)
    two_threads = Engine(arguments.dragonfish, ("Threads", "2"))
    classical = Engine(arguments.dragonfish, ("Use NNUE", "false"))
    our_chess = Engine(arguments.dragonfish, ("UCI_Variant", "chess"))
    stockfish = Engine(arguments.stockfish)
    fairy = Engine(arguments.fairy_stockfish, ("UCI_Variant", "courier"))
    fairy_chess = Engine(arguments.fairy_stockfish)

    def compare_on(stage: str, positions: Callable[[Engine], list[str]], chess_depth: int) -> None:
        ours, chess, courier = positions(dragonfish), positions(stockfish), positions(fairy)
        compare(
            f"Perft against Stockfish, {stage}",
            lambda: dragonfish.perft_rate(ours, 4),
            lambda: stockfish.perft_rate(chess, chess_depth),
            rounds,
        )
        for title, first, second, own, other in [
            ("Network against Fairy's Courier", dragonfish, fairy, ours, courier),
            ("25 weights against Fairy's Courier", classical, fairy, ours, courier),
            ("Chess against Fairy's chess", our_chess, fairy_chess, chess, chess),
            ("Two threads against one", two_threads, dragonfish, ours, ours),
        ]:
            compare(
                f"{title}, {stage}",
                partial(first.search_rate, own, movetime),
                partial(second.search_rate, other, movetime),
                rounds,
            )

    print(f"{'Millions of leaves or nodes a second':48}{'ours':>9}{'theirs':>9}{'ratio':>8}")
    compare_on("start", lambda _: ["position startpos"], chess_depth=6)
    compare_on("middlegames", Engine.middlegames, chess_depth=5)


if __name__ == "__main__":
    main()
