"""The scripts, run briefly with the runner on PATH."""

import json
import shutil
import subprocess
import time
from pathlib import Path

import pytest
from distributed import Client, LocalCluster

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
MATCH = "-engine agent=gygax -engine agent=transfer -each nodes=200 option.Hash=1 -maxmoves 40 -srand 5"


@pytest.fixture(autouse=True)
def own_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(program, flags, status=0):
    process = subprocess.run(
        [program, *flags.split()], capture_output=True, text=True, timeout=120, check=False
    )
    assert process.returncode == status, process.stderr
    return process


def games(journals):
    """All of each game that does not depend on timing, by number."""
    records = [json.loads(line) for path in journals for line in path.read_text().splitlines()[1:]]
    records.sort(key=lambda game: game["number"])
    return [(game["number"], game["players"], game["verdict"], game["moves"]["played"]) for game in records]


def single_run(flags):
    run("dragonfish-match", f"{flags} -journal single.jsonl")
    return games([Path("single.jsonl")])


def test_a_killed_worker_changes_no_game():
    match = f"{MATCH} -rounds 36"
    scheduler = LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0")
    with scheduler, Client(scheduler) as client:
        address = scheduler.scheduler_address
        worker = f"dask worker {address} --host 127.0.0.1 --nthreads 1 --no-nanny --no-dashboard".split()
        processes = [subprocess.Popen([*worker, "--name", name]) for name in ("victim", "survivor")]
        try:
            client.wait_for_workers(2, timeout=60)
            workers = client.scheduler_info()["workers"]
            victim = next(where for where in workers if workers[where]["name"] == "victim")
            command = [SCRIPTS / "cluster.py", *f"--address {address} --shards 12 -- {match}".split()]
            script = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
            processes.append(script)

            assert script.stdout.readline().startswith("Saved ")
            while not client.processing()[victim]:
                assert script.poll() is None, "the match ended before the kill"
                time.sleep(0.005)
            processes[0].kill()
            script.communicate(timeout=120)
            assert script.returncode == 0
        finally:
            for process in processes:
                process.kill()
                process.wait()
    assert games(Path("shards").glob("*.jsonl")) == single_run(match)


def test_a_local_cluster_completes_its_own_match_and_no_other():
    match = f"{MATCH} -rounds 2"
    Path("shards").mkdir()
    run("dragonfish-match", f"{match} -shard 1/3 -journal shards/1.jsonl")
    stored = Path("shards/1.jsonl").read_text()

    refusal = run(SCRIPTS / "cluster.py", f"--shards 3 -- {match} -srand 6", status=1)
    assert "seed was 5 and is now 6" in refusal.stderr and "Traceback" not in refusal.stderr
    assert [path.name for path in Path("shards").iterdir()] == ["1.jsonl"]

    run(SCRIPTS / "cluster.py", f"--shards 3 -- {match}")
    assert Path("shards/1.jsonl").read_text() == stored
    assert games(Path("shards").glob("*.jsonl")) == single_run(match)
    assert "gygax" in Path("shards/report.html").read_text()


def test_pycma_writes_an_agent_that_plays():
    flags = "mine.uci --generations 1 --population 4 --pairs 1 --check 1"
    assert run(SCRIPTS / "tune_pycma.py", flags).stdout.endswith("over 2 games\n")
    agent = Path("mine.uci").read_text()
    assert agent.count("setoption name Weight") == 25
    assert agent.count("value 100.0\n") < 5
    run("dragonfish-match", "-engine agent=mine.uci -engine agent=random -each nodes=1 -maxmoves 5")
    assert "mine.uci exists" in run(SCRIPTS / "tune_pycma.py", flags, status=2).stderr


def test_the_swiss_has_eight_agents_and_fifty_rounds():
    run(SCRIPTS / "paper.sh", "--quick -each nodes=1 option.Hash=1 timemargin=60000 -maxmoves 5")
    report = json.loads(run("dragonfish-match", "report paper/swiss-evolved-0.01s.jsonl -json -").stdout)
    assert [player["wins"] + player["losses"] + player["draws"] for player in report["standings"]] == [50] * 8


def test_the_papers_seed_also_seeds_its_evolution(monkeypatch):
    shrinker = Path("dragonfish-match")
    small = "-generations 1 -population 4 -games 2 -check 2 -maxmoves 5"
    runner = shutil.which("dragonfish-match")
    shrinker.write_text(f'#!/bin/sh\n[ "$1" = tune ] && set -- "$@" {small}\nexec "{runner}" "$@"\n')
    shrinker.chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=":")
    flags = "-srand 7 --evolve -rounds 1 -each nodes=1 timemargin=60000 -maxmoves 5 --quick"
    assert run(SCRIPTS / "paper.sh", flags).stdout.count("Seed: 7\n") == 2
