"""Screenshots of games in known positions, for the page to read. The tests make theirs here too.

Simon Tatham's Mines and GNOME Mines are run on a virtual screen, and our own page in Chromium.
"""

import io
import os
import random
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageGrab

import noguess

TATHAM, GNOME = "/usr/games/sgt-mines", "/usr/games/gnome-mines"
THEMES = ("default", "bgcolors", "classic")
_GNOME_SIZES = {(8, 8): "--small", (16, 16): "--medium", (16, 30): "--big"}
# Tatham's game has no dark theme, but takes each of its colours by number.
_NIGHT = {0: "383838", 1: "282828", 2: "7799ff", 3: "55cc55", 4: "ff6666", 5: "bb88ff"}
_NIGHT |= {6: "dd9955", 7: "44cccc", 8: "ffffff", 9: "aaaaaa", 14: "dddddd"}
_NIGHT |= {16: "606060", 17: "101010"}
_PATIENCE = 30  # In seconds, for a game to draw itself.
# GNOME Mines takes no layout, but draws each mine's column and row from this function.
_LOADED_DICE = """#include <stdlib.h>
int g_random_int_range(int begin, int end) {
    static char *rest;
    return strtol(rest ? rest : getenv("MINES_AT"), &rest, 10);
}"""

_AWAIT_A_READING = """() => void (window.reading = new Promise((resolve) => {
    const byId = (id) => document.getElementById(id);
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    addEventListener("change", ({ timeStamp }) => new MutationObserver((_, observer) => {
        if (!document.querySelector("dialog[open]")) return;
        observer.disconnect();
        const cells = byId("confirmer").open ? [...byId("read-cells").children] : [];
        byId("read-cells").getBoundingClientRect();
        resolve([
            cells.map((cell) => cell.dataset.look).join(""),
            [...cells.keys()].filter((at) => cells[at].classList.contains("doubted")),
            Number(byId("confirmer").style.getPropertyValue("--columns")) || 1,
            byId("importer").open ? byId("import-fault").textContent : "",
            performance.now() - timeStamp,
        ]);
    }).observe(document.body, { subtree: true, attributeFilter: ["open"] }),
    { once: true, capture: true });
}))"""


class Play(NamedTuple):
    board: noguess.Board
    moves: list[tuple[str, tuple[int, int]]]
    rows: tuple[str, ...]  # What the player sees after them.


def can_run_games() -> bool:
    return all(map(shutil.which, ("Xvfb", "xdotool", "cc", TATHAM, GNOME)))


