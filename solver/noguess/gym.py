"""Import this to register `noguess/Minesweeper-v0` with Gymnasium. It needs the extra `gym`."""

from noguess.playing.environment import Minesweeper

__all__ = ["Minesweeper"]
