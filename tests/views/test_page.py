"""The page, played in Chromium as a person would play it."""

import json
import random
import re

import networkx
import pytest

import noguess
from noguess import Board, InputError, Position

FIFTY_FIFTY = Board.from_rows(["001*", "0011"], (0, 0))
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
NASTY = "</script><img src=x onerror=alert(1)> $script & <!--"


@pytest.fixture
def visit(browser, tmp_path):
    """Opens boards, or a page's path. The page may make no error, and ask for no other file."""
    contexts, faults = [], []

    def visit(boards, **device):
        path = boards
        if not hasattr(boards, "as_uri"):
            noguess.write(boards, path := tmp_path / f"{len(contexts)}.html")
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda message: faults.append(message.text))
        page.on("request", lambda sent: sent.url == path.as_uri() or faults.append(sent.url))
        page.goto(path.as_uri())
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []


def cell(page, row, column):
    return page.locator(f'[aria-label^="{row},{column}:"]')


_LOOKS = """() => Object.fromEntries([...document.querySelectorAll(".cell")].map(
    (cell) => [cell.ariaLabel.split(":")[0], cell.dataset.look]))"""


def by_cell(looks):
    return {tuple(map(int, name.split(","))): look for name, look in looks.items()}


def looks(page):
    return by_cell(page.evaluate(_LOOKS))


def rows(seen):
    height = max(seen)[0] + 1
    return tuple("".join(seen[at][0] for at in sorted(seen) if at[0] == r) for r in range(height))


def marked(seen, mark):
    return {at for at, look in seen.items() if look[2:] == mark}


def heading(page):
    return page.inner_text("#heading")


def boards_of_each_shape():
    lattice = networkx.convert_node_labels_to_integers(networkx.triangular_lattice_graph(5, 10))
    star = networkx.star_graph(12)  # Its hub shows 11.
    star.add_edges_from([(12, 13), (13, 14), (1, 15)])
    return [
        noguess.generate("9x9/18", seed=4),
        *(noguess.generate("7x6/8", seed=4, shape=kind) for kind in ("torus", "hex", "knight")),
        noguess.generate(f"{len(lattice)}x1/7", seed=4, shape=lattice),
        Board.from_array([0] + [1] * 11 + [0, 0, 0, 0], (0, 14), shape=star),
    ]


def test_a_board_is_won_on_hints_alone(visit):
    board = noguess.generate("8x8/10", seed=5)
    page = visit(board)
    cell(page, *board.start).click()
    for _ in range(64):
        if heading(page) == "Solved!":
            break
        page.get_by_role("button", name="Hint").click()
        seen = looks(page)
        for at in marked(seen, "mine"):
            if seen[at][0] == "H":
                cell(page, *at).click(button="right")
        for at in marked(seen, "safe"):
            if looks(page)[at][0] == "H":
                cell(page, *at).click()
    assert heading(page) == "Solved!"
    assert rows(looks(page)) == tuple(row.replace("*", "F") for row in board.rows)


def test_hints_fit_any_way_of_playing_on_every_shape(visit):
    """The player opens lucky cells and sets wrong flags. Each hint must follow from what shows."""
    boards, chance = boards_of_each_shape(), random.Random(1)
    page = visit(boards)
    play = f"""(moves) => {{
        for (const [cell, secondary] of moves) press(cell, secondary);
        const button = document.getElementById("hint");
        if (button.textContent === "Play it") button.click();
        button.click();
        const seen = ({_LOOKS})();
        button.click();
        return seen;
    }}"""
    hints = 0
    for index, board in enumerate(boards):
        page.select_option("#picker", str(index))
        cell(page, *board.start).click()
        shape, seen = board._shape, looks(page)
        for _ in range(2 * shape.size):
            if heading(page) == "Solved!":
                break
            at = chance.choice([at for at in sorted(seen) if seen[at][0] in "HF"])
            moves = [(shape.number(at), bool(board.layout[at]) or chance.random() < 0.5)]
            seen = by_cell(page.evaluate(play, moves if chance.random() < 0.4 else []))
            if safe := marked(seen, "safe") | marked(seen, "mine"):
                proved = noguess.deduce(Position(rows(seen), board.mines, board.shape))
                assert marked(seen, "safe") <= proved.safe_cells
                assert marked(seen, "mine") <= proved.mine_cells
                assert all(seen[clue][0] not in "HF" for clue in marked(seen, "clue"))
                hints += bool(safe)
        assert heading(page) == "Solved!"
        assert rows(looks(page)) == tuple(row.replace("*", "F") for row in board.rows)
    assert hints > 40
    assert page.inner_text("#picker").count("\N{CHECK MARK}") == len(boards)


def test_mouse(visit):
    board = Board.from_rows(["01*1", "0111", "0111", "01*1"], (0, 0))
    page = visit(board)
    cell(page, 0, 2).click()
    assert set(rows(looks(page))) == {"HHHH"}, "Play begins at the start."
    cell(page, 0, 0).click()
    assert rows(looks(page)) == ("01HH",) * 4

    cell(page, 0, 1).click()
    assert rows(looks(page)) == ("01HH",) * 4, "A chord needs its flags."
    cell(page, 0, 2).click(button="right")
    cell(page, 0, 2).click()
    cell(page, 0, 1).click(button="middle")
    assert rows(looks(page)) == ("01FH", "011H", "01HH", "01HH")
    assert page.inner_text("#mines-left") == "1"

    cell(page, 3, 2).click()
    assert heading(page) == "Boom"
    cell(page, 2, 2).click()
    page.click("#undo")
    assert rows(looks(page)) == ("01FH", "011H", "01HH", "01HH")
    page.click("#restart")
    assert heading(page) == "Start here"
    page.click("#undo")
    assert rows(looks(page)) == ("01FH", "011H", "01HH", "01HH")


