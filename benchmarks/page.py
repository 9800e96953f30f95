"""The playable page in Chromium. No peer gives hints in a browser, so the targets are times."""

import itertools
import math
import random
import shutil
import statistics
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import noguess
from benchmarks import screenshots as pictures
from benchmarks.harness import Row

_CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_GAMES = 6
_EDITED_GAMES, _EDITS = 6, 60
_SIZES = [(30, 16, 99), (30, 16, 99), (16, 16, 40), (8, 8, 10)]
_SCALES = {1: (0.75, 1, 1.25, 1.5), 3: (2, 3)}  # By the scale at which the game draws itself.
_MOST_MS = 50
_ENDLESS = "#size=3x3/1&difficulty=extreme&start=0,0"

# `waited` is the time from the next key press until the note is written and laid out.
_TIME_A_KEY = """() => void (window.waited = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
        const note = document.getElementById("note");
        new MutationObserver((_, observer) => {
            if (note.ariaBusy === "true") return;
            observer.disconnect();
            note.getBoundingClientRect();
            resolve(performance.now() - timeStamp);
        }).observe(note, { attributeFilter: ["aria-busy"] });
    }, { once: true, capture: true });
}))"""
_PLAY = """([safe, mines]) => {
    progress.game.settle(safe, mines);
    progress.hint = null;
    saveAndDraw();
    return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""
_AIM = """(cell) => {
    grid.moveCursor(cell);
    return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}"""
_LONGEST_FRAME = """async () => {
    let longest = 0;
    for (let last = performance.now(), end = last + 3000; last < end; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        longest = Math.max(longest, performance.now() - last);
    }
    return longest;
}"""


@contextmanager
def _pack(boards: Sequence[noguess.Board]) -> Iterator[tuple[Any, Path]]:
    """A browser, and a page of these boards."""
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        noguess.write(boards, path := Path(folder, "pack.html"))
        yield playwright.chromium.launch(executable_path=_CHROMIUM), path


def page() -> Iterator[Row]:
    if not _CHROMIUM:
        yield Row("a hint in the page", "", result="Chromium missing")
        return
    boards = noguess.generate_many("expert", _GAMES, seed=1)
    with _pack(boards) as (browser, path):
        waits: list[tuple[float, int]] = []
        for index, board in enumerate(boards):
            tab = browser.new_page()  # So each game's first hint is from a new worker.
            tab.goto(path.as_uri())
            tab.select_option("#picker", str(index))
            tab.locator("#picker").blur()
            tab.wait_for_timeout(2000)  # No player is quicker to get stuck.
            waits += _hints_in_a_game(tab, board, sets_flags=index % 2 == 0)
            tab.close()
        yield _tail("a hint in the page, every position of expert games", [ms for ms, _ in waits])
        stalls = [ms for ms, size in waits if size > 1]
        yield _tail("those that one clue cannot solve", stalls)._replace(target="", met=None)

        tab = browser.new_page()
        tab.goto(path.as_uri() + _ENDLESS)
        tab.wait_for_selector("#cancel")
        frame = tab.evaluate(_LONGEST_FRAME)
        yield Row("the page's longest frame in 3 s of a search", f"{frame:.0f} ms")


def editor() -> Iterator[Row]:
    if not _CHROMIUM:
        yield Row("the page's editor", "", result="Chromium missing")
        return
    with _pack([noguess.generate("beginner")]) as (browser, path):
        waits = [ms for seed in range(_EDITED_GAMES) for ms in _edits(browser, path, seed)]
        yield _tail("analysis after an edit, expert", waits)


def _edits(browser: Any, path: Path, seed: int) -> Iterator[float]:
    """Type on into part of an ordinary game, which may need guesses. One in ten is a slip."""
    board, _, rows = pictures.play(30, 16, 99, seed)
    chance, position = random.Random(seed), noguess.Position(rows, board.mines)
    tab = browser.new_page()
    tab.goto(f"{path.as_uri()}#mines=99&position={'/'.join(rows)}")
    tab.wait_for_timeout(1000)
    opened = np.argwhere(position.numbers >= 0)
    safe = [cell for cell in sorted(position.covered) if not board.layout[cell]]
    for row, column in sorted(safe, key=lambda cell: abs(opened - cell).sum(1).min())[:_EDITS]:
        for key in [chance.choice("12345")] * (chance.random() < 0.1) + [board.rows[row][column]]:
            tab.evaluate(_AIM, row * board.width + column)
            tab.evaluate(_TIME_A_KEY)
            tab.keyboard.press(key)
            yield tab.evaluate("waited")
    tab.close()


def screenshots(seed: int = 2000) -> Iterator[Row]:
    """The reader was developed on the games of lower seeds."""
    if not (_CHROMIUM and pictures.can_run_games()):
        yield Row("reading screenshots", "", result="Chromium, Xvfb or a game missing")
        return
    with (
        _pack([noguess.generate("beginner")]) as (browser, path),
        pictures.screen(path.parent, 3800, 2200) as screen,
    ):
        games: dict[str, Callable[..., Any]] = {
            "Tatham's Mines": screen.tatham,
            **{f"GNOME Mines, {it}": partial(screen.gnome, theme=it) for it in pictures.THEMES},
            "our own page": partial(pictures.our_page, browser, path.parent),
        }
        tab, seeds = browser.new_page(), itertools.count(seed)
        tab.goto(path.as_uri())
        for name, shoot in games.items():
            yield _accuracy(name, list(_readings(tab, shoot, seeds)))

        waits = []
        for dark in (False, True):
            shot = pictures.on_a_desktop(screen.gnome(pictures.play(30, 16, 99, seed), dark, 2), 1)
            for quality in (None, 80):
                tab.reload()  # So that none of the reader is warm.
                scale = math.sqrt(4e6 / (shot.width * shot.height))
                waits.append(
                    pictures.read(tab, pictures.as_file(shot, scale, quality)).milliseconds
                )
        work, slowest = "reading an expert screenshot of 4 megapixels", max(waits)
        median = f"median {statistics.median(waits):.0f} ms"
        yield Row(work, median, "", f"at most {slowest:.0f} ms", "1 s", slowest < 1000)


def _readings(
    tab: Any, shoot: Callable[..., Any], seeds: Iterator[int]
) -> Iterator[tuple[pictures.Reading, tuple[str, ...]]]:
    """In light and dark, at each scale, as PNG and JPEG. Each comes with the truth."""
    for dark, (zoom, scales) in itertools.product((False, True), _SCALES.items()):
        chance = random.Random(seed := next(seeds))
        game = pictures.play(*chance.choice(_SIZES), seed)
        window = shoot(game, dark, zoom)
        for scale, quality in itertools.product(scales, (None, chance.randrange(60, 91))):
            shot = pictures.on_a_desktop(window, chance.randrange(1 << 30))
            yield pictures.read(tab, pictures.as_file(shot, scale / zoom, quality)), game.rows


def _accuracy(game: str, readings: list[tuple[pictures.Reading, tuple[str, ...]]]) -> Row:
    """A picture that is refused has every cell wrong, but none passed off as sure."""
    cells = sum(len("".join(truth)) for _, truth in readings)
    wrong = sum(len(it.wrong(truth)) for it, truth in readings)
    unmarked = sum(len(it.wrong(truth) - it.doubted) for it, truth in readings if it.rows)
    doubted = sum(len(it.doubted) for it, _ in readings)
    return Row(
        f"cells read right in {len(readings)} screenshots of {game}",
        f"{1 - wrong / cells:.2%} of {cells:,}",
        f"{doubted / cells:.2%} doubted, {sum(not it.rows for it, _ in readings)} refused",
        f"{unmarked} of {wrong} wrong cells unmarked",
        "99.5%, and none unmarked",
        wrong <= 0.005 * cells and not unmarked,
    )


def _hints_in_a_game(
    tab: Any, board: noguess.Board, sets_flags: bool
) -> Iterator[tuple[float, int]]:
    """Play the board's proof, and press H at each new position. Gives each step's size too."""

    def play(safe: Any, mines: Any) -> None:
        cells = [[row * board.width + column for row, column in some] for some in (safe, mines)]
        tab.evaluate(_PLAY, cells)

    play([board.start], [])
    size = 0
    for step in noguess.explain(board):
        size = max(size, step.size)
        if sets_flags or step.safe_cells:
            tab.evaluate(_TIME_A_KEY)
            tab.keyboard.press("h")
            yield tab.evaluate("waited"), size
            play(step.safe_cells, step.mine_cells if sets_flags else [])
            size = 0


def _tail(work: str, waits: list[float]) -> Row:
    tail = statistics.quantiles(waits, n=100, method="inclusive")[-1]
    median, result = statistics.median(waits), f"99% under {tail:.0f} ms, of {len(waits):,}"
    target = f"99% under {_MOST_MS} ms"
    return Row(work, f"median {median:.1f} ms", "", result, target, tail < _MOST_MS)
