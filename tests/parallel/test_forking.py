"""Work that was begun before `os.fork()` goes on in the child, as pre-fork servers need."""

import itertools
import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import noguess
from processes import PATIENCE

pytestmark = [
    pytest.mark.skipif(not hasattr(os, "fork"), reason="This platform cannot fork."),
    pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning"),
]


def in_a_child(function):
    context = multiprocessing.get_context("fork")
    reader, writer = context.Pipe(duplex=False)
    child = context.Process(target=lambda: writer.send(function()))
    child.start()
    writer.close()
    try:
        assert reader.poll(PATIENCE), "The child hangs."
        return reader.recv()
    finally:
        child.kill()
        child.join()


@pytest.mark.parametrize("taken", [0, 3])
@pytest.mark.parametrize("own_threads", [True, False])
def test_parent_and_child_both_go_on_with_the_same_boards(own_threads, taken):
    expected = list(noguess.generate_many("expert", 300, seed=1, workers=1))
    with ThreadPoolExecutor(2) as executor:
        list(executor.map(abs, range(9)))  # So that it has threads to lose.
        options = {"workers": 2, "executor": None if own_threads else executor}
        boards = noguess.generate_iter("expert", 300, seed=1, **options)
        assert list(itertools.islice(boards, taken)) == expected[:taken]
        assert in_a_child(lambda: list(boards)) == expected[taken:]
        assert list(boards) == expected[taken:]


def test_a_game_can_be_played_though_another_thread_was_in_it():
    board = noguess.generate("beginner", seed=1)
    game, inside, done = noguess.Game(board), threading.Event(), threading.Event()

    def hold():
        with game._lock:
            inside.set()
            done.wait()

    threading.Thread(target=hold).start()
    inside.wait()
    try:
        assert in_a_child(lambda: game.open(board.start)) == noguess.Game(board).open(board.start)
    finally:
        done.set()


def test_a_kept_rating_engine_serves_the_child():
    board = noguess.generate("expert", seed=1)
    rating = noguess.rate(board)
    assert in_a_child(lambda: noguess.rate(board)) == rating
