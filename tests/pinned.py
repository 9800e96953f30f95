"""Boards that every release must make from these seeds. Never change a digest."""

import hashlib

import noguess

PINNED = [
    ("beginner", {"seed": 0}, "064ffbecb22e06d8"),
    ("intermediate", {"seed": 1, "start": "random"}, "a4fcd34442bd19bf"),
    ("expert", {"seed": 7}, "1feb14f2271e055d"),
    ("expert", {"seed": 2**53 - 1, "start": (0, 0), "first_click": "safe"}, "d198911662fbb194"),
    ("evil", {"seed": 3, "start": "each"}, "2ab5457f12df0b8e"),
    ("70x10/90", {"seed": 4, "method": "reject"}, "31311e50447ff7da"),
]


def digest(spec, **options):
    boards = noguess.generate_many(spec, 300, **options)
    text = "".join(f"{board.start}\n{board}\n" for board in boards)
    return hashlib.sha256(text.encode()).hexdigest()[:16]
