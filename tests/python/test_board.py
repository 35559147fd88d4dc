"""Board and Move."""

import copy
import pickle
import random
from collections.abc import Sequence
from xml.etree import ElementTree

import dragonfish
import pytest
from dragonfish import BLACK, WHITE, Board, Move

MATE = ["3g13d4", "3g83a2", "3d43g7"]
SHUFFLE = ["2b12c3", "2b82c6", "2c32b1", "2c62b8"]


def after(moves, **start):
    board = Board(**start)
    for move in moves:
        board.push(move)
    return board


def test_a_mate_in_both_notations():
    board = after(MATE[:2])
    assert board.outcome() is None and board.result() == "*"
    assert board.san(MATE[2]) == "R3d4x3g7#" and board.is_capture(MATE[2]) and board.gives_check(MATE[2])
    assert board.root().variation_san(MATE) == "1. R3g1-3d4 R3g8x3a2 2. R3d4x3g7#"
    assert board.push_san("R3d4x3g7#") == Move("3d4", "3g7") == board.peek()
    assert board.outcome() == dragonfish.Outcome("1-0", WHITE, "mate")
    assert board.is_checkmate() and board.is_check() and not board.legal_moves
    assert [str(move) for move in board.move_stack] == MATE
    assert (board.turn, board.fullmove_number, board.ply()) == (BLACK, 2, 3)


