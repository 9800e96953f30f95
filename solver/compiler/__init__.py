"""Builds the engine: from the Python in `noguess.engine` to a shared library. It is in no wheel.

Nothing else knows of Numba, LLVM or the linker. In the order of their work:

    units        which entry points are compiled together, and for which frames
    targets      the platforms, their processors, and the versions that each of those gets
    translation  a unit to LLVM's text, by Numba, with `records`, `sets` and `parts`
    vectors      that text for one frame
    dispatch     the code that chooses among the versions of an entry point, as it runs
    machine      LLVM's text to an object file
    linking      object files to a library; `webassembly` does the same for JavaScript
    building     runs those steps on every core, and keeps what it can for the next build
    javascript   bundles the WebAssembly module with the TypeScript in `solver/js`

`python -m compiler` builds in a checkout, `hook` builds for pip, and `c_library` builds for C.
`interpreter` runs kernels as plain Python instead.
"""
