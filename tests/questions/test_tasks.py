import json
import math
import pickle
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import numpy as np
import pytest

import noguess
from noguess.explaining.found import solution_of
from noguess.explaining.phrasebook import texts_of
from noguess.model.deadline import Deadline
from noguess.model.shape import shape_of
from noguess.questions import sets
from noguess.questions.grading import Question, fault_of
from task_oracle import brute_force, depth_of, habits, read

KINDS = ("safe-cell", "mines", "solve")


@cache
def small(kind, no_total):
    return noguess.tasks("5x5/7", 10, kind=kind, depth="1..5", no_total=no_total, seed=1, workers=1)


def cells_of(text):
    return [(int(row), int(column)) for row, column in re.findall(r"\((\d+), ?(\d+)\)", text)]


@pytest.mark.parametrize("no_total", [False, True])
@pytest.mark.parametrize("kind", KINDS)
def test_keys_depths_chances_and_grades_are_those_of_brute_force(kind, no_total):
    made = small(kind, no_total)
    assert [task.metadata["depth"] for task in made] == [1, 2, 3, 4, 5] * 2
    for task in made:
        view, total = task.metadata["view"], task.metadata["mines"]
        assert total == (None if no_total else 7)
        covered, (safe, mines, layout) = read(view)[0], brute_force(view, total)
        key = cells_of(task.answer)
        if kind == "safe-cell":
            assert len(key) == 1 and key[0] in safe
            chance, is_done = len(safe) / len(covered), safe.intersection
        else:
            assert key == sorted(mines) != []
            chance, is_done = 1 / math.comb(len(covered), len(mines)), mines.issubset
        if kind == "solve":
            assert safe | mines == set(covered)
            is_done = set(covered).issubset
        assert task.metadata["chance"] == pytest.approx(chance)
        assert task.metadata["depth"] == depth_of(view, total, layout, is_done)
        assert (
            noguess.grade(task, task.answer) == noguess.grade(task, task.metadata["reasoning"]) == 1
        )
        assert noguess.grade(task, task.question) == 0

        for cell in np.ndindex(5, 5):
            expected = "not provable" if cell in covered else "already open"
            if kind == "safe-cell":
                reply = [cell]
                expected = None if cell in safe else "a mine" if cell in mines else expected
            else:
                reply = sorted(mines ^ {cell})
                expected = "incomplete" if cell in mines else expected
                expected = "not a mine" if cell in safe else expected
            assert fault_of(Question.of(task), str(reply), 60) == (expected and (expected, cell))


@pytest.mark.parametrize("kind", KINDS)
def test_what_a_worked_answer_concludes_is_true_and_reaches_the_key(kind):
    cells = r"((?:\(\d+,\d+\)(?:, | and )?)+)"
    for task in small(kind, False) + small(kind, True):
        safe, mines, _ = brute_force(task.metadata["view"], task.metadata["mines"])
        text = re.sub(r"Suppose.*?supposition is wrong:", "so", task.metadata["reasoning"])
        said_safe = cells_of(" ".join(re.findall(rf"{cells} (?:is|are) safe", text)))
        said_mines = cells_of(" ".join(re.findall(rf"{cells} (?:is a mine|are mines)", text)))
        assert set(said_safe) <= safe and set(said_mines) <= mines
        assert set(cells_of(task.answer)) <= set(said_safe if kind == "safe-cell" else said_mines)


def test_the_phrasebook_says_what_a_step_does():
    sizes = Counter()
    for no_total in (False, True):
        options = {"puzzle": "paper", "difficulty": "medium..hard", "no_total": no_total}
        for board in noguess.generate_many("6x5/8", 15, seed=1, **options):
            steps, moves = noguess.explain(board), solution_of(board, Deadline(60)).moves
            faces = steps[0].position.numbers.ravel().tolist()
            texts = texts_of(moves, shape_of(board), faces, None if no_total else 8, True)
            for step, text in zip(steps, texts, strict=True):
                if step.size == 1:
                    assert text == step.text
                # Another argument may be as short, but it is of the same clues and cells.
                named = set(cells_of(text))
                assert set(step.clues) <= named <= {*step.clues} | step.position.covered
                assert step.safe_cells | step.mine_cells <= named or "other cells" in text
                sizes[step.size, text == step.text] += 1
    assert sizes[2, True] > 20 and sizes[3, True] > 2


