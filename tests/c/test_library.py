"""What `make c` leaves, and the fuzzer's verdict on it."""

import os
import re
import sys
from pathlib import Path

import pytest

from c_calls import compiled, folder, needs, output_of, shared_library

HERE = Path(__file__).parent

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="It reads ELF files.")


def symbols(*options):
    needs("nm")
    return {line.split()[-1] for line in output_of("nm", *options).splitlines() if " " in line}


def test_the_shared_library_is_at_most_a_megabyte():
    assert shared_library().stat().st_size <= 1_000_000


@on_linux
def test_it_exports_the_headers_functions_and_needs_nothing():
    declared = set(re.findall(r"\b(noguess_\w+)\(", (folder() / "noguess.h").read_text()))
    assert symbols("--dynamic", shared_library()) == declared
    linking = output_of("readelf", "--dynamic", shared_library())
    assert "soname: [libnoguess.so]" in linking and "NEEDED" not in linking


@on_linux
def test_the_static_library_keeps_to_its_own_names_and_has_no_variables():
    archive = folder() / "libnoguess.a"
    defined = symbols("--extern-only", "--defined-only", archive)
    assert {name for name in defined if not name.startswith("noguess")} == set()
    assert symbols("--undefined-only", archive) <= defined
    sections = set(re.findall(r"^\.\S+", output_of("size", "-A", archive), re.MULTILINE))
    writable = {name for name in sections if re.match(r"\.t?(bss|data(?!\.rel\.ro))", name)}
    assert ".text" in sections and not writable


def test_the_fuzzer_finds_no_fault(tmp_path):
    fuzzer = compiled(HERE / "fuzz.c", tmp_path / "fuzz", "-O1", "-pthread", "-lm")
    report = output_of(fuzzer, os.environ.get("NOGUESS_FUZZ_CASES", 1500))
    counts = [list(map(int, line.split()[1:])) for line in report.splitlines()[1:]]
    assert len(counts) == 14 and all(ok and refused for ok, _, refused, _ in counts), report
    assert counts[0][-1], "No request was stopped."


@on_linux
@pytest.mark.parametrize("processor", ["Nehalem", "Haswell"])
def test_older_processors_give_the_same_answers(processor, tmp_path):
    """One lacks AVX-512, and the other AVX2 as well."""
    needs("qemu-x86_64")
    if os.uname().machine != "x86_64":
        pytest.skip("This is no x86-64.")
    program = compiled(HERE / "boards.c", tmp_path / "boards")
    assert output_of("qemu-x86_64", "-cpu", processor, program) == output_of(program) != "0\n"
