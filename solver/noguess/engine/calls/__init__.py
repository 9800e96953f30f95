"""The engine's calls. `solver/c/noguess.h` documents each, and every host binds to the same ones.

Each checks what it is given, sets up kernels in the workspace, and runs them. Those in `batches`
are the same work on many packed boards at once. They and `mend` are only for Python.
"""
