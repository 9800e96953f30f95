"""Draws the manual's pictures here, all but speed.svg: `python docs/images/draw.py`.

It needs the `dev` and `benchmarks` extras, and Chromium.
"""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

import ms_toollib
import networkx
import numpy as np
from playwright.sync_api import sync_playwright

import noguess
from noguess.views import svg
from noguess.views.canvas import gallery, single
from noguess.views.depict import of_board
from noguess.views.pictures import picture_of
from noguess.views.scene import Mark, Scene
from noguess.views.steps import of_step

HERE = Path(__file__).parent
PLAY_TO_A_PATTERN = """async () => {
    const byId = (id) => document.getElementById(id);
    while (byId("cleared").position < 0.7) {
        byId("hint").click();
        while (byId("note").ariaBusy === "true") await new Promise(requestAnimationFrame);
        if (document.querySelector(".tag") && byId("cleared").position > 0.3) return true;
    }
}"""


def telling_step() -> noguess.Step:
    """The first 1-2 that is needed, on a board that is about half open by then."""
    return next(
        step
        for board in noguess.generate_many("22x8/34", 2000, seed=1, method="reject")
        for step in noguess.explain(board)
        if step.pattern == "1-2"
        and step.safe_cells
        and step.mine_cells
        and all(1 < row < 6 and 5 < column < 16 for row, column in step.clues)
        and 70 < len(step.position.covered) < 120
    )


def stuck_position() -> noguess.Position:
    """Where play stops on a random board, with about half of it undecided."""
    layouts = np.random.default_rng(1).random((500, 8, 22)) < 0.2
    layouts[:, 3:6, 10:13] = False
    verdicts = (noguess.verify(noguess.Board.from_array(one, (4, 11))) for one in layouts)
    return next(verdict.position for verdict in verdicts if 80 < len(verdict.undecided) < 120)


def shapes() -> str:
    boards = [noguess.generate("8x7/8", seed=1, shape=shape) for shape in ("torus", "hex")]
    boards.append(noguess.generate("12x1/3", seed=1, shape=networkx.frucht_graph()))
    return svg.draw(gallery(list(map(of_board, boards)), "Other shapes"))


def clumped_and_fair() -> str:
    """Of 51 boards from each generator, the middle one by its number of touching mines."""

    def touching(board: noguess.Board) -> int:
        mines = board.layout
        return int((mines[1:] & mines[:-1]).sum() + (mines[:, 1:] & mines[:, :-1]).sum())

    theirs: list[noguess.Board] = []
    while len(theirs) < 51:
        numbers, succeeded = ms_toollib.laymine_solvable_adjust(16, 30, 170, 8, 15)
        if succeeded:
            theirs.append(noguess.Board.from_array(np.array(numbers) < 0, (8, 15)))
    ours = list(noguess.generate_many("30x16/170", 51, seed=1))
    scenes = []
    for title, boards in {"Clumped: ms_toollib's repair": theirs, "Fair: walk": ours}.items():
        board = sorted(boards, key=touching)[25]
        caption = f"3BV {noguess.rate(board).bbbv}; {touching(board)} pairs of mines touch."
        scenes.append(replace(of_board(board), title=title, caption=caption))
    return svg.draw(gallery(scenes, "Two typical boards of 30x16/170", width=2200))


def ladder() -> dict[str, str]:
    """The pictures of solver.md, and one of its steps in parts, by name."""
    rows = ["......", "..*..*", "..**..", "..*...", ".*.*.."]
    board = noguess.Board.from_rows(rows, start=(0, 0))
    steps = noguess.explain(board)

    def layout(rows: list[str], title: str, *differing: tuple[int, int]) -> Scene:
        moved = [(row, column) for row, column in differing if rows[row][column] == "*"]
        scene = of_board(noguess.Board.from_rows(rows)).marking(moved, Mark.MINE)
        return replace(scene, title=title, caption="")

    def seen(rows: list[str], title: str) -> Scene:
        """A layout's numbers where play had opened them by rung 3, and its mines."""
        scene = layout(rows, title, (0, 5), (1, 5))
        hidden = (steps[5].position.numbers.ravel() < 0) & (scene.faces != ord("*"))
        return replace(scene, faces=np.where(hidden, np.uint8(ord("H")), scene.faces))

    canvases = {"board": single(of_board(board))}
    for name, at in {"one-clue": 0, "two-clues": 4, "frontier": 5, "total": 6}.items():
        canvases[name] = single(replace(of_step(steps[at]), caption=""))
    witness = [seen(rows, "The layout"), seen([".....*", "..*...", *rows[2:]], "A witness")]
    canvases["witness"] = gallery(witness, "Both fit every open number")
    lasts = {"With one more mine": ".***..", "Its twin": "*.**.."}
    twins = [layout([*rows[:4], last], title, (4, 0), (4, 1)) for title, last in lasts.items()]
    canvases["twin"] = gallery(twins, "No clue can tell these apart")
    pictures = {f"solver-{name}.svg": svg.draw(canvas) for name, canvas in canvases.items()}
    return pictures | {"parts.svg": picture_of(steps[5], "svg").decode()}


def photograph_page(path: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        pack = Path(folder, "pack.html")
        noguess.write(noguess.generate_many("18x12/38", 10, seed=1, method="reject"), pack)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.goto(pack.as_uri())
        for puzzle in range(10):  # Play on hints, until one names a pattern in mid-game.
            page.select_option("#picker", str(puzzle))
            if page.evaluate(PLAY_TO_A_PATTERN):
                break
        page.screenshot(path=path)
        position = stuck_position()
        page.goto(f"{pack.as_uri()}#mines={position.mines}&position={'/'.join(position.rows)}")
        page.wait_for_selector("text=The best guess is")
        page.screenshot(path=path.with_name("editor.png"))


if __name__ == "__main__":
    (HERE / "step.svg").write_bytes(picture_of(telling_step(), "svg"))
    (HERE / "chances.svg").write_bytes(picture_of(noguess.probabilities(stuck_position()), "svg"))
    (HERE / "shapes.svg").write_text(shapes())
    (HERE / "clumps.svg").write_text(clumped_and_fair())
    for name, picture in ladder().items():
        (HERE / name).write_text(picture)
    photograph_page(HERE / "page.png")