def test_a_question_stands_alone():
    (task,) = noguess.tasks("12x5/12", kind="mines", seed=1)
    for words in (
        "5 rows and 12 columns",
        "exactly 12 mines",
        "from 0 at the top",
        "H is a covered",
    ):
        assert words in task.question
    rows = re.findall(r"row \d+:(.*)", task.question)
    assert [row.replace(" ", "") for row in rows] == task.metadata["view"]
    assert all("is not known" in task.question for task in small("solve", True))
    assert not any("exactly 7" in task.question for task in small("solve", True))
    assert pickle.loads(pickle.dumps(task)) == json.loads(json.dumps(task)) == task


@pytest.mark.parametrize(("depth", "count"), [(1, 256), (2, 256), (3, 128)])
def test_no_fixed_cell_or_habit_is_far_ahead_of_chance(depth, count):
    scores, chance = Counter(), 0
    for task in noguess.tasks("9x9/10", count, depth=depth, seed=1, workers=1):
        view, chance = task.metadata["view"], chance + task.metadata["chance"]
        safe = noguess.deduce(noguess.Position(view, 10)).safe_cells
        scores.update(safe)
        for name, liked in habits(view).items():
            if liked:
                scores["first", name] += liked[0] in safe
                scores["any", name] += len(safe.intersection(liked)) / len(liked)
    assert max(scores.values()) / count < 1.5 * chance / count + 0.05
    assert max(scores[cell] for cell in np.ndindex(9, 9)) < 1.35 * chance
    assert scores["first", "beside a 1"] / count < chance / count + 0.08


@pytest.mark.parametrize("kind", ["mines", "solve"])
def test_no_habit_lists_the_mines(kind):
    made = noguess.tasks("5x5/4", 200, kind=kind, depth="1..2", seed=1, workers=1)
    for task in made:
        liked = habits(task.metadata["view"])
        assert cells_of(task.answer) not in [liked[name] for name in liked if "edge" not in name]
    assert Counter(task.answer for task in made).most_common(1)[0][1] <= 12


def test_a_set_depends_only_on_its_request_and_seed(monkeypatch):
    whole = noguess.tasks("6x6/7", 140, depth="1..2", seed=1, workers=1)
    assert noguess.tasks("6x6/7", 140, depth="1..2", seed=1, workers=3) == whole
    assert noguess.tasks("6x6/7", 9, depth=2, seed=1) == whole[1:18:2]
    with ThreadPoolExecutor(2) as executor:
        assert noguess.tasks("6x6/7", 7, depth="1..2", seed=1, executor=executor) == whole[:7]
    assert noguess.tasks("6x6/7", 7, depth="1..2", seed=2) != whole[:7]
    monkeypatch.setattr(sets, "_CELLS_AT_ONCE", 40)
    assert noguess.tasks("6x6/7", 140, depth="1..2", seed=1, workers=1) == whole


def test_there_are_no_repeats_and_a_size_that_runs_out_says_so(monkeypatch):
    monkeypatch.setattr(sets, "_CELLS_OF_A_SMALL_BOARD", 0)  # Fewer candidates are quicker.
    made = noguess.tasks("3x3/2", 60, depth=1, seed=1, workers=1)
    assert len({task.question for task in made}) == len({task.id for task in made}) == 60
    monkeypatch.setattr(sets, "_MOST_REPEATS", 50)
    with pytest.raises(noguess.GaveUpError, match="all repeats, so there may be no more"):
        noguess.tasks("3x3/2", 10_000, depth=1, seed=1, workers=1)