def test_a_repetition_survives_pop_copy_and_pickle():
    board = after(SHUFFLE * 2)
    for same in (board, board.copy(), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert same.outcome() == dragonfish.Outcome("1/2-1/2", None, "repetition")
        same.push(same.pop())
        assert same.is_repetition() and not same.is_repetition(4)
    assert not board.copy(stack=False).is_game_over()


@pytest.mark.parametrize("claim", [True, False])
def test_a_draw_needs_no_claim(claim):
    board = after(SHUFFLE * 2)
    assert board.is_game_over(claim_draw=claim) and board.result(claim_draw=claim) == "1/2-1/2"
    assert board.outcome(claim_draw=claim).termination == "repetition"


def test_a_string_is_no_line_of_moves():
    for take_line in (Board().variation_san, dragonfish.pgn.Game().add_line):
        with pytest.raises(TypeError, match="a collection of moves, not str"):
            take_line("2g22g3")


@pytest.mark.parametrize("variant", dragonfish.VARIANTS)
def test_a_random_game_can_be_stored_and_taken_back(variant, random_boards):
    boards = random_boards(1, variant)
    board = pickle.loads(pickle.dumps(boards[-1]))
    assert board.outcome() == boards[-1].outcome() is not None
    for earlier in reversed(boards[:-1]):
        move = board.pop()
        assert board == earlier == Board(board.fen(), variant) and hash(board) == hash(earlier)
        assert board.parse_san(board.san(move)) == move == Move.from_uci(move.uci())
        assert move in board.legal_moves and not board.is_game_over()
    assert eval(repr(board)) == board
    with pytest.raises(IndexError):
        board.pop()


def test_the_legal_moves_are_a_sequence_that_stays():
    board = Board()
    moves = board.legal_moves
    board.push(moves[0])
    assert isinstance(moves, Sequence) and len(moves) == moves.count() == len(set(moves)) == 90
    assert (
        moves == pickle.loads(pickle.dumps(moves)) == list(moves) == Board().legal_moves != board.legal_moves
    )
    assert moves[-1] == moves[89] == next(reversed(moves)) and moves[2:4] == [moves[2], moves[3]]
    assert moves.index(moves[7]) == 7 and len(random.sample(moves, 5)) == 5
    assert "R3g1-3d4" in moves and "3g13g4" not in moves and None not in moves and Move.null() not in moves
    for index in (90, -91, 10**50):
        with pytest.raises(IndexError):
            moves[index]


@pytest.mark.parametrize("variant", ["dragonchess", "chaos"])
def test_every_way_to_ask_for_the_legal_moves_agrees(variant, random_boards):
    actions = dragonfish.encoding(variant).actions
    for board in random_boards(6, variant)[::20]:
        moves = board.legal_moves
        assert [moves[index] for index in range(len(moves))] == list(moves)
        assert len(moves) == dragonfish.Engine({"Hash": 1}).perft(board, 1)
        accepted = {text for text in actions if board.is_legal(text)}
        assert accepted == {str(move).rstrip("h") for move in moves} & set(actions)


def test_a_fen_as_a_line_of_a_file():
    assert Board(f"\ufeff{Board().fen()}\r\n") == Board()


def test_pieces_by_square():
    board = Board()
    dragon = board.piece_at("3g8")
    assert (dragon.piece_type, dragon.color, dragon.symbol()) == ("dragon", BLACK, "r")
    assert board.piece_at("3g4") is None and len(board.piece_map()) == 84
    assert board.pieces("Oliphant", WHITE) == board.pieces("O", WHITE) == ["2a1", "2l1"]
    assert (board.king(WHITE), Board(variant="chess").king(BLACK)) == ("2g1", "e8")


def test_a_promotion_and_a_null_move():
    board = Board("8/P6k/8/8/8/8/8/K7 w - - 0 1", variant="chess")
    move = board.push_san("a8=N")
    assert (move.from_square, move.to_square, move.promotion) == ("a7", "a8", "n")
    board.push(Move.null())
    assert board.turn == WHITE and pickle.loads(pickle.dumps(board)).move_stack == [move, Move.null()]
    assert not board.pop() and board.turn == BLACK


def test_a_game_far_past_its_draw_can_still_be_taken_back():
    board = after(SHUFFLE * 5000)
    assert board.outcome().termination == "fifty_moves"
    for _ in range(20_000 - 8):
        board.pop()
    assert board.outcome().termination == "repetition"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda board: board.push("2g22g5"), ValueError, "Gold has no piece|cannot go to 2g5"),
        (lambda board: board.push(Move.from_uci("e2e4")), ValueError, "'e2e4' is"),
        (lambda board: board.push("1é2a3"), ValueError, "not a move"),
        (lambda board: board.push(7), TypeError, "a Move or a str, not int"),
        (lambda board: board.push_action(-1), ValueError, "an action must be from 0"),
        (lambda board: board.push_action(10**40), ValueError, "an action must be from 0"),
        (lambda board: board.push_action(0), ValueError, "action 0 is not legal"),
        (lambda board: board.push_action(1.0), TypeError, "float"),
        (lambda board: board.set_fen("8/8 w"), ValueError, "bad FEN for the variant dragonchess"),
        (lambda board: board.piece_at("4a1"), ValueError, "no square '4a1'"),
        (lambda board: board.pieces("queen", WHITE), ValueError, "no piece 'queen'"),
        (lambda board: board.svg(squares=['"/><script>']), ValueError, "no square"),
        (lambda board: board.variation_san(["2g22g3", "2g22g3"]), ValueError, "illegal"),
        (lambda board: Board(variant="shogi"), ValueError, "there are dragonchess, chess"),
        (lambda board: Move.from_uci("2g22g9"), ValueError, "not a move"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(call, error, cause):
    board = after(MATE[:2])
    with pytest.raises(error, match=cause):
        call(board)
    assert board == after(MATE[:2]) and len(board.move_stack) == 2


@pytest.mark.parametrize("variant", ["dragonchess", "chaos"])
def test_the_picture_stands_alone_and_shows_every_piece(variant):
    board = Board(variant=variant)
    elements = list(ElementTree.fromstring(board._repr_svg_()).iter())
    names = [element.get("id") for element in elements if element.get("id")]
    references = [element.get("href")[1:] for element in elements if element.get("href")]
    references += [
        fill[5:-1] for element in elements if (fill := element.get("fill", "")).startswith("url(#")
    ]
    assert set(references) <= set(names) and len(set(names)) == len(names)
    assert sum("piece-" in name for name in references) == len(board.piece_map())
    assert not any(element.get("class") or "{" in str(element.attrib.values()) for element in elements)
    assert board.svg(orientation=BLACK) != board.svg()