def play(width: int, height: int, mines: int, seed: int) -> Play:
    """Part of a game, by a lucky player who flags some mines. Clumps bring out the high numbers."""
    chance = random.Random(seed)
    cells = [(row, column) for row in range(height) for column in range(width)]
    start = chance.choice(cells)

    def away(cell: tuple[int, int], other: tuple[int, int]) -> int:
        return max(abs(cell[0] - other[0]), abs(cell[1] - other[1]))

    hubs = chance.sample(cells, mines // 30)
    room = [cell for cell in cells if away(cell, start) > 1 and cell not in hubs]
    room.sort(key=lambda cell: chance.random() / (1 + 19 * any(away(cell, it) < 2 for it in hubs)))
    layout = np.zeros((height, width), np.bool_)
    layout[tuple(np.transpose(room[:mines]))] = True
    game = noguess.Game(board := noguess.Board.from_array(layout, start))
    game.open(start)
    to_leave, flagging = chance.uniform(0.15, 0.85) * (len(cells) - mines), chance.random()
    while len(game.position.covered) - mines > to_leave:
        proved = noguess.deduce(game.position)
        lucky = (cell for cell in sorted(game.position.covered) if not layout[cell])
        for cell in sorted(proved.safe_cells)[:8] or [min(lucky, key=lambda it: away(it, start))]:
            game.open(cell)
    if game.won:
        return play(width, height, mines, seed + 1_000_000)
    for cell in sorted(noguess.deduce(game.position).mine_cells):
        if chance.random() < 1.3 * flagging:
            game.flag(cell)
    return Play(board, list(game.moves), game.position.rows)


class Screen:
    """A virtual screen, on which one game runs at a time."""

    def __init__(self, display: str, folder: Path) -> None:
        self.display, self.folder = display, folder

    def tatham(self, game: Play, dark: bool, zoom: int = 1, tile: int = 24) -> Image.Image:
        board = game.board
        noguess.write(board, self.folder / "id.txt", format="tatham-plain", force=True)
        description = (self.folder / "id.txt").read_text().strip().split(":")[1]
        size = f"{board.width}x{board.height}n{board.mines}"
        fields = [("SAVEFILE", "Simon Tatham's Portable Puzzle Collection"), ("VERSION", "1")]
        fields += [("GAME", "Mines"), ("PARAMS", size), ("CPARAMS", size), ("DESC", description)]
        fields += [(key, str(len(game.moves) + 1)) for key in ("NSTATES", "STATEPOS")]
        fields += [("MOVE", f"{name[0].upper()}{x},{y}") for name, (y, x) in game.moves]
        saved = self.folder / "game.sav"
        saved.write_text("".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields))
        more: dict[str, object] = {f"MINES_COLOUR_{at}": it for at, it in _NIGHT.items() if dark}
        more["MINES_TILESIZE"] = tile
        with self._running([TATHAM, "--load", saved], dark, zoom, **more) as grab:
            return grab()

    def gnome(self, game: Play, dark: bool, zoom: int = 1, theme: str = "default") -> Image.Image:
        layout, dice = game.board.layout, self.folder / "dice.so"
        if not dice.exists():
            command = ["cc", "-shared", "-fPIC", "-xc", "-", "-o", str(dice)]
            subprocess.run(command, input=_LOADED_DICE, text=True, check=True)
        height, width = layout.shape
        settings = self.folder / "glib-2.0" / "settings" / "keyfile"
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(
            f"[org/gnome/Mines]\ntheme='{theme}'\nuse-animations=false\n"
            f"window-width={31 * width + 290}\nwindow-height={31 * height + 130}\n"
        )
        mines = " ".join(f"{column} {row}" for row, column in np.argwhere(layout))
        command = [GNOME, _GNOME_SIZES[height, width]]
        with self._running(command, dark, zoom, LD_PRELOAD=dice, MINES_AT=mines) as grab:
            ys, xs = _middles_of_tiles(grab(), height, width)
            clicks: list[object] = []
            for name, (row, column) in game.moves:
                button = 1 if name == "open" else 3
                clicks += ["mousemove", xs[column], ys[row], "click", "--delay", 1, button]
            # The window answers in order, so once its last tile has changed, all have.
            self._xdotool(*clicks[:-7], "mousemove", 0, 0)
            before = grab()
            self._xdotool(*clicks[-7:], "mousemove", 0, 0)
            return _until(lambda: (shot := grab()) != before and shot)

    @contextmanager
    def _running(
        self, command: list[Any], dark: bool, zoom: int, **more: object
    ) -> Iterator[Callable[[], Image.Image]]:
        """Gives a function that waits until the game's window is still, and takes its picture."""
        settings = {
            **dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), self.folder),
            **{"DISPLAY": self.display, "GDK_SCALE": zoom, "GTK_THEME": "Adwaita" + ":dark" * dark},
            **{"GSETTINGS_BACKEND": "keyfile", "DBUS_SESSION_BUS_ADDRESS": "disabled:"},
            **{"NO_AT_BRIDGE": 1, "LANG": "C.UTF-8", **more},
        }
        environment = {name: str(value) for name, value in settings.items()}
        self._xdotool("mousemove", 0, 0)
        with subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) as process:
            try:
                find = ("search", "--sync", "--onlyvisible", "--name", "Mines")
                said = self._xdotool(*find, "getwindowgeometry", "--shell").split()
                window = {name: int(value) for name, value in (it.split("=") for it in said)}
                box = (0, 0, window["X"] + window["WIDTH"], window["Y"] + window["HEIGHT"])
                yield lambda: self._when_still(box)
            finally:
                process.kill()

    def _when_still(self, box: tuple[int, int, int, int]) -> Image.Image:
        shots: list[Image.Image] = []

        def look() -> Image.Image | None:
            shots[:] = [*shots[-2:], ImageGrab.grab(box, xdisplay=self.display)]
            is_drawn = shots[-1].getcolors(16) is None
            return shots[-1] if is_drawn and shots.count(shots[-1]) == 3 else None

        return _until(look)

    def _xdotool(self, *words: object) -> str:
        command, environment = ["xdotool", *map(str, words)], os.environ | {"DISPLAY": self.display}
        return subprocess.check_output(command, env=environment, text=True, timeout=_PATIENCE)


