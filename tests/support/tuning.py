"""The engine with other budgets, which must change its speed and nothing else."""

from contextlib import contextmanager
from unittest import mock

import noguess
from noguess import GaveUpError
from noguess.binding import workspace
from noguess.deduction import last_resort

TUNINGS = {
    "vector": {},
    "table": {"uses_vectors": False},
    "vector, then table": {"vector_budget": 0},
    "short searches": {"vector_budget": 5, "table_budget": 5},
    "counting": {"vector_budget": 0, "table_budget": 0},
    "SAT": {"vector_budget": 0, "table_budget": 0, "counting_budget": 0},
    # As in C and JavaScript, which have no SAT.
    "cases": {"vector_budget": 0, "table_budget": 0, "counting_budget": 32, "has_solver": False},
}


@contextmanager
def tuned(name=None, **fields):
    """Every engine that is lent meanwhile has one of the TUNINGS, or these fields."""
    fields, lend = TUNINGS.get(name, {}) | fields, workspace.Engine.lent
    has_solver = fields.pop("has_solver", True)

    def lent(shape, deadline, solver=None):
        engine = lend(shape, deadline, solver if has_solver else None)
        for field, value in fields.items():
            engine.state[field] = value
        return engine

    with (
        mock.patch.object(workspace, "_idle", []),
        mock.patch.object(workspace.Engine, "lent", lent),
    ):
        yield


def made(tuning, spec, count, **options):
    """The layouts and beginnings of some boards, to compare with those of another tuning."""
    with tuned(**({"name": tuning} if isinstance(tuning, str) else tuning)):
        return list(noguess.generate_many(spec, count, **{"seed": 5, "workers": 1, **options}))


def made_until_one_is_undecided(spec, count, vector_budget, **options):
    """The boards that come out when time runs out on the first layout that needs SAT."""
    tuning = TUNINGS["SAT"] | {"vector_budget": vector_budget}
    with mock.patch.object(last_resort._Sat, "answer", side_effect=[GaveUpError("Late.")]):
        try:
            return made(tuning, spec, count, **options)
        except GaveUpError as error:
            return list(error.boards)
