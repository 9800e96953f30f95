"""The formats that are written and read. To add one, give it a module and a line here."""

from pathlib import Path

from noguess.formats import gzipped, html, jsonl, mine, parquet, pictures, text
from noguess.formats.kinds import Format, Reader
from noguess.model.errors import InputError, brief, one_of

FORMATS: dict[str, Format] = {
    format.name: format
    for format in (
        text.TEXT,
        jsonl.JSONL,
        gzipped.JSONL_GZ,
        parquet.PARQUET,
        mine.MINE,
        pictures.SVG,
        pictures.PNG,
        html.HTML,
    )
}

# The first that recognises a file reads it. A gzipped file is unpacked before they see it.
READERS: dict[str, Reader] = {
    reader.name: reader
    for reader in (
        parquet.READER,
        jsonl.READER,
        mine.READER,
        text.READER,
    )
}


def choose_format(name: str | None, path: Path | None) -> Format:
    """The format of that name or, without one, that of the path's extension."""
    if name is not None:
        return FORMATS[one_of(name.lower() if isinstance(name, str) else name, "format", FORMATS)]
    if path is None or not path.suffix:
        return text.TEXT
    for format in FORMATS.values():
        if path.name.lower().endswith(format.extensions):
            return format
    raise InputError(
        f"The extension {brief(path.suffix)} names no format. "
        f"Give one with --format (in Python, format=): {', '.join(FORMATS)}."
    )