@contextmanager
def screen(folder: Path, width: int = 1400, height: int = 900) -> Iterator[Screen]:
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    command += ["-screen", "0", f"{width}x{height}x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield Screen(f":{int(server.stdout.readline())}", folder)
        finally:
            server.terminate()


def _until(attempt: Callable[[], Any]) -> Any:
    deadline = time.monotonic() + _PATIENCE
    while not (result := attempt()):
        if time.monotonic() > deadline:
            raise TimeoutError("The game did not draw itself.")
        time.sleep(0.1)
    return result


def _middles_of_tiles(shot: Image.Image, height: int, width: int) -> list[list[int]]:
    """Down and across. While all are covered, theirs is one of the two commonest colours."""
    pixels = np.asarray(shot)
    for _, colour in sorted(shot.getcolors(1 << 24) or [], reverse=True)[:2]:
        is_tile, middles = (pixels == colour).all(2), []
        for counts in (is_tile.sum(1), is_tile.sum(0)):
            ends = np.flatnonzero(np.diff(counts > counts.max() / 2, prepend=False, append=False))
            middles.append((ends.reshape(-1, 2).sum(1) // 2).tolist())
        if list(map(len, middles)) == [height, width]:
            return middles
    raise LookupError("The game shows no board.")


def our_page(browser: Any, folder: Path, game: Play, dark: bool, zoom: float = 1) -> Image.Image:
    noguess.write(game.board, path := folder / "ours.html", force=True)
    tab = browser.new_page(color_scheme="dark" if dark else "light", device_scale_factor=zoom)
    tab.goto(path.as_uri())
    tab.evaluate("(faces) => { progress.game.faces = [...faces]; draw(); }", "".join(game.rows))
    shot = Image.open(io.BytesIO(tab.screenshot())).convert("RGB")
    tab.close()
    return shot


def on_a_desktop(window: Image.Image, seed: int) -> Image.Image:
    """With a title bar, a wallpaper, and another window full of text behind it."""
    chance = random.Random(seed)
    left, top = chance.randrange(40, 300), chance.randrange(60, 160)
    size = window.width + left + chance.randrange(20, 200), window.height + top + 50
    paint = Image.frombytes("RGB", (9, 6), chance.randbytes(9 * 6 * 3))
    desktop = paint.resize(size, Image.Resampling.BICUBIC)
    pen = ImageDraw.Draw(desktop)
    pen.rectangle((10, 10, size[0] // 2, size[1] - 20), "white", "gray")
    for y in range(20, size[1] - 40, 19):
        words = "".join(chance.choices("this board needs a guess 12345", k=size[0] // 16))
        pen.text((16, y), words, "black", font_size=13)
    pen.rectangle((left - 1, top - 30, left + window.width, top + window.height), "#444", "black")
    pen.text((left + 10, top - 24), "Mines", "white", font_size=15)
    desktop.paste(window, (left, top))
    return desktop


def as_file(shot: Image.Image, scale: float = 1, quality: int | None = None) -> dict[str, Any]:
    """As Playwright gives one to a page: a JPEG of this quality, or else a PNG."""
    size, content = (round(scale * shot.width), round(scale * shot.height)), io.BytesIO()
    kind = "png" if quality is None else "jpeg"
    resized = shot.resize(size, Image.Resampling.BICUBIC)
    resized.save(content, kind, quality=quality, compress_level=1)
    return {"name": f"shot.{kind}", "mimeType": f"image/{kind}", "buffer": content.getvalue()}


class Reading(NamedTuple):
    """What the page made of a picture: a face for each cell, or else a refusal."""

    rows: tuple[str, ...]
    doubted: set[tuple[int, int]]
    refusal: str
    milliseconds: float

    def wrong(self, truth: tuple[str, ...]) -> set[tuple[int, int]]:
        """Every cell, if the size is wrong."""
        cells = {(row, column) for row in range(len(truth)) for column in range(len(truth[0]))}
        if list(map(len, self.rows)) != list(map(len, truth)):
            return cells
        return {
            (row, column) for row, column in cells if self.rows[row][column] != truth[row][column]
        }


def read(tab: Any, file: dict[str, Any]) -> Reading:
    """Pick the file in a tab that has the page, and leave its answer on show."""
    tab.evaluate(_AWAIT_A_READING)
    tab.set_input_files("#file", file)
    faces, doubted, width, refusal, milliseconds = tab.evaluate("reading")
    rows = tuple(faces[at : at + width] for at in range(0, len(faces), width))
    return Reading(rows, {divmod(cell, width) for cell in doubted}, refusal, milliseconds)
