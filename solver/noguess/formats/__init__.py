"""Boards in files: one module a format, with `reading` and `writing` over them all."""
