"""Python's binding to the engine's calls, which `solver/c/noguess.h` documents.

structs     the library's values as those calls take them, and their answers back
workspace   an engine to call, with the clock, Ctrl-C and SAT behind its one callback
"""
