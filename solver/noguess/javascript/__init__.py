"""Builds the npm package in `solver/js`, and the page's engine, from this library. Run `make js`.

Nothing about Minesweeper is written twice. The kernels are compiled to WebAssembly, and the Python
around them, which checks input, searches for hints and words them, is translated to JavaScript:

    calls        what JavaScript may ask: records in, records out
    page_calls   what the page may ask of its worker
    stand_ins    what takes the place of threads and of pointers
    without_sat  what takes the place of SAT
    versions     which versions of the kernels are compiled
    translator   finds all the Python that the calls can reach
    statements   one function of it as JavaScript, with `expressions` and `scopes`
    build        bundles these with the runtime in `solver/js/src`
"""
