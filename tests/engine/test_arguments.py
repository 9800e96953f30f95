"""Whatever Python passes must reach a kernel as it was, and come back so."""

import numpy as np
import pytest

from noguess.engine.flood import flood
from noguess.engine.native import blocks
from probes import PAIR, Inner, Outer, echo


@pytest.fixture(scope="module")
def compiled_echo():
    pytest.importorskip("compiler.building", exc_type=ImportError).bind("probes")
    return echo


def given(flag):
    cube = np.arange(60, dtype=np.int16).reshape(5, 3, 4)[2:]
    cube.flags.writeable = False
    inner, records = Inner(-(2**63), np.int32(-9)), np.array([(1, 2), (3, 4)], PAIR)
    return Outer(inner, flag, np.uint64(2**64 - 1), -0.25, records), cube, np.zeros(5)


@pytest.mark.parametrize("flag", [False, np.True_])
def test_a_kernel_sees_what_plain_python_sees(compiled_echo, flag):
    fast, slow = given(flag), given(flag)
    found = compiled_echo(*fast)
    assert (found, type(found[1])) == (echo.function(*slow), bool)
    assert (fast[2].tolist(), fast[0].records.tolist()) == (slow[2].tolist(), [(-9, 2), (3, 4)])


def test_the_block_is_as_its_description_says():
    table = np.zeros((11, 8), np.int32)[1:]
    block = blocks.Block(bytes(32), [blocks.ArrayKind(table.dtype, 2), int], [table, 7])
    assert block.words.tolist() == [0, 0, 0, 0, table.ctypes.data, 10, 8, 7]


@pytest.mark.parametrize(
    "table", [np.zeros((8, 2), np.int32).T, np.zeros((2, 8), np.int64), np.zeros(2, np.int32)]
)
def test_an_array_of_another_kind_is_refused(table):
    with pytest.raises(TypeError, match="A kernel needs"):
        flood(table, np.zeros(1, bool), np.ones(1, bool), 0, np.zeros(1, np.int32))


def test_a_record_of_another_class_is_refused(compiled_echo):
    with pytest.raises(TypeError, match="needs a Outer"):
        compiled_echo(Inner(1, 2), *given(True)[1:])
