"""Calls the engine: the shared library that `compiler` made from `kernels` at build time.

blocks     how an entry point's arguments lie in memory
library    finds the library that suits this processor, checks it, and loads it
"""
