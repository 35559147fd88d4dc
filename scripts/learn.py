#!/usr/bin/env python3
"""Learn from the rewards of random games which positions are good, and then beat the agent `random`.

An example to adapt. The value of a position is linear in its eleven terms, and is learnt by least-squares
temporal differences. The player looks one ply ahead, and knows nothing but that value: not even a mate.
"""

import argparse

import dragonfish
import numpy as np
from numpy.typing import NDArray

DISCOUNT = 0.99


def learn(steps: int, seed: int) -> NDArray[np.float64]:
    """The weights under which a position is worth its reward, less the next one's worth to the opponent."""
    env = dragonfish.VectorEnv(256, seed=seed)
    env.reset()
    size = len(dragonfish.TERMS)
    products, earned, before = np.eye(size), np.zeros(size), env.features()
    for _ in range(steps):
        _, _, rewards, done = env.step(env.sample())
        after = env.features()
        products += before.T @ (before + DISCOUNT * after * ~done[:, None])
        earned += before.T @ rewards
        before = after
    return np.linalg.solve(products, earned).astype(np.float64)


def play(weights: NDArray[np.float64], games: int, seed: int) -> dragonfish.MatchResult:
    """A match against `random`, for a player that leaves its opponent the worst position."""

    def learner(board: dragonfish.Board) -> dragonfish.Move:
        moves, values = board.legal_moves, []
        for move in moves:
            board.push(move)
            values.append(board.features() @ weights)
            board.pop()
        return moves[np.argmin(values)]

    return dragonfish.play_match(learner, "random", games=games, nodes=1, seed=seed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=4000, help="steps of 256 games (default 4000)")
    parser.add_argument("--games", type=int, default=100, help="games of each match (default 100)")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    print("Before:", play(learn(0, arguments.seed), arguments.games, arguments.seed), flush=True)
    print("After: ", play(learn(arguments.steps, arguments.seed), arguments.games, arguments.seed))
