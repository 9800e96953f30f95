import gzip
import json
import re
from pathlib import Path

import numpy as np
import pytest

import noguess
from noguess.questions.replies import cells_in

# (0,2) is a mine, (0,4) is safe, and either (0,5) or (0,7) is the other mine.
SAFE = {"kind": "safe-cell", "view": ["01H1HH1H"], "mines": 2, "depth": 1, "chance": 0.25}
MINES = {"kind": "mines", "view": ["000", "121", "HHH"], "mines": None, "depth": 2, "chance": 0.5}
BOTH = [(0, 2), (1, 4)]


@pytest.mark.parametrize(
    "reply",
    [
        "[(0, 2), (1, 4)]",
        "[[0,2],[1,4]]",
        "((0, 2), (1, 4))",
        "{(0, 2), (1, 4)}",
        '{"mines": [[0, 2], [1, 4]]}',
        '["(0, 2)", "(1, 4)"]',
        "The mines are (0,2) and (1,4).",
        "**(0, 2)**, **(1, 4)**",
        "Mines:\n- (0, 2)\n- (1, 4)\n",
        "Mines:\r\n1. (0, 2)\r\n2. (1, 4)\r\n",
        "[(row 0, column 2), (R=1, C=4)]",
        "\uff08\uff10\uff0c\uff12\uff09\u3001\uff081\uff0c4\uff09",
        "So:\n```python\nmines = [\n    (0, 2),  # beside (1, 1)\n    (1, 4),\n]\n```\nDone.",
        "```\n(0, 2)\n(1, 4)\n```\nThat leaves (3, 3) open to doubt.",
        r"$$\boxed{[(0, 2), (1, 4)]}$$",
        r"\[ \boxed{\left[ \left(0,\,2\right),\ (1,\;4) \right]} \]",
        r"\boxed{\{(0,2), (1,4)\}} since (5,5) is safe here",
        r"\boxed{(0,2) \text{ and } (1,4)}",
        "<think>[(5, 5)]</think><answer>(0, 2), (1, 4)</answer>",
        "First [(3, 3)]. No: [(0, 2), (1, 4)]",
        r"\boxed{[(3, 3)]} was wrong. It is [(0, 2), (1, 4)].",
        "I thought [(3, 3)], but they are (0, 2), (1, 4).",
        "[(3, 3)]. Wait, (0, 2) and (1, 4) are the mines.",
        "Answer: [(0, 2), (1, 4)], by the 2 at (1,3).",
        "Answer: (0, 2), (1, 4)\nNote that (2,2) could be either.",
        "**Final Answer:** (0, 2), (1, 4)\n\nThe safe cell is (3, 3).",
        "Answer: [(0, 2), (1, 4)]. That clue sees [(0, 2), (3, 3)], as it must.",
        "<answer>[(0, 2), (1, 4)]</answer> (3, 3) is safe, as is (4, 4).",
        "[(0, 2), (1, 4)]\n\nNothing is known of (3, 3).",
        "```\n[(0, 2), (1, 4)]\n```\n(3, 3) is in doubt.",
        "Maybe the answer is (3, 3)? It is open. They are (0, 2) and (1, 4).",
        "Answer: (3, 3). No, they are (0, 2) and (1, 4).",
        "The 1 sees [(3, 3), (0, 2)]. Thus (0, 2) and (1, 4) are mines.",
        '[{"row": 0, "column": 2}, {"row": 1, "col": 4}]',
        r"\boxed{\begin{aligned}&[(0,~2),\\ &(1{,}4)]\end{aligned}}",
        "_(0, 2)_ & (**1**, **4**)",
        "[(0, 2)], [(1, 4)]",
        "Answer: (0, 2) or (1, 4)",
        "By the 2 at (1,3), (0,2) and (1,4) are mines.",
        "So much for (3,3)\n\n(0,2), (1,4)",
        "__import__('os').remove('x') or [(0, 2), (1, 4)]",
    ],
)
def test_replies_as_models_write_them(reply):
    assert cells_in(reply) == BOTH


