"""The formats that are written and read. To add one, give it a module and a line here."""

import re
from pathlib import Path

from noguess.formats import (
    analysis_link,
    board,
    discord,
    gzipped,
    html,
    json_records,
    jsonl,
    links,
    matrix,
    mbf,
    mine,
    npz,
    parquet,
    pictures,
    pttacg,
    rawvf,
    tatham,
    text,
)
from noguess.formats.kinds import Format, Reader
from noguess.formats.source import Source
from noguess.model.errors import InputError, brief, one_of

FORMATS: dict[str, Format] = {
    format.name: format
    for format in (
        text.TEXT,
        jsonl.JSONL,
        gzipped.JSONL_GZ,
        parquet.PARQUET,
        jsonl.JSON,
        npz.NPZ,
        text.CSV,
        *tatham.FORMATS,
        pttacg.PTTACG,
        mbf.MBF,
        mbf.HEX,
        mine.MINE,
        analysis_link.ANALYSIS,
        board.BOARD,
        matrix.LEETCODE,
        discord.DISCORD,
        pictures.SVG,
        pictures.PNG,
        html.HTML,
    )
}

# The first that recognises a file reads it. A gzipped file is unpacked before they see it.
READERS: dict[str, Reader] = {
    reader.name: reader
    for reader in (
        mbf.READER,
        parquet.READER,
        npz.READER,
        tatham.SAVED_GAME,
        board.READER,
        rawvf.READER,
        *json_records.READERS,
        matrix.READER,
        mine.READER,
        mbf.HEX_READER,
        *links.READERS,
        *text.READERS,
    )
}

# What can follow --from. Whatever is written can be named, and a mask may be in any kind of grid.
READ_AS = {name: name for name in READERS} | {"tatham-plain": "tatham", "tatham-link": "tatham"}
READ_AS |= {"jsonl.gz": "jsonl", "mask": "mask"}

_ONLY_WRITTEN = re.compile(
    rb"(?P<png>\x89PNG\r\n)|(?P<svg><svg\b|<\?xml)|(?P<html><!doctype html)"
    rb"|(?P<discord>(\|\|)?:(zero|one|two|three|bomb):)",
    re.IGNORECASE,
)
_REPLAYS = (".avf", ".evf", ".mvf", ".rmv")


def choose_reader(source: Source) -> Reader:
    """The reader that the user named, or else the first that recognises the source."""
    if source.format == "tatham" and tatham.SAVED_GAME.recognises(source):
        return tatham.SAVED_GAME
    if source.format in READERS:
        return READERS[source.format]
    if source.name.lower().endswith(_REPLAYS):
        raise InputError("A binary replay cannot be read. Save it as RAWVF, or its board as MBF.")
    if only_written := _ONLY_WRITTEN.match(source.head):
        raise InputError(
            f"This looks like {only_written.lastgroup}, which is written but not read. "
            "Keep boards in another format as well, such as jsonl."
        )
    names = ("npz", "leetcode", "text") if source.format == "mask" else READERS
    for name in names:
        if READERS[name].recognises(source):
            return READERS[name]
    raise InputError(
        f"This is not a text file, nor in a format that is read: {', '.join(READERS)}."
    )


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
