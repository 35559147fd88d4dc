#!/usr/bin/env python3
"""Tune the 25 weights from outside: pycma proposes them, and dragonfish-match on PATH plays the games.

An example to adapt. `dragonfish-match tune` also normalises, resumes and plots.
"""

import argparse
import random
import re
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

import cma  # type: ignore[import-untyped]

START = Path(__file__).resolve().parents[1] / "assets/agents/transfer.uci"
OPTIONS: dict[str, str] = dict(re.findall(r"setoption name (.+) value (.+)", START.read_text()))
WEIGHTS = [name for name in OPTIONS if name.startswith("Weight")]
LOWEST = [0] * 14 + [-1000] * 11  # A piece is worth no less than nothing, but a term may do harm.
RULES = "-each nodes=1000 option.Hash=1 -resign movecount=3 score=1000 twosided=true -maxmoves 150"


def options(weights: Iterable[float]) -> dict[str, str]:
    """The start's options, with these weights."""
    return OPTIONS | {name: f"{value:.1f}" for name, value in zip(WEIGHTS, weights, strict=True)}


def score(player: dict[str, str], opponent: dict[str, str], flags: list[str]) -> float:
    """The player's share of the points. The runner sends each `option.` as a `setoption`."""
    command = ["dragonfish-match", *RULES.split(), *flags]
    for engine in (player, opponent):
        command += ["-engine", *(f"option.{name}={value}" for name, value in engine.items())]
    match = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=False)
    if match.returncode != 0:
        sys.exit(match.returncode)
    return float(re.findall(r"^Score of .*\[(.+)\]", match.stdout, re.MULTILINE)[-1])


def main() -> None:
    """Evolve the weights, write their mean as an agent, and play it against the start."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", type=Path, help="the file to write, which must be new")
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--population", type=int, default=96)
    parser.add_argument("--pairs", type=int, default=3, help="pairs of games for each candidate")
    parser.add_argument("--check", type=int, default=200, help="pairs of games against the start")
    parser.add_argument("--concurrency", type=int, default=2)
    arguments = parser.parse_args()
    if min(arguments.generations, arguments.population - 3, arguments.pairs, arguments.check) < 1:
        parser.error("--population must be at least 4, and the other counts at least 1")
    if arguments.agent.exists():
        parser.error(f"{arguments.agent} exists")

    def fresh_openings(pairs: int) -> list[str]:
        return f"-rounds {pairs} -srand {random.getrandbits(40)} -concurrency {arguments.concurrency}".split()

    settings = {"popsize": arguments.population, "bounds": [LOWEST, 1000], "verbose": -9}
    search = cma.CMAEvolutionStrategy([float(OPTIONS[name]) for name in WEIGHTS], 50, settings)
    mean = OPTIONS
    arguments.agent.write_text(START.read_text())
    for generation in range(1, arguments.generations + 1):
        # All meet the mean, which they never outgrow, on the same openings.
        candidates, flags = search.ask(), fresh_openings(arguments.pairs)
        search.tell(candidates, [-score(options(candidate), mean, flags) for candidate in candidates])
        mean = options(search.result.xfavorite)
        arguments.agent.write_text("".join(f"setoption name {name} value {mean[name]}\n" for name in mean))
        print(f"Generation {generation}: step size {search.sigma:.1f}", flush=True)
    result = score(mean, OPTIONS, fresh_openings(arguments.check))
    print(f"Score against the start: {result:.3f} over {2 * arguments.check} games")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
