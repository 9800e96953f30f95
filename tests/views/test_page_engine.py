"""What the page asks of its engine: new boards, live hints and chances."""

import json
import re

import numpy as np

import noguess
from noguess import Board, Position
from noguess.views.page_data import proof_data, step_data
from noguess.views.parts import diagram_of
from playing_pages import (
    ANSWERED,
    LOOKS,
    PHONE,
    PRESS_HINT,
    WIN_ON_HINTS,
    by_cell,
    cell,
    follow,
    heading,
    looks,
    marked,
    rows,
    solved,
    text,
)

TWO_MINES = Board.from_rows(["01*1", "0111", "0111", "01*1"], (0, 0))
ENDLESS = "size=3x3/1&difficulty=extreme&start=0,0"  # No board is, but only a search can tell.


def test_a_new_board_is_pythons_from_the_first_click_and_its_link_keeps_it(visit):
    page = visit(TWO_MINES, **PHONE)
    address = page.url
    page.tap("#new")
    for name, value in {"width": "8", "height": "7", "mines": "12"}.items():
        page.fill(f"[name={name}]", value)
    page.select_option("[name=difficulty]", "medium")
    page.tap("#begin")
    assert heading(page) == "Start anywhere"
    cell(page, 1, 6).tap()
    seen = looks(page)
    link = re.fullmatch(r".*#size=8x7/12&difficulty=medium&seed=(\d+)&start=1,6", page.url)
    game = noguess.Game("8x7/12", difficulty="medium", seed=int(link[1]))
    game.open((1, 6))
    assert rows(seen) == game.position.rows

    for again in (page.reload, lambda: page.goto(address)):
        again()
        assert (looks(page), page.url) == (seen, link[0])
    page.evaluate(WIN_ON_HINTS)
    assert rows(looks(page)) == solved(game.board)

    page.evaluate("localStorage.clear()")  # As for a friend who is sent the link.
    page.reload()
    assert marked(looks(page), "start") == {(1, 6)}
    page.tap("#new")
    page.tap("#given-board")
    assert (len(looks(page)), page.url) == (16, address)
    page.go_back()
    page.wait_for_selector('[aria-label^="6,7:"]')


def test_links_give_pythons_boards_and_proofs(visit):
    page = visit([TWO_MINES, TWO_MINES])
    for size, options in [
        ("9x9/18", {"start": (0, 8), "difficulty": "hard"}),
        ("7x6/8", {"start": (2, 2), "shape": "torus"}),
        ("7x6/8", {"start": (2, 2), "shape": "knight"}),
        ("7x6/12", {"puzzle": "paper", "shape": "hex"}),
        ("7x6/12", {"puzzle": "game"}),
    ]:
        words = {key: re.sub("[() ]", "", str(value)) for key, value in options.items()}
        follow(page, f"size={size}&seed=4" + "".join(f"&{key}={words[key]}" for key in words))
        board = noguess.generate(size, seed=4, **options)
        page.evaluate(ANSWERED)
        page.evaluate(WIN_ON_HINTS)
        flags = {at for at, look in looks(page).items() if look == "F"}
        assert (heading(page), flags) == ("Solved!", set(map(tuple, np.argwhere(board.layout))))
        page.evaluate("switchTo('proof')")
        assert heading(page) == "The beginning"
        proof = json.loads(json.dumps(proof_data(noguess.explain(board))))
        assert page.evaluate("progress.puzzle.proof") == proof
    assert page.locator("#picker option").all_inner_texts()[-1] == "Your board \N{CHECK MARK}"


def test_a_bad_link_gives_the_engines_message_as_text(visit):
    page = visit(TWO_MINES, "#size=9x9/80")
    assert text(page, "#refusal").startswith("Too many mines for 9x9/80")
    for link, words in {
        "size=<img src=x>": 'Cannot read the size "<img src=x>"',
        "size=65x9/9": "the limit here is 64x64",
        "seed=-1": "The seed must be a whole number",
        "start=9,0": "is off the 9x9 board",
        "puzzle=paper&start=1,1": "it has no start",
        "sise=expert": 'There is no link option "sise"',
    }.items():
        follow(page, link)
        assert words in text(page, "#refusal")
    assert page.locator("img").count() == 0
    page.keyboard.press("Escape")
    cell(page, 0, 0).click()
    assert (rows(looks(page)), "#" in page.url) == (("01HH",) * 4, False)


