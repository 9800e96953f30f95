"""Perfect play by plain exhaustive search. Nothing here imports noguess."""

from functools import cache


def wins_by_cell(fitting):
    """For each cell, how many of the layouts are won by opening it and then playing perfectly.

    `fitting` is (layouts, height, width) of numbers, with -1 at the mines. Every cell is tried in
    every set of layouts, unless it would change nothing.
    """
    layouts = [tuple(layout) for layout in fitting.reshape(len(fitting), -1).tolist()]
    cells = range(len(layouts[0]))

    def parts(some, cell):
        numbers = {layout[cell] for layout in some} - {-1}
        return [frozenset(each for each in some if each[cell] == number) for number in numbers]

    @cache
    def wins(some):
        splits = [parts(some, cell) for cell in cells]
        return max(
            (sum(map(wins, split)) for split in splits if split not in ([], [some])), default=1
        )

    width = fitting.shape[2]
    return {divmod(cell, width): sum(map(wins, parts(layouts, cell))) for cell in cells}
