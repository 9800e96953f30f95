"""The playable page in Chromium. No peer gives hints in a browser, so the targets are times."""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import noguess
from benchmarks.harness import Row

_GAMES = 6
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
_LONGEST_FRAME = """async () => {
    let longest = 0;
    for (let last = performance.now(), end = last + 3000; last < end; last = performance.now()) {
        await new Promise(requestAnimationFrame);
        longest = Math.max(longest, performance.now() - last);
    }
    return longest;
}"""


def page() -> Iterator[Row]:
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        yield Row("a hint in the page", "", result="Chromium missing")
        return
    from playwright.sync_api import sync_playwright

    boards = noguess.generate_many("expert", _GAMES, seed=1)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        noguess.write(boards, path := Path(folder, "pack.html"))
        browser = playwright.chromium.launch(executable_path=chromium)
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
