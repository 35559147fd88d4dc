"""What all of Python's tests share. They need the package installed, with its programs on PATH."""

import json
import random
import subprocess

import dragonfish
import pytest


@pytest.fixture(autouse=True)
def own_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def run():
    """Run a program with a line of flags, or a list of them, and check its exit status."""

    def run(program, flags, status=0, **more):
        command = [program, *(flags.split() if isinstance(flags, str) else flags)]
        process = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False, **more)
        assert process.returncode == status, process.stdout + process.stderr
        return process

    return run


@pytest.fixture
def games():
    """All that does not depend on timing of each game in some journals, by number."""

    def games(journals):
        records = [json.loads(line) for path in journals for line in path.read_text().splitlines()[1:]]
        records.sort(key=lambda game: game["number"])
        return [
            (game["number"], game["players"], game["verdict"], game["moves"]["played"]) for game in records
        ]

    return games


@pytest.fixture
def random_boards():
    """A copy of the board at each ply of a seeded random game, the finished one last."""

    def random_boards(seed, variant=None):
        board, choose = dragonfish.Board(variant=variant), random.Random(seed).choice
        boards = [board.copy()]
        while not board.is_game_over():
            board.push(choose(board.legal_moves))
            boards.append(board.copy())
        return boards

    return random_boards
