"""The kernels that rate a layout: its depth, by vectors or by table, and its measures.

Play goes in rounds. One-constraint steps are taken until there are none, which is a *stall*. Then
all the steps of the smallest size that proves anything are taken at once. No choice is made, so the
depth and the count of stalls belong to the board.

Steps of three and four constraints are found without trying every set of clues. Some clues prove a
cell exactly when no witness that flips it fits them. So begin with no clues, and find a witness:
any proof must use one of the clues that this witness breaks. Add each in turn, and ask again.
"""
