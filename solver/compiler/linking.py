"""From object files to a shared library.

The linkers are those that come with Zig, because pip can install it anywhere, and they link for
every platform. No Zig is compiled, and none of its libraries is linked in.
"""

import subprocess
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path


def shared_library(triple: str, objects: Iterable[bytes], exports: Sequence[str]) -> bytes:
    """It fails if the code needs anything from outside."""
    if "windows" in triple:
        command = ["lld-link", "/dll", "/noentry", "/nodefaultlib", "/timestamp:0", "/out:library"]
        command += [f"/export:{symbol}" for symbol in exports]
    elif "macos" in triple:
        target = f"{'x86_64' if triple.startswith('x86') else 'aarch64'}-macos.11.0"
        command = ["build-lib", "-dynamic", "-target", target, "-fno-compiler-rt", "-fno-ubsan-rt"]
        command += ["--name", "noguess", "-femit-bin=library"]
        command += ["--cache-dir", "cache", "--global-cache-dir", "cache"]
    else:
        command = ["ld.lld", "-shared", "-Bsymbolic", "--no-undefined", "-z", "noexecstack"]
        command += ["--hash-style=both", "-o", "library"]
    return link(command, objects)


def link(command: Sequence[str], objects: Iterable[bytes]) -> bytes:
    """Run one of Zig's commands that writes the file `library`."""
    with tempfile.TemporaryDirectory() as folder:
        files = {f"{number}.o": code for number, code in enumerate(objects)}
        for name, code in files.items():
            Path(folder, name).write_bytes(code)
        subprocess.run([sys.executable, "-m", "ziglang", *command, *files], cwd=folder, check=True)
        return Path(folder, "library").read_bytes()
