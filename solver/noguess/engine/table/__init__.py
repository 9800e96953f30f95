"""The table kernel: any size and shape, cell by cell, from a table of neighbours.

It knows the layout, as the vector kernel does. It looks again only at clues that have changed, so
its time is close to linear in the cells.
"""
