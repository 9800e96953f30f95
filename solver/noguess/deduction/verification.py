"""`verify`, for one board."""

from noguess.deduction.engines import ENGINES, play
from noguess.deduction.starts import verify_any_start
from noguess.deduction.verdict import Outcome, Verdict
from noguess.model.board import Board, check_board, started
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import GaveUpError, one_of
from noguess.model.starts import StartToPlay, is_any


def verify(
    board: Board,
    start: StartToPlay = None,
    *,
    engine: str = "fast",
    timeout: float | None = DEFAULT_TIMEOUT,
) -> Verdict:
    """Say whether logic alone finishes a board.

    `start` overrides the board's own: a cell, a list of given cells, or "any" to find every start
    that works. `engine` is "fast" or "sat"; they give the same verdict. After
    `timeout` seconds the outcome is `GAVE_UP`.
    """
    seconds = check_timeout(timeout)
    check_board(board)
    one_of(engine, "engine", ENGINES)
    if is_any(start):
        return verify_any_start(board, engine, Deadline(seconds))
    board = started(board, start)
    outcome, undecided = play(board, engine, Deadline(seconds))
    return Verdict(board, outcome, None, undecided)


def verified(board: Board, start: StartToPlay, seconds: float) -> Verdict:
    """As `verify`, for callers that want one start, and to which giving up is an error."""
    if is_any(start):
        verdict = verify_any_start(check_board(board), "fast", Deadline(seconds), finds_all=False)
    else:
        verdict = verify(board, start, timeout=seconds)
    if verdict.outcome is Outcome.GAVE_UP:
        raise GaveUpError(f"Gave up after {seconds:g} s.")
    return verdict


def with_start(board: Board, start: StartToPlay, seconds: float) -> Board:
    """The board as it is to be played. For "any", that is from the start that `verify` picks."""
    if is_any(start):
        return verified(board, start, seconds).board
    return started(check_board(board), start)
