"""Compiled code: flat arrays in, status codes out.

A kernel is plain Python that `compiler` turns into machine code. It allocates nothing and checks no
bounds, so its caller validates first and hands it all the space that it needs.

A *packed layout* is a row of uint64 words in which cell (row, column) is bit
`row * stride + column`; see `noguess.model.packing`. A *cell number* is `row * width + column`.
"""
