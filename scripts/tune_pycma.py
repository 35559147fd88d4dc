#!/usr/bin/env python3
"""Tune the 25 weights: pycma proposes them, and dragonfish.play_match scores them.

An example to adapt. `dragonfish-match tune` also normalises, resumes and plots.
"""

import argparse
import random
from collections.abc import Iterable
from pathlib import Path

import cma
import dragonfish

START = dragonfish.agent("transfer")
LOWEST = [weight.min for weight in dragonfish.WEIGHTS.values()]


def options(weights: Iterable[float]) -> dict[str, str]:
    """The start's options, with these weights."""
    return START | {name: f"{value:.1f}" for name, value in zip(dragonfish.WEIGHTS, weights, strict=True)}


def main() -> None:
    """Evolve the weights, write their mean as an agent, and play it against the start."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("agent", type=Path, help="the file to write, which must be new")
    parser.add_argument("--generations", type=int, default=20)
    parser.add_argument("--population", type=int, default=96)
    parser.add_argument("--pairs", type=int, default=3, help="pairs of games for each candidate")
    parser.add_argument("--check", type=int, default=200, help="pairs of games against the start")
    parser.add_argument("--concurrency", type=int, help="games at a time (default: one for each core)")
    arguments = parser.parse_args()
    if min(arguments.generations, arguments.population - 3, arguments.pairs, arguments.check) < 1:
        parser.error("--population must be at least 4, and the other counts at least 1")
    if arguments.agent.exists():
        parser.error(f"{arguments.agent} exists")

    def score(player: dict[str, str], opponent: dict[str, str], pairs: int, seed: int | None = None) -> float:
        rules = {"nodes": 1000, "resign": 200, "max_moves": 150, "threads": arguments.concurrency}
        return dragonfish.play_match(player, opponent, games=2 * pairs, seed=seed, **rules).score

    settings = {"popsize": arguments.population, "bounds": [LOWEST, 1000], "verbose": -9}
    search = cma.CMAEvolutionStrategy([float(START[name]) for name in dragonfish.WEIGHTS], 50, settings)
    mean = START
    dragonfish.Engine(mean).save(arguments.agent)
    for generation in range(1, arguments.generations + 1):
        # All meet the mean, which they never outgrow, on the same openings.
        candidates, seed = search.ask(), random.getrandbits(40)
        search.tell(candidates, [-score(options(each), mean, arguments.pairs, seed) for each in candidates])
        mean = options(search.result.xfavorite)
        dragonfish.Engine(mean).save(arguments.agent)
        print(f"Generation {generation}: step size {search.sigma:.1f}", flush=True)
    print(
        f"Score against the start: {score(mean, START, arguments.check):.3f} over {2 * arguments.check} games"
    )


if __name__ == "__main__":
    try:
        main()
    except (OSError, ValueError) as error:
        raise SystemExit(f"error: {error}") from None
