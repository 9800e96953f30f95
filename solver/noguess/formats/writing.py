"""Writing boards."""

import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from noguess.formats import jsonl, text
from noguess.formats.output import check_free, explained
from noguess.formats.source import PathLike, as_path
from noguess.formats.template import Template
from noguess.model.batch import Batch
from noguess.model.board import Board, check_board
from noguess.model.errors import InputError, brief, one_of

_TEMPLATES: dict[str, Callable[[Board], Template]] = {
    "text": text.template,
    "jsonl": jsonl.template,
}
_EXTENSIONS = {"": "text", ".txt": "text", ".text": "text", ".jsonl": "jsonl", ".ndjson": "jsonl"}


def write(
    boards: Board | Iterable[Board],
    path: PathLike,
    format: str | None = None,
    *,
    force: bool = False,
) -> None:
    """Write boards to a file as "text" or "jsonl": by default, whichever its extension names.

    A file that holds data is replaced only with `force`, and only once the new one is whole.
    """
    target = as_path(path)
    pieces = spell(boards, choose_format(format, target))
    check_free(target, force)
    with explained(target):
        if target.exists() and not target.is_file():  # A pipe or a device cannot be replaced.
            _write_all(pieces, target)
            return
        target = target.resolve()
        draft = target.with_name(f".noguess-{secrets.token_hex(8)}")
        try:
            _write_all(pieces, draft)
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def choose_format(format: str | None, path: Path | None) -> str:
    if format is not None:
        return one_of(format, "format", _TEMPLATES)
    extension = path.suffix.lower() if path else ""
    if extension not in _EXTENSIONS:
        raise InputError(
            f"The extension {brief(extension)} names no format. "
            f"Use .txt or .jsonl, or give the format: {' or '.join(_TEMPLATES)}."
        )
    return _EXTENSIONS[extension]


def spell(boards: Board | Iterable[Board], format: str) -> Iterator[bytes]:
    """The boards' text, in pieces that each hold whole boards."""
    template = _TEMPLATES[format]
    if not isinstance(boards, Batch):
        for board in map(check_board, boards if isinstance(boards, Iterable) else [boards]):
            yield template(board).fill(board)
    elif boards:
        yield from template(boards[0]).fill_all(boards)


def _write_all(pieces: Iterable[bytes], path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(pieces)
