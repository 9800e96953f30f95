"""The kernels that rate a layout: its depth, by vectors or by table, and its measures.

Play goes in rounds. One-constraint steps are taken until there are none, which is a *stall*. Then
all the steps of the smallest size that proves anything are taken at once. No choice is made, so the
depth and the count of stalls belong to the board.

Steps of three and four constraints are found without trying every set of clues. A *witness* for a
cell is a change to the layout that flips that cell. Some clues prove the cell exactly when every
witness breaks one of them. So begin with no clues, and find a witness: any proof must use one of
the clues that it breaks. Add each of those in turn, and ask again. (This is the implicit hitting
set method, to a bounded depth.) Here b and c are mines, and the question is whether e is proved:

    A: a + b = 1        B: c + d = 1        C: a + b + c + d + e = 2

    clues so far    a witness that fits them    it breaks
    none            flip e                      C
    C               flip e and b                A
    C, A            flip e and c                B
    C, A, B         there is none               so these three prove that e is safe
"""
