"""How kernels are compiled and cached. Each test needs a process of its own."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import noguess
from noguess.kernels.compiler import cache

SUPPORT = Path(__file__).parents[1] / "support"
PACKAGE = Path(noguess.__file__).parent
# The smallest real kernel, and whether running it took Numba.
CLICK = """
import logging, sys, noguess
logging.basicConfig(level="INFO")
print(noguess.click(["EE"], (0, 0)), "numba" in sys.modules)
"""
COMPILED, LOADED = "[['B', 'B']] True\n", "[['B', 'B']] False\n"


def begin(code, path=SUPPORT, **environment):
    paths = os.pathsep.join(map(str, [path, PACKAGE.parent]))
    environment = {**os.environ, "PYTHONPATH": paths, **environment}
    environment = {name: str(value) for name, value in environment.items()}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([sys.executable, "-c", code], env=environment, **options)


def finish(process):
    stdout, stderr = process.communicate()
    assert process.returncode == 0, stderr
    return subprocess.CompletedProcess(process.args, 0, stdout, stderr)


def python(code, path=SUPPORT, **environment):
    return finish(begin(code, path, **environment))


@pytest.fixture(scope="module")
def compiled_once(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cache")
    done = python(CLICK, NUMBA_CACHE_DIR=folder)
    assert (done.stdout, "the first time only" in done.stderr) == (COMPILED, True)
    return folder


@pytest.fixture
def cached(compiled_once, tmp_path):
    """The one file of a cache in `tmp_path`."""
    shutil.copytree(compiled_once, tmp_path, dirs_exist_ok=True)
    (path,) = (tmp_path / "noguess").iterdir()
    return path


def test_a_later_process_needs_no_numba(cached, tmp_path):
    done = python(CLICK, NUMBA_CACHE_DIR=tmp_path)
    assert (done.stdout, done.stderr) == (LOADED, "")


DAMAGE = {
    "emptied": lambda whole: b"",
    "cut short": lambda whole: whole[: len(whole) // 2],
    "one bit of code": lambda whole: whole[:200] + bytes([whole[200] ^ 1]) + whole[201:],
    "another kernel's": lambda whole: cache._checksum("other", whole[32:]) + whole[32:],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_compiled_again_and_replaced(cached, tmp_path, damage):
    cached.write_bytes(DAMAGE[damage](cached.read_bytes()))
    assert python(CLICK, NUMBA_CACHE_DIR=tmp_path).stdout == COMPILED
    assert python(CLICK, NUMBA_CACHE_DIR=tmp_path).stdout == LOADED


def test_another_processor_does_not_take_this_ones_code(cached, tmp_path):
    assert python(CLICK, NUMBA_CACHE_DIR=tmp_path, NUMBA_CPU_NAME="generic").stdout == COMPILED
    assert len(list(cached.parent.iterdir())) == 2


def test_a_full_disk_costs_only_time(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    done = python(limit + CLICK, NUMBA_CACHE_DIR=tmp_path, PYTHONDONTWRITEBYTECODE=1)
    assert done.stdout == COMPILED
    assert "Cannot keep the compiled code" in done.stderr
    assert list((tmp_path / "noguess").iterdir()) == []


def test_with_no_folder_it_says_that_every_run_will_compile(tmp_path):
    (tmp_path / "file").touch()
    done = python(CLICK, NUMBA_CACHE_DIR=tmp_path / "file")
    assert done.stdout == COMPILED
    assert "in every run" in done.stderr
    assert "first time" not in done.stderr


def test_where_the_package_is_read_only_the_users_folder_serves(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.delenv("NUMBA_CACHE_DIR", raising=False)
    monkeypatch.setattr(cache, "_KERNELS", tmp_path / "file")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "user")
    cache.write(cache.writable_folder(), "name", b"code")
    assert (cache.read("name"), (tmp_path / "user" / "name").exists()) == (b"code", True)


def test_first_runs_at_once_each_keep_their_own_code(tmp_path):
    code = "from pinned import PINNED, digest; spec, options, right = PINNED[{}]\n"
    code += "assert digest(spec, workers=1, **options) == right"
    beginner_and_expert = (0, 2, 0)
    for process in [begin(code.format(at), NUMBA_CACHE_DIR=tmp_path) for at in beginner_and_expert]:
        finish(process)
    code += "; import sys; assert 'numba' not in sys.modules"
    for at in (0, 2):
        python(
            code.format(at),
            NUMBA_CACHE_DIR=tmp_path,
        )
    assert {path.suffix for path in (tmp_path / "noguess").iterdir()} == {".kernel"}


def test_where_loading_fails_numba_does_the_calling(cached, tmp_path):
    refuse = """
import llvmlite.binding
def refuse(*_): raise RuntimeError("no loader")
llvmlite.binding.ExecutionEngine.add_object_file = refuse
"""
    done = python(refuse + CLICK, NUMBA_CACHE_DIR=tmp_path)
    assert (done.stdout, "no loader" in done.stderr) == (COMPILED, True)


def test_kernels_are_compiled_even_with_numbas_jit_disabled(tmp_path):
    code = """
