"""Engines are lent again and again, so nothing that one call suffers may reach the next."""

import gc
import weakref

import numpy as np
import pytest

import noguess
from noguess.binding import workspace
from noguess.binding.workspace import Engine
from noguess.model.deadline import Deadline
from noguess.model.shape import Shape
from tuning import tuned


@pytest.fixture(scope="module")
def large():
    return noguess.generate("600x600/54000", method="repair", seed=1, workers=1)


def give_up_on_a_board():
    with pytest.raises(noguess.GaveUpError):
        noguess.generate("30x16/200", method="reject", timeout=0.05, workers=1)


def test_timeouts_work_after_the_collector_has_closed_a_generator_that_held_an_engine(monkeypatch):
    monkeypatch.setattr(workspace, "_idle", [])
    cycle = [noguess.positions(noguess.generate("expert", seed=1, workers=1))]
    cycle.append(cycle)
    next(cycle[0])
    del cycle
    gc.collect()
    give_up_on_a_board()


def test_an_interrupted_engine_is_not_lent_again(monkeypatch):
    monkeypatch.setattr(workspace, "_idle", [])
    with pytest.raises(KeyboardInterrupt), Engine.lent(Shape(9, 9), Deadline(1)):
        raise KeyboardInterrupt
    assert not workspace._idle


def test_a_workspace_that_is_not_kept_is_freed_as_soon_as_its_call_gives_up(monkeypatch):
    opened, open_ = [], Engine._open

    def note(engine, size):
        open_(engine, size)
        opened.append(weakref.ref(engine._memory))

    monkeypatch.setattr(workspace, "_idle", [])
    monkeypatch.setattr(workspace, "_LARGEST_KEPT", 0)
    monkeypatch.setattr(Engine, "_open", note)
    gc.disable()
    try:
        give_up_on_a_board()
        assert opened
        assert all(memory() is None for memory in opened)
    finally:
        gc.enable()


def test_a_board_is_not_late_for_the_time_that_the_one_before_it_took(large):
    rated, hurried = noguess.rate(large), noguess.rate_many([large] * 2, timeout=1e-9)
    assert np.array_equal(hurried.bbbv, [rated.bbbv] * 2)
    assert noguess.rate(large.with_start(None), timeout=1e-9).zini == rated.zini


def test_the_timeout_of_explain_covers_the_making_of_its_steps(large):
    with pytest.raises(noguess.GaveUpError):
        noguess.explain(large, timeout=0.05)


def test_the_timeout_of_explain_is_for_the_board_and_that_of_positions_for_each_step(monkeypatch):
    board = noguess.generate("100x100/2300", method="repair", seed=1, workers=1)
    restarts, restart = [], Deadline.restart
    monkeypatch.setattr(Deadline, "restart", lambda it: restarts.append(restart(it)))
    with tuned("SAT"):  # Each question to SAT is a look at the clock.
        noguess.explain(board)
        assert len(restarts) == 1  # As it was made.
        next(noguess.positions(board))
    assert len(restarts) > 3


def limit_memory(monkeypatch, most):
    open_ = Engine._open

    def refuse(engine, size):
        if size > most:
            raise MemoryError
        open_(engine, size)

    monkeypatch.setattr(workspace, "_idle", [])
    monkeypatch.setattr(Engine, "_open", refuse)


def test_a_limit_on_memory_stops_only_a_call_that_needs_more(large, monkeypatch):
    limit_memory(monkeypatch, 100 << 20)
    assert noguess.verify(large).outcome == "no-guess"


@pytest.mark.parametrize("most", [0, 1 << 20])
def test_no_room_to_set_up_is_not_taken_for_a_timeout(large, monkeypatch, most):
    limit_memory(monkeypatch, most)
    for call in (noguess.verify, noguess.rate, noguess.explain):
        with pytest.raises(MemoryError, match="not enough memory"):
            call(large)
    with pytest.raises(MemoryError, match="not enough memory"):
        noguess.generate("600x600/1000", method="reject", workers=1)
