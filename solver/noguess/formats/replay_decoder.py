"""A program that `binary_replays` runs: a replay's bytes in, and one line of JSON out.

Its argument is the format. It imports nothing of ours, so that it starts quickly.
"""

import json
import sys
from contextlib import suppress

_MOST_MEMORY = 2 << 30


def main(format: str) -> None:
    import ms_toollib

    if sys.platform != "win32":
        import resource

        # An abort must leave no core file, and a damaged length must not fill the memory.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))

    video = getattr(ms_toollib, f"{format.title()}Video")(raw_data=list(sys.stdin.buffer.read()))
    video.parse()
    mice = [
        (each.time, each.event.unwrap_mouse()) for each in video.events if each.event.is_mouse()
    ]
    decoded = {
        "layout": [[number < 0 for number in row] for row in video.board],
        "mines": video.mine_num,
        "bbbv": video.bbbv,
        "won": video.is_completed,  # False if the format does not say.
        "pixels": video.pix_size,
        "events": [(time, at.mouse, at.x, at.y) for time, at in mice if at.mouse != "mv"],
    }
    sys.stdout.write(f"\n{json.dumps(decoded)}")


if __name__ == "__main__":
    main(sys.argv[1])
