"""Reads and plays the page in a browser, through what a person would see."""

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

# Each of these is a function, to be run in the page.
ANSWERED = """() => new Promise((resolve) => {
    const note = document.getElementById("note");
    const check = () => note.ariaBusy === "true" || resolve();
    new MutationObserver(check).observe(note, { attributeFilter: ["aria-busy"] });
    check();
})"""
PRESS_HINT = f"""() => (document.getElementById("hint").click(), ({ANSWERED})())"""
LOOKS = f"""() => ({ANSWERED})().then(() => Object.fromEntries(
    [...document.querySelectorAll(".cell")].map(
        (cell) => [cell.ariaLabel.split(":")[0], cell.dataset.look])))"""
WIN_ON_HINTS = f"""async () => {{
    for (let presses = 0; presses < 2000 && !document.getElementById("hint").disabled; presses++) {{
        await ({PRESS_HINT})();
    }}
}}"""


def cell(page, row, column):
    return page.locator(f'[aria-label^="{row},{column}:"]')


def follow(page, link):
    page.evaluate(
        """(link) => new Promise((resolve) => {
            addEventListener("hashchange", () => resolve(), { once: true });
            location.hash = link;
        })""",
        link,
    )


def by_cell(looks):
    return {tuple(map(int, name.split(","))): look for name, look in looks.items()}


def looks(page):
    return by_cell(page.evaluate(LOOKS))


def rows(seen):
    height = max(seen)[0] + 1
    return tuple("".join(seen[at][0] for at in sorted(seen) if at[0] == r) for r in range(height))


def marked(seen, mark):
    return {at for at, look in seen.items() if look[2:] == mark}


def text(page, selector):
    """What an element says once the engine has answered."""
    page.evaluate(ANSWERED)
    return page.inner_text(selector)


def heading(page):
    return text(page, "#heading")


def solved(board):
    """The rows of a game that is won."""
    return tuple(row.replace("*", "F") for row in board.rows)
