"""The parts of explanations and hints. All is by cell number.

`knowledge` holds what a player has proved, and `easiest` finds the next proof, with `changes` for
those of a few constraints and `shrinking` for longer ones. `layouts` lays mines that fit a view.
`sentences`, `arguments` and `patterns` put a proof into words.
"""
