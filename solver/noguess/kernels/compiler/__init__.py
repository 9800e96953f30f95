"""Turns kernels into machine code. No other package knows of Numba or LLVM.

Numba is only the compiler. It takes a second to import, so it runs once for each entry point, and
later processes load the machine code that it made:

    jit          the decorators, and the steps from a first call to running code
    arguments    how a kernel's arguments lie in memory
    translation  Python to LLVM's text, by Numba, with `lowering` and `parts`
    machine      LLVM's text to an object file for some target, and that to a function
    webassembly  LLVM's text for several entry points to one module, for JavaScript
    cache        object files on disk
"""
