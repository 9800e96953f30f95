"""What JavaScript may ask. Values come and go as records, with the keys of JSONL and of --json.

These also run as they are in Python, which is how the tests know what the translation should say.
"""

import functools
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from noguess.deduction.analysis import flags_give_a_safe_cell
from noguess.deduction.verification import verify as verdict_of
from noguess.explaining.hints import hint_in
from noguess.formats import jsonl
from noguess.formats.template import ROWS, Template
from noguess.generation import boards
from noguess.generation.methods import maker_for
from noguess.generation.request import Request, check_indices, parse_spec
from noguess.generation.run import Generation
from noguess.engine.text.printing import print_boards
from noguess.model.board import Board
from noguess.model.deadline import DEFAULT_TIMEOUT, Deadline, check_timeout
from noguess.model.errors import GaveUpError, InputError, NoGuessError, brief, one_of
from noguess.model.packed import PackedBoards
from noguess.model.position import Position
from noguess.model.shape import Shape, shape_of
from noguess.notation.content import View, seen
from noguess.notation.records import VERSION, content_of, record_of, record_of_position
from noguess.playing.game import Game
from noguess.probability.probabilities import chances_in
from noguess.rating import ratings
from noguess.views import hints, verdicts
from noguess.views import probabilities as heat_maps

Record = dict[str, Any]

LONGEST_SIDE = 64
_BOARDS_AT_ONCE = 1024

# Each call's options, and their defaults.
_TO_MAKE = {k: v for k, v in (boards.generate.__kwdefaults__ or {}).items() if k != "workers"}
_TO_MAKE_MANY = {k: v for k, v in _TO_MAKE.items() if k != "index"} | {"first_index": 0}
_TO_PLAY = _TO_MAKE | {"no_guess": True}
_TO_JUDGE = {"start": None, "timeout": DEFAULT_TIMEOUT}
_TO_ANALYSE = {"trust_flags": False, "timeout": DEFAULT_TIMEOUT}
_NUMBERING = ("seed", "index", "first_index")


def generate(spec: object, options: object) -> Record:
    chosen = _chosen(options, _TO_MAKE)
    order = _order_for(spec, options, chosen)
    return order.record_of(next(_batches(order.request, chosen["index"], 1, chosen)))


def generate_many(spec: object, count: object, options: object) -> Iterator[bytes]:
    """The records as JSON Lines, several at a time: a dict for each would cost more than it did."""
    chosen = _chosen(options, _TO_MAKE_MANY)
    request = _order_for(spec, options, chosen).request
    for batch in _batches(request, chosen["first_index"], count, chosen):
        if request.filters.puzzle:  # Each has givens of its own.
            yield from (jsonl.template(board).fill(board) for board in batch)
        else:
            yield from jsonl.template(batch[0]).fill_all(batch)


def verify(board: object, options: object) -> Record:
    verdict = verdict_of(_board(board), **_chosen(options, _TO_JUDGE))
    return {"outcome": verdict.outcome} | verdicts.fields_of(verdict)


def rate(board: object, options: object) -> Record:
    rating = ratings.rate(_board(board), **_chosen(options, _TO_JUDGE))
    return {"outcome": rating.outcome} | rating._fields()


def hint(position: object, options: object) -> Record:
    found = hint_in(*_question(position, options))
    return _outcome(bool(found)) | hints.fields_of(found, spoiler_free=False)


def probabilities(position: object, options: object) -> Record:
    shown, deadline, trust_flags = _question(position, options)
    found = chances_in(shown, deadline, trust_flags)
    would_help = not (found.safe_cells or trust_flags) and flags_give_a_safe_cell(shown, deadline)
    fields = heat_maps.fields_of(found) | {"flags_would_help": would_help}
    return _outcome(bool(found.safe_cells)) | fields


def new_game(spec: Any, options: object) -> Game:
    chosen = _chosen(options, _TO_PLAY)
    if isinstance(spec, Mapping):
        return Game(_board(spec), **chosen)
    _check_size(parse_spec(spec)[0])
    return Game(spec, **chosen)


def move(game: Game, kind: str, cell: Any, flagged: Any = None) -> Any:
    if kind == "flag":
        return game.flag(cell, flagged)
    return game.open(cell) if kind == "open" else game.chord(cell)


def state_of(game: Game) -> Record:
    return {"started": game.started, "won": game.won, "lost": game.lost, "exploded": game.exploded}


def board_of(game: Game) -> Record | None:
    return record_of(game.board) if game.board else None


def position_of(game: Game) -> Record:
    return record_of_position(game.position)


