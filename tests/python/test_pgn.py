"""Reading and writing PGN."""

import io
import pickle
from pathlib import Path

import pytest
from dragonfish import Board, pgn

TEXT = """[White "Zoë"]
[Result "1-0"]

{A short one} 1. R3g1-3d4! {bold} (1. W2g2-2g3 $14) 1... R3g8x3a2?? 2. R3d4x3g7# 1-0
"""


def test_a_game_keeps_its_variations_comments_and_marks():
    for game in (first := next(pgn.parse_games(TEXT)), pickle.loads(pickle.dumps(first))):
        main, other = game.variations
        assert (game.headers["White"], game.headers["Result"], game.comment) == ("Zoë", "1-0", "A short one")
        assert (main.comment, main.nags, other.san(), other.nags) == ("bold", {1}, "W2g2-2g3", {14})
        assert main.parent == game == other.game() and game.parent is None and game.next() == main
        assert game.end().board().is_checkmate() and game.end().board().move_stack == game.mainline_moves()
        assert [node.san() for node in game.mainline()] == ["R3g1-3d4", "R3g8x3a2", "R3d4x3g7#"]


@pytest.mark.parametrize("variant", ["dragonchess", "chess", "lich"])
def test_a_played_game_comes_back_whole(variant, random_boards):
    board = random_boards(2, variant)[-1]
    game = next(pgn.parse_games(str(pgn.Game.from_board(board))))
    assert game.end().board() == board and game.headers["Result"] == board.result()


def test_building_a_game():
    name = 'A "x" \\ <b> ] }'
    game = pgn.Game({"White": name})
    game.add_line(["2g22g3", "2g72g6"])
    game.add_variation("3g13d4", comment="a } brace", nags=[5]).promote_to_mainline()
    before = str(game)
    for refused in (
        lambda: game.add_line(["2a22a3", "2a32a4"]),
        lambda: game.add_variation("2a22a3", nags=[256]),
        lambda: game.headers.update({"bad name": "x"}),
        lambda: game.headers.update(Variant="chess"),
        game.remove,
    ):
        with pytest.raises(ValueError):
            refused()
    assert str(game) == before
    again = next(pgn.parse_games(before))
    assert again.headers["White"] == name and list(again.headers)[:2] == ["Event", "Site"]
    assert (again.next().comment, again.next().nags, len(again.variations)) == ("a } brace", {5}, 2)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_in_any_usual_encoding(encoding):
    Path("games.pgn").write_text(TEXT * 2, encoding, newline="\r\n")
    assert [game.headers["White"] for game in pgn.read_games("games.pgn")] == ["Zoë"] * 2


def test_an_open_file_gives_game_after_game_past_a_faulty_one():
    handle = io.StringIO(
        "\ufeff" + TEXT + '\n[White "Bad"]\n\n1. R3g1-3g5 *\n\n[White "Chess"]\n\n1. e4 e5 *\n'
    )
    assert pgn.read_game(handle).headers["White"] == "Zoë"
    with pytest.raises(ValueError, match=r"line 8: ply 1: .* illegal"):
        pgn.read_game(handle)
    assert pgn.read_game(handle).board() == Board(variant="chess")
    assert pgn.read_game(handle) is None
    handle.seek(0)
    assert pgn.read_game(handle).headers["White"] == "Zoë"
