"""What the page keeps, shares and holds still: links, luck, reloads and other windows."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

import noguess
from noguess import Board, InputError
from playing_pages import (
    ANSWERED,
    LOOKS,
    PHONE,
    PRESS_HINT,
    by_cell,
    cell,
    follow,
    heading,
    looks,
    marked,
    rows,
    text,
)

ONE_MOVE = Board.from_rows(["01*"], (0, 0))
TWO_MINES = Board.from_rows(["01*1", "0111", "0111", "01*1"], (0, 0))
SCROLL = "[grid.window.scrollLeft, grid.window.scrollTop]"


def copied_link(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.click("#copy-link")
    page.wait_for_selector("#announcement:has-text('copied')")
    return page.evaluate("navigator.clipboard.readText()")


def test_a_copied_link_gives_a_friend_and_the_command_the_same_board(visit, run):
    outline = np.arange(12).reshape(3, 4) > 0
    rules = {"shape": "hex", "outline": outline, "paper": True, "tells_total": False}
    puzzle = Board.from_array(np.eye(3, 4, 1, np.bool_), [(1, 1), (2, 2)], **rules)
    page = visit([TWO_MINES, puzzle])
    assert list(noguess.read(copied_link(page))) == [TWO_MINES]
    page.click("#next-puzzle")
    given = copied_link(page)
    assert list(noguess.read(f"Try this one: {given}.\n")) == [puzzle]

    follow(page, "size=8x7/12&difficulty=medium")
    assert (heading(page), "seed" in page.url) == ("Start anywhere", False)
    with pytest.raises(InputError, match="no seed"):
        list(noguess.read(page.url))
    link = copied_link(page)
    assert (heading(page), page.url) == ("Start here", link)
    (board,) = noguess.read(link)
    assert "".join(board.rows) == page.evaluate("progress.puzzle.layout")
    assert run("verify", link).returncode == 0

    follow(page, "size=beginner&seed=7")
    assert marked(looks(page), "start") == {(4, 4)}
    (board,) = noguess.read("game.html#size=beginner&seed=7")
    assert board == noguess.generate("beginner", seed=7)
    assert "".join(board.rows) == page.evaluate("progress.puzzle.layout")
    follow(page, given.split("#")[1])
    assert page.input_value("#picker") == "1"
    follow(page, "board=2&layout=ff")
    assert "another page" in text(page, "#sentence")
    with pytest.raises(InputError, match="Copy all of it"):
        list(noguess.read(given[:-1]))


@pytest.mark.parametrize("luck", ["kind", "cruel"])
def test_a_game_with_luck_is_pythons(visit, luck):
    page, chance = visit(TWO_MINES), random.Random(1)
    page.click("#new")
    for name, value in {"width": "7", "height": "6", "mines": "14"}.items():
        page.fill(f"[name={name}]", value)
    page.select_option("[name=luck]", luck)
    page.click("#begin")
    assert f"Luck is {luck}" in text(page, "#aside")
    follow(page, page.url.split("#")[1] + "&seed=3&start=0,0")
    assert heading(page) == "Start here"
    game, losses = noguess.Game("7x6/14", luck=luck, seed=3), 0
    move = f"""(cell) => (whenFree(() => press(cell, false)), ({LOOKS})())"""
    at = (0, 0)
    while not game.won:
        game.open(at)
        seen = by_cell(page.evaluate(move, 7 * at[0] + at[1]))
        assert page.evaluate("progress.game.layout") == "".join(game.board.rows)
        assert bool(marked(seen, "mine")) == game.lost
        if game.lost:
            if (losses := losses + 1) == 1:
                page.reload()
            game.undo(), page.click("#undo")
        proved = noguess.deduce(game.position)
        risky = sorted(game.position.covered - proved.mine_cells) or [at]
        at = chance.choice(sorted(proved.safe_cells) * 9 + risky)
    assert min(losses, len(game.forced_guesses)) > 0
    assert text(page, "#aside").startswith(f"{len(game.forced_guesses)} guess")
    page.click("#restart")
    assert page.evaluate("progress.game.layout") == "".join(next(noguess.read(page.url)).rows)


def test_the_board_never_scrolls_unasked_and_a_reload_keeps_the_place(visit):
    page = visit(noguess.generate("expert", seed=1), **PHONE)
    page.evaluate(PRESS_HINT), page.evaluate(PRESS_HINT)
    page.tap("#flagging")
    page.evaluate("grid.window.scrollTo(0, 0)")
    before = looks(page)[1, 1]
    for _ in ("with the hint far away", "after a reload"):
        page.evaluate("draw()")
        assert page.evaluate(SCROLL) == [0, 0]
        page.reload()
    cell(page, 1, 1).tap()
    assert (before, looks(page)[1, 1], page.evaluate(SCROLL)) == ("H", "F", [0, 0])
    # A hint that comes after the user has taken hold of the board leaves it where it is.
    page.evaluate("hint(), grid.window.dispatchEvent(new PointerEvent('pointerdown'))")
    assert (heading(page), page.evaluate(SCROLL)) == ("Hint", [0, 0])

    follow(page, "size=9x9/18&seed=4&start=4,4")
    page.evaluate(ANSWERED)
    for button in ("#show-proof", "#forward", "#forward"):
        page.tap(button)
    page.reload()
    assert heading(page) == "Step 2"


def test_two_windows_share_moves_and_one_clock_and_leave_each_other_alone(visit):
    one = visit(TWO_MINES)
    one.clock.install(time=0), one.clock.pause_at(5)
    one.reload()
    two = one.context.new_page()
    two.goto(one.url)
    cell(one, 0, 0).click()
    two.wait_for_selector('[aria-label="0,1: 1"]')
    for _ in range(6):
        one.clock.run_for(1000)
        two.evaluate("0")
    assert one.inner_text("#clock") in ("0:05", "0:06", "0:07")

    follow(two, "size=3x3/1&difficulty=extreme&start=0,0")  # It searches without end.
    cell(one, 0, 2).click(button="right")
    one.clock.run_for(2000)
    two.wait_for_function("progress.game.isFlagged(2)", polling=None)
    assert two.inner_text("#heading") == "Making a board"
    two.evaluate("grid.hears.press(6, true)")
    assert (two.inner_text("#heading"), two.text_content("#mines-left")) == ("Making a board", "1")
    two.click("#show-proof")
    assert "cancelled" in two.inner_text("#announcement")


def test_games_that_an_earlier_release_saved_open_whole(visit):
    saved = Path(__file__).parents[1] / "released" / "0.3.0" / "page-storage.json"
    page = visit([ONE_MOVE, TWO_MINES])
    page.evaluate("(saved) => Object.assign(localStorage, saved)", json.loads(saved.read_text()))
    again = page.context.new_page()
    again.goto(page.url)
    assert rows(looks(again)) == ("01FHH", "23HHH", "HHHHH", "HHHHH")
    again.select_option("#picker", "1")
    assert rows(looks(again)) == ("01FH", "01HH", "01HH", "01HH")
    assert again.inner_text("#clock").startswith("1:")
    again.click("#undo")
    assert rows(looks(again)) == ("01HH",) * 4


def test_a_finished_board_offers_the_next_that_is_not(visit):
    page = visit([ONE_MOVE, Board.from_rows(["*10"], (0, 2))])
    page.click("#next-puzzle")
    for offer in ("Next puzzle", "New board"):
        page.click("#hint")
        assert (heading(page), page.inner_text("#offer")) == ("Solved!", offer)
        page.click("#offer")
    assert page.is_visible("#chooser")


def test_a_refusal_names_one_limit_and_no_option_that_the_page_lacks(visit):
    page = visit(TWO_MINES)
    for link in ("size=9x9/80", "size=9x9/77", "size=9x9/73&luck=kind"):
        follow(page, link)
        assert text(page, "#refusal").endswith("and its neighbours clear, at most 72 fit.")
