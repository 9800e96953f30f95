"""The engine: plain Python that `compiler` turns into one freestanding library.

Begin at `calls`, where each call checks its arguments and sets up kernels in the `workspace`. The
kernels themselves check no bounds.

A *packed layout* is a row of uint64 words in which cell (row, column) is bit
`row * stride + column`; see `noguess.model.packing`. A *cell number* is `row * width + column`.
"""
