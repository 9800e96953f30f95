"""Entry points into the guesser, for tests that look at its workings."""

from noguess.engine.guessing.choice import Guesser, choose
from noguess.engine.guessing.endgame import Endgame, try_first
from noguess.engine.guessing.survey import count
from noguess.engine.marks import entry_point


@entry_point
def choose_guess(guesser: Guesser, mines: int) -> tuple[int, int]:
    survey = guesser.survey
    cell, rule, _ = choose(
        guesser, mines, count(guesser.space, survey.shown, mines, survey.chances)
    )
    return cell, rule


@entry_point
def wins_after(endgame: Endgame, cell: int, width: int) -> int:
    return try_first(endgame, cell, width, 0)