import numba
from pinned import PINNED, digest
spec, options, right = PINNED[0]
print(digest(spec, **options) == right, numba.config.DISABLE_JIT)
"""
    assert python(code, NUMBA_CACHE_DIR=tmp_path, NUMBA_DISABLE_JIT=1).stdout == "True 1\n"


def test_a_fork_while_compiling_leaves_the_child_able_to_compile(tmp_path):
    code = """
import os, signal, sys, threading, time, noguess
signal.alarm(200)
threading.Thread(target=noguess.click, args=(["EE"], (0, 0))).start()
while "numba" not in sys.modules:
    time.sleep(0.01)
if os.fork() == 0:
    signal.alarm(100)
    print(noguess.random_layouts("3x3/0").any(), flush=True)
    os._exit(0)
os.wait()
"""
    assert python(code, NUMBA_CACHE_DIR=tmp_path).stdout == "False\n"


def test_editing_a_callee_changes_its_cached_caller(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "noguess", ignore=shutil.ignore_patterns("__pycache__"))
    kernels = tmp_path / "noguess" / "kernels"
    decorators = "from noguess.kernels.marks import entry_point, kernel\n"
    (kernels / "caller.py").write_text(
        f"{decorators}from noguess.kernels.callee import inner\n"
        "@entry_point\ndef outer(x) -> int:\n    return inner(x)\n"
    )
    code = "import sys; from noguess.kernels.caller import outer\n"
    code += "print(outer(1), 'numba' in sys.modules)"
    for added, compiles in [(1, True), (1, False), (20, True)]:
        callee = f"{decorators}@kernel\ndef inner(x):\n    return x + {added}\n"
        (kernels / "callee.py").write_text(callee)
        done = python(code, tmp_path, NUMBA_CACHE_DIR=tmp_path)
        assert done.stdout == f"{1 + added} {compiles}\n"


def test_a_generic_processor_makes_the_pinned_boards_within_bounds(tmp_path):
    """This also compiles from nothing, with every index checked."""
    code = """
from pinned import PINNED, digest
for spec, options, expected in PINNED:
    assert digest(spec, **options) == expected, spec
print(len(PINNED))
"""
    options = {"NUMBA_CPU_NAME": "generic", "NUMBA_BOUNDSCHECK": "1"}
    assert python(code, NUMBA_CACHE_DIR=str(tmp_path), **options).stdout == "6\n"


def test_help_loads_nothing_heavy():
    code = """
import sys
from noguess.cli.main import COMMANDS, app
for command in ([], *([name] for name in COMMANDS)):
    app([*command, "--help"], standalone_mode=False)
assert not {"numba", "llvmlite", "networkx", "pysat"} & set(sys.modules)
"""
    assert "--first-click" in python(code).stdout


def test_after_warm_up_a_game_loads_nothing():
    code = """
import sys, noguess
from noguess.kernels.compiler import jit
noguess.warm_up()
assert "pysat" in sys.modules
jit._prepare, verify, loaded = None, noguess.verify, set(sys.modules)
for preset in ("beginner", "intermediate", "expert", "evil"):
    game = noguess.Game(preset)
    print(bool(game.open((0, 0)) and verify(game.board)))
assert set(sys.modules) == loaded, set(sys.modules) - loaded
"""
    assert python(code).stdout == "True\n" * 4


def test_warm_up_takes_the_options_of_a_game():
    code = """
import noguess
from noguess.kernels.compiler import jit
games = [("beginner", {"shape": "hex", "seed": 1}), ("expert", {"bbbv": (250, None), "seed": 1})]
for spec, options in games:
    noguess.warm_up(spec, **options)
jit._prepare = None
for spec, options in games:
    game = noguess.Game(spec, **options)
    game.open((0, 0))
    print(game.board.method)
"""
    assert python(code).stdout.split() == ["reject", "walk"]


def test_a_name_covers_every_module_that_compiling_its_kernel_needs():
    """Otherwise an edit to the one left out would go unnoticed."""
    code = """
import pathlib, sys
from noguess.kernels.compiler import cache
from noguess.kernels.batches import reject
from noguess.kernels.generating.filtering import VectorFilter
read, read_bytes = set(), pathlib.Path.read_bytes
pathlib.Path.read_bytes = lambda path: read.add(str(path)) or read_bytes(path)
assert cache.name_for(reject.__wrapped__, ((VectorFilter, ()),), None)
loaded = {module.__file__ for name, module in sys.modules.items() if "noguess.kernels" in name}
print(len(read) > 20, [path for path in loaded - read if not path.endswith("__init__.py")])
"""
    assert python(code).stdout == "True []\n"


def test_source_edited_while_a_process_runs_is_not_cached(monkeypatch):
    monkeypatch.setattr(cache, "_BEGAN", 0)
    assert cache.name_for(python, (), None) is None
