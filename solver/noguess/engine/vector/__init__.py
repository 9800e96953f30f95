"""The vector kernel: the whole of a board of up to 64x64 as one set of cells.

It knows the layout, which turns a player's arithmetic into tests on sets. The state of play is one
set, `undecided`: every other safe cell is proved, and every other mine is proved.
"""
