"""Deciding whether a board is no-guess.

`fast` runs the kernels. `blind` is the `sat` engine, which sees only what a player sees. Both put
their hard questions to `frontier` and `total`, which stand on python-sat. `asking` passes a total
that SAT is slow to count to `counting`.
"""
