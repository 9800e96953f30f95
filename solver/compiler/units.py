"""The entry points, in the groups that are compiled together.

Within a unit, kernels can be inlined into one another. Between units, they call entry points by
name. So an edit is compiled again only in the units that import it.
"""

import ast
import functools
import hashlib
import importlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from noguess.engine.cells import SIDES, Frame
from noguess.engine.marks import EntryPoint
from noguess.engine.native import library
from noguess.engine.native.blocks import Kind, fields_of

Entry = EntryPoint[..., Any]

SOLVER = Path(__file__).parents[1]
_KERNELS = "noguess.engine."


class Unit(NamedTuple):
    name: str
    modules: tuple[str, ...]
    frames: tuple[Frame, ...] = ()  # If its kernels use `Cells`.

    @property
    def entries(self) -> list[Entry]:
        """Those with a body."""
        return [entry for entry in entries_in(self.modules) if entry.has_body]


def _unit(name: str, modules: str, frames: tuple[Frame, ...] = ()) -> Unit:
    return Unit(name, tuple(_KERNELS + each for each in modules.split()), frames)


_FRAMES = (
    *(Frame(*sides) for sides in SIDES),
    *(Frame(rows, 32, lattice) for lattice in ("torus", "hex", "knight") for rows in (16, 32)),
    Frame(64, 64, "torus"),  # No tile sees across its border.
)
_SMALL_GRIDS = (Frame(16, 16), Frame(16, 32), Frame(32, 32))
_TILES = tuple(Frame(32, 32, lattice) for lattice in ("grid", "hex", "knight"))

# Those with the most work behind them come first, so that no core is left idle at the end.
UNITS = (
    _unit("vector", "vector.play vector.openings vector.replay vector.undecided", _FRAMES),
    _unit("vector-rating", "rating.vector.play rating.vector.scoring", _FRAMES),
    _unit("tiled", "tiled.play tiled.replay", _TILES),
    _unit("tiled-rating", "rating.tiled", _TILES),
    _unit("vector-clicks", "rating.vector.clicks", _SMALL_GRIDS),
    _unit("guessing", "guessing.choice guessing.play calls.guess"),
    _unit("steps", "steps.finder steps.proofs steps.record steps.hint steps.explain"),
    _unit("table-rating", "rating.table.play rating.table.scoring rating.table.proofs"),
    _unit("making", "generating.makers generating.local_search"),
    _unit("requests", "requests.request requests.impossible requests.keys generating.methods"),
    _unit("counting", "counting.chances counting.space counting.settling counting.layout"),
    _unit("setting-up", "players rating.raters"),
    _unit("judging", "referee starts rating.assessing"),
    _unit("positions", "position clash"),
    _unit("table", "table.play table.state table.explore flood"),
    _unit("mending", "generating.repair generating.puzzles generating.filtering"),
    _unit("drawing", "generating.reject generating.walk numbers player"),
    _unit("measuring", "rating.measures rating.zini rating.bit_tree rating.rater"),
    _unit("workspace", "workspace shape board frames messages"),
    _unit("calls", "calls.opening calls.generate calls.judge calls.advise calls.draw"),
    _unit("mend", "calls.mend"),
    _unit("batches", "calls.batches"),
    _unit("labels", "labels"),
    _unit("tasks", "tasks.checking tasks.goals tasks.scattering tasks.habits"),
    _unit("text", "text.printing text.scanning"),
)
# No call of `noguess.h` reaches these.
ONLY_FOR_PYTHON = ("batches", "labels", "mend", "tasks", "text")


def entries_in(modules: Iterable[str]) -> list[Entry]:
    """The entry points that these modules define."""
    for name in (name for unit in UNITS for name in unit.modules):
        importlib.import_module(name)  # Any of them may add a case to another's entry point.
    return [
        value
        for name in modules
        for value in vars(importlib.import_module(name)).values()
        if isinstance(value, EntryPoint) and value.function.__module__ == name
    ]


def first_kind(entry: Entry) -> Kind:
    return next(iter(fields_of(entry.function).values()), int)


def sources_of(modules: Iterable[str]) -> list[Path]:
    """The files that decide these modules' machine code: theirs, their imports' and our own."""
    paths = [Path(str(importlib.import_module(name).__file__)) for name in modules]
    for path in paths:  # The list grows.
        paths += [other for other in _kernels_imported_by(path) if other not in paths]
    ours = [Path(__file__).with_name(f"{name}.py") for name in _SHAPING_THE_CODE]
    return sorted({*paths, *ours} - {Path(library.__file__)})


_SHAPING_THE_CODE = ("addresses", "machine", "parts", "records", "sets", "translation", "vectors")


@functools.cache
def _kernels_imported_by(path: Path) -> list[Path]:
    imports = (
        node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.ImportFrom)
    )
    names = [
        name
        for node in imports
        for name in (str(node.module), *(f"{node.module}.{each.name}" for each in node.names))
    ]
    files = (SOLVER / f"{name.replace('.', '/')}.py" for name in names if name.startswith(_KERNELS))
    return [file for file in dict.fromkeys(files) if file.is_file()]


def code_in(path: Path) -> str:
    """A file without its comments and docstrings, so that an edit to those builds nothing."""
    return _code_of(path.read_bytes())


@functools.cache
def _code_of(source: bytes) -> str:
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = None
    return ast.dump(tree)


def digest_of(*parts: object) -> str:
    """A name for what is made from these. A path stands for its contents."""
    contents = [part.read_bytes() if isinstance(part, Path) else part for part in parts]
    return hashlib.sha256(repr(contents).encode()).hexdigest()[:32]
