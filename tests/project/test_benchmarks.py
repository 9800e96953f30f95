"""The corpus, its formulas and the harness. Nothing here asserts a time."""

import hashlib
import json
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import noguess
from benchmarks import __main__ as suite
from benchmarks import cnf, entrants, peers, solvers
from benchmarks.harness import versus
from benchmarks.questions import FAMILIES, Question, corpus, take_easy_steps
from formulas import layouts_of
from noguess.model.deadline import Deadline
from oracle import cells_of, every_layout


@pytest.fixture(scope="module")
def questions():
    return corpus(pairs=1)


@pytest.mark.parametrize("encoding", cnf.ENCODINGS)
def test_a_formula_has_exactly_the_layouts_with_a_mine_on_its_cell(encoding):
    random, unsatisfiable = np.random.default_rng(1), 0
    for trial in range(60):
        mines = int(random.integers(6))
        layouts = every_layout(3, 5, mines)
        numbers = layouts[random.integers(len(layouts))]
        shown = np.where(random.random((3, 5)) < 0.3, numbers, -1)
        shown[0, 0] = 3 if trial % 10 == 0 else shown[0, 0]  # Then often nothing fits.
        rows = ["".join(str(n) if n >= 0 else "H" for n in row) for row in shown]
        cell = sorted(cells_of(shown < 0))[trial % 5]
        fits = ((layouts == shown) | (shown < 0)).all(axis=(1, 2)) & (layouts[:, *cell] < 0)
        question = Question("test", 0, noguess.Position(rows, mines), cell, bool(fits.any()))
        found = set(layouts_of(cnf.dimacs(question, encoding)))
        assert found == {frozenset(cells_of(layout < 0)) for layout in layouts[fits]}
        unsatisfiable += not found
    assert 10 < unsatisfiable < 50


def test_the_corpus_is_pinned_and_hard(questions):
    paired = sorted(questions, key=lambda q: ([*FAMILIES].index(q.family), q.can_be_mine))
    assert [question.can_be_mine for question in paired] == [False, True] * len(FAMILIES)
    text = repr(
        [
            (f"{q.family}-{q.can_be_mine:03}", q.position.rows, q.position.mines, q.cell)
            for q in paired
        ]
    )
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "aa04f77f3fb49089"
    assert set(questions) < set(corpus(pairs=2))
    assert not set(questions) & set(corpus(pairs=1, seed=1))
    for question in questions:
        cell = question.position._shape.number(question.cell)
        assert cell not in take_easy_steps(question.position)[0]


def test_names_and_order_give_no_answer_away():
    questions = corpus(pairs=3)
    assert len({question.name for question in questions}) == len(questions)
    by_name = sorted(questions, key=lambda question: question.name)
    for guesses in (
        [at % 2 == question.can_be_mine for at, question in enumerate(questions)],
        [at % 2 == question.can_be_mine for at, question in enumerate(by_name)],
        [question.number % 2 == question.can_be_mine for question in questions],
    ):
        assert 0.2 < np.mean(guesses) < 0.8


def test_tight_questions_are_harder_and_rightly_answered(tmp_path):
    cnf.main([str(tmp_path), "--tight", "12", "--pairs", "1", "--measure", "100000"])
    records = list(map(json.loads, (tmp_path / "questions.jsonl").read_text().splitlines()))
    assert sorted(record["can_be_mine"] for record in records) == [False, True]
    for record in records:
        formula = (tmp_path / record["file"]).read_text()
        assert record["can_be_mine"] == (next(layouts_of(formula), None) is not None)
        assert record["conflicts"] > 200
        assert cnf.conflicts_for(formula, 10) is None


@pytest.mark.parametrize("pairing", solvers.PAIRINGS, ids=" ".join)
def test_sat_agrees_with_the_counted_answers(questions, pairing):
    new_solver = partial(solvers.Pairing, *pairing)
    played = [question for question in questions if question.family in ("play", "total")]
    for question in questions if pairing == solvers.DEFAULT else played:
        assert solvers.engine(question, new_solver, 60)[0] is question.can_be_mine
    for question in (each for each in played if each.family == "total"):
        assert solvers.whole(question, new_solver, 60)[0] is question.can_be_mine


@pytest.mark.parametrize("pairing", [solvers.DEFAULT, ("minisat22", "totalizer")])
def test_a_pairing_takes_the_plain_clauses_that_the_engine_adds(pairing):
    solver = solvers.Pairing(*pairing)
    solver.add_atmost([1, 2, 3], 1)
    solver.append_formula([[-4, 1], [4]])
    assert solver.solve((), Deadline(60))
    assert solver.get_model() == [1, -2, -3, 4]


