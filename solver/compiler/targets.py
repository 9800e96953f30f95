"""The platforms that the engine is built for, their processors, and the versions that each gets."""

from typing import NamedTuple

from compiler.machine import Processor
from compiler.units import UNITS, Version, versions_of
from noguess.engine.cells import Frame
from noguess.engine.frames import FRAMES, TILE_FRAMES


class Job(NamedTuple):
    """All that decides one object file."""

    version: Version
    processor: Processor
    is_thorough: bool


class Platform(NamedTuple):
    name: str  # As `binding.library.this_platform` gives it.
    triple: str
    suffix: str  # Of a shared library.
    wheel_tag: str

    @property
    def is_x86(self) -> bool:
        return self.triple.startswith("x86")

    @property
    def instructions(self) -> tuple[str, ...]:
        return tuple(_X86) if self.is_x86 else ("baseline",)

    def processor(self, instructions: str) -> Processor:
        return Processor(self.triple, *(_X86[instructions] if self.is_x86 else _ARM))

    def frames(self, instructions: str) -> tuple[Frame, ...]:
        """Without AVX2, a large frame is slow to compile and to run. Tiles take its place."""
        return _BASELINE_FRAMES if self.is_x86 and instructions == "baseline" else FRAMES

    def jobs(self, instructions: str) -> list[Job]:
        """What goes into one library."""
        jobs = []
        for version in versions_of(UNITS):
            if version.frame in (None, *self.frames(instructions)):
                shares = instructions == "avx512" and str(version) not in _WORTH_AVX512
                processor = self.processor("avx2" if shares else instructions)
                jobs.append(Job(version, processor, str(version) in _HOTTEST or not version.frame))
        return jobs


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

# The processor's name, further features, and the bits of a vector register. `dispatch` tests for
# just these features. Our AVX-512 is that of Ice Lake and Zen 4 on: earlier ones slow down for it.
_X86 = {
    "baseline": ("x86-64", "", 128),
    "avx2": ("x86-64-v3", "", 256),
    "avx512": ("x86-64-v4", "+avx512vbmi,+avx512vbmi2,+avx512vpopcntdq", 512),
}
_ARM = ("generic", "+neon", 128)

_BASELINE_FRAMES = (Frame(16, 32), *TILE_FRAMES, Frame(32, 32, "torus"))
_HOTTEST = {"vector grid16x16", "vector grid16x32", "vector torus16x32"}
# For the rest, the AVX-512 library shares the AVX2 library's code.
_WORTH_AVX512 = {
    *(f"vector grid{sides}" for sides in ("16x16", "16x32", "32x16", "32x32", "32x64", "64x64")),
    *(f"vector {lattice}16x32" for lattice in ("torus", "hex", "knight")),
    *(f"vector-rating grid{sides}" for sides in ("16x16", "16x32", "32x32")),
    "tiled grid32x32",
    "drawing",
    "text",
}
