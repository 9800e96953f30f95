"""The `noguess` command: one module a subcommand, which parses, calls the library and prints.

To add one, copy `probabilities.py`, put its wording in `views/`, and list it in `main.COMMANDS`.
"""
