"""Turns kernels into machine code. Nothing else knows Numba or LLVM."""
