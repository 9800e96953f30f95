"""The page's position editor, in Chromium. Python's answers are the measure."""

import json
import re

import pytest

import noguess
from noguess import Board, InputError, Position
from playing_pages import ANSWERED, PHONE, by_cell, cell, follow, heading, looks, marked, rows, text

TWO_MINES = Board.from_rows(["01*1", "0111", "0111", "01*1"], (0, 0))
STUCK = Position(["1HHHH", "HHH3H", "HHHHH"], 5)


def link_to(position):
    total = "" if position.mines is None else f"mines={position.mines}&"
    shape = "" if position.shape == "grid" else f"shape={position.shape}&"
    return f"{shape}{total}position={'/'.join(position.rows)}"


def having(page, selector):
    page.evaluate(ANSWERED)
    names = page.eval_on_selector_all(selector, "(all) => all.map((it) => it.ariaLabel)")
    return {tuple(map(int, name.split(":")[0].split(","))) for name in names}


def paste(page, words):
    page.evaluate(
        """(words) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text/plain", words);
            for (const dialog of document.querySelectorAll("dialog")) dialog.close();
            dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        words,
    )
    page.evaluate(ANSWERED)


def test_a_position_is_entered_by_keys_and_mouse_and_is_kept(visit, run):
    page = visit(TWO_MINES)
    page.click("#show-analyse")
    assert heading(page) == "Enter a position"
    for name, value in {"columns": "4", "rows": "3"}.items():
        page.fill(f"#{name}", value)
        page.keyboard.press("Tab")
        page.evaluate(ANSWERED)
    page.locator("#total").blur()
    page.keyboard.type("01h5")
    page.keyboard.press("Backspace")
    page.keyboard.type("h01f")
    assert rows(looks(page)) == ("01HH", "01FH", "HHHH")

    page.click("#palette [data-face='0']")
    cell(page, 2, 0).hover()
    page.mouse.down()
    for column in (1, 2):
        cell(page, 2, column).hover()
    page.mouse.up()
    assert rows(looks(page))[2] == "000H"
    page.reload()
    page.click("#undo-edit")
    assert rows(looks(page))[2] == "HHHH", "A stroke is one change, and a reload keeps Undo."
    cell(page, 1, 2).click(button="right")
    page.fill("#total", "2")
    position = Position(["01HH", "01HH", "HHHH"], 2)
    assert marked(looks(page), "safe") == noguess.deduce(position).safe_cells
    assert page.url.endswith("#" + link_to(position))
    by_link = json.loads(run("hint", page.url, "--all", "--json").stdout)
    assert (by_link["mines"], set(map(tuple, by_link["safe_cells"]))) == (
        2,
        marked(looks(page), "safe"),
    )
    page.go_back()
    page.wait_for_selector("#hint")


def test_the_analysis_is_pythons(visit):
    page = visit(TWO_MINES, **PHONE)
    game = noguess.Game("9x9/18", seed=4)
    game.open((4, 4))
    hexagons = Position(["1H~H", "HH2H", "SHHH"], 3, "hex")
    for position in (game.position, Position(game.position.rows), hexagons, STUCK):
        follow(page, link_to(position))
        seen, proved = looks(page), noguess.deduce(position)
        assert (marked(seen, "safe"), marked(seen, "mine")) == (
            proved.safe_cells,
            proved.mine_cells,
        )
        read = "(all) => all.map((it) => [it.ariaLabel.split(':')[0], it.dataset.percent])"
        percents = by_cell(dict(page.eval_on_selector_all("[data-percent]", read)))
        undecided = position.covered - proved.safe_cells - proved.mine_cells
        assert set(percents) == (set() if position.mines is None else undecided)
        exact = percents and noguess.probabilities(position)
        assert all(abs(int(percents[at]) - 100 * exact[at]) < 0.501 for at in percents)
    best = noguess.best_guess(STUCK)
    page.wait_for_selector("text=The best guess is")
    assert "({},{})".format(*best.cell) in page.inner_text("#sentence")
    assert page.inner_text("#sentence").endswith(best.reason)

    page.tap("#palette [data-face='0']")
    cell(page, 1, 2).tap()
    with pytest.raises(InputError) as clash:
        noguess.deduce(["1HHHH", "HH030", "HHHHH"], 5)
    cell(page, 1, 4).tap()
    assert having(page, ".cell.clashing") == set(clash.value.clues) != set()
    assert not page.locator("[data-percent]").count()


def test_a_cell_gives_its_proof_or_two_layouts(visit):
    page = visit(TWO_MINES)
    board = noguess.generate("9x9/18", seed=4, difficulty="hard")
    position = Position(
        [row.replace("F", "H") for row in noguess.explain(board)[12].position.rows], 18
    )
    follow(page, link_to(position))
    proved = noguess.deduce(position)
    for at in (max(proved.safe_cells), max(proved.mine_cells)):
        cell(page, *at).click()
        assert heading(page).endswith("safe" if at in proved.safe_cells else "a mine")
        for step in noguess.hint(position, cell=at).new_steps:
            assert page.text_content("#sentence") == step.text
            assert marked(looks(page), "clue") == set(step.clues)
            page.keyboard.press("]")

    at = min(position.covered - proved.safe_cells - proved.mine_cells)
    cell(page, *at).click()
    for layout in noguess.hint(position, cell=at).layouts:
        assert marked(looks(page), "mine") == {it for it in position.covered if layout.layout[it]}
        page.keyboard.press("]")
    page.reload()
    assert text(page, "#reason-counter") == "Layout 2 of 2"


def test_pasted_text_is_read_as_python_reads_it_or_is_asked_about(visit):
    page = visit(TWO_MINES)
    for words in [
        "# 4x3/3\n001H\n112F\nHHHH\n",
        "\ufeff4x3x3\r\n001H\r\n112F\r\nHHHH\r\n",
        "001?/112?/????",
        "My game\n```\n0 0 1 #\n1 1 2 #\n# # # #\n```",
        "0,0,1,.\n1,1,2,.\n.,.,.,.",
        "\t\t1\tU\n1\t1\t2\tU\nU\tU\tU\tU",
        "[[ 0  0  1 -1]\n [ 1  1  2 -1]\n [-1 -1 -1 -1]]",
        '["..1x", "112x", "xxxx"]',
        "  0 1 2 3\n0 0 0 1 H\n1 1 1 2 H\n2 H H H H",
        "|0|0|1|H|\n|---|---|---|---|\n|1|1|2|H|\n|H|H|H|H|",
        "| | | |\n|:-:|:-:|:-:|\n| ? | ? | ? |\n| 1 | 2 | 1 |",
        "5x3x3\nxxxxx\n12xxx\n01xxx",
        "3\n001*\n112*\n****",
    ]:
        page.evaluate("clearEditor()"), page.evaluate(ANSWERED)
        paste(page, words)
        assert not page.is_visible("#importer"), (words, page.inner_text("#import-fault"))
        assert page.url.split("#")[1] == link_to(noguess.deduce(words).position), words

    paste(page, json.dumps({"view": ["1HS", "H~H"], "mines": 1, "shape": "torus"}))
    assert page.url.endswith("#shape=torus&mines=1&position=1HS/H~H")

    paste(page, ".1*\n.11\n...")  # The dots may be zeros, or covered.
    assert page.inner_text("#legend label").startswith("The symbol . is")
    page.select_option("#legend select", "H")
    page.click("#read-text")
    assert rows(looks(page)) == ("H1F", "H11", "HHH")

    for words, cause in {
        "01H\n01": "Row 1 has 2 cells",
        "# 9x9/1\n01H\n01H": "The header says 9x9",
        " 1H\n1H": "not in line",
        "01H\n\n01H": "blank line",
        "H" * 101: "too large",
        "1 H\n<img/src=x/onerror=alert(1)> H": '"<img/src=x/onerror=alert(1)>" is not a cell',
    }.items():
        paste(page, words)
        assert cause in page.inner_text("#import-fault")
    assert (rows(looks(page)), page.locator("img").count()) == (("H1F", "H11", "HHH"), 0)
    follow(page, "position=(9,9)<b>")
    assert "cannot be read" in text(page, "#sentence")


def test_a_game_is_sent_to_the_editor_but_never_over_the_users_work(visit):
    page = visit(TWO_MINES)
    cell(page, 0, 0).click()
    cell(page, 0, 2).click()
    page.click("#show-analyse")
    assert (rows(looks(page)), page.input_value("#total")) == (("01HH",) * 4, "2")
    page.keyboard.press("f")
    edited = rows(looks(page))
    for button in ("#show-play", "#undo", "#show-analyse"):
        page.click(button)
    assert rows(looks(page)) == edited != ("01HH",) * 4
    page.click("#send-game")
    assert rows(looks(page)) == ("01HH",) * 4


def test_hint_writes_a_page_that_opens_on_the_position(run, visit, tmp_path):
    assert run("hint", "01H/01H/HHH", "--cell", "2,2", "--output", "a.html").returncode == 0
    page = visit(tmp_path / "a.html")
    assert heading(page) == "(2,2) is safe"
    page.keyboard.press("f")
    page.goto((tmp_path / "a.html").as_uri())
    assert (heading(page), "F" in "".join(rows(looks(page)))) == ("(2,2) is safe", False)
    page.click("#show-play")
    cell(page, 2, 2).click()
    assert looks(page)[2, 2] == "0"

    done = run("hint", "03H/01H", "--output", "b.html")
    assert (done.returncode, "No layout fits" in done.stderr) == (2, True)
    assert having(visit(tmp_path / "b.html"), ".cell.clashing") == {(0, 1)}
    for more in (["1" + "H" * 100 + "\n" + "H" * 101], ["1H/HH", "--trust-flags"]):
        done = run("hint", *more, "--output", "c.html")
        assert (done.returncode, bool(re.search("page", done.stderr))) == (2, True)
    assert not (tmp_path / "c.html").exists()
