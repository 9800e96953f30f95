"""The kinds of task."""

SAFE_CELL, MINES, SOLVE = KINDS = ("safe-cell", "mines", "solve")
