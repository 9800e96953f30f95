"""Counting the layouts that fit a position, without listing them.

This is variable elimination, with a backward pass for the marginals. Cells that touch the same
clues form a *group*, in which only the number of mines matters. A *table* covers some groups. It
has an *entry* for each way in which they can give mines to the clues that also touch cells outside
the table. An entry has a *weight* for each count of mines: how many layouts it stands for.

Tables are joined two at a time. Once all of a clue's cells are in one table, the clue is checked
and forgotten, and entries that differed only in it merge. That keeps tables small: the work grows
with how many clues are half done at once, not with the length of the frontier. With two clues:

    X: a + b + c     = 1        table           entry          weight
    Y:     b + c + d = 1        {a}             X=0            1 layout of 0 mines
                                                X=1            1 layout of 1 mine
                                {b c}           X=0, Y=0       1 layout of 0 mines
                                                X=1, Y=1       2 layouts of 1 mine
    a join completes X          {a b c}         Y=0            1 layout of 1 mine
                                                Y=1            2 layouts of 1 mine
    a join with {d} completes Y {a b c d}       (just one)     2 of 1 mine, and 1 of 2 mines

The interior holds the mines that are left. If it has three cells and the total is 2, there are
2 * 3 + 1 * 1 = 7 layouts. Each pair of entries that a join combined was noted as a *product*, and a
pass back over those says how many layouts use each entry. One has a mine at a, so its chance
is 1/7.

Read `groups`, `tables`, `order` and then `chances`. `layout` draws layouts from the count.
`space` and `wide` hold the arrays and numbers.
"""
