"""Observations, actions, VectorEnv, and the adapters for PettingZoo and OpenSpiel."""

import os
import re
import time
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import dragonfish
import dragonfish.openspiel
import dragonfish.pettingzoo
import numpy as np
import psutil
import pyspiel
import pytest
from dragonfish import BLACK, WHITE, Board, VectorEnv
from open_spiel.python.algorithms import evaluate_bots, mcts
from open_spiel.python.bots.uniform_random import UniformRandomBot
from pettingzoo.test import api_test, seed_test

MATE = ["3g13d4", "3g83a2", "3d43g7"]
LEVELS = {"": "", "1": " underworld", "2": " ground", "3": " sky"}


def seen_by(color, text):
    """Squares or a move, with the ranks mirrored for Black."""
    return (
        text
        if color
        else re.sub(r"(?<=[a-l])[1-8](?=$|[1-3][a-l]|[a-r])", lambda rank: str(9 - int(rank[0])), text)
    )


def described(board, color):
    """The observation, built from the page of the docs rather than by the library."""
    encoding = dragonfish.encoding(board.variant)
    planes = {name: np.zeros(encoding.shape[1:], np.uint8) for name in encoding.planes}

    def mark(plane, square):
        square = seen_by(color, square)
        planes[plane][int(square[-1]) - 1, ord(square[-2]) - ord("a")] = 1

    for square, piece in board.piece_map().items():
        mark(f"{'own' if piece.color == color else 'enemy'} {piece.piece_type}{LEVELS[square[:-2]]}", square)
        if board.is_frozen(square):
            mark("frozen", square)
    _, _, castling, passed, _, _ = board.fen().split()
    for right in castling.strip("-"):
        mark("castling", {"K": "h1", "Q": "a1", "k": "h8", "q": "a8"}[right])
    if passed != "-":
        mark("en passant", passed)
    planes["to move"][:] = board.turn == color
    planes["second player"][:] = color == BLACK
    planes["check"][:] = board.is_check()
    planes["repeated"][:] = board.is_repetition(2)
    planes["ply clock"].flat[: -(-board.halfmove_clock * planes["ply clock"].size // 100)] = 1
    return np.array(list(planes.values()))


@pytest.mark.parametrize("variant", ["dragonchess", "chaos", "chess", "lich"])
def test_observations_and_actions_are_as_documented(variant, random_boards):
    actions = dragonfish.encoding(variant).actions
    for board in [board for seed in range(4) for board in random_boards(seed, variant)[::5]]:
        for color in (WHITE, BLACK):
            assert np.array_equal(board.observation(color), described(board, color))
        numbers = [board.move_to_action(move) for move in board.legal_moves]
        assert sorted(numbers) == board.legal_actions() == list(np.flatnonzero(board.action_mask()))
        for number, move in zip(numbers, board.legal_moves, strict=True):
            assert actions[number] == seen_by(board.turn, str(move).rstrip("hq"))
        assert not numbers or board.action_to_move(numbers[-1]) == board.legal_moves[-1]


@pytest.mark.parametrize(
    ("variant", "expected"),
    [("dragonchess", ((64, 8, 12), 11_280, 2883400085)), ("chess", ((31, 8, 8), 2378, 527914153))],
)
def test_the_encoding_that_trained_models_depend_on_stays(variant, expected):
    encoding = dragonfish.encoding(variant)
    checksum = zlib.crc32(" ".join(encoding.planes + encoding.actions).encode())
    assert (encoding.shape, len(encoding.actions), checksum) == expected


@pytest.mark.parametrize("variant", ["dragonchess", "chaos"])
def test_the_vector_follows_its_boards(variant):
    env, boards = (
        VectorEnv(8, seed=0, variant=variant, max_plies=300),
        [Board(variant=variant) for _ in range(8)],
    )
    observations, masks = env.reset()
    endings = set()
    for _ in range(1200):
        assert np.array_equal(observations, [board.observation() for board in boards])
        assert np.array_equal(masks, [board.action_mask() for board in boards])
        assert list(env.turns) == [board.turn for board in boards]
        actions = env.sample()
        observations, masks, rewards, done = env.step(actions)
        for index, board in enumerate(boards):
            board.push_action(actions[index])
            is_cut_off = not board.is_game_over() and board.ply() == 300
            assert (rewards[index], env.truncated[index]) == (board.is_checkmate(), is_cut_off)
            assert done[index] == (board.is_game_over() or is_cut_off)
            if done[index]:
                endings.add(board.result())
                board.reset()
    assert "*" in endings and endings & {"1-0", "0-1"}
    assert env.board(-1).move_stack == boards[-1].move_stack


def test_a_seed_decides_all_whatever_the_threads():
    def play(env, **seed):
        return [env.reset(**seed)[0], *(env.step(env.sample())[1] for _ in range(5)), env.features()]

    one, three = (VectorEnv(200, seed=7, opening_plies=4, threads=threads) for threads in (1, 3))
    first = play(one)
    for again in (play(three), play(one, seed=7)):
        assert all(map(np.array_equal, first, again))
    with pytest.raises(ValueError, match="in game 150"):
        three.step(np.where(np.arange(200) < 150, three.sample(), -1))
    assert not np.array_equal(first[0], play(one, seed=8)[0]) and len(np.unique(first[0], axis=0)) > 190


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_its_threads_end_with_it_and_a_forked_process_gets_its_own():
    before, env = psutil.Process().num_threads(), VectorEnv(64, seed=0, threads=4)
    env.step(env.sample())
    if (child := os.fork()) == 0:
        env.step(env.sample())
        os._exit(env.board(63).ply())
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 2
    del env
    deadline = time.monotonic() + 60
    while psutil.Process().num_threads() > before:
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_arrays_are_the_callers_and_those_let_go_are_used_again():
    env = VectorEnv(4, seed=0)
    view = env.reset()[0][0]
    places = set()
    for _ in range(20):
        observations, masks, *_ = env.step(env.sample())
        assert np.array_equal(observations[3], env.board(3).observation())
        assert np.array_equal(masks[3], env.board(3).action_mask())
        observations[:], masks[:] = 9, True
        places.add(observations.ctypes.data)
    del env
    assert np.array_equal(view, Board().observation()) and len(places) == 2


@pytest.mark.parametrize(
    ("spoil", "error", "cause"),
    [
        (lambda legal: [*legal[:2], 0], ValueError, "action 0 is not legal in game 2"),
        (lambda legal: legal + 65_536, ValueError, "not legal in game 0"),
        (lambda legal: -legal, ValueError, "not legal in game 0"),
        (lambda legal: legal[:2], ValueError, "3 games, but 2 actions"),
        (lambda legal: [], ValueError, "3 games, but 0 actions"),
        (lambda legal: legal[:, None], ValueError, "one dimension"),
        (lambda legal: legal.astype(float), TypeError, "integers, not float64"),
        (lambda legal: None, TypeError, "integers, not object"),
    ],
)
def test_bad_actions_move_no_game(spoil, error, cause):
    env = VectorEnv(3, seed=0)
    with pytest.raises(error, match=cause):
        env.step(spoil(env.sample()))
    assert [env.board(index) for index in range(3)] == [Board()] * 3


def test_writing_into_a_batch_spoils_no_later_one():
    with closing(VectorEnv(3, seed=0)) as env:
        for _ in range(4):
            observations, masks, _, _ = env.step(env.sample())
            assert np.array_equal(observations[2], env.board(2).observation())
            assert np.array_equal(masks[2], env.board(2).action_mask())
            observations[...], masks[...] = 255, True


def test_actions_may_come_in_any_form_of_integers():
    env = VectorEnv(3, seed=0)
    for convert in (list, np.uint16, lambda legal: legal.astype(">i4"), lambda legal: legal.repeat(2)[::2]):
        env.step(convert(env.sample()))
    assert env.board(0).ply() == 4


def test_threads_take_turns_at_one_vector():
    env = VectorEnv(2, seed=0)

    def step(_):
        try:
            env.step(env.sample())
        except ValueError as error:
            assert "not legal" in str(error)
            return False
        return True

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(step, range(40))) == env.board(0).ply() == env.board(1).ply() > 0


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_pettingzoo():
    api_test(dragonfish.pettingzoo.env(), num_cycles=300)
    seed_test(dragonfish.pettingzoo.env, num_cycles=100)
    env = dragonfish.pettingzoo.env(render_mode="ansi")
    env.reset()
    for move in MATE:
        env.step(env.unwrapped.board.move_to_action(move))
    assert env.rewards == {"player_0": 1, "player_1": -1} and env.render() == str(env.unwrapped.board)


def test_openspiel():
    game = pyspiel.load_game("dragonchess")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    state = game.new_initial_state()
    for move in MATE:
        state.apply_action(state.board.move_to_action(move))
    assert state.is_terminal() and state.returns() == [1, -1]
    assert np.array_equal(state.observation_tensor(1), state.board.observation(BLACK).flat)
    assert pyspiel.load_game("dragonchess(variant=chaos)").new_initial_state().board.variant == "chaos"


def test_openspiels_mcts_bot_plays_a_game():
    game, random = pyspiel.load_game("dragonchess"), np.random.RandomState(0)
    bot = mcts.MCTSBot(game, 2, 2, mcts.RandomRolloutEvaluator(1, random, max_length=4), random_state=random)
    state = game.new_initial_state()
    returns = evaluate_bots.evaluate_bots(state, [bot, UniformRandomBot(1, random)], random)
    assert state.board.is_game_over() and sum(returns) == 0
