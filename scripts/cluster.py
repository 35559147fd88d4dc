#!/usr/bin/env python3
"""Spread the shards of a match over a Dask cluster, and merge their journals.

This machine and every worker need dragonfish-match on PATH. The same command again resumes the match.
"""

import argparse
import logging
import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import Client, KilledWorker, as_completed

RUNNER = "dragonfish-match"
LOCAL_CLUSTER = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "threads_per_worker": 1,
    # A refused match is reported once, not by every shard.
    "silence_logs": logging.CRITICAL,
}


def play(flags: list[str], shard: str, stored: bytes) -> bytes:
    """On a worker: complete a shard's journal. The runner refuses one of another match."""
    with tempfile.TemporaryDirectory() as directory:
        journal = Path(directory, "shard.jsonl")
        journal.write_bytes(stored)
        command = [RUNNER, *flags, "-shard", shard, "-journal", str(journal)]
        # Should the worker be killed, the closed pipe ends the runner too.
        match = subprocess.run(command, capture_output=True, text=True, check=False)
        if match.returncode != 0:
            cause = match.stderr.strip().removeprefix("error: ") or f"exit status {match.returncode}"
            cause = cause.replace(str(journal), "in --out")
            raise ChildProcessError(f"shard {shard}: {cause}")
        return journal.read_bytes()


def spread(client: Client, flags: list[str], journals: dict[str, Path]) -> None:
    """Complete the journals of these shards. Dask hands a lost worker's shards to another."""
    paths = {
        client.submit(play, flags, shard, path.read_bytes() if path.exists() else b"", pure=False): path
        for shard, path in journals.items()
    }
    for future in as_completed(paths):
        path = paths.pop(future)
        draft = path.with_suffix(".part")
        draft.write_bytes(future.result())
        draft.replace(path)
        print(f"Saved {path}", flush=True)


def main() -> int:
    """Play every shard, and report on them together."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--address", help="the scheduler (default: a new cluster on loopback)")
    parser.add_argument("--shards", type=int, default=32, help="parts of the match (default 32)")
    parser.add_argument("--out", type=Path, default=Path("shards"), help="for the journals (default shards)")
    parser.add_argument("flags", nargs="+", metavar="FLAG", help="after --, the match's flags, with -srand")
    arguments = parser.parse_args()
    count: int = arguments.shards
    if not 1 <= count <= 10_000:
        parser.error("--shards must be from 1 to 10000")

    arguments.out.mkdir(parents=True, exist_ok=True)
    journals = {f"{part}/{count}": arguments.out / f"{part}.jsonl" for part in range(1, count + 1)}
    stored = {shard: path for shard, path in journals.items() if path.exists()}
    with Client(arguments.address) if arguments.address else Client(**LOCAL_CLUSTER) as client:
        # The stored shards go first, so that another match is refused before it adds a file.
        spread(client, arguments.flags, stored)
        spread(client, arguments.flags, {shard: journals[shard] for shard in journals if shard not in stored})
    report = [RUNNER, "report", *map(str, journals.values()), "-html", str(arguments.out / "report.html")]
    return subprocess.run(report, check=False).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, KilledWorker) as error:
        sys.exit(f"error: {error}")