def test_a_long_search_says_so_and_can_be_cancelled(visit):
    page = visit(TWO_MINES)
    for cancel in (lambda: page.click("#cancel"), lambda: page.keyboard.press("Escape")):
        follow(page, ENDLESS)
        page.wait_for_selector("#cancel")
        assert page.inner_text("#heading") == "Making a board"
        cancel()
        assert heading(page) == "Start here"
    page.evaluate(WIN_ON_HINTS)
    assert heading(page) == "Solved!"


def test_an_answer_for_an_old_position_is_dropped(visit):
    page = visit(TWO_MINES)
    cell(page, 0, 0).click()
    page.evaluate("hint(), press(2, true), toggleHeat()")  # The worker answers these in order.
    assert (heading(page), page.inner_text("#hint")) == ("Heat map", "Hint")
    assert page.evaluate("progress.hints") == 0


def test_the_heat_map_follows_the_position(visit):
    board = noguess.generate("9x9/18", seed=4)
    page = visit(board)
    cell(page, *board.start).click()
    page.keyboard.press("c")
    read = "(views) => views.map((view) => [view.ariaLabel.split(':')[0], view.dataset.percent])"
    for _ in range(3):
        seen = looks(page)
        exact = noguess.probabilities(Position(rows(seen), board.mines))
        assert (marked(seen, "safe"), marked(seen, "mine")) == (exact.safe_cells, exact.mine_cells)
        percents = by_cell(dict(page.eval_on_selector_all("[data-percent]", read)))
        assert set(percents) == exact.position.covered - exact.safe_cells - exact.mine_cells
        assert all(abs(int(percents[at]) - 100 * exact[at]) < 0.501 for at in percents)
        cell(page, *min(exact.safe_cells)).click()
    page.evaluate(WIN_ON_HINTS)
    assert page.inner_text("#sentence").endswith("hints and the heat map.")


def test_each_part_of_an_argument_is_drawn(visit):
    board = noguess.generate("12x10/30", difficulty="extreme", seed=3, start=(4, 4))
    page, number = visit(board), board._shape.number
    parts = max(noguess.explain(board), key=lambda step: step.size).parts
    page.click("#show-proof")
    page.keyboard.press("h")
    whole = looks(page)
    drawn = f"""async () => [
        await ({LOOKS})(),
        [...document.querySelectorAll(".cell.supposed")].map((view) => Number(view.dataset.cell)),
        document.querySelectorAll(".field path:not(.share)").length,
    ]"""
    assert any(part.supposing for part in parts)
    for place, part in enumerate(parts):
        page.keyboard.press(".")
        (seen, supposed, outlines), diagram = page.evaluate(drawn), diagram_of(parts, place)
        seen = by_cell(seen)
        assert page.inner_text('.part[aria-current="true"]') == part.text
        assert marked(seen, "clue") == set(part.clues)
        decided = {at: seen[at][2:] == "mine" for at in marked(seen, "safe") | marked(seen, "mine")}
        assert (decided, outlines) == (diagram.is_mine, len(diagram.groups))
        untrue = {number(at) for at in decided if decided[at] != board.layout[at]}
        assert untrue <= set(supposed), "What is only supposed must never look like a move."
    page.keyboard.press(".")
    assert looks(page) == whole
    page.locator(".part").first.click(position={"x": 3, "y": 8})
    assert page.inner_text("#part-counter") == f"1 of {len(parts)}"


def test_a_hint_in_the_page_is_the_one_that_python_gives(visit):
    board = noguess.generate("9x9/18", seed=4, difficulty="hard")
    page = visit(board)
    cell(page, *board.start).click()
    play = f"""async () => {{
        const hints = [];
        while (!progress.game.won) {{
            await ({PRESS_HINT})();
            hints.push([progress.seen([]), progress.hint]);
            await ({PRESS_HINT})();
        }}
        return hints;
    }}"""
    hints = page.evaluate(play)
    assert any(len(found["step"]["clues"]) > 2 for _, found in hints)
    for seen, found in hints:
        position = Position(re.findall(".{9}", seen["faces"]), board.mines)
        assert found["step"] == step_data(noguess.hint(position).new_steps[0], board._shape)
