"""Minesweeper for Gymnasium. Importing this module registers `noguess/Minesweeper-v0`."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from noguess.model.errors import InputError, whole_number, yes_or_no
from noguess.model.origin import MAX_SEED
from noguess.playing.game import Game
from noguess.probability.probabilities import probabilities

Observation = NDArray[np.int8]


class Minesweeper(gymnasium.Env[Observation, Any]):
    """An action opens the cell `row * width + column`. A win earns 1, and a loss -1.

    An observation is the position's `numbers`. `info` has the `action_mask` and, with `chances`,
    each cell's exact chance of a mine and the mask of the cells that are proved safe. The other
    keywords are those of `Game`.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        spec: str | int = "beginner",
        *,
        chances: bool = False,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise InputError("The only render mode is 'ansi'.")
        if options.keys() & {"seed", "index"}:
            raise InputError("An episode's board comes from the seed that is given to reset.")
        self.render_mode, self._has_chances = render_mode, yes_or_no(chances, "chances")
        self._options = {"spec": spec, "workers": 1, **options}
        self._game = Game(**self._options, seed=0)
        self._height, self._width = self._game.position.numbers.shape
        self.observation_space = gymnasium.spaces.Box(-2, 8, (self._height, self._width), np.int8)
        self.action_space = gymnasium.spaces.Discrete(self._height * self._width)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        self._game = Game(**self._options, seed=int(self.np_random.integers(MAX_SEED)))
        if (board := self._game.board) and board.start:  # It is no-guess only from there.
            self._game.open(board.start)
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self._game
        cell = whole_number(action, "action", 0, self._height * self._width - 1)
        game.open(divmod(cell, self._width))
        observation, info = self._observe()
        return observation, float(game.won - game.lost), game.won or game.lost, False, info

    def render(self) -> Any:
        return str(self._game.position) if self.render_mode else None

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        position = self._game.position
        numbers = position.numbers
        is_covered = numbers == -1
        info: dict[str, Any] = {"action_mask": is_covered.ravel().astype(np.int8)}
        if self._has_chances:
            # The mines are placed around the first click, which is therefore safe anywhere.
            found = probabilities(position).array if self._game.started else 0.0
            info["chances"] = np.where(is_covered, found, 0.0)
            info["safe_mask"] = (is_covered & (info["chances"] == 0)).ravel().astype(np.int8)
        return numbers, info


gymnasium.register("noguess/Minesweeper-v0", f"{__name__}:Minesweeper")
