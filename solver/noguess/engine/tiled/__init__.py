"""The vector kernel on boards too large for one set: it plays them a *tile* at a time.

A tile is a window of 32x32 cells, which overlaps its neighbours. Its *inner* cells are those whose
neighbours are all in the window, so only there can a number be used as a clue:

    +-----------+
    | +-------+ |
    | | inner +-+---------+     What a tile proves is proved by real clues, so it holds for the
    | |       | | +-----+ |     board. It is written to one shared plane of undecided cells, and
    | +-------+ | |     | |     the tiles around are marked as changed.
    +---------+-+ +-----+ |
              +-----------+

The rules and the search are the vector kernel's own. A torus is tiled as a grid that has no inner
cell on its border.
"""
