"""How much a picture or a page holds. More is refused, never cut short."""

LONGEST_SIDE = 500  # In cells. A graph is one row, so this is also its most nodes.
MOST_STEPS = 1000  # In one picture of a whole explanation.
MOST_PAGE_CELLS = 40_000  # On one board.
MOST_PAGE_BOARDS = 100
LONGEST_EDITED_SIDE = 100  # Of a position in the page's editor.
MOST_SHEET_BOARDS = 2000
MOST_SHEET_COLUMNS, MOST_SHEET_ROWS = 60, 75  # A printed cell is then 3 mm wide.
