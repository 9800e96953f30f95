"""Calls the engine: a shared library that `compiler` made from `kernels` when the package was built.

blocks     how an entry point's arguments lie in memory
library    finds the library that suits this processor, checks it, and loads it
"""
