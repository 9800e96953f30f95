"""Whatever Python passes must reach a kernel as it was, and come back so."""

from typing import NamedTuple

import numpy as np
import pytest

from noguess.kernels.compiler import arguments, machine, translation
from noguess.kernels.marks import entry_point


class Inner(NamedTuple):
    low: int
    high: int


class Outer(NamedTuple):
    inner: Inner
    flag: bool
    key: np.uint64
    share: float
    records: np.ndarray


def echo(outer, cube, seen) -> tuple[int, bool, int]:
    seen[0], seen[1], seen[2] = outer.share, outer.key >> np.uint64(60), cube[1, 2, 3]
    seen[3], seen[4] = cube.size, outer.records[-1].wide
    outer.records[0].narrow = outer.inner.high
    return outer.inner.low, not outer.flag, cube.shape[1]


def given(flag):
    records = np.array([(1, 2), (3, 4)], [("narrow", "i4"), ("wide", "i8")]).view(np.recarray)
    cube = np.arange(60, dtype=np.int16).reshape(5, 3, 4)[2:]
    cube.flags.writeable = False
    inner = Inner(-(2**63), np.int32(-9))
    return Outer(inner, flag, np.uint64(2**64 - 1), -0.25, records), cube, np.zeros(5)


@pytest.mark.parametrize("flag", [False, np.True_])
def test_a_kernel_sees_what_plain_python_sees(flag):
    fast, slow = given(flag), given(flag)
    found = entry_point(echo)(*fast)
    assert (found, type(found[1])) == (echo(*slow), bool)
    assert (fast[2].tolist(), fast[0].records.tolist()) == (slow[2].tolist(), [(-9, 2), (3, 4)])


def test_the_block_is_as_its_description_says():
    table = np.zeros((11, 8), np.int32)[1:]
    block, _ = arguments.block_of([table, 7])
    assert block.tolist() == [0, 0, 0, 0, table.ctypes.data, 10, 8, 7]


@pytest.mark.parametrize("value", [np.zeros(4)[::2], np.zeros((2, 3)).T, None, "1", [1]])
def test_what_has_no_layout_is_refused(value):
    with pytest.raises(TypeError, match="A kernel"):
        arguments.block_of([value])


def test_the_target_is_a_parameter():
    text = translation.llvm_text(echo, arguments.block_of(given(True))[1])
    code = machine.object_file(text, machine.Target("wasm32-unknown-unknown"))
    assert code.startswith(b"\0asm")
    assert machine.ENTRY.encode() in code


def test_code_that_needs_numba_at_run_time_is_never_loaded():
    text = "declare i32 @numba_helper()\n"
    text += f"define i32 @{machine.ENTRY}() {{ %x = call i32 @numba_helper()\n ret i32 %x }}"
    with pytest.raises(machine.CannotLoadError, match="numba_helper"):
        machine.object_file(text, machine.this_processor())


def test_what_is_laid_out_once_gives_the_same_block():
    outer, *rest = given(True)
    assert arguments.block_of([arguments.laid_out(outer), *rest]) == arguments.block_of(
        [outer, *rest]
    )