def test_the_export_can_be_read_back_and_replaces_nothing(tmp_path, run):
    cnf.main([str(tmp_path / "corpus"), "--pairs", "1"])
    index = tmp_path / "corpus" / "questions.jsonl"
    records = list(map(json.loads, index.read_text().splitlines()))
    answers = map(json.loads, run("probabilities", index, "--json").stdout.splitlines())
    for record, answer in zip(records, answers, strict=True):
        assert record["can_be_mine"] == (record["cell"] not in answer["safe_cells"])
    for record in (each for each in records if each["family"] in ("play", "total")):
        mines = next(layouts_of((index.parent / record["file"]).read_text()), None)
        assert record["can_be_mine"] == (mines is not None)
        assert mines is None or len(mines) == record["mines"]
    with pytest.raises(SystemExit, match="2"):
        cnf.main([str(index.parent)])


def test_the_whole_suite_saves_json_and_draws_the_chart(tmp_path, monkeypatch, capsys):
    def section():
        yield versus("easy <work>", {"ours": 5000.0, "toollib": 20.0}, 100)
        yield versus("lonely work", {"ours": 70.0}, 2, "Tatham")

    monkeypatch.setattr(suite, "SECTIONS", {"broken": lambda: 1 / 0, "sound": section})
    monkeypatch.setattr(suite, "RESULTS", tmp_path / "results")
    monkeypatch.setattr(suite, "CHART", tmp_path / "speed.svg")
    monkeypatch.setattr(peers, "TATHAM", None)
    assert suite.main([]) == 1
    assert "Tatham's Mines is missing" in capsys.readouterr().out
    assert peers.tatham("expert") is None

    (saved,) = (tmp_path / "results").iterdir()
    results = json.loads(saved.read_text())
    assert (results["versions"]["numpy"], results["versions"]["Tatham"]) == (np.__version__, None)
    assert results["machine"]["cores"] >= 1
    assert results["broken"] == ["broken"]
    assert [row["met"] for row in results["rows"]] == [True, None]
    words = set(ElementTree.parse(tmp_path / "speed.svg").getroot().itertext())
    assert {"easy <work>", "250 x", "lonely work", "peer missing"} <= words

    assert suite.main(["--redraw", str(saved), "--chart", str(tmp_path / "again.svg")]) == 0
    assert (tmp_path / "again.svg").read_bytes() == (tmp_path / "speed.svg").read_bytes()
    with pytest.raises(SystemExit, match="2"):
        suite.main(["sound", "--output", str(saved)])
    assert json.loads(saved.read_text()) == results


def hopeful(position, cell):
    return False


def fragile(position, cell):
    return {"grid": None, "torus": "yes"}[position.shape]


def careless(width, height, mines, start, seed):
    return noguess.random_layouts(f"{width}x{height}/{mines}", 1, start=start, seed=seed)[0]


def dull(width, height, mines, start, seed):
    batch = noguess.generate_many(f"{width}x{height}/{mines}", 4, start=start, seed=seed, workers=1)
    return batch[int(noguess.rate_many(batch).bbbv.argmin())]


def entered(tmp_path, *arguments):
    assert suite.main([*arguments, "--seconds", "600", "--output", str(tmp_path / "r.json")]) == 0
    rows = json.loads(Path(tmp_path, "r.json").read_text())["rows"]
    return {row["work"].replace(f"{__name__}:", "").split(",")[0]: row for row in rows}


def test_a_researchers_solvers_are_marked(tmp_path):
    rows = entered(tmp_path, "--solver", f"{__name__}:hopeful", "--solver", f"{__name__}:fragile")
    assert [row["met"] for row in rows.values()] == [True, False, False]
    assert rows["solver hopeful"]["ours"].startswith("20 right, 20 wrongly called safe;")
    tally = set(rows["solver fragile"]["ours"].partition(";")[0].split(", "))
    assert tally == {"0 right", "24 gave up", "8 not a bool", "8 raised an error"}


def test_a_researchers_generators_are_marked(tmp_path, monkeypatch):
    monkeypatch.setattr(entrants, "_MOST_BOARDS", 100)
    theirs = [f"--generator={__name__}:{name}" for name in ("careless", "dull")]
    rows = entered(tmp_path, *theirs, "--spec", "9x9/14")
    assert rows["generator noguess"]["ours"] == rows["generator dull"]["ours"] == "100 no-guess"
    assert "needs-guess" in rows["generator careless"]["ours"]
    assert rows["generator careless"]["met"] is False
    # Keeping only the sound boards of a careless generator is `reject`, so it has no bias.
    fair = [rows[f"bias of {name}: mean 3BV"]["met"] for name in ("noguess", "careless", "dull")]
    assert fair == [True, True, False]


@pytest.mark.parametrize("name", ["solve", "no_such_module:solve", "math:solve", "math:pi"])
def test_a_bad_name_is_refused_before_any_work(name, capsys):
    with pytest.raises(SystemExit, match="2"):
        suite.main(["--solver", name])
    said = capsys.readouterr()
    assert said.out == ""
    assert name in said.err


def test_a_spec_with_no_room_is_refused_before_any_work(capsys):
    with pytest.raises(SystemExit, match="2"):
        suite.main(["--generator", f"{__name__}:dull", "--spec", "3x3/5"])
    said = capsys.readouterr()
    assert said.out == ""
    assert "Too many mines" in said.err
