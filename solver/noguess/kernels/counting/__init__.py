"""Counting the layouts that fit a position, without listing them.

Cells that touch the same clues form a *group*. A *table* covers some groups, and has an *entry* for
each way in which they can share mines among the clues that also touch cells outside the table. An
entry has a *weight* for each count of mines: the number of layouts that it stands for.

Tables are joined two at a time until one is left, and each pair of entries that fit is noted as a
*product*. One pass over the products counts the layouts, and one pass back says how many of them
use each entry. The work grows with the width of the frontier's tangles, not with its length.
"""
