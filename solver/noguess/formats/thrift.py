"""Thrift's compact encoding, which a Parquet footer is in. pyarrow cannot edit one."""

from typing import Any, NamedTuple

_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _SET, _MAP, _STRUCT = range(1, 13)
_LONG_LIST = 15


class Field(NamedTuple):
    """A value with its type. A list's value is a Field too, of its items' type."""

    kind: int
    value: Any


Struct = dict[int, Field]  # By field number. A struct that is already bytes may stand in for one.


def decode(data: bytes) -> Struct:
    struct: Struct = _Reader(data).value(_STRUCT)
    return struct


def encode(struct: Struct) -> bytes:
    data = bytearray()
    _write(data, _STRUCT, struct)
    return bytes(data)


class _Reader:
    def __init__(self, data: bytes) -> None:
        self._data, self._at = data, 0

    def value(self, kind: int) -> Any:
        if kind in (_I16, _I32, _I64):
            number = self._natural()
            return number >> 1 ^ -(number & 1)
        if kind == _STRUCT:
            return self._struct()
        if kind in (_LIST, _SET):
            count, items = divmod(self._byte(), 16)
            count = self._natural() if count == _LONG_LIST else count
            return Field(items, [self.value(items) for _ in range(count)])
        if kind == _MAP:
            raise NotImplementedError("Parquet uses no maps.")
        length = self._natural() if kind == _BINARY else 8 if kind == _DOUBLE else 1
        self._at += length
        return self._data[self._at - length : self._at]

    def _struct(self) -> Struct:
        struct, number = {}, 0
        while header := self._byte():
            step, kind = divmod(header, 16)
            number = number + step if step else self.value(_I16)
            struct[number] = Field(kind, None if kind in (_TRUE, _FALSE) else self.value(kind))
        return struct

    def _natural(self) -> int:
        number = shift = 0
        while (byte := self._byte()) & 128:
            number, shift = number | (byte & 127) << shift, shift + 7
        return number | byte << shift

    def _byte(self) -> int:
        self._at += 1
        return self._data[self._at - 1]


def _write(data: bytearray, kind: int, value: Any) -> None:
    if kind in (_I16, _I32, _I64):
        _write_natural(data, value << 1 ^ value >> 63)
    elif kind in (_LIST, _SET):
        items, values = value
        data.append(min(len(values), _LONG_LIST) << 4 | items)
        if len(values) >= _LONG_LIST:
            _write_natural(data, len(values))
        for item in values:
            _write(data, items, item)
    elif isinstance(value, dict):
        _write_struct(data, value)
    else:
        if kind == _BINARY:
            _write_natural(data, len(value))
        data += value


def _write_struct(data: bytearray, struct: Struct) -> None:
    last = 0
    for number, (kind, value) in struct.items():
        if 0 < number - last < 16:
            data.append((number - last) << 4 | kind)
        else:
            data.append(kind)
            _write(data, _I16, number)
        if value is not None:  # A boolean is all in its kind.
            _write(data, kind, value)
        last = number
    data.append(0)


def _write_natural(data: bytearray, number: int) -> None:
    while number >= 128:
        data.append(number & 127 | 128)
        number >>= 7
    data.append(number)