def board_for(spec: object, **options: Any) -> Board:
    """`noguess.generate`, on this thread."""
    request = Request.from_arguments(options | {"spec": spec})
    return next(_batches(request, options["index"], 1, options))[0]


class _Order:
    """A request, with all that its records share. Working that out takes longer than a board."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self._first: Record = {}
        self._printer, room = Template(ROWS, ",").printer_for(request.shape)
        self._text, self._unused = np.empty(room, np.uint8), np.zeros(1, np.int64)

    def record_of(self, one: PackedBoards) -> Record:
        if not (one.shape.is_full_grid and one.origin and one.givens is None):
            return record_of(one[0])
        length = print_boards(self._printer, one.words, one.starts, self._unused, self._text)
        rows = self._text.tobytes()[:length].decode().split(",")
        self._first = self._first or record_of(one[0], rows)
        start, seed, index = one.shape.cell(one.starts[0]), one.origin.seed, one.indices[0]
        return self._first | {"start": start, "rows": rows, "seed": seed, "index": index}


def _order_for(spec: object, options: Any, chosen: Record) -> _Order:
    asked = [spec, *(each for each in (options or {}).items() if each[0] not in _NUMBERING)]
    if not (kept := _kept_for(repr(asked))):
        _check_size(parse_spec(spec)[0])
        kept.append(_Order(Request.from_arguments(chosen | {"spec": spec})))
    return kept[0]


@functools.lru_cache(maxsize=4)
def _kept_for(asked: str) -> list[_Order]:
    """A place for an order, under words that tell apart all that users may give, as 1 and true."""
    return []


def _batches(
    request: Request, first_index: object, count: object, options: Record
) -> Iterator[PackedBoards]:
    indices = check_indices(first_index, count)
    job = Generation.parse(request, options["seed"], options["timeout"])
    maker = maker_for(job.request, job.seed)
    for at in range(0, len(indices), _BOARDS_AT_ONCE):
        some = indices[at : at + _BOARDS_AT_ONCE]
        layouts, beginnings = job.empty_arrays(len(some))
        made = maker.fill(some.start, layouts, beginnings, Deadline(job.timeout))
        if made < len(some):
            raise job.gave_up(some[made])
        yield job.batch(some, layouts, beginnings)


def _chosen(options: object, defaults: Record) -> Record:
    """The options, with defaults for those that were left out. A misspelt one is refused."""
    if options is None:
        return defaults
    if not isinstance(options, dict):
        raise InputError(f"The options must be an object, not {brief(options)}.")
    for name, value in options.items():
        one_of(name, "option", defaults)
        if isinstance(defaults[name], bool) and not isinstance(value, bool):
            raise InputError(f"{name} must be true or false, not {brief(value)}.")
    return defaults | options


def _content(record: object, example: str) -> Board | View:
    if not isinstance(record, Mapping):
        raise InputError(f"Expected a record, as in {example}, not {brief(record)}.")
    content = content_of({"version": VERSION, **record})  # So that no key passes as a stranger's.
    _check_size(shape_of(content if isinstance(content, Board) else content.position))
    return content


def _board(record: object) -> Board:
    content = _content(record, '{ rows: ["*.."], start: [0, 2] }')
    board = content if isinstance(content, Board) else content.board
    if not isinstance(board, Board):
        raise InputError('Expected a board, with its mines in "rows", but this is a position.')
    return board


def _question(record: object, options: object) -> tuple[Position, Deadline, bool]:
    """A board stands for what its player sees at first."""
    chosen = _chosen(options, _TO_ANALYSE)
    if isinstance(record, Mapping) and "view" not in record and "rows" not in record:
        raise InputError('The position has no "view", as in { view: ["01H", "01H"], mines: 1 }.')
    content = _content(record, '{ view: ["01H", "01H"], mines: 1 }')
    if isinstance(content, Board) and content.start is None and content.given is None:
        raise InputError("This is a board with no start, so nothing on it is open.")
    position = seen(content) if isinstance(content, Board) else content.position
    return position, Deadline(check_timeout(chosen["timeout"])), chosen["trust_flags"]


def _outcome(has_safe_cell: bool) -> Record:
    return {"outcome": "safe-move" if has_safe_cell else "no-safe-move"}


def _check_size(shape: Shape) -> None:
    if max(shape.width, shape.height) > LONGEST_SIDE:
        raise InputError(
            f"{shape} is too large: the limit here is {LONGEST_SIDE}x{LONGEST_SIDE}. "
            "noguess for Python makes larger boards."
        )


CALLS = (
    *(generate, generate_many, verify, rate, hint, probabilities),
    *(new_game, move, state_of, board_of, position_of),
    *(NoGuessError, InputError, GaveUpError),
)
