"""The page, played in Chromium as a person would play it."""

import json
import random
import re

import networkx
import numpy as np
import pytest

import noguess
from noguess import Board, InputError, Position
from playing_pages import (
    ANSWERED,
    LOOKS,
    PHONE,
    PRESS_HINT,
    WIN_ON_HINTS,
    by_cell,
    cell,
    heading,
    looks,
    marked,
    rows,
    solved,
    text,
)

FIFTY_FIFTY = Board.from_rows(["001*", "0011"], (0, 0))
TWO_MINES = Board.from_rows(["01*1", "0111", "0111", "01*1"], (0, 0))
NASTY = "</script><img src=x onerror=alert(1)> $script & <!--"


def hold(page, at):
    """Rest a finger on a cell until that changes it."""
    cell(page, *at).scroll_into_view_if_needed()
    box, screen = cell(page, *at).bounding_box(), page.context.new_cdp_session(page)
    before = cell(page, *at).get_attribute("aria-label")
    finger = [{"x": box["x"] + 16, "y": box["y"] + 16}]
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": finger})
    page.wait_for_selector(f'[aria-label="{before}"]', state="detached")
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def offset_in_view(page, at):
    """How far a cell is from the middle of the board's window, where 1 is the window's edge."""
    box, frame = cell(page, *at).bounding_box(), page.locator("#window").bounding_box()
    return max(
        abs((2 * (box[low] - frame[low]) + box[size]) / frame[size] - 1)
        for low, size in (("x", "width"), ("y", "height"))
    )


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
    assert rows(looks(page)) == solved(board)


