"""The platforms that the engine is built for, their processors, and the versions that each gets."""

from collections.abc import Iterable
from typing import NamedTuple

from compiler.machine import Effort, Processor
from compiler.units import UNITS, Entry, Unit
from noguess.engine.cells import Frame
from noguess.engine.native.library import INSTRUCTIONS


class Version(NamedTuple):
    """A unit as it is compiled for one frame, and for some instructions."""

    unit: Unit
    frame: Frame | None
    instructions: str

    @property
    def name(self) -> str:
        return f"{self.unit.name} {self.frame or ''}".strip()

    @property
    def suffix(self) -> str:
        return f".{self.frame}.{self.instructions}" if self.frame else f".{self.instructions}"

    def symbol_of(self, entry: Entry) -> str:
        return entry.symbol + self.suffix


def versions_of(units: Iterable[Unit], instructions: str) -> list[Version]:
    return [Version(unit, frame, instructions) for unit in units for frame in unit.frames or [None]]


class Platform(NamedTuple):
    name: str  # As `native.library.this_platform` gives it.
    triple: str
    suffix: str  # Of a shared library, if it has those.
    wheel_tag: str = ""  # If Python runs there.

    @property
    def is_x86(self) -> bool:
        return self.triple.startswith("x86")

    @property
    def instructions(self) -> tuple[str, ...]:
        return INSTRUCTIONS if self.is_x86 else ("baseline",)

    def processor(self, instructions: str) -> Processor:
        only = _WASM if self.triple.startswith("wasm") else _ARM
        return Processor(self.triple, *(_X86[instructions] if self.is_x86 else only))

    def versions(self, instructions: Iterable[str]) -> list[Version]:
        """What serves processors with each of these sets of instructions, in Python's library."""
        found = [version for each in instructions for version in versions_of(UNITS, each)]
        return list(dict.fromkeys(filter(None, map(_on_x86, found)) if self.is_x86 else found))


def _on_x86(version: Version) -> Version | None:
    """The version itself, or an older one that is about as quick."""
    if version.unit.name in _UNHURRIED:
        return version._replace(instructions="baseline")
    if version.instructions == "avx512" and version.name not in _WORTH_AVX512:
        return version._replace(instructions="avx2")
    # Without AVX2, a large frame is slow to compile and to run. Tiles take its place.
    is_left_out = version.frame and version.frame[:2] != (32, 32) and version.frame != Frame(16, 32)
    return None if version.instructions == "baseline" and is_left_out else version


def effort_for(version: Version) -> Effort:
    if version.unit.name in _UNHURRIED:
        return Effort.SMALL
    return Effort.THOROUGH if version.name in _HOTTEST or not version.frame else Effort.QUICK


# The libraries use nothing of the system's, so on Linux one serves with glibc and with musl.
PLATFORMS = {
    platform.name: platform
    for platform in (
        Platform(
            "linux-x86_64",
            "x86_64-unknown-linux-gnu",
            ".so",
            "manylinux_2_17_x86_64.musllinux_1_2_x86_64",
        ),
        Platform(
            "linux-aarch64",
            "aarch64-unknown-linux-gnu",
            ".so",
            "manylinux_2_17_aarch64.musllinux_1_2_aarch64",
        ),
        Platform("macos-x86_64", "x86_64-apple-macos11.0", ".dylib", "macosx_11_0_x86_64"),
        Platform("macos-aarch64", "arm64-apple-macos11.0", ".dylib", "macosx_11_0_arm64"),
        Platform("windows-x86_64", "x86_64-pc-windows-msvc", ".dll", "win_amd64"),
    )
}

WASM32 = Platform("wasm32", "wasm32-unknown-unknown", "")
C_PLATFORMS = PLATFORMS | {
    platform.name: platform
    for platform in (
        Platform("android-aarch64", "aarch64-unknown-linux-android21", ".so"),
        Platform("ios-aarch64", "arm64-apple-ios13.0", ".dylib"),
        WASM32,
    )
}

# The processor's name, further features, and the bits of a vector register. `dispatch` tests for
# just these features. Our AVX-512 is that of Ice Lake and Zen 4 on: earlier ones slow down for it.
_X86 = {
    "baseline": ("x86-64", "", 128),
    "avx2": ("x86-64-v3", "", 256),
    "avx512": ("x86-64-v4", "+avx512vbmi,+avx512vbmi2,+avx512vpopcntdq", 512),
}
_ARM = ("generic", "+neon", 128)
_WASM = ("", "+simd128,+bulk-memory,+nontrapping-fptoint,+sign-ext", 128)

# These spend their time in other units.
_UNHURRIED = {
    "batches",
    "calls",
    "judging",
    "making",
    "positions",
    "requests",
    "setting-up",
    "steps",
}
_HOTTEST = {"vector grid16x16", "vector grid16x32", "vector torus16x32"}
_WORTH_AVX512 = {
    *(f"vector grid{sides}" for sides in ("16x16", "16x32", "32x16", "32x32", "32x64", "64x64")),
    *(f"vector {lattice}16x32" for lattice in ("torus", "hex", "knight")),
    *(
        f"vector-{job} grid{sides}"
        for job in ("rating", "clicks")
        for sides in ("16x16", "16x32", "32x32")
    ),
    "tiled grid32x32",
    "drawing",
    "text",
}
