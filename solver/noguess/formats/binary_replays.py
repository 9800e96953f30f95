"""AVF, EVF, MVF and RMV replays, which ms_toollib decodes.

On a bad file that library writes `crash.log` where it runs, and aborts its process. So it is given
a process and a folder of its own: see `replay_decoder`.
"""

import importlib.util
import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from noguess.formats.interface import Reader
from noguess.formats.replays import MouseEvent, board_of, clicks_of, reader_of
from noguess.formats.source import Source, joined_files
from noguess.model.errors import InputError, brief
from noguess.model.extras import how_to_install
from noguess.model.replay import Playback, Replay
from noguess.model.shape import Shape

_DECODER = Path(__file__).with_name("replay_decoder.py")
_SECONDS_TO_DECODE = 30  # A sound file takes well under one.
# The three bytes by which ms_toollib tells it, in "\x11Minesweeper Clone\x092004-2005".
_MVF_THAT_IS_READ = re.compile(rb"\x11M.{25}5", re.DOTALL)
_LONGEST_TRAILER = 200  # Bytes that ms_toollib leaves unread. Arbiter's copyright line has 72.
_RAWVF_KINDS = ("lc", "lr", "rc", "rr", "mc", "mr", "sc")


def _replays(format: str, source: Source) -> Iterator[Replay]:
    """A file holds just one."""
    if format == "mvf" and not _MVF_THAT_IS_READ.match(source.head):
        raise InputError(
            "This cannot be read as MVF: only those of Minesweeper Clone 0.97 beta can. Convert "
            "other versions to RAWVF, with the MVF parser at "
            "https://github.com/thefinerminer/minesweeper-rawvf."
        )
    video = _decode(format, data := source.whole())
    if _can_decode(format, data[:-_LONGEST_TRAILER]):
        raise joined_files(format.upper())
    layout = np.array(video["layout"], np.bool_)
    if layout.ndim != 2 or not video["pixels"] or layout.sum() != video["mines"]:
        raise _unreadable(format)
    shape = Shape(layout.shape[1], layout.shape[0])
    clicks = tuple(clicks_of(_mouse_events(video["events"], video["pixels"]), shape, False))
    replay = Replay(
        board_of(layout, clicks),
        clicks,
        ("won",) if video["won"] else ("won", "lost"),
        video["bbbv"] or None,
    )
    # Damage to a binary file does not show, so even its board is trusted only if the game fits it.
    for _ in Playback(replay).moves():
        pass
    yield replay


def _decode(format: str, data: bytes) -> Any:
    if importlib.util.find_spec("ms_toollib") is None:
        advice = how_to_install("ms_toollib", "replays", f"Reading {format.upper()}")
        raise InputError(f"{advice} Or save the replay as RAWVF.")
    # With -P, this folder's modules do not hide the standard ones that share their names.
    command = [sys.executable, "-P", str(_DECODER), format]
    try:
        with tempfile.TemporaryDirectory() as folder:
            printed = subprocess.check_output(
                command,
                input=data,
                stderr=subprocess.DEVNULL,
                timeout=_SECONDS_TO_DECODE,
                cwd=folder,
            )
        return json.loads(printed.rpartition(b"\n")[2])  # The library may print lines too.
    except (subprocess.SubprocessError, ValueError):
        raise _unreadable(format) from None


def _can_decode(format: str, data: bytes) -> bool:
    """ms_toollib stops after one game and does not say where, but it fails on one that is cut."""
    try:
        _decode(format, data)
    except InputError:
        return False
    return True


def _unreadable(format: str) -> InputError:
    return InputError(
        f"This cannot be read as {format.upper()}: it is damaged, of another format, or of a "
        "version that ms_toollib does not know. If its game opens it, save it as RAWVF."
    )


def _mouse_events(events: Iterable[Any], pixels: int) -> Iterator[MouseEvent]:
    """Spell EVF's own kinds of event as RAWVF would."""
    held: set[str] = set()
    for seconds, kind, x, y in events:
        if kind == "pf":  # A flag that was set before the recording began.
            kinds = ["rc", "rr"]
        elif kind == "cc":  # Whichever button was up is pressed too.
            kinds = [f"{button}c" for button in "lr" if button not in held]
        elif kind in ("l", "r", "m"):  # The button changes its state.
            kinds = [kind + ("r" if kind in held else "c")]
        elif kind in _RAWVF_KINDS:
            kinds = [kind]
        else:
            raise InputError(f"The replay has an unknown kind of mouse event, {brief(kind)}.")
        for each in kinds:
            (held.add if each[1] == "c" else held.discard)(each[0])
            yield MouseEvent(seconds, each, (y // pixels, x // pixels))


def _reader(format: str) -> Reader:
    """Only RMV has a signature. The others are known by their extensions."""
    return reader_of(
        lambda source: format == "rmv" and source.head.startswith(b"*rmv"),
        partial(_replays, format),
    )


AVF, EVF, MVF, RMV = map(_reader, ("avf", "evf", "mvf", "rmv"))
