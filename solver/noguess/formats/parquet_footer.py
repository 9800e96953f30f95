"""One Parquet file from many, without decoding them.

Parquet is only readable once its footer lists every row group, and pyarrow's writer cannot take up
a file again. So each block of boards is made as a small file of its own, and these are laid end to
end. A last footer then points into all of them. Readers follow it, and never see the small ones.
"""

from typing import Any

from noguess.formats import thrift

MAGIC = b"PAR1"

# Field numbers in parquet.thrift.
_FILE_ROWS, _FILE_GROUPS = 3, 4
_GROUP_COLUMNS, _GROUP_OFFSET, _GROUP_ORDINAL = 1, 5, 7
_COLUMN_OFFSET, _COLUMN_PAGES = 2, 3
_PAGE_OFFSETS = (9, 10, 11)


def as_block(file: memoryview) -> bytes:
    """Without its last four bytes, so that a half-written file does not end as a whole one does."""
    return file[: -len(MAGIC)].tobytes()


class Footer:
    """Is shown every block of a file in turn, and then says how the file ends."""

    def __init__(self) -> None:
        self._file: thrift.Struct = {}
        self._groups: list[bytes] = []
        self._rows = self._length = 0

    def add(self, block: bytes) -> None:
        self._file = thrift.decode(block[-4 - int.from_bytes(block[-4:], "little") : -4])
        for group in self._file[_FILE_GROUPS].value.value:
            group.pop(_GROUP_ORDINAL, None)
            self._shift(group, _GROUP_OFFSET)
            for column in group[_GROUP_COLUMNS].value.value:
                self._shift(column, _COLUMN_OFFSET)
                self._shift(column[_COLUMN_PAGES].value, *_PAGE_OFFSETS)
            self._groups.append(thrift.encode(group))
        self._rows += self._file[_FILE_ROWS].value
        self._length += len(block)

    def serialise(self) -> bytes:
        file = dict(self._file)
        _put(file, _FILE_ROWS, self._rows)
        _put(file, _FILE_GROUPS, file[_FILE_GROUPS].value._replace(value=self._groups))
        footer = thrift.encode(file)
        return footer + len(footer).to_bytes(4, "little") + MAGIC

    def _shift(self, struct: thrift.Struct, *numbers: int) -> None:
        for number in numbers:
            if number in struct and struct[number].value:  # An offset of 0 stands for none.
                _put(struct, number, struct[number].value + self._length)


def _put(struct: thrift.Struct, number: int, value: Any) -> None:
    struct[number] = struct[number]._replace(value=value)
