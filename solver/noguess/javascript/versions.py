"""The entry points that are compiled to WebAssembly."""

from typing import Any

from noguess.engine import batches, flood
from noguess.engine.cells import Frame
from noguess.engine.counting.chances import find_chances
from noguess.engine.generating import puzzles, repair, walk
from noguess.engine.rating import batches as rating
from noguess.engine.table import explore, play
from noguess.engine.text.printing import print_boards
from noguess.engine.vector import play as vector
from noguess.engine.vector import replay

EXPORTS = (
    *(batches.reject, batches.draw_unverified, batches.screen),
    *(walk.walk, repair.repair, puzzles.deal, puzzles.prune),
    *(flood.flood, play.play_on, play.cover, explore.explore, find_chances),
    *(rating.score_measures, rating.score_play, rating.find_efforts, print_boards),
)

# Each version of the vector kernel is some 10 KB to download, so only the commonest work has one:
# the presets by `reject`, and a walk at the size of expert. The table kernel does all the rest.
VECTOR_FRAMES = {
    "reject": (Frame(16, 16), Frame(16, 32), Frame(32, 32)),
    "walk": (Frame(16, 32),),
}
FRAMES: dict[Any, tuple[Frame, ...]] = {
    vector.judge: VECTOR_FRAMES["reject"],
    replay.judge: VECTOR_FRAMES["walk"],
}
