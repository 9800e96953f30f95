"""Digests of the boards that these seeds make."""

import hashlib

import noguess

# Every release must make these. Never change a digest.
PINNED = [
    ("beginner", {"seed": 0}, "064ffbecb22e06d8"),
    ("intermediate", {"seed": 1, "start": "random"}, "a4fcd34442bd19bf"),
    ("expert", {"seed": 7}, "1feb14f2271e055d"),
    ("expert", {"seed": 2**53 - 1, "start": (0, 0), "first_click": "safe"}, "d198911662fbb194"),
    ("evil", {"seed": 3, "start": "each"}, "2ab5457f12df0b8e"),
    ("70x10/90", {"seed": 4, "method": "reject"}, "31311e50447ff7da"),
]

# Thirty boards each. They repeat only within a release, so a change may update them on purpose.
PINNED_WITHIN_A_RELEASE = [
    ("30x16/170", {"method": "repair", "seed": 7}, "6039642260f6ef50"),
    ("70x70/1100", {"method": "repair", "seed": 1, "start": "random"}, "6d9fd321a45d00f2"),
    ("12x12/30", {"method": "repair", "seed": 2, "shape": "hex"}, "e444db1d216b932b"),
    ("12x12/36", {"method": "repair", "seed": 2, "difficulty": "medium"}, "d8ffed8cb29775bd"),
    ("16x16/60", {"method": "repair", "seed": 5, "bbbv": (130, 140)}, "b48e357f8982caff"),
    ("9x9/30", {"method": "walk", "seed": 7}, "1d0bb1bfbb1d2437"),
    ("8x8/14", {"method": "walk", "seed": 3, "shape": "torus"}, "26a739820d209f12"),
    ("9x9/20", {"method": "walk", "seed": 4, "difficulty": "hard"}, "83214adeca024434"),
]


def digest(spec, count=300, **options):
    boards = noguess.generate_many(spec, count, **options)
    text = "".join(f"{board.start}\n{board}\n" for board in boards)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


if __name__ == "__main__":  # For processors and systems on which the tests do not run.
    from noguess.engine.native import library

    for spec, options, expected in PINNED:
        assert digest(spec, **options) == expected, spec
    for spec, options, expected in PINNED_WITHIN_A_RELEASE:
        assert digest(spec, 30, **options) == expected, spec
    print(f"{library.this_platform()}, {library.load().instructions}: the pinned boards are right.")
