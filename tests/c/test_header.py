"""noguess.h says what the engine does: the same structs, offsets, codes and functions."""

import re

import pytest

from c_calls import ROOT, STRICTLY, compiled, needs, output_of
from noguess.engine import interface, measures
from noguess.engine.calls import guess
from noguess.engine.guessing import choice

HEADER = ROOT / "solver" / "c" / "noguess.h"
CODE = re.sub(r"/\*.*?\*/", "", HEADER.read_text(), flags=re.DOTALL)
SHAPE = interface.SHAPED.names[2:]
C_TYPES = {"int32": "int32_t|uint32_t", "int64": "int64_t|noguess_range", "float64": "double"}


def values_of(expressions, folder):
    lines = "".join(f'printf("%lld\\n", (long long)({each}));\n' for each in expressions)
    source = folder / "values.c"
    source.write_text(f'#include <stdio.h>\n#include "noguess.h"\nint main(void) {{\n{lines}}}\n')
    printed = output_of(compiled(source, folder / "values"))
    return dict(zip(expressions, map(int, printed.split()), strict=True))


def declared_fields(struct):
    """Their names in order, with a shape's spelt out, and the type of each."""
    (body,) = re.findall(rf"{{([^{{}}]*)}} noguess_{struct};", CODE)
    for line in map(str.strip, body.split(";")[:-1]):
        if line == "noguess_shape shape":
            yield from declared_fields("shape")
        elif line.startswith("NOGUESS_POINTER"):
            yield line.split()[-1].rstrip(")"), "pointer"
        else:
            kind, *names = re.findall(r"\w+", re.sub(r"\[.*\]", "", line))
            yield from ((name, kind) for name in names)


def test_the_structs_are_laid_out_as_the_engines(tmp_path):
    assert set(re.findall(r"} noguess_(\w+);", CODE)) == {*interface.STRUCTS, "shape", "range"}
    expected = {}
    for struct, dtype in interface.STRUCTS.items():
        declared = dict(declared_fields(struct))
        assert tuple(declared) == dtype.names
        expected[f"sizeof(noguess_{struct})"] = dtype.itemsize
        for name, (kind, offset) in dtype.fields.items():
            assert re.fullmatch(C_TYPES.get(kind.base.name, "pointer"), declared[name]), name
            field = "shape." * (name in SHAPE) + name + "_bits" * (declared[name] == "pointer")
            expected[f"offsetof(noguess_{struct}, {field})"] = offset
            expected[f"sizeof((noguess_{struct} *)0)->{field}"] = kind.itemsize
    assert values_of(expected, tmp_path) == expected


def test_every_code_is_the_engines(tmp_path):
    known = vars(choice) | vars(interface)
    known |= {measure.word.upper(): at for at, measure in enumerate(measures.MEASURES)}
    known |= {name.replace("-", "_"): at for at, name in enumerate(interface.PATTERNS)}
    known |= {"PATTERNS": len(interface.PATTERNS), "MINE": interface.COVERED}
    known |= {"PROVED_SAFE": guess._PROVED_SAFE}
    names = re.findall(r"NOGUESS_(\w+)", "".join(re.findall(r"enum {.*?}", CODE, re.DOTALL)))
    expected = {f"NOGUESS_{name}": known[name] for name in names}
    assert values_of(expected, tmp_path) == expected

    words = [*interface.LATTICES, *interface.METHODS, *interface.DIFFICULTIES, *measures.WORDS]
    assert {word.upper() for word in words} <= set(names)


def test_the_functions_take_as_many_arguments_as_the_engines():
    units = pytest.importorskip("compiler.units")
    modules = [
        name
        for unit in units.UNITS
        if unit.name not in units.ONLY_FOR_PYTHON
        for name in unit.modules
    ]
    entries = [entry for entry in units.entries_in(modules) if entry.name_in_c]
    declared = re.findall(r"^[a-z][\w *]*?(noguess_\w+)\(([^)]*)\);", CODE, re.MULTILINE)
    assert {name: arguments.count(",") + 1 for name, arguments in declared} == {
        entry.name_in_c: entry.function.__code__.co_argcount for entry in entries
    }


@pytest.mark.parametrize("standard", ["c99", "c11", "c17", "c++11", "c++20"])
def test_it_compiles_without_a_warning(standard):
    compiler, language = ("c++", "c++") if "++" in standard else ("cc", "c")
    needs(compiler)
    # Its unions have no names, which C99 compilers allow, but only C11 made standard.
    options = [*STRICTLY, f"-std={standard}", *["-pedantic"] * (standard != "c99")]
    assert output_of(compiler, *options, "-fsyntax-only", "-x", language, HEADER) == ""