@pytest.mark.parametrize(
    ("reply", "cells"),
    [
        *((one, [(0, 2)]) for one in ("0,2", "[0, 2]", r"\boxed{0, 2}", "The answer is 0, 2.")),
        ("[(0, 2)]. Or rather: []", []),
        *((it, []) for it in ("None.", "(0, 2) may be. Answer: none", r"(0, 2)? \boxed{none}")),
        ("(-1, 2)", [(-1, 2)]),
        (f"({'9' * 5000}, 2)", [(-1, 2)]),
        *(
            (it, None)
            for it in ("", "No idea.", "(0.5, 2)", "(1, 2, 3)", "[(1+1, 2)]", "1,000 ways")
        ),
        *((it, None) for it in ("[(0, 2), (1,", "[(0, 2), (x, 4)]", "[(x, 4), (0, 2)]")),
        *((it, None) for it in ("<think>(0, 2)</think> No idea.", r"(0, 2)? \boxed{?}")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_short_empty_and_broken_replies(reply, cells):
    assert cells_in(reply) == cells


@pytest.mark.parametrize(
    "piece", ["[", "[ (", "(1,", "9", " ", "\n", "\\boxed{", "answer ", "\\text", ", # ", "(0,4), "]
)
def test_a_megabyte_of_anything(piece):
    """Were the time quadratic, this would take hours."""
    filler = piece * (1_000_000 // len(piece))
    assert noguess.grade({"metadata": SAFE}, f"(0,0){filler}x\n\nAnswer: [(0, 4)]") == 1


def test_a_megabyte_inside_the_answer():
    assert cells_in(f"(0,2)\n{'9' * 1_000_000}. (1,4)") == BOTH


def test_only_the_question_is_read_and_cells_may_be_given_as_such():
    task = {"answer": "[(0, 2)]", "metadata": SAFE | {"view": np.array(SAFE["view"]), "mines": 2.0}}
    replies = ["[(0, 2)]", None, [], "(0,4), (0,5)", [(0, 4)], (0, 4), np.array([[0, 4]] * 2)]
    assert [noguess.grade(task, reply) for reply in replies] == [0, 0, 0, 0, 1, 1, 1]
    for change, message in [
        ({"view": ["1H", "1"]}, "rows of one length"),
        ({"view": ["2H"]}, "No layout fits"),
        ({"mines": 99}, "mine total"),
    ]:
        with pytest.raises(noguess.InputError, match=message):
            noguess.grade({"metadata": SAFE | change}, "(0, 1)" if "view" in change else "")


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def graded(run, tasks, replies, *options):
    Path("tasks.jsonl").write_text(lines(*({"id": id, "metadata": it} for id, it in tasks)))
    given = lines(*({"id": id, "reply": reply} for id, reply in replies))
    done = run("grade", "tasks.jsonl", "-", "--json", *options, stdin=given)
    return done, list(map(json.loads, done.stdout.splitlines()))


def test_every_fault(run):
    faults = {
        "(0,4)": None,
        "pass": "unreadable",
        "(1,0)": "off the board",
        "(0,1)": "already open",
        "(0,2)": "a mine",
        "(0,5)": "not provable",
        "[]": "incomplete",
    }
    done, records = graded(run, enumerate([SAFE] * 7), enumerate(faults))
    assert [(it["id"], it["score"], it["fault"]) for it in records] == [
        (at, float(fault is None), fault) for at, fault in enumerate(faults.values())
    ]
    assert done.returncode == 0
    assert done.stderr.split()[7:] == [
        "safe-cell",
        "1",
        "7",
        "14.3%",
        "2.6%",
        "to",
        "51.3%",
        "25.0%",
    ]


def test_missing_repeated_and_unknown_ids(run):
    tasks = [("a", SAFE), ("b", SAFE), (7, MINES), ("a", SAFE)]
    replies = [("a", "(0,4)"), ("z", "(0,4)"), ("a", None), ("7", [[2, 0], [2, 2]])]
    done, records = graded(run, tasks, replies)
    assert [(it["id"], it["score"], it["fault"]) for it in records] == [
        ("a", 1, None),
        ("z", None, "unknown id"),
        ("a", 0, "unreadable"),
        ("7", 1, None),
        ("b", 0, "missing"),
    ]
    assert done.returncode == 1
    for words in (
        "missing.*'b'",
        "repeated in the replies.*'a'",
        "in the tasks.*'a'",
        "unknown.*'z'",
    ):
        assert re.search(words, done.stderr)
    _, scores = graded(run, tasks, replies, "--summary")
    assert [[it[key] for key in ("kind", "depth", "tasks", "score")] for it in scores] == [
        ["safe-cell", 1, 2, 0.25],
        ["mines", 2, 1, 1],
        [None, None, 3, 0.5],
    ]
    assert [it["chance"] for it in scores] == pytest.approx([0.25, 0.5, 1 / 3])
    done, records = graded(run, [("a", SAFE), ("a", MINES)], replies)
    assert (done.returncode, records) == (2, [])
    assert "line 2: Another task has the id 'a'" in done.stderr


def test_a_bad_line_of_replies_does_not_stop_the_rest(run):
    graded(run, [("a", SAFE)], [])
    given = '{"id": "a", "text": ""}\n{"id"\n' + "[" * 100_000 + "\n"
    given += lines({"id": "a", "reply": "(0,4)"})
    done = run("grade", "tasks.jsonl", "-", stdin=given)
    assert (done.returncode, done.stdout) == (2, "a: right\n")
    for words in ('line 1: The record has no "reply"', "line 2: Expected JSON", "line 3: The JSON"):
        assert words in done.stderr


def test_replies_however_they_were_saved_and_never_written_over(run):
    graded(run, [("a", SAFE)], [])
    reply = {"id": "a", "reply": "(0,4)"}
    text = "# run 1\r\n" + json.dumps(reply) + "\r\n\r\n"
    array = json.dumps([reply], indent=2).encode()
    for data in (text.encode("utf-8-sig"), text.encode("utf-16"), gzip.compress(array), array):
        Path("replies").write_bytes(data)
        assert run("grade", "tasks.jsonl", "replies").stdout == "a: right\n"
    assert run("grade", "tasks.jsonl", "replies", "--output", "replies", "--force").returncode == 2
    assert Path("replies").read_bytes() == array
