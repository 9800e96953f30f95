"""Loads the shared library that `compiler` made from this package, and calls its entry points.

blocks     how an entry point's arguments lie in memory
library    finds the library, checks it, and loads it
"""