def test_keyboard(visit):
    page = visit(Board.from_rows(["01*1", "0111", "0111", "01*1"], (0, 0)))

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)
        return rows(looks(page))

    assert press("ArrowUp Space") == ("01HH",) * 4
    assert press("ArrowRight ArrowRight f") == ("01FH", "01HH", "01HH", "01HH")
    assert press("ArrowLeft Enter") == ("01FH", "011H", "01HH", "01HH")
    assert press("u Control+z") == ("01HH",) * 4
    press("h " * 20)
    assert heading(page) == "Solved!"


def test_touch_on_a_phone(visit):
    board = noguess.generate("expert", seed=1)
    page = visit(board, **PHONE)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.evaluate("document.documentElement.scrollHeight") == 667
    box = cell(page, *board.start).bounding_box()
    assert box["width"] >= 32
    page.touchscreen.tap(box["x"] + 16, box["y"] + 16)  # It is in view, with no scrolling.
    assert looks(page)[board.start] == "0"

    first, second = sorted(at for at, look in looks(page).items() if look == "H")[:2]
    page.tap("#flagging")
    cell(page, *first).tap()
    page.tap("#flagging")
    box, screen = cell(page, *second).bounding_box(), page.context.new_cdp_session(page)
    finger = [{"x": box["x"] + 16, "y": box["y"] + 16}]
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    page.wait_for_selector(f'[aria-label="{second[0]},{second[1]}: flagged"]')
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert [at for at, look in sorted(looks(page).items()) if look == "F"] == [first, second]

    page.tap("#zoom")
    assert page.locator("#board").bounding_box()["width"] < 375


def test_the_proof_is_the_one_that_python_made(visit):
    boards = boards_of_each_shape()
    page = visit(boards)
    page.click("#show-proof")
    read_all = f"""(count) => Array.from({{ length: count }}, () => {{
        const shown = [({_LOOKS})(), document.getElementById("sentence").textContent];
        document.getElementById("forward").click();
        return shown;
    }})"""
    for index, proof in enumerate(map(noguess.explain, boards)):
        page.select_option("#picker", str(index))
        for step, (seen, text) in zip(proof, page.evaluate(read_all, len(proof)), strict=True):
            seen = by_cell(seen)
            assert rows(seen) == step.position.rows
            assert marked(seen, "clue") == set(step.clues)
            assert marked(seen, "safe") == step.safe_cells
            assert marked(seen, "mine") == step.mine_cells
            assert text == re.sub(r"\((\d+,\d+)\)", r"\1", step.text)
        assert heading(page) == "Proved"


def test_a_board_that_needs_a_guess_shows_why(visit):
    page = visit(FIFTY_FIFTY)
    assert "needs a guess" in page.inner_text("#sentence")
    page.click("#hint")
    page.click("#hint")
    assert heading(page) == "No hint"
    page.click("#show-proof")
    assert marked(looks(page), "undecided") == {(0, 3), (1, 3)}
    for mine in ((0, 3), (1, 3)):
        page.keyboard.press("ArrowRight")
        assert marked(looks(page), "mine") == {mine}


def test_a_number_shows_its_neighbours_off_the_grid(visit):
    board = Board.from_rows(["....", "..*.", "...."], (0, 0), shape="knight")
    page = visit(board)
    cell(page, 0, 0).click()
    assert page.locator(".near").evaluate_all("(cells) => cells.map((c) => c.ariaLabel)") == [
        "1,2: covered",
        "2,1: covered",
    ]


def test_a_file_name_stays_text(visit, tmp_path):
    from noguess.views.pictures import picture_of

    path = tmp_path / "named.html"
    path.write_bytes(picture_of(noguess.explain(FIFTY_FIFTY), "html", NASTY))
    page = visit(path)
    assert page.title() == page.inner_text("h1") == NASTY
    assert page.locator("img").count() == 0
    assert heading(page) == "A guess is needed"


def data_of(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page)[1])


def test_generate_writes_a_pack(run):
    pack = run("generate", "--count", 3, "--seed", 1, "--format", "html").stdout
    boards = noguess.generate_many("beginner", 3, seed=1)
    assert [one["layout"] for one in data_of(pack)["puzzles"]] == ["".join(b.rows) for b in boards]


def test_what_a_page_cannot_hold_is_refused(run, tmp_path):
    done = run("generate", "--count", 101, "--output", "pack.html")
    assert (done.returncode, "at most 100 boards" in done.stderr) == (2, True)
    with pytest.raises(InputError, match="board 1 has none"):
        noguess.write([FIFTY_FIFTY, FIFTY_FIFTY.with_start(None)], tmp_path / "pack.html")
    assert not (tmp_path / "pack.html").exists()
