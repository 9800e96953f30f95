"""From object files to a library.

The linkers are those that come with Zig, because pip can install it anywhere, and they link for
every platform. No Zig is compiled, and none of its libraries is linked in.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from compiler.targets import Platform

# A static library cannot hide the names by which its parts call one another, so those move into our
# own namespace. Each new name is as long as the old, which leaves every offset in a file as it was.
_PRIVATE_NAMES = {b"kernel_": b"noguess", b"__chkstk": b"noguess1", b"_fltused": b"noguess2"}


def shared_name(platform: Platform) -> str:
    return f"{'' if 'windows' in platform.triple else 'lib'}noguess{platform.suffix}"


def shared_library(
    platform: Platform, objects: Iterable[bytes], exports: Sequence[str], for_c: bool = False
) -> bytes:
    """It fails if the code needs anything from outside.

    One `for_c` is stripped, and states the name by which a program will look for it.
    """
    name = shared_name(platform)
    if "windows" in platform.triple:
        command = _for_windows(name, exports)
    elif "apple" in platform.triple:
        system = re.sub(r"^.*-([a-z]+)", r"\1.", platform.triple)  # As in "macos.11.0".
        target = f"{'x86_64' if platform.is_x86 else 'aarch64'}-{system}"
        command = ["build-lib", "-dynamic", "-target", target, "-fno-compiler-rt", "-fno-ubsan-rt"]
        command += ["--name", "noguess", f"-femit-bin={name}"]
        command += ["--cache-dir", "cache", "--global-cache-dir", "cache"]
        command += ["-fstrip", "-install_name", f"@rpath/{name}"] * for_c
    else:
        command = ["ld.lld", "-shared", "-Bsymbolic", "--no-undefined", "-z", "noexecstack"]
        command += ["--hash-style=both", "-o", name]
        command += ["-z", "max-page-size=16384"] * ("android" in platform.triple)
        command += ["--strip-all", "-soname", name] * for_c
    return link(command, objects, name)


def import_library(platform: Platform, objects: Iterable[bytes], exports: Sequence[str]) -> bytes:
    """What a program on Windows links with, to call the shared library."""
    return link([*_for_windows(shared_name(platform), exports), "/implib:library"], objects)


def _for_windows(name: str, exports: Sequence[str]) -> list[str]:
    command = ["lld-link", "/dll", "/noentry", "/nodefaultlib", "/timestamp:0", f"/out:{name}"]
    return command + [f"/export:{symbol}" for symbol in exports]


def static_library(platform: Platform, objects: Iterable[bytes]) -> bytes:
    def renamed(code: bytes) -> bytes:
        return re.sub(b"|".join(_PRIVATE_NAMES), lambda found: _PRIVATE_NAMES[found[0]], code)

    style = "darwin" if "apple" in platform.triple else "gnu"
    return link(["ar", f"--format={style}", "rcsD", "library"], map(renamed, objects))


def link(command: Sequence[str], objects: Iterable[bytes], output: str = "library") -> bytes:
    """Run one of Zig's commands, and return the file that it writes."""
    with tempfile.TemporaryDirectory() as folder:
        files = {f"{number}.o": code for number, code in enumerate(objects)}
        for name, code in files.items():
            Path(folder, name).write_bytes(code)
        subprocess.run([sys.executable, "-m", "ziglang", *command, *files], cwd=folder, check=True)
        return Path(folder, output).read_bytes()
