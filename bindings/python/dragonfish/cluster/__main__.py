"""Spread a match, an SPRT, self-play or CMA-ES over a Dask cluster.

The same command again resumes all but CMA-ES.
"""

import argparse
import logging
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from distributed import Client, KilledWorker

from ..engine import Engine
from . import match, selfplay, sprt, tune
from .shards import MAX_PAIRS, MAX_SHARDS, runner

LOCAL_CLUSTER = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "threads_per_worker": 1,
    # A refused run is reported once, not by every shard.
    "silence_logs": logging.CRITICAL,
}


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """Read the command line."""
    parser = argparse.ArgumentParser(prog="python -m dragonfish.cluster", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)

    def command(name: str, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(
            name, help=purpose, formatter_class=argparse.ArgumentDefaultsHelpFormatter
        )
        added.add_argument("--address", help="the scheduler; without one, a new cluster on loopback")
        if name != "tune":
            added.add_argument("--out", type=Path, default=Path("shards"), help="the folder for the files")
            added.add_argument(
                "flags", nargs="+", metavar="FLAG", help="after --, the runner's flags, with -srand"
            )
        return added

    for sharded in (
        command("match", "play a match, and report on it"),
        command("selfplay", "make training games"),
    ):
        sharded.add_argument("--shards", type=int, default=32, help="parts of the run")

    test = command("sprt", "play pairs of games until the test decides")
    for hypothesis in "01":
        test.add_argument(
            f"--elo{hypothesis}", type=float, required=True, help=f"the Elo under H{hypothesis}"
        )
    test.add_argument("--alpha", type=float, default=0.05, help="the rate at which H1 is wrongly accepted")
    test.add_argument("--beta", type=float, default=0.05, help="the rate at which H0 is wrongly accepted")
    test.add_argument(
        "--model", choices=["normalized", "logistic"], default="normalized", help="the kind of Elo"
    )
    test.add_argument("--max-pairs", type=int, default=MAX_PAIRS, help="when to end without a verdict")

    evolution = command("tune", "evolve the 25 weights")
    evolution.add_argument(
        "agent", type=Path, help="the file to write after each generation, which must be new"
    )
    evolution.add_argument("--start", default="transfer", help="the agent to begin with")
    evolution.add_argument("--generations", type=int, default=20, help="how many")
    evolution.add_argument("--population", type=int, default=96, help="candidates in a generation")
    evolution.add_argument("--games", type=int, default=6, help="games for each candidate")
    evolution.add_argument("--nodes", type=int, default=1000, help="nodes for each move")
    evolution.add_argument("--seed", type=int, default=0, help="of the candidates and the openings")

    parsed = parser.parse_args(arguments)
    if not 1 <= vars(parsed).get("shards", 1) <= MAX_SHARDS:
        parser.error(f"--shards must be from 1 to {MAX_SHARDS}")
    if "agent" in parsed and parsed.agent.exists():
        parser.error(f"{parsed.agent} exists")
    return parsed


def run(arguments: argparse.Namespace) -> int:
    """Carry out a command, and give its exit status."""
    settings = vars(arguments)
    command, address = settings.pop("command"), settings.pop("address")
    with Client(address) if address else Client(**LOCAL_CLUSTER) as client:
        if command == "match":
            report = [
                "report",
                *map(str, match(client, **settings)),
                "-html",
                str(arguments.out / "report.html"),
            ]
            return subprocess.run([runner(), *report], check=False).returncode
        if command == "selfplay":
            selfplay(client, **settings)
        elif command == "sprt":
            print(sprt(client, **settings))
        else:
            file = settings.pop("agent")
            for mean in tune(client, **settings):
                Engine(mean).save(file)
    return 0


def main(arguments: Sequence[str]) -> int | str:
    """Run a command line, and give what `sys.exit` takes."""
    log = logging.getLogger(__package__)
    log.addHandler(logging.StreamHandler(sys.stdout))
    log.setLevel(logging.INFO)
    try:
        return run(parse(arguments))
    except (OSError, ValueError, KilledWorker) as error:
        return f"error: {error}"
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
