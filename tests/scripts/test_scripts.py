"""The scripts, run briefly with the package installed."""

import json
import re
import shutil
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "scripts"
MATCH = "-engine agent=gygax -engine agent=transfer -each nodes=200 option.Hash=1 -maxmoves 40 -srand 5"


def test_a_local_cluster_completes_its_own_match_and_no_other(run, games):
    match = f"{MATCH} -rounds 2"
    Path("shards").mkdir()
    run("dragonfish-match", f"{match} -shard 1/3 -journal shards/1.jsonl")
    stored = Path("shards/1.jsonl").read_text()

    refusal = run(SCRIPTS / "cluster.py", f"--shards 3 -- {match} -srand 6", status=1)
    assert "seed was 5 and is now 6" in refusal.stderr and "Traceback" not in refusal.stderr
    assert [path.name for path in Path("shards").iterdir()] == ["1.jsonl"]

    run(SCRIPTS / "cluster.py", f"--shards 3 -- {match}")
    assert Path("shards/1.jsonl").read_text() == stored
    run("dragonfish-match", f"{match} -journal single.jsonl")
    assert games(Path("shards").glob("*.jsonl")) == games([Path("single.jsonl")])
    assert "gygax" in Path("shards/report.html").read_text()


def test_pycma_writes_an_agent_that_plays(run):
    flags = "mine.uci --generations 1 --population 4 --pairs 1 --check 1"
    assert run(SCRIPTS / "tune_pycma.py", flags).stdout.endswith("over 2 games\n")
    agent = Path("mine.uci").read_text()
    assert agent.count("setoption name Weight") == 25
    assert agent.count("value 100.0\n") < 5
    run("dragonfish-match", "-engine agent=mine.uci -engine agent=random -each nodes=1 -maxmoves 5")
    assert "mine.uci exists" in run(SCRIPTS / "tune_pycma.py", flags, status=2).stderr


def test_the_learner_ends_up_beating_random(run):
    output = run(SCRIPTS / "learn.py", "--steps 1000 --games 30").stdout
    before, after = map(float, re.findall(r"\[(.*)\]", output))
    assert before < 0.7 and after > 0.8


def test_the_swiss_has_eight_agents_and_fifty_rounds(run):
    run(SCRIPTS / "paper.sh", "--quick -each nodes=1 option.Hash=1 timemargin=60000 -maxmoves 5")
    report = json.loads(run("dragonfish-match", "report paper/swiss-evolved-0.01s.jsonl -json -").stdout)
    assert [player["wins"] + player["losses"] + player["draws"] for player in report["standings"]] == [50] * 8


def test_the_papers_seed_also_seeds_its_evolution(run, monkeypatch):
    shrinker = Path("dragonfish-match")
    small = "-generations 1 -population 4 -games 2 -check 2 -maxmoves 5"
    runner = shutil.which("dragonfish-match")
    shrinker.write_text(f'#!/bin/sh\n[ "$1" = tune ] && set -- "$@" {small}\nexec "{runner}" "$@"\n')
    shrinker.chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=":")
    flags = "-srand 7 --evolve -rounds 1 -each nodes=1 timemargin=60000 -maxmoves 5 --quick"
    assert run(SCRIPTS / "paper.sh", flags).stdout.count("Seed: 7\n") == 2
