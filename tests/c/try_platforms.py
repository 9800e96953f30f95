"""Builds the C library for every platform, and runs it wherever an emulator can.

Each build takes a minute, so pytest runs this file only when it is named. It needs node, and
Debian's qemu-user and wine.
"""

import sys
from pathlib import Path

import pytest

from c_calls import STRICTLY, compiled, needs, output_of
from compiler import c_library, linking
from compiler.targets import C_PLATFORMS

BOARDS = Path(__file__).with_name("boards.c")
ZIG_CC = [sys.executable, "-m", "ziglang", "cc"]
IN_NODE = """
const module = new WebAssembly.Module(require("fs").readFileSync(process.argv[1]));
console.log(new WebAssembly.Instance(module).exports.digest() >>> 0);
"""
# Zig's name for the platform, the libraries to link with in turn, and what runs the program.
# Android's code needs nothing of Android's, so it can run on Linux.
LINKS = {
    "linux-x86_64": ("x86_64-linux-musl", ["libnoguess.a"], ["qemu-x86_64"]),
    "linux-aarch64": ("aarch64-linux-musl", ["libnoguess.a"], ["qemu-aarch64"]),
    "android-aarch64": ("aarch64-linux-musl", ["libnoguess.a"], ["qemu-aarch64"]),
    "windows-x86_64": ("x86_64-windows-gnu", ["libnoguess.a", "noguess.lib"], ["wine"]),
    "wasm32": ("wasm32-freestanding", ["libnoguess.a"], ["node", "-e", IN_NODE]),
    "macos-x86_64": ("x86_64-macos", ["libnoguess.a", "libnoguess.dylib"], []),
    "macos-aarch64": ("aarch64-macos", ["libnoguess.a", "libnoguess.dylib"], []),
    "ios-aarch64": ("", [], []),  # A program for it needs Apple's SDK.
}


@pytest.mark.parametrize("target", C_PLATFORMS)
def test_a_platform_links_and_gives_the_same_answers(target, tmp_path):
    expected, platform = int(output_of(compiled(BOARDS, tmp_path / "here"))), C_PLATFORMS[target]
    c_library.build(platform, tmp_path, print)
    if platform.suffix:
        assert (tmp_path / linking.shared_name(platform)).stat().st_size <= 1_000_000
    system, libraries, runner = LINKS[target]
    options = [*STRICTLY, "-O1", "-target", system, "-I.", "-o", "boards.exe"]
    options += ["-Wl,--no-entry,--export=digest"] * (target == "wasm32")
    for library in libraries:
        output_of(*ZIG_CC, *options, BOARDS, library, cwd=tmp_path)
        if runner:
            needs(runner[0])
            assert int(output_of(*runner, "boards.exe", cwd=tmp_path, input="")) == expected != 0


def test_the_fuzzer_finds_no_fault_with_androids_tagged_pointers(tmp_path):
    needs("qemu-aarch64")
    c_library.build(C_PLATFORMS["android-aarch64"], tmp_path, print)
    options = ["-O1", "-target", "aarch64-linux-musl", "-I.", "-o", "fuzz"]
    output_of(*ZIG_CC, *options, BOARDS.with_name("fuzz.c"), "libnoguess.a", cwd=tmp_path)
    assert "probabilities" in output_of("qemu-aarch64", tmp_path / "fuzz", 1000)
