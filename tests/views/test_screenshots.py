"""The page reads pictures of real games. `benchmarks/page.py` has the wide sweep."""

import base64
import random

import pytest
from PIL import Image, ImageDraw

import noguess
from benchmarks import screenshots
from benchmarks.screenshots import as_file, on_a_desktop, play, read
from playing_pages import PHONE, looks, rows, text

BOARD = noguess.Board.from_rows(["01*"], (0, 0))


@pytest.fixture(scope="module")
def games(browser, tmp_path_factory):
    """A picture of each game's window, with what it shows."""
    if not screenshots.can_run_games():
        pytest.skip("This needs Xvfb, xdotool, cc, sgt-puzzles and gnome-mines.")
    folder = tmp_path_factory.mktemp("games")
    one, two, three = play(30, 16, 99, 2), play(16, 16, 40, 3), play(8, 8, 10, 4)
    with screenshots.screen(folder) as screen:
        return {
            "tatham": (screen.tatham(one, dark=False), one.rows),
            "gnome": (screen.gnome(two, dark=True, theme="bgcolors"), two.rows),
            "ours": (
                screenshots.our_page(browser, folder, three, dark=True, zoom=0.75),
                three.rows,
            ),
        }


def test_games_are_read_at_any_scale_with_the_desktop_round_them(games, visit):
    page = visit(BOARD)
    for name, scale, quality in [
        ("tatham", 0.75, 70),
        ("tatham", 1, None),
        ("gnome", 0.75, None),
        ("gnome", 1.5, 60),
        ("ours", 2, 80),
    ]:
        window, truth = games[name]
        reading = read(page, as_file(on_a_desktop(window, 1), scale, quality))
        assert reading.rows == truth, (name, scale, reading.refusal)
        assert len(reading.doubted) < 0.05 * len("".join(truth))


def test_what_lies_over_a_board_is_in_doubt_until_the_user_says(games, visit):
    window, truth = games["tatham"]
    pen = ImageDraw.Draw(window := window.copy())
    pen.rectangle((300, 200, 400, 270), "white", "black")
    for x, y in ((150, 300), (505, 130), (620, 350)):
        pen.polygon([(x, y), (x, y + 17), (x + 12, y + 12)], "white", "black")
    page = visit(BOARD, **PHONE)
    reading = read(page, as_file(window))
    assert set() < reading.wrong(truth) <= reading.doubted
    assert "could not be read for sure" in text(page, "#doubts")

    ones = page.locator(".group:not(.doubted):has([data-face='1'][aria-pressed=true])")
    ones.locator("[data-face='8']").tap()
    assert "No layout fits" in text(page, "#doubts")
    assert page.locator("#read-cells [data-look='8']").count() > 0.8 * "".join(truth).count("1")
    page.locator(".group.chosen [data-face='1']").tap()
    first = page.locator(".group.doubted").first
    confirmed = int(first.locator("b").inner_text())
    first.locator("[aria-pressed=true]").tap()
    page.tap("#usual-total")
    page.tap("#confirm")
    for _ in ("before", "after a reload"):
        assert (rows(looks(page)), page.input_value("#total")) == (reading.rows, "99")
        assert page.locator(".cell.doubted").count() == len(reading.doubted) - confirmed
        assert "doubtful" in page.inner_text("#warning")
        page.reload()


def test_a_picture_may_be_pasted_or_dropped(games, visit):
    page, (window, truth) = visit(BOARD), games["gnome"]
    for kind in ("paste", "drop"):
        page.evaluate(
            """([kind, content]) => {
                const given = new DataTransfer();
                const bytes = Uint8Array.from(atob(content), (it) => it.charCodeAt(0));
                given.items.add(new File([bytes], "shot.png", { type: "image/png" }));
                dispatchEvent(kind === "paste"
                    ? new ClipboardEvent(kind, { clipboardData: given })
                    : new DragEvent(kind, { dataTransfer: given }));
            }""",
            [kind, base64.b64encode(as_file(window)["buffer"]).decode()],
        )
        page.click("#confirm")
        assert (rows(looks(page)), page.input_value("#total")) == (truth, "")
        page.click("#clear")


def test_what_cannot_be_read_gets_a_plain_sentence(games, visit):
    page, (window, _) = visit(BOARD), games["tatham"]
    blotches = Image.frombytes("RGB", (60, 40), random.Random(1).randbytes(7200))
    for file, cause in [
        (as_file(Image.new("RGB", (1, 1))), "No grid"),
        (as_file(on_a_desktop(Image.new("RGB", (300, 200)), 1)), "No grid"),
        (as_file(blotches, 10, 80), "photo"),
        (as_file(window.rotate(3, Image.Resampling.BICUBIC)), "photo"),
        (as_file(window.crop((0, 0, 530, window.height))), "cut off"),
        (as_file(window.crop((0, 195, window.width, window.height))), "cut off"),
        (as_file(Image.new("1", (8000, 6300))), "over 50 megapixels"),
        ({"name": "a.png", "mimeType": "image/png", "buffer": b"\x89PNG"}, "could not be opened"),
    ]:
        assert cause in read(page, file).refusal


@pytest.mark.parametrize("kind", ["png", "jpg", "gif", "webp", "bmp"])
def test_the_command_says_where_a_picture_is_read(run, tmp_path, kind):
    Image.new("RGB", (40, 40)).save(tmp_path / f"shot.{kind}")
    done = run("hint", f"shot.{kind}")
    assert (done.returncode, "Screenshots are read by the page" in done.stderr) == (2, True)
