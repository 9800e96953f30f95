"""Every command that draws, on every shape."""

import os
from xml.etree import ElementTree

import networkx
import pytest
from PIL import Image

import noguess

SHAPES = {
    **{kind: ("7x6/8", kind) for kind in ("grid", "torus", "hex", "knight")},
    "graph": ("30x1/6", networkx.circular_ladder_graph(15)),
}
COMMANDS = {
    "generate": ["generate", "7x6/8", "--seed", 1],
    "convert": ["convert", "board.txt"],
    "verify": ["verify", "stuck.txt"],
    "explain": ["explain", "stuck.txt"],
    "hint": ["hint", "position.txt"],
    "probabilities": ["probabilities", "position.txt"],
}


def write_inputs(folder, shape="grid"):
    spec, shape = SHAPES[shape]
    board = noguess.generate(spec, seed=2, shape=shape)
    noguess.write(board, folder / "board.txt")
    noguess.write(noguess.explain(board)[0].position, folder / "position.txt")
    noguess.write(noguess.Board.from_rows(["001*", "0011"], (0, 0)), folder / "stuck.txt")


@pytest.mark.parametrize("shape", SHAPES)
def test_commands_write_pictures(shape, run, tmp_path):
    write_inputs(tmp_path, shape)
    for command, given, title in (
        ("convert", "board.txt", "mines"),
        ("convert", "position.txt", "mines"),
        ("explain", "board.txt", "No-guess from"),
        ("hint", "position.txt", "int"),
        ("probabilities", "position.txt", "mines"),
    ):
        for name in ("out.svg", "out.png"):
            done = run(command, given, "--output", name, "--force")
            assert done.returncode == 0, done.stderr
        drawn = ElementTree.parse(tmp_path / "out.svg").getroot()
        assert title in drawn[0].text
        with Image.open(tmp_path / "out.png") as image:
            assert image.width == 2 * int(drawn.get("width"))

    for command, view in (("convert", "play"), ("explain", "proof")):
        done = run(command, "board.txt", "--format", "html")
        assert done.stdout.startswith("<!DOCTYPE html>")
        assert f'"view":"{view}"' in done.stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_commands_colour_only_a_terminal(command, run, tmp_path, monkeypatch):
    write_inputs(tmp_path)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    piped = run(*COMMANDS[command]).stdout
    assert piped
    assert "\x1b" not in piped

    monkeypatch.setattr(os, "isatty", lambda file: file == 1)
    monkeypatch.setenv("COLUMNS", "80")
    assert "\x1b[" in run(*COMMANDS[command]).stdout
    run(*COMMANDS[command], "--output", "out.txt")
    assert b"\x1b" not in (tmp_path / "out.txt").read_bytes()
    monkeypatch.setenv("NO_COLOR", "1")
    assert run(*COMMANDS[command]).stdout == piped
