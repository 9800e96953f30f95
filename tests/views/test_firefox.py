"""The page's main path, and the npm package, in Firefox. Playwright cannot drive a stock one."""

import json
import re
import shutil
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

import noguess
from in_python import answer
from playing_pages import ANSWERED, LOOKS, WIN_ON_HINTS, by_cell, marked, rows, solved

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
USES_THE_PACKAGE = {
    "ask.js": """import { load } from "./noguess.js";
        export async function ask() {
            const noguess = await load(), board = noguess.generate("expert", { seed: 1 });
            return [board, noguess.verify(board), noguess.hint(board)];
        }""",
    "worker.js": 'import { ask } from "./ask.js"; postMessage(await ask());',
    "index.html": """<script type="module">
        import { ask } from "./ask.js";
        const worker = new Worker("worker.js", { type: "module" });
        const reply = new Promise((...ends) => ([worker.onmessage, worker.onerror] = ends));
        window.answers = Promise.all([ask(), reply.then(({ data }) => data)]);
        </script>""",
}


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """One run serves all the tests, since Firefox is slow to start."""
    firefox, node = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("node")
    if not (firefox and node and (CHECKOUT / "node_modules" / "puppeteer-core").exists()):
        pytest.skip("This needs Firefox, Node and `make node_modules`.")
    folder = tmp_path_factory.mktemp("site")
    noguess.write(noguess.generate("beginner", seed=1), page := folder / "game.html")
    shutil.copy(CHECKOUT / "solver" / "js" / "noguess.js", folder)
    for name, content in USES_THE_PACKAGE.items():
        (folder / name).write_text(content)
    scripts = json.dumps({"ANSWERED": ANSWERED, "LOOKS": LOOKS, "WIN_ON_HINTS": WIN_ON_HINTS})
    files = partial(SimpleHTTPRequestHandler, directory=folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        site = f"http://127.0.0.1:{server.server_port}/"
        command = [node, HERE / "firefox.mjs", firefox, page.as_uri(), site, scripts]
        command.append(folder / "shot.png")
        done = subprocess.run(command, capture_output=True, text=True, timeout=300)
        server.shutdown()
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_the_page_makes_keeps_hints_and_proves_a_game(seen):
    link = re.fullmatch(r"#size=beginner&difficulty=medium&seed=(\d+)&start=2,6", seen["link"])
    game = noguess.Game("beginner", difficulty="medium", seed=int(link[1]))
    game.open((2, 6))
    assert seen["faults"] == []
    assert rows(by_cell(seen["opened"])) == rows(by_cell(seen["reloaded"])) == game.position.rows
    assert marked(by_cell(seen["heat"]), "safe") == noguess.deduce(game.position).safe_cells
    assert marked(by_cell(seen["hint"]), "clue") == set(noguess.hint(game.position).steps[0].clues)
    assert rows(by_cell(seen["won"])) == solved(game.board)
    assert seen["firstStep"] == noguess.explain(game.board)[0].text


def test_the_editor_reads_a_screenshot_and_takes_taps_and_keys(seen):
    pictured, analysed = rows(by_cell(seen["reloaded"])), by_cell(seen["analysed"])
    assert rows(analysed) == pictured
    assert marked(analysed, "safe") == noguess.deduce(noguess.Position(pictured, 10)).safe_cells
    assert rows(by_cell(seen["typed"]))[:2] == ("12HHHHHHH", "H" * 9)


def test_the_package_gives_pythons_answers_in_a_page_and_in_a_module_worker(seen):
    board = answer("generate", "expert", {"seed": 1})
    answers = [board, answer("verify", board, {}), answer("hint", board, {})]
    assert seen["package"] == [answers, answers]
