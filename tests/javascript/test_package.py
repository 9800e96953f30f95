"""The npm package, installed and used as its guide says."""

import gzip
import json
import re
import shutil
import subprocess
import sys
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest

import noguess
from in_python import answer as in_python
from in_python import as_json
from noguess.model.release import RELEASE
from noguess.notation.records import record_of

ROOT = Path(__file__).parents[2]
PACKAGE = ROOT / "solver" / "js"
GUIDE = (ROOT / "docs" / "javascript.md").read_text()


def tool(name):
    path = ROOT / "node_modules" / ".bin" / name
    return path if path.exists() else pytest.skip(f"There is no {name}. `make lint` installs it.")


def npm(*arguments, cwd):
    command = [shutil.which("npm") or pytest.skip("There is no npm."), *map(str, arguments)]
    return subprocess.check_output([*command, "--offline", "--silent"], cwd=cwd, text=True).strip()


def install(source, folder):
    (folder / "package.json").write_text('{"type": "module"}')
    npm("install", source, "--no-audit", "--no-fund", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    return install(folder / npm("pack", PACKAGE, cwd=folder), folder)


def output_of(node, folder, script):
    (folder / "main.js").write_text(script)
    return subprocess.check_output([node, "main.js"], cwd=folder, text=True, timeout=60).strip()


def test_the_shipped_scripts_are_not_stale():
    pytest.importorskip("llvmlite")
    subprocess.run([sys.executable, "-m", "compiler.javascript", "--check"], check=True)


def test_it_is_this_release_and_depends_on_nothing():
    about = json.loads((PACKAGE / "package.json").read_text())
    assert about["version"] == RELEASE
    assert not [key for key in about if "ependencies" in key or key == "scripts"]
    assert (PACKAGE / "LICENSE").read_text() == (ROOT / "LICENSE").read_text()


def test_the_script_is_ascii_and_small():
    script = (PACKAGE / "noguess.js").read_bytes()
    assert script.isascii()
    assert len(gzip.compress(script)) < 250_000


def test_the_guides_first_example_prints_what_it_says(node, tmp_path):
    project = install(PACKAGE, tmp_path)
    example = re.search(r"```js\n(.*?)```", GUIDE, re.DOTALL)[1]
    claim = r"^(\S.*); +// (.*)$"
    checked = re.sub(claim, r"console.log(JSON.stringify(\1));", example, flags=re.MULTILINE)
    said = [json.loads(value) for _, value in re.findall(claim, example, re.MULTILINE)]
    assert len(said) > 4
    assert list(map(json.loads, output_of(node, project, checked).splitlines())) == said


def test_it_works_in_a_worker_of_nodes(node, project):
    script = """
        import { Worker, isMainThread, parentPort } from "node:worker_threads";
        import { load } from "noguess";
        if (isMainThread) new Worker(new URL(import.meta.url)).on("message", console.log);
        else parentPort.postMessage((await load()).generate("expert", { seed: 7 }).rows.join());
    """
    assert output_of(node, project, script) == ",".join(noguess.generate("expert", seed=7).rows)


def test_a_host_that_forbids_compiling_passes_the_module_that_the_guide_saves(node, project):
    saving = re.search(r"```js\n(import \{ writeFile.*?)```", GUIDE, re.DOTALL)[1]
    output_of(node, project, saving)
    script = """
        import assert from "node:assert/strict";
        import { readFileSync } from "node:fs";
        import { load } from "noguess";
        const module = new WebAssembly.Module(readFileSync("noguess.wasm"));
        const another = new WebAssembly.Module(readFileSync("noguess.wasm").subarray(0, 8));
        WebAssembly.compile = () => Promise.reject(new Error("Forbidden."));
        await assert.rejects(load(), /Forbidden/);
        await assert.rejects(load("noguess.wasm"), /takes a WebAssembly.Module/);
        await assert.rejects(load(another), /not the module of noguess/);
        console.log((await load(module)).generate("expert", { seed: 7 }).rows.join());
    """
    assert output_of(node, project, script) == ",".join(noguess.generate("expert", seed=7).rows)


def test_it_loads_through_webpack_on_a_page_with_no_charset_and_the_guides_policy(
    node, project, browser
):
    (project / "entry.js").write_text("""
        import { load } from "noguess";
        window.rows = load().then((noguess) => noguess.generate("expert", { seed: 7 }).rows);
    """)
    bundling = """
        import { createRequire } from "node:module";
        const webpack = createRequire(import.meta.url)(WEBPACK);
        webpack({ mode: "production", entry: "./entry.js", performance: false }, (error, stats) =>
            console.log(error ?? stats.toString("errors-warnings")));
    """
    webpack = json.dumps(str(tool("webpack").resolve().parents[1]))
    assert output_of(node, project, bundling.replace("WEBPACK", webpack)).endswith("successfully")
    policy = re.search(r"`(script-src .*?)`", GUIDE)[1]
    (project / "dist" / "index.html").write_text(
        f'<meta http-equiv="Content-Security-Policy" content="default-src \'none\'; {policy}">'
        '<script src="main.js"></script>'
    )
    files = partial(SimpleHTTPRequestHandler, directory=project / "dist")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server, browser.new_page() as page:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            page.goto(f"http://127.0.0.1:{server.server_port}/")
            assert page.evaluate("document.characterSet") != "UTF-8"
            assert tuple(page.evaluate("rows")) == noguess.generate("expert", seed=7).rows
        finally:
            server.shutdown()


def test_errors_have_classes_and_values_are_the_users_own(node, project):
    script = """
        import assert from "node:assert/strict";
        import { GaveUpError, InputError, NoGuessError, load } from "noguess";
        const noguess = await load();
        assert.equal(await load(), noguess);
        assert.throws(() => noguess.generate("3x3/9"), InputError);
        assert.throws(() => noguess.hint({ view: ["2H"] }), InputError);
        const rare = { method: "reject", timeout: 0.05 };
        assert.throws(() => noguess.generate("30x16/240", rare), GaveUpError);
        assert.throws(() => noguess.generate_many("30x16/240", 2, rare), NoGuessError);
        for (const odd of [NaN, Infinity, 2n ** 70n, Symbol(), () => 1, new Map(), new Date()]) {
            assert.throws(() => noguess.generate("beginner", { seed: odd }), InputError);
            assert.throws(() => noguess.generate("beginner", { start: [odd, 0] }), InputError);
            assert.throws(() => noguess.verify(odd), InputError);
        }

        assert.throws(() => noguess.generate("beginner", new Map([["seed", 1]])), /not a Map/);
        class Ours extends InputError {}
        assert(new Ours("No.") instanceof Ours && !(new InputError("No.") instanceof Ours));
        const watched = (value) =>  // As Vue watches an object, and all that it holds.
            !/Object|\\bArray/.test({}.toString.call(value)) ? value
                : new Proxy(value, { get: (...given) => watched(Reflect.get(...given)) });
        const game = watched(new noguess.Game(watched(noguess.generate("beginner"))));
        assert(game.open(game.board.start).length > 0 && game.started);
        assert.equal(noguess.hint(game.position).tells_total, true);

        const board = noguess.generate("beginner", { seed: 1 });
        const copy = structuredClone(board);
        board.rows.pop(), board.request.start.pop(), board.start.pop();
        const again = { seed: 1n, start: Int32Array.of(4, 4), difficulty: undefined };
        assert.deepEqual(noguess.generate("beginner", { seed: 1 }), copy);
        assert.deepEqual(noguess.generate("beginner", again), copy);
        copy.owner = { copy };
        assert.equal(noguess.verify(copy).outcome, "no-guess");
        assert.notEqual(noguess.generate().seed, noguess.generate().seed);
        console.log("done");
    """
    assert output_of(node, project, script) == "done"


def test_its_types_take_a_right_program_and_refuse_a_wrong_one(project):
    (project / "game.ts").write_text("""
        import { type Cell, InputError, load } from "noguess";
        const noguess = await load();
        const board = noguess.generate("expert", { start: [3, 3], difficulty: "medium..hard" });
        const game = new noguess.Game(board);
        game.open(board.start);
        export const opened: Cell[] = game.open(noguess.hint(board).steps[0].safe_cells[0]);
        const { probabilities } = noguess.probabilities(game.position);
        export const chance: number | null = probabilities[0][0];
        export const error: Error = new InputError("No.");
        // @ts-expect-error
        noguess.generate("expert", { difficulty: "tricky" });
        // @ts-expect-error
        noguess.verify(game.position);
    """)
    options = ["--noEmit", "--strict", "--target", "es2022", "--module", "nodenext"]
    subprocess.run([tool("tsc"), *options, "game.ts"], cwd=project, check=True)


@pytest.mark.parametrize("way", ["dev", "preview"])
def test_the_guides_game_can_be_won_through_vite(project, browser, way):
    (project / "index.html").write_text(re.search(r"```html\n(.*?)```", GUIDE, re.DOTALL)[1])
    if way == "preview":
        subprocess.run([tool("vite"), "build", "--logLevel", "error"], cwd=project, check=True)
    command = [tool("vite"), way, "--host", "127.0.0.1", "--port", "0"]
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as server:
        try:
            lines = (re.sub(r"\x1b\[\d+m", "", line) for line in server.stdout)
            address = next(filter(None, (re.search(r"http://\S+", line) for line in lines)))[0]
            with browser.new_page() as page:
                page.goto(address)
                page.locator("td").nth(40).click()
                while page.inner_text("#note") != "You won.":
                    page.click("#hint")
                    assert re.search("safe", page.inner_text("#note"))
                    page.locator("td.safe").first.click()
        finally:
            server.terminate()


def lattice(side, seed):
    """A paper puzzle with clues at every other cell each way, the worst of tangles."""
    layout = np.random.default_rng(seed).random((side, side)) < 0.4
    layout[::2, ::2] = False
    givens = [(row, column) for row in range(0, side, 2) for column in range(0, side, 2)]
    return noguess.Board.from_array(layout, givens, paper=True)


def test_the_workspace_grows_for_a_tangle(node, project):
    board = lattice(21, 0)
    script = """
        import { load } from "noguess";
        const noguess = await load(), before = process.memoryUsage().external;
        const { probabilities } = noguess.probabilities(BOARD);
        console.log(JSON.stringify([probabilities, process.memoryUsage().external - before]));
    """.replace("BOARD", json.dumps(record_of(board)))
    chances, growth = json.loads(output_of(node, project, script))
    assert growth > 40_000_000
    expected = in_python("probabilities", as_json(record_of(board)), {})["probabilities"]
    np.testing.assert_allclose(np.array(chances, float), np.array(expected, float), rtol=1e-12)


def test_tangles_are_counted_or_given_up(ask):
    boards = [lattice(13, 0), lattice(15, 0), lattice(17, 2)]
    answers = ask([["verify", record_of(board)] for board in boards])
    for board, answer in zip(boards, answers, strict=True):
        verdict = noguess.verify(board, engine="sat")
        assert answer["outcome"] == verdict.outcome
        assert set(map(tuple, answer["undecided"])) == verdict.undecided

    hopeless, briefly = record_of(lattice(41, 2)), {"timeout": 0.2}
    verdict, *others = ask(
        [[name, hopeless, briefly] for name in ("verify", "hint", "probabilities")]
    )
    assert verdict["outcome"] == "gave-up"
    assert [answer["message"][:7] for answer in others] == ["Gave up"] * 2
