"""Each kind of run on Dask loses a worker, and still gives the result of one machine."""

import contextlib
import re
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster
from dragonfish import Engine, cluster, read_selfplay

MATCH = "-engine agent=gygax -engine agent=transfer -each nodes=200 option.Hash=1 -maxmoves 40 -srand 5"


@pytest.fixture(scope="module")
def client():
    scheduler = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with scheduler, Client(scheduler) as client, worker(client, "survivor"):
        yield client


@contextlib.contextmanager
def worker(client, name):
    """A worker's process and its address."""
    flags = (
        f"{client.scheduler.address} --host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard --name {name}"
    )
    with subprocess.Popen(["dask", "worker", *flags.split()]) as process:
        try:
            while not (
                found := [
                    at for at, info in client.scheduler_info()["workers"].items() if info["name"] == name
                ]
            ):
                assert process.poll() is None
                time.sleep(0.05)
            yield process, found[0]
        finally:
            process.kill()


@pytest.fixture
def losing(client, request):
    """The client, with one more worker, which is killed at its first task."""
    with worker(client, request.node.name) as (victim, address):
        is_over = threading.Event()

        def kill_at_work():
            while not is_over.wait(0.005):
                if client.processing().get(address):
                    return victim.kill()

        killer = threading.Thread(target=kill_at_work)
        killer.start()
        yield client
        is_over.set()
        killer.join()
        assert victim.poll() is not None, "the run ended before the kill"


def test_a_match(losing, run, games):
    journals = cluster.match(losing, f"{MATCH} -rounds 12", shards=6)
    run("dragonfish-match", f"{MATCH} -rounds 12 -journal single.jsonl")
    assert games(journals) == games([Path("single.jsonl")])


def test_self_play(losing, run):
    def positions(files):
        return sorted(
            row
            for batch in read_selfplay(files, fields=["fens", "scores"])
            for row in zip(*batch, strict=True)
        )

    flags = "-games 12 -nodes 200 -srand 4"
    files = cluster.selfplay(losing, flags, shards=6)
    run("dragonfish-match", f"selfplay {flags} -out single")
    assert positions(files) == positions("single")
    with pytest.raises(ChildProcessError, match="another seed"):
        cluster.selfplay(losing, "-games 12 -nodes 200 -srand 5", shards=6)


def test_an_sprt_stops_at_its_verdict_and_resumes(losing, run, games):
    flags = "-engine agent=evolved -engine agent=random -each nodes=200 option.Hash=1 -maxmoves 60 -srand 5"
    assert cluster.sprt(losing, flags, elo0=0, elo1=100, max_pairs=3).verdict is None
    result = cluster.sprt(losing, flags, elo0=0, elo1=100)
    while any(losing.processing().values()):
        time.sleep(0.05)
    output = run(
        "dragonfish-match", f"{flags} -sprt elo0=0 elo1=100 -concurrency 1 -journal single.jsonl"
    ).stdout
    assert games(Path("shards").iterdir()) == games([Path("single.jsonl")])
    assert re.findall(r"llr (\S+) .* (H.) was accepted", output)[-1] == (f"{result.llr:.2f}", result.verdict)


def test_cma_es(losing):
    settings = {"generations": 2, "population": 6, "games": 2, "nodes": 100}
    means = list(cluster.tune(losing, **settings, seed=1))
    assert means == list(cluster.tune(None, **settings, seed=1)) and means[0] != means[1]
    assert means[0] != next(cluster.tune(None, **settings, seed=2))


def test_the_command_line(client, run):
    def command(line, status=0):
        name, rest = line.split(" ", 1)
        return run(
            sys.executable,
            f"-m dragonfish.cluster {name} --address {client.scheduler.address} {rest}",
            status,
        )

    command("tune mine.uci --generations 1 --population 4 --games 2 --nodes 20")
    assert sum(name.startswith("Weight") for name in Engine("mine.uci").options) == 25
    assert "SPRT: llr" in command(f"sprt --elo0 0 --elo1 5 --max-pairs 1 -- {MATCH}").stdout
    assert command(f"sprt --elo0 5 --elo1 0 -- {MATCH}", 1).stderr.startswith("error: elo0 must be less")
