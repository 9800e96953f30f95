"""The formats that are written and read.

To add one, write a module in this folder with a `Format`, a `Reader` or both (`interface` describes
them, and `mbf` is a short example), and list them here. Modules are imported only when needed.
"""

import pkgutil
import re
from collections.abc import Iterator
from pathlib import Path

from noguess.formats.interface import Format, Reader
from noguess.formats.source import Source
from noguess.model.errors import InputError, brief, one_of

FORMATS = {
    "text": "text:TEXT",
    "jsonl": "jsonl:JSONL",
    "jsonl.gz": "gzipped:JSONL_GZ",
    "parquet": "parquet:PARQUET",
    "json": "jsonl:JSON",
    "npz": "npz:NPZ",
    "csv": "text:CSV",
    "tatham": "tatham:TATHAM",
    "tatham-plain": "tatham:PLAIN",
    "tatham-link": "tatham:LINK",
    "pttacg": "pttacg:PTTACG",
    "mbf": "mbf:MBF",
    "hex": "mbf:HEX",
    "mine": "mine:MINE",
    "analysis": "analysis_link:ANALYSIS",
    "board": "board:BOARD",
    "leetcode": "matrix:LEETCODE",
    "discord": "discord:DISCORD",
    "puzzlink": "puzzlink:PUZZLINK",
    "pzpr": "puzzlink:PZPR",
    "cnf": "cnf:CNF",
    "svg": "pictures:SVG",
    "png": "pictures:PNG",
    "html": "html:HTML",
    "sheet": "sheet:SHEET",
}

# The first that recognises a file reads it. A gzipped file is unpacked before they see it.
READERS = {
    "mbf": "mbf:READER",
    "parquet": "parquet:READER",
    "npz": "npz:READER",
    "tatham-save": "tatham:SAVED_GAME",
    "board": "board:READER",
    "discord": "discord:READER",
    "pzpr": "puzzlink:READER",
    "rawvf": "rawvf:READER",
    "jsonl": "json_records:READER",
    "json": "json_records:READER",
    "leetcode": "matrix:READER",
    "mine": "mine:READER",
    "hex": "mbf:HEX_READER",
    "analysis": "links:READER",
    "pttacg": "links:READER",
    "puzzlink": "links:READER",
    "tatham": "links:READER",
    "text": "text:READER",
    "csv": "text:READER",
    "minesweepr": "text:READER",
    "avf": "binary_replays:AVF",
    "evf": "binary_replays:EVF",
    "mvf": "binary_replays:MVF",
    "rmv": "binary_replays:RMV",
}

# What can follow --from. Whatever is written can be named, and a mask may be in any kind of grid.
READ_AS = {name: name for name in READERS} | {"tatham-plain": "tatham", "tatham-link": "tatham"}
READ_AS |= {"jsonl.gz": "jsonl", "mask": "mask"}

_ONLY_WRITTEN = re.compile(
    rb"(?P<svg><svg\b|<\?xml)|(?P<html><!doctype html)"
    rb"|(?P<cnf>c Minesweeper, |(c.*\n)*p cnf )",
    re.IGNORECASE,
)
_PICTURE = re.compile(
    rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|BM....\0{4}|II\*\0|MM\0\*"
    rb"|\0\0\0.ftyp(hei[cx]|mif1|avif)",
    re.DOTALL,
)
# How our own files begin. They go straight to their reader, and no other is imported.
_OURS = re.compile(
    rb'(?P<jsonl>\{"version":\d+,"shape":)|(?P<text># \d+x\d+/\d+ start=.*\n[0-8*]+\n)'
)
_UNMARKED_UTF16 = re.compile(rb"([^\0]\0){3}|(\0[^\0]){3}")
_BINARY = ("mbf", "parquet", "npz", "avf", "evf", "mvf", "rmv")
_REPLAYS = (".avf", ".evf", ".mvf", ".rmv")


def _format(name: str) -> Format:
    format: Format = pkgutil.resolve_name(f"noguess.formats.{FORMATS[name]}")
    return format


def _reader(name: str) -> Reader:
    reader: Reader = pkgutil.resolve_name(f"noguess.formats.{READERS[name]}")
    return reader


def reader_for(format: Format) -> Reader | None:
    """What reads back the files that the format writes, if anything does."""
    return _reader(READ_AS[format.name]) if format.name in READ_AS else None


def all_formats() -> Iterator[Format]:
    return map(_format, FORMATS)


def choose_reader(source: Source) -> Reader:
    """The reader that the user named, or else the first that recognises the source."""
    if _UNMARKED_UTF16.match(source.head):
        raise InputError(
            "This looks like UTF-16 with no byte-order mark. Save it with one, or as UTF-8."
        )
    if source.format == "tatham" and _reader("tatham-save").recognises(source):
        return _reader("tatham-save")
    if source.format in (READERS if source.is_text else _BINARY):
        return _reader(str(source.format))
    if source.name.lower().endswith(_REPLAYS):
        return _reader(source.name[-3:].lower())
    if _PICTURE.match(source.head) and not _reader("mbf").recognises(source):
        raise InputError(
            "This is a picture. Screenshots are read by the page: run `noguess generate --output "
            "page.html`, open that in a browser, and drop the picture on it."
        )
    if only_written := _ONLY_WRITTEN.match(source.head):
        raise InputError(
            f"This looks like {only_written.lastgroup}, which is written but not read. "
            "Keep boards in another format as well, such as jsonl."
        )
    if not source.format and (ours := _OURS.match(source.head)):
        return _reader(str(ours.lastgroup))
    names = ("npz", "leetcode", "text") if source.format == "mask" else READERS
    for name in names:
        if (name in _BINARY or source.is_text) and _reader(name).recognises(source):
            return _reader(name)
    raise InputError(
        f"This is not a text file, nor in a binary format that is read: {', '.join(_BINARY)}."
    )


def choose_format(name: str | None, path: Path | None) -> Format:
    """The format of that name or, without one, that of the path's extension."""
    if name is not None:
        return _format(one_of(name.lower() if isinstance(name, str) else name, "format", FORMATS))
    if path is None or not path.suffix:
        return _format("text")
    for format in all_formats():
        if path.name.lower().endswith(format.extensions):
            return format
    raise InputError(
        f"The extension {brief(path.suffix)} names no format. "
        f"Give one with --format (in Python, format=): {', '.join(FORMATS)}."
    )
