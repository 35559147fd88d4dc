"""The runner's own shards, played on workers and kept as files here."""

import logging
import os
import shlex
import shutil
import subprocess
import sysconfig
import tempfile
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from distributed import Client, Future, as_completed

from .. import _native
from .._values import Tally
from ..engine import StrPath

Flags = str | Sequence[str]
"""The flags of dragonfish-match, as a list or as one line."""

MAX_SHARDS = 10_000
MAX_PAIRS = 100_000
# An SPRT counts its pairs in order, so the workers run this far ahead of a slow one.
PAIRS_PER_THREAD = 4

log = logging.getLogger(__package__)


@dataclass(frozen=True)
class SprtResult(Tally):
    """A sequential test at its end, as its first engine sees it."""

    verdict: str | None
    """The hypothesis that was accepted, "H0" or "H1"; None if the pairs ran out."""
    llr: float
    """The log-likelihood ratio of H1 to H0."""


def runner() -> str:
    """The dragonfish-match on PATH, or else the one that was installed with this package."""
    folders = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    return shutil.which("dragonfish-match", path=folders) or "dragonfish-match"


def match(client: Client, flags: Flags, *, shards: int = 32, out: StrPath = "shards") -> list[Path]:
    """Play or resume a match that has `-srand`, and return the journals of its shards in `out`."""
    return _spread(client, [*_words(flags), "-journal"], shards, Path(out), ".jsonl")


def selfplay(client: Client, flags: Flags, *, shards: int = 32, out: StrPath = "shards") -> list[Path]:
    """The same for `dragonfish-match selfplay`. `train -data` and `read_selfplay` take the files together."""
    return _spread(
        client, ["selfplay", "-concurrency", "1", *_words(flags), "-out"], shards, Path(out), ".games"
    )


def sprt(
    client: Client,
    flags: Flags,
    *,
    elo0: float,
    elo1: float,
    alpha: float = 0.05,
    beta: float = 0.05,
    model: str = "normalized",
    max_pairs: int = MAX_PAIRS,
    out: StrPath = "shards",
) -> SprtResult:
    """Play pairs of games between two engines until the test decides, and then take all work off the cluster.

    The flags are those of a match with `-srand`. Each pair's journal is kept in `out`, so a test resumes.
    """
    test, words = _native.SequentialTest(elo0, elo1, alpha, beta, model), _words(flags)
    if not 1 <= max_pairs <= MAX_PAIRS:
        raise ValueError(f"max_pairs must be from 1 to {MAX_PAIRS}")
    for flag in ("sprt", "rounds", "games", "repeat", "noswap"):
        if f"-{flag}" in words or f"--{flag}" in words:
            raise ValueError(f"the test arranges its own pairs, so leave out -{flag}")
    # One round to a shard gives each pair the opening and the numbers that it has on one machine.
    command = [*words, "-rounds", str(MAX_PAIRS), "-journal"]
    paths = _paths(Path(out), max_pairs, ".jsonl")
    waiting: deque[Future[bytes]] = deque()
    try:
        for index, path in enumerate(paths):
            ahead = PAIRS_PER_THREAD * max(1, sum(client.nthreads().values()))
            for later in range(index + len(waiting), min(index + ahead, max_pairs)):
                waiting.append(_submit(client, command, f"{later + 1}/{MAX_PAIRS}", paths[later]))
            _save(path, waiting.popleft().result())
            test.add(path)
            log.info(test.status_line())
            if test.verdict():
                break
    finally:
        client.cancel(list(waiting))
    return SprtResult(**vars(test.tally()), verdict=test.verdict(), llr=test.llr())


def complete(command: list[str], shard: str, stored: bytes) -> bytes:
    """On a worker: complete a shard's file, whose flag ends the command. One of another run is refused."""
    with tempfile.TemporaryDirectory() as directory:
        file = Path(directory, "shard")
        file.write_bytes(stored)
        arguments = [runner(), *command, str(file), "-shard", shard]
        # Should the worker be killed, the closed pipe ends the runner too.
        run = subprocess.run(arguments, capture_output=True, encoding="utf-8", errors="replace", check=False)
        if run.returncode != 0:
            cause = run.stderr.strip().removeprefix("error: ") or f"exit status {run.returncode}"
            raise ChildProcessError(f"shard {shard}: {cause.replace(str(file), 'in --out')}")
        return file.read_bytes()


def _spread(client: Client, command: list[str], count: int, out: Path, suffix: str) -> list[Path]:
    if not 1 <= count <= MAX_SHARDS:
        raise ValueError(f"shards must be from 1 to {MAX_SHARDS}")
    paths = _paths(out, count, suffix)
    parts = [(f"{index}/{count}", path) for index, path in enumerate(paths, 1)]
    # The stored shards go first, so that another run is refused before it adds a file.
    stored, new = (
        [part for part in parts if part[1].exists()],
        [part for part in parts if not part[1].exists()],
    )
    _collect(client, command, stored)
    _collect(client, command, new)
    return paths


def _collect(client: Client, command: list[str], parts: Iterable[tuple[str, Path]]) -> None:
    waiting = {_submit(client, command, shard, path): path for shard, path in parts}
    try:
        for future in as_completed(waiting):
            path = waiting.pop(future)
            _save(path, future.result())
            log.info("Saved %s", path)
    finally:
        client.cancel(list(waiting))


def _submit(client: Client, command: list[str], shard: str, path: Path) -> "Future[bytes]":
    stored = path.read_bytes() if path.exists() else b""
    future: Future[bytes] = client.submit(complete, command, shard, stored, pure=False)
    return future


def _paths(out: Path, count: int, suffix: str) -> list[Path]:
    out.mkdir(parents=True, exist_ok=True)
    return [out / f"{part}{suffix}" for part in range(1, count + 1)]


def _save(path: Path, contents: bytes) -> None:
    draft = path.with_suffix(".part")
    draft.write_bytes(contents)
    draft.replace(path)


def _words(flags: Flags) -> list[str]:
    return (
        shlex.split(flags, posix=os.name == "posix")
        if isinstance(flags, str)
        else [str(word) for word in flags]
    )