def test_hints_fit_any_way_of_playing_on_every_shape(visit):
    """The player opens lucky cells and sets wrong flags. Each hint must follow from what shows."""
    boards, chance = boards_of_each_shape(), random.Random(1)
    page = visit(boards)
    play = f"""async (moves) => {{
        for (const [cell, secondary] of moves) press(cell, secondary);
        const button = document.getElementById("hint");
        if (button.textContent === "Play it") button.click();
        button.click();
        const seen = await ({LOOKS})();
        await ({PRESS_HINT})();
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
        assert rows(looks(page)) == solved(board)
    assert hints > 40
    assert page.inner_text("#picker").count("\N{CHECK MARK}") == len(boards)


def test_mouse(visit):
    page = visit(TWO_MINES)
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
    cell(page, 2, 2).click(delay=500)
    assert looks(page)[2, 2] == "1", "A slow click is a click."

    page.click("#undo")
    page.keyboard.press("h")
    assert len(safe := marked(looks(page), "safe")) > 0
    page.keyboard.press("Space")
    assert looks(page)[min(safe)][0] == "1", "After H, Space is the board's and not Undo's."


def test_keyboard(visit):
    page = visit(TWO_MINES)

    def press(keys):
        for key in keys.split():
            page.keyboard.press(key)
            page.evaluate(ANSWERED)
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
    assert offset_in_view(page, board.start) < 0.1
    page.touchscreen.tap(box["x"] + 16, box["y"] + 16)  # It is in view, with no scrolling.
    assert looks(page)[board.start] == "0"

    first, second, third = sorted(at for at, look in looks(page).items() if look == "H")[:3]
    page.tap("#flagging")
    cell(page, *first).tap()
    hold(page, second)  # A slow tap with Flag on.
    page.tap("#flagging")
    hold(page, third)
    assert [at for at, look in sorted(looks(page).items()) if look == "F"] == [first, second, third]

    assert not page.is_visible(".key")
    page.tap("#show-guide")
    assert page.is_visible(".key")
    page.tap("#show-guide")

    page.tap("#zoom")
    assert page.locator("#board").bounding_box()["width"] < 375


def test_scrolling_on_a_phone(visit):
    board = noguess.generate("expert", seed=1)
    page = visit(board, **PHONE)
    page.tap("#hint")
    seen, screen = looks(page), page.context.new_cdp_session(page)
    scrolled = "document.getElementById('window').scrollLeft"
    before = page.evaluate(scrolled)
    for kind, xs in (("touchStart", [330]), ("touchMove", range(300, 60, -30))):
        for x in xs:
            touch = {"type": kind, "touchPoints": [{"x": x, "y": 150}]}
            screen.send("Input.dispatchTouchEvent", touch)
    page.wait_for_timeout(500)  # For longer than a hold.
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.evaluate(scrolled) > before + 100
    assert looks(page) == seen, "A drag is neither a tap nor a hold."

    page.evaluate(PRESS_HINT)
    name = page.locator(".name").first
    at = tuple(map(int, name.inner_text().strip("()").split(",")))
    page.evaluate(f"{scrolled} = {0 if at[1] > 15 else 9999}")
    assert offset_in_view(page, at) > 1
    name.tap()
    assert offset_in_view(page, at) < 1
    assert "pointed" in cell(page, *at).get_attribute("class")

    play_on = f"""async () => {{
        const places = [], frame = document.getElementById("window");
        while (places.length < 60) {{
            await ({PRESS_HINT})();
            places.push(JSON.stringify(frame.getBoundingClientRect()));
        }}
        return places;
    }}"""
    assert len(set(page.evaluate(play_on))) == 1, "The board stays put, however long a hint is."


def test_every_way_to_flag_flags_whether_or_not_flag_is_on(visit):
    page = visit(TWO_MINES)
    cell(page, 0, 0).click()
    for _ in ("off", "on"):
        cell(page, 0, 2).click(button="right")
        cell(page, 1, 2).click(modifiers=["Control"])
        page.keyboard.press("ArrowDown")
        page.keyboard.press("f")
        assert rows(looks(page)) == ("01FH", "01FH", "01FH", "01HH")
        for _ in range(3):
            page.keyboard.press("u")
        page.click("#flagging")


def test_space_after_a_hint_acts_where_the_ring_is_and_never_on_a_mine(visit):
    board = noguess.generate("8x8/10", seed=5)
    page = visit(board)
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Space")
    opened = 0
    while heading(page) != "Solved!":
        page.keyboard.press("h")
        page.evaluate(ANSWERED)
        ring = page.get_attribute(".cell:focus-visible", "aria-label").split(":")[0]
        at = tuple(map(int, ring.split(",")))
        opened += looks(page)[at] == "H safe"
        page.keyboard.press("Space")
        assert looks(page)[at][0].isdigit()
        if page.inner_text("#hint") == "Play it":
            page.keyboard.press("h")
    assert opened > 3


def test_progress_is_kept_across_a_reload_and_a_restart_that_is_undone(visit):
    page = visit([Board.from_rows(["01*"], (0, 0)), TWO_MINES, FIFTY_FIFTY])
    page.clock.install()
    page.reload()
    cell(page, 0, 0).click()
    page.click("#next-puzzle")
    cell(page, 0, 0).click()
    page.evaluate(PRESS_HINT)
    cell(page, 0, 2).click(button="right")
    page.clock.run_for(65_000)
    page.click("#restart")
    assert page.inner_text("#clock") == "0:00"
    page.reload()
    page.click("#undo")
    page.reload()
    assert rows(looks(page)) == ("01FH", "01HH", "01HH", "01HH")
    assert page.inner_text("#clock").startswith("1:")
    labels = page.locator("#picker option").all_inner_texts()
    assert labels == ["1 of 3 \N{CHECK MARK}", "2 of 3 (begun)", "3 of 3"]
    for at in np.argwhere(~TWO_MINES.layout[:, 2:]) + np.array([0, 2]):
        cell(page, *at).click()
    assert page.inner_text("#sentence") == "You cleared the board with 1 hint."


def test_play_goes_on_where_nothing_can_be_saved(visit):
    page = visit(TWO_MINES)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('Full'); }; }")
    cell(page, 0, 0).click()
    assert rows(looks(page)) == ("01HH",) * 4
    assert page.is_visible("#unsaved")


def test_a_lost_chord_names_the_wrong_flag_until_it_is_gone(visit):
    page = visit(TWO_MINES)
    cell(page, 0, 0).click()
    cell(page, 1, 2).click(button="right")
    cell(page, 0, 1).click()
    assert heading(page) == "Boom"
    for button in ("#undo", "#heat", "#hint", "#show-play"):
        assert "Your flag is wrong at (1,2)." in text(page, "#warning")
        assert looks(page)[1, 2] == "F safe"
        page.click(button)
    cell(page, 1, 2).click(button="right")
    assert "wrong" not in page.inner_text("#note")


def test_with_no_engine_a_hint_is_from_the_proof_and_names_the_flags_that_it_leaves_out(visit):
    """With every mine flagged, the proof is always behind the player."""
    board = noguess.generate("9x9/18", seed=4)
    page, shape = visit(board), board._shape
    page.add_init_script("delete window.Worker")
    page.reload()
    steps = {step.text: step for step in noguess.explain(board)}
    page.click("#hint")
    page.evaluate(
        "(cells) => cells.forEach((cell) => press(cell, true))",
        np.flatnonzero(board.layout).tolist(),
    )
    explained = 0
    while heading(page) != "Solved!":
        page.keyboard.press("h")
        step, aside = steps[page.text_content("#sentence")], page.inner_text("#aside")
        seen = {shape.cell(at) for clue in step.clues for at in shape.around(shape.number(clue))}
        for row, column in seen - step.position.flags:
            if board.layout[row, column] and not step.uses_total:
                assert re.search(rf"leave out your flag[^.]*\({row},{column}\)", aside)
                explained += 1
        page.keyboard.press("h")
    assert explained


def puzzle_from(board, **rules):
    """The board with an outline, and with givens added at random until it needs no guess."""
    outline = np.ones_like(board.layout)
    outline[:2, :2] = outline[3, 3] = False
    layout, chance = board.layout & outline, random.Random(1)
    cells = [tuple(at) for at in np.argwhere(outline & ~layout).tolist()]
    chance.shuffle(cells)
    puzzles = (
        Board.from_array(layout, cells[:count], shape=board.shape, outline=outline, **rules)
        for count in range(2, len(cells) + 1)
    )
    return next(filter(noguess.verify, puzzles))


def test_puzzles_are_solved_on_hints_by_all_rules(visit):
    boards = [
        puzzle_from(noguess.generate("7x6/9", seed=4, shape=kind), paper=paper, tells_total=told)
        for kind in ("grid", "hex")
        for paper in (False, True)
        for told in (False, True)
    ]
    page = visit(boards)
    for index, board in enumerate(boards):
        page.select_option("#picker", str(index))
        proof, seen = noguess.explain(board), looks(page)
        first = proof[0].position.rows if proof else proof.position.rows
        assert [row.replace("O", "0") for row in rows(seen)] == [r.replace("~", "") for r in first]
        assert page.is_disabled("#undo")
        page.evaluate(WIN_ON_HINTS)
        assert heading(page) == "Solved!"
        seen = looks(page)
        assert {at for at in seen if seen[at] == "F"} == set(map(tuple, np.argwhere(board.layout)))
        if board.paper:
            assert {at for at in seen if seen[at] not in "FS"} == set(board.given)


def test_on_paper_a_mark_shows_nothing_until_the_end(visit):
    page = visit(Board.from_rows(["001*", "0011"], [(0, 1), (1, 3)], paper=True))
    assert rows(looks(page)) == ("HOHH", "HHH1")
    for at in ((0, 1), (0, 3)):  # A chord, and then a mine.
        cell(page, *at).click()
    assert (rows(looks(page)), heading(page)) == (("SOSS", "SSS1"), "Not yet")
    page.click("#hint")
    assert "Your mark is wrong at (0,3)." in text(page, "#warning")
    cell(page, 0, 3).click()
    assert looks(page)[0, 3][0] == "H"
    cell(page, 0, 3).click(button="right")
    assert heading(page) == "Solved!"
    page.click("#restart")
    cell(page, 0, 3).click(button="right")
    assert (rows(looks(page)), heading(page)) == (("SOSF", "SSS1"), "Solved!"), "Flags are enough."


@pytest.mark.parametrize("paper", [False, True])
def test_a_total_that_is_not_told_changes_nothing_on_the_page(visit, paper):
    rules = {"paper": paper, "tells_total": False}
    boards = [Board.from_rows([row], [(0, 0)], **rules) for row in (".*.*...", ".*.***.")]
    page, shown = visit(boards), []
    for index in "01":
        page.select_option("#picker", index)
        cell(page, 0, 3).click(button="right")
        but_for_the_clock = re.sub(r">\d+:\d\d<", "><", page.inner_html("main"))
        shown.append((page.title(), page.inner_html(".names"), but_for_the_clock))
    assert shown[0] == shown[1]


def test_the_proof_is_the_one_that_python_made(visit):
    boards = boards_of_each_shape()
    page = visit(boards)
    read_all = f"""async (count) => {{
        const shown = [];
        while (shown.length < count) {{
            shown.push([await ({LOOKS})(), document.getElementById("sentence").textContent]);
            document.getElementById("forward").click();
        }}
        return shown;
    }}"""
    for index, proof in enumerate(map(noguess.explain, boards)):
        page.select_option("#picker", str(index))
        assert heading(page) == "Start here", "The next solution is not given away."
        page.click("#show-proof")
        page.click("#forward")
        for step, (seen, words) in zip(proof, page.evaluate(read_all, len(proof)), strict=True):
            seen = by_cell(seen)
            assert rows(seen) == step.position.rows
            assert marked(seen, "clue") == set(step.clues)
            assert marked(seen, "safe") == step.safe_cells
            assert marked(seen, "mine") == step.mine_cells
            assert words == step.text
        assert heading(page) == "Proved"
        page.click("#hardest")
        hardest, number = max(proof, key=lambda step: step.size), proof.board._shape.number
        assert page.locator(".part").all_inner_texts() == [part.text for part in hardest.parts]
        cells_of = "(views) => views.map((view) => Number(view.dataset.cell))"
        grouped = {number(cell) for part in hardest.parts if part.group for cell in part.cells}
        assert set(page.eval_on_selector_all(".cell[data-group]", cells_of)) == grouped


def test_a_board_that_needs_a_guess_shows_why(visit):
    page = visit(FIFTY_FIFTY)
    assert "needs a guess" in page.inner_text("#sentence")
    page.click("#hint")
    page.click("#hint")
    assert heading(page) == "No hint"
    page.click("#offer")
    assert text(page, "#sentence").startswith("1 mine is left among 2 undecided cells.")
    page.click("#back")
    assert page.inner_text("#counter") == "Start"
    page.click("#stuck")
    assert marked(looks(page), "undecided") == {(0, 3), (1, 3)}
    assert page.is_visible("#key-undecided")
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
    assert heading(page) == "The beginning"


def test_the_title_has_no_folders(run, tmp_path):
    (tmp_path / "private").mkdir()
    noguess.write(FIFTY_FIFTY, tmp_path / "private" / "one.jsonl")
    page = run("explain", tmp_path / "private" / "one.jsonl", "--format", "html").stdout
    assert "<title>one.jsonl, board 0</title>" in page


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
