"""What a kernel says about a layout."""

from typing import Final

NO_GUESS: Final = 0
NEEDS_GUESS: Final = 1
UNSETTLED: Final = 2  # A search spent its budget, so nothing is known yet.
PAUSED: Final = 3  # The call did its share of work; call again to go on.

# Kernels cannot hear Ctrl-C or read the clock, so they pause to ask the host after about this many
# steps, a step being one node of a search or work of like cost. That is some tens of milliseconds.
STEPS_PER_CALL: Final = 1_000_000
