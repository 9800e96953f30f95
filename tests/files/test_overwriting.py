"""No command writes over its own input, by any spelling of the path."""

import inspect
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import noguess
from noguess.cli import main
from processes import PATIENCE, started

GAME = "Width: 3\nHeight: 2\nBoard:\n00*\n000\n0.0 lr (8 8)\n"
READERS = ["verify", "rate", "explain", "hint", "probabilities", "guess", "solve", "positions"]


@pytest.fixture(autouse=True)
def inputs(run):
    Path("in").mkdir()
    noguess.write(noguess.generate_many("5x4/3", 2, seed=1), "in/a.jsonl")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("[!.]*") if path.is_file()}


@pytest.fixture
def refusal(run):
    def refusal(*arguments):
        before, done = everything(), run(*arguments)
        assert (done.returncode, everything()) == (2, before)
        assert "--force" not in done.stderr
        return done.stderr

    return refusal


@pytest.mark.parametrize("command", [*READERS, "review"])
@pytest.mark.parametrize("force", [[], ["--force"]])
def test_a_report_never_replaces_its_input(refusal, command, force):
    said = refusal(command, "in/a.jsonl", "--output", "in/a.jsonl", *force)
    assert "would spoil in/a.jsonl, which this command reads" in said


@pytest.mark.parametrize(
    "other", ["./in/../in/a.jsonl", "link.jsonl", "hard.jsonl", "alias/a.jsonl", "{}/in/a.jsonl"]
)
def test_by_any_spelling(refusal, other):
    Path("link.jsonl").symlink_to("in/a.jsonl")
    Path("hard.jsonl").hardlink_to("in/a.jsonl")
    Path("alias").symlink_to("in")
    other = other.format(Path.cwd())
    for given, output in (("in/a.jsonl", other), (other, "in/a.jsonl"), ("in", other)):
        assert "would spoil" in refusal("verify", given, "--output", output, "--force")


def test_nor_as_standard_input(refusal):
    assert "spoil standard input" in refusal("verify", "-", "--output", ".stdin", "--force")


@pytest.mark.parametrize("output", ["-", "/dev/stdout"])
def test_nor_as_standard_output(output):
    before, command = everything(), ["convert", "in/a.jsonl", "--output", output, "--force"]
    with (
        Path("in/a.jsonl").open("a") as same,
        started(*command, stdout=same, stdin=subprocess.DEVNULL) as process,
    ):
        assert b"would spoil in/a.jsonl" in process.communicate(timeout=PATIENCE)[1]
    assert everything() == before


@pytest.mark.parametrize("command", ["verify", "convert"])
def test_nor_as_the_output_s_partial_file(refusal, command):
    Path("in/a.jsonl").rename("b.jsonl.partial")
    assert "would spoil" in refusal(command, "b.jsonl.partial", "--output", "b.jsonl", "--force")


@pytest.mark.parametrize(
    "command",
    [
        *(f"{name} 5x4/3 --output" for name in ("generate", "layouts", "autoplay", "survey")),
        "survey 5x4/3 --plot",
    ],
)
def test_an_outline_is_an_input(refusal, command):
    Path("outline").write_text("~####\n#####\n#####\n#####\n")
    assert "would spoil" in refusal(*command.split(), "outline", "--outline", "outline", "--force")


def test_so_is_a_strategy(refusal, monkeypatch):
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    Path("precious_player.py").write_text("def play(position): return min(position.covered)")
    command = ["autoplay", "--strategy", "precious_player:play", "--json", "--force"]
    assert "would spoil" in refusal(*command, "--output", "precious_player.py")


def test_a_new_file_in_an_input_folder_is_allowed(run):
    assert run("verify", "in", "--output", "in/report.csv").returncode == 0
    assert run("convert", "in/a.jsonl", "--format", "mbf", "--output", "in/").returncode == 0


@pytest.mark.parametrize("name", sorted({*main.COMMANDS} - {"tasks"}))  # That reads nothing.
def test_no_command_reads_by_a_parameter_that_the_check_does_not_know(name):
    parameters = inspect.signature(getattr(import_module(f"noguess.cli.{name}"), name)).parameters
    assert parameters.keys() & set(main._READ)


@pytest.mark.parametrize(
    ("text", "format", "why"),
    [
        ('{"rows":["*10"]}', "svg", "not in the format svg"),
        ('{"rows":["*10"]}', "mbf", "not in the format mbf"),
        (GAME, "text", "not in the format text"),
        ('{"rows":["*10"]}\n{"rows":["*10"],"note":"mine"}', "jsonl", "would lose 'note'"),
        ('{"rows":["*10"],"view":["F1H"],"mines":1}', "jsonl", "would have been lost"),
        ("# 3x1/1 start=0,2\n*10\n", "csv", "would have been lost"),
    ],
)
def test_convert_puts_back_only_all_that_was_there(refusal, text, format, why):
    Path("b").write_text(text)
    assert why in refusal("convert", "b", "--output", "b", "--format", format, "--force")


@pytest.mark.parametrize("name", ["b.jsonl", "b.jsonl.gz", "b.parquet"])
def test_convert_merges_in_place_unless_that_loses_ratings(run, refusal, name):
    command = ["convert", name, "in", "--output", name, "--force"]
    run("generate", "5x4/3", "--rate", "--output", name)
    assert "would lose 'difficulty'" in refusal(*command)
    run("generate", "5x4/3", "--output", name, "--force")
    expected = [*noguess.read(name), *noguess.read("in")]
    assert run(*command).returncode == 0
    assert list(noguess.read(name)) == expected
