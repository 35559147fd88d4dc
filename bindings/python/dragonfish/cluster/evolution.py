"""CMA-ES over the weights, with each candidate's games on a worker."""

import logging
import warnings
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
from distributed import Client

from ..engine import WEIGHTS, Engine, Options
from ..match import play_match

MAX_MOVES = 150
RESIGN_SCORE = 200

log = logging.getLogger(__package__)


def tune(
    client: Client | None,
    start: Options = "transfer",
    *,
    weights: Iterable[str] = tuple(WEIGHTS),
    generations: int = 20,
    population: int = 96,
    games: int = 6,
    nodes: int = 1000,
    step: float = 50,
    seed: int = 0,
) -> Iterator[dict[str, str]]:
    """Evolve these `weights` of `start` with pycma, and yield the options at the mean after each generation.

    Each candidate plays `games` games against the mean, all on the same openings. `step` is the first
    standard deviation. The result follows from the arguments alone; without a client, this machine plays.
    """
    options, names = dict(Engine(start).options), list(weights)
    if unknown := [name for name in names if name not in WEIGHTS]:
        raise ValueError(f"'{unknown[0]}' is not one of dragonfish.WEIGHTS")
    if len(set(names)) != len(names) or len(names) < 2:
        raise ValueError("name at least two weights, each of them once")
    if generations < 1 or population < 4 or not 0 < step <= 1000:
        raise ValueError("there must be a generation, a population of 4 or more, and a step from 0 to 1000")

    def with_weights(values: Iterable[float]) -> dict[str, str]:
        return options | {name: f"{value:.1f}" for name, value in zip(names, values, strict=True)}

    # Only here, since it takes a second and warns if it cannot plot.
    with warnings.catch_warnings(action="ignore"):
        import cma

    random = np.random.default_rng(seed)
    given = {name.lower(): value for name, value in options.items()}
    first = [float(given.get(name.lower(), WEIGHTS[name].default)) for name in names]
    bounds = [[WEIGHTS[name].min for name in names], [WEIGHTS[name].max for name in names]]
    # Its own generator, since pycma would otherwise reseed NumPy's global one.
    sampling = {"randn": lambda *shape: random.standard_normal(shape), "seed": np.nan}
    search = cma.CMAEvolutionStrategy(
        first, step, {"popsize": population, "bounds": bounds, "verbose": -9} | sampling
    )

    def evolve() -> Iterator[dict[str, str]]:
        mean = with_weights(first)
        for generation in range(1, generations + 1):
            candidates = search.ask()
            rules = {"games": games, "nodes": nodes, "seed": int(random.integers(1 << 40))}
            fitness = partial(_score, opponent=mean, rules=rules | {"threads": 1 if client else None})
            players = [with_weights(candidate) for candidate in candidates]
            scores = (
                client.gather(client.map(fitness, players, pure=False)) if client else map(fitness, players)
            )
            search.tell(candidates, [-score for score in scores])
            mean = with_weights(search.result.xfavorite)
            log.info("Generation %d: step size %.1f", generation, search.sigma)
            yield mean

    return evolve()


def _score(player: Mapping[str, str], opponent: Mapping[str, str], rules: dict[str, Any]) -> float:
    return play_match(player, opponent, max_moves=MAX_MOVES, resign=RESIGN_SCORE, **rules).score