@pytest.mark.parametrize("kind", KINDS)
def test_a_depth_that_a_size_cannot_give(run, monkeypatch, kind):
    monkeypatch.setattr(sets, "_CELLS_IN_VAIN", 5000)
    done = run("tasks", "3x2/1", "--kind", kind, "--depth", 5, "--seed", 1)
    assert (done.returncode, done.stdout) == (3, "")
    assert re.search(r"depth 5 on 3x2/1: [\d,]+ boards in a row gave none", done.stderr)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("--depth 6", 2, "from 1 to 5"),
        ("--kind flags", 2, "safe-cell, mines, solve"),
        ("5x5/0", 2, "no mine"),
        ("5x5/25", 2, "5x5/25"),
        ("--output a.csv", 2, "names no format for tasks"),
        ("--depth 5 --timeout 1e-9", 3, "none turned up in 1e-09 s"),
    ],
)
def test_refusals(run, arguments, status, message):
    done = run("tasks", *arguments.split())
    assert (done.returncode, done.stdout) == (status, "")
    assert message in done.stderr


def records(name):
    from noguess.files.tables import rows_in

    return [row.record for row in rows_in(name)]


@pytest.mark.parametrize("name", ["a.jsonl", "a.jsonl.gz", "a.parquet", "a/"])
def test_a_stopped_run_is_resumed_with_its_own_seed(run, monkeypatch, name):
    """The size is so small that many tasks are repeats, which must still be left out."""
    monkeypatch.setattr(sets, "_CELLS_OF_A_SMALL_BOARD", 0)
    command = ["tasks", "3x3/2", "--depth", "1..2", "--count", 70, "--output", name]
    command += ["--part-size", 15] * name.endswith("/")
    whole, tasks = noguess.tasks("3x3/2", 70, depth="1..2", seed=5), sets.Plan.tasks

    def stopping(plan, places, *rest):
        for place, each in zip(places, tasks(plan, places, *rest), strict=True):
            if place == 41:
                raise noguess.GaveUpError("Stopped.")
            yield each

    with monkeypatch.context() as patch:
        patch.setattr(sets.Plan, "tasks", stopping)
        done = run(*command, "--seed", 5)
    assert done.returncode == 3 and "The tasks done so far" in done.stderr
    assert "unfinished" in run("grade", name, "-").stderr
    assert "--kind safe-cell" in run(*command, "--kind", "mines", "--resume").stderr
    done = run(*command, "--resume", "--workers", 2)
    assert (done.returncode, records(name)) == (0, whole), done.stderr
    assert "of the tasks in" in done.stderr and "boards" not in done.stderr
    assert run(*command, "--seed", 5, "--resume").returncode == 0
    assert records(name) == whole


def test_the_command_prints_json_lines_or_text(run):
    made = noguess.tasks("5x5/5", 3, kind="solve", no_total=True, seed=1)
    command = ["tasks", "5x5/5", "--kind", "solve", "--no-total", "--count", "3", "--seed", "1"]
    assert list(map(json.loads, run(*command).stdout.splitlines())) == made
    assert run(*command, "--output", "a.txt").returncode == 0
    assert all(task.question in Path("a.txt").read_text() for task in made)


def recipe(name):
    page = (Path(__file__).parents[2] / "docs" / "tasks.md").read_text()
    (code,) = (block for block in re.findall(r"```py\n(.*?)```", page, re.S) if name in block)
    exec(code, found := {"__name__": __name__})
    return found


@pytest.mark.filterwarnings("ignore")
def test_the_recipe_for_reasoning_gym():
    gym = pytest.importorskip("reasoning_gym")
    dataset = recipe("reasoning_gym")["dataset"]
    assert list(dataset) == list(gym.create_dataset("minesweeper", size=20, seed=1, depth="2..3"))
    assert len(dataset) == 20
    score = gym.get_score_answer_fn("minesweeper")
    for entry in dataset:
        assert entry["metadata"]["source_dataset"] == "minesweeper"
        assert score(entry["answer"], entry) == dataset.score_answer(entry["answer"], entry) == 1
        assert score(None, entry) == score("[(0, 99)]", entry) == 0


@pytest.mark.filterwarnings("ignore")
def test_the_recipe_for_datasets(run, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    datasets = pytest.importorskip("datasets")
    assert datasets.config.HF_HUB_OFFLINE
    run("tasks", "--count", 10, "--depth", "1..2", "--seed", 1, "--output", "tasks.parquet")
    found = recipe("import datasets")
    rows = list(found["dataset"])
    assert rows == noguess.tasks(count=10, depth="1..2", seed=1)
    batch = found["dataset"][:2]
    assert found["reward"]([rows[0]["answer"], "I do not know."], **batch) == [1, 0]
