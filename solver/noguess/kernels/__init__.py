"""Compiled code: flat arrays in, status codes out.

Kernels check no bounds, so callers validate first. Import a kernel's module inside the function
that needs it: that keeps Numba out of programs that never run one. Only `clock` and `status` are
free of Numba.

A *packed layout* is a row of uint64 words in which cell (row, column) is bit
`row * stride + column`; see `noguess.model.packing`. A *cell number* is `row * width + column`.
"""
