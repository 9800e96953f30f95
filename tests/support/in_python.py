"""What the npm package should answer, by Python's public API and the keys of the command's JSON."""

import json

import noguess
from noguess.model.errors import ClashError
from noguess.notation.content import View, seen
from noguess.notation.records import content_of, record_of, record_of_position
from noguess.views import guesses, hints, verdicts
from noguess.views import probabilities as heat_maps

_STATE = ("started", "won", "lost", "exploded", "moves", "forced_guesses", "luck", "seed")


def answer(name, *given):
    """The answer to a call, as JSON would hold it."""
    try:
        return as_json(_CALLS[name](*given))
    except noguess.InputError as error:
        blamed = ("clues", "flags", "uses_total") if isinstance(error, ClashError) else ()
        why = {key: getattr(error, key) for key in blamed}
        return as_json({"error": "InputError", "message": str(error), **why})


def as_json(value):
    return json.loads(json.dumps(value))


def _generate(spec, options):
    return record_of(noguess.generate(spec, **options))


def _generate_many(spec, count, options):
    return list(map(record_of, noguess.generate_many(spec, count, workers=1, **options)))


def _verify(record, options):
    verdict = noguess.verify(content_of(record), **options)
    return {"outcome": verdict.outcome} | verdicts.fields_of(verdict)


def _rate(record, options):
    rating = noguess.rate(content_of(record), **options)
    return {"outcome": rating.outcome} | rating._fields()


def _hint(record, options):
    found = noguess.hint(_position(record), **options)
    if found.cell:
        return {"outcome": hints.outcome_at_cell(found)} | hints.fields_at_cell(found)
    return _outcome(found) | hints.fields_of(found, spoiler_free=False)


def _deduce(record, options):
    found = noguess.deduce(_position(record), **options)
    return _outcome(found) | hints.fields_of_deduction(found)


def _best_guess(record, options):
    found = noguess.best_guess(_position(record), **options)
    return {"outcome": "safe-move" if found.safety == 1 else "no-safe-move"} | guesses.fields_of(
        found
    )


def _sample(record, count, options):
    return list(map(_record, noguess.sample(_position(record), count, **options)))


def _record(board):
    """JavaScript leaves out a start that is not there."""
    return {key: value for key, value in record_of(board).items() if value is not None}


def _probabilities(record, options):
    position = _position(record)
    found = noguess.probabilities(position, **options)
    would_help = not found.safe_cells and noguess.hint(position, **options).flags_would_help
    return _outcome(found) | heat_maps.fields_of(found) | {"flags_would_help": would_help}


def _play(spec, options, moves):
    game = noguess.Game(content_of(spec) if isinstance(spec, dict) else spec, **options)
    results = [getattr(game, kind)(*given) for kind, *given in moves]
    state = {key: getattr(game, key) for key in _STATE}
    board = game.board and _record(game.board)
    return {
        "results": results,
        **state,
        "board": board,
        "position": record_of_position(game.position),
    }


def _position(record):
    content = content_of(record)
    return content.position if isinstance(content, View) else seen(content)


def _outcome(found):
    return {"outcome": "safe-move" if found.safe_cells else "no-safe-move"}


_CALLS = {
    "generate": _generate,
    "generate_many": _generate_many,
    "verify": _verify,
    "rate": _rate,
    "hint": _hint,
    "deduce": _deduce,
    "probabilities": _probabilities,
    "best_guess": _best_guess,
    "sample": _sample,
    "play": _play,
}
