"""A function from a board to a move, as a UCI engine."""

import contextlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from pathlib import Path

from . import _native
from ._native import Board, Move


def serve(
    choose: Callable[[Board], Move | str],
    *,
    name: str | None = None,
    author: str = "unknown",
    variant: str | None = None,
    take_mates: bool = True,
) -> None:
    """Speak UCI and UGI on standard input and output until `quit`, and ask `choose` for each move.

    `choose` gets a board of its own, with the game's moves, on another thread. What it prints goes to
    standard error; if it raises an exception, the engine gives no move. The scores that are reported are
    Dragonfish's, at depth 1. As protocol.md demands, a mate in one is played without asking, unless
    `take_mates` is False. The engine's `name` is by default that of the script.
    """
    if not callable(choose):
        raise TypeError(f"expected a function from a board to a move, not {type(choose).__name__}")

    def ask(board: Board) -> Move | str:
        try:
            return choose(board)
        except Exception:
            traceback.print_exc()
            raise

    with contextlib.ExitStack() as stack:
        if threading.current_thread() is threading.main_thread():
            # This thread waits outside the interpreter, where Python's own handler would never run.
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.SIG_DFL))
        sys.stdout.flush()
        stack.enter_context(contextlib.redirect_stdout(sys.stderr))
        _native.serve(ask, (name or Path(sys.argv[0]).stem or "Python", author), variant, take_mates)
