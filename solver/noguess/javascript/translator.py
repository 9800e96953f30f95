"""Translates some functions to JavaScript, with all that they can reach.

It works on the library as imported, so a constant is written as the value that it has, whatever
code made it. A method is translated only if some translated code uses an attribute of its name.
"""

import ast
import dataclasses
import enum
import functools
import inspect
import json
import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from types import FunctionType
from typing import Any

import numpy as np

from noguess.javascript.expressions import UntranslatableError
from noguess.javascript.statements import Statements
from noguess.engine.marks import EntryPoint
from noguess.model.origin import MAX_INDEX

_LIBRARY = Path(__file__).parents[1]
_HEAD = """\
import * as py from "../src/python/index.ts";
import * as np from "../src/numpy/index.ts";
import { kernel } from "../src/kernels.ts";
"""
# The runtime calls these itself.
_HOOKS = ("init", "post_init", "bool", "len", "getitem", "iter", "str")
_IMPLIED = [f"__{name}__" for name in _HOOKS]
_WITH_NAMES = re.compile(r'py\.takes\("(?P<names>.*?)", (?P<function>.*?) /\* end \*/\)', re.DOTALL)
_WRAPPERS: dict[type, tuple[str, str]] = {
    property: ("py.property", "fget"),
    functools.cached_property: ("py.cached_property", "func"),
    classmethod: ("py.classmethod", "__func__"),
}


class Translator:
    """`stand_ins` pairs originals with their stand-ins, for all but the `exempt` modules."""

    def __init__(self, stand_ins: Iterable[tuple[Any, Any]], exempt: Collection[str]) -> None:
        self._stand_ins = {id(original): other for original, other in stand_ins}
        self._exempt = exempt
        self._names: dict[int, str] = {}
        self._kept: list[Any] = []  # So that no other value takes the id of one that has a name.
        self._definitions: dict[str, str] = {}  # Each comes after those that it needs at once.
        self._waiting: list[Callable[[], None]] = []
        self._members: dict[type, dict[str, str]] = {}
        self._used, self._stored = set(_IMPLIED), set[str]()
        self._keywords: set[str] = set()

    def module(self, exports: Iterable[Any]) -> str:
        names = [f"{self.reference(each, each.__name__)} as {each.__name__}" for each in exports]
        while self._waiting or self._find_members():
            self._waiting.pop(0)()
        lines = [f"const {name} = {text};" for name, text in self._definitions.items()]
        for owner, members in self._members.items():
            listed = "".join(f"{name}: {text},\n" for name, text in members.items())
            lines += [f"py.addMembers({self._names[id(owner)]}, {{\n{listed}}});"] * bool(members)
        text = "\n".join([_HEAD, *lines, f"export {{ {', '.join(names)} }};\n"])
        return _WITH_NAMES.sub(self._if_called_by_keyword, text)

    def _if_called_by_keyword(self, found: re.Match[str]) -> str:
        """Other functions need not carry the names of their parameters."""
        is_needed = self._keywords.intersection(found["names"].split())
        return found[0] if is_needed else found["function"]

    @property
    def foreign_attributes(self) -> set[str]:
        """Those that no translated class has, so that the runtime must."""
        own = {name for members in self._members.values() for name in members}
        return self._used - self._stored - own - set(_IMPLIED)

    def attribute(self, name: str, is_stored: bool = False) -> None:
        (self._stored if is_stored else self._used).add(name)

    def keywords(self, names: Iterable[str]) -> None:
        self._keywords.update(names)

    def may_be_method(self, name: str) -> bool:
        return name in _method_names()

    def reference(self, value: Any, name: str, user: FunctionType | None = None) -> str:
        if user and user.__module__ not in self._exempt and id(value) in self._stand_ins:
            value = self._stand_ins[id(value)]
            name = _name_of(value, name)
        if (text := _literal(value)) is not None:
            return text
        if callable(value) and not _is_ours(value):
            space = "np" if name.startswith("np.") else "py"
            return f"{space}.{name.rpartition('.')[2]}"
        if id(value) not in self._names:
            name = _name_of(value, name.rpartition(".")[2])
            self._names[id(value)] = variable = f"${name}_{len(self._names)}"
            self._kept.append(value)
            self._definitions[variable] = self._definition(value, variable)
        return self._names[id(value)]

    def _definition(self, value: Any, variable: str) -> str:
        if isinstance(value, type):
            return self._class(value)
        if isinstance(value, EntryPoint):
            returns = value.function.__annotations__["return"]
            kinds = getattr(returns, "__args__", [returns] if returns else [])
            return f'kernel("{value.symbol}", "{" ".join(kind.__name__ for kind in kinds)}")'
        if wrapped := getattr(value, "__wrapped__", None):
            return self._decorated(value, wrapped)
        if isinstance(value, FunctionType):  # Its body can wait, and may refer back to it.
            self._waiting.append(functools.partial(self._define_function, value, variable))
            return ""
        return self._constant(value)

    def _define_function(self, function: FunctionType, variable: str) -> None:
        self._definitions[variable] = Statements(self, function, None).whole_function()

    def _decorated(self, value: Any, wrapped: FunctionType, owner: type | None = None) -> str:
        inner = self._member(owner, wrapped) if owner else self.reference(wrapped, "wrapped")
        if hasattr(value, "cache_parameters"):
            return f"py.cache({inner}, {value.cache_parameters()['maxsize'] or 'Infinity'})"
        if inspect.isgeneratorfunction(wrapped):
            return f"py.contextmanager({inner})"
        raise UntranslatableError(f"The decorator of {wrapped.__qualname__} is not known.")

    def _constant(self, value: Any) -> str:
        def each(items: Iterable[Any]) -> str:
            return f"[{', '.join(map(inner, items))}]"

        def inner(item: Any) -> str:
            if type(item) in (tuple, list):
                return self._constant(item)
            return self.reference(item, _name_of(item, "part"))

        if fields := _fields_of(type(value)):
            values = each(getattr(value, name) for name in fields)
            return f"py.restored({self.reference(type(value), 'class')}, {values})"
        if isinstance(value, list | tuple):
            return each(value) if isinstance(value, list) else f"py.tupled({each(value)})"
        if isinstance(value, set | frozenset):
            return f"py.frozenset({each(sorted(value, key=repr))})"
        if isinstance(value, dict):
            return f"py.dict({each(map(list, value.items()))})"
        if isinstance(value, bytes):
            return f"Uint8Array.from({list(value)})"
        if isinstance(value, np.ndarray):
            return f"np.array({value.tolist()}, np.{value.dtype.name})"
        if isinstance(value, np.dtype) and value.fields:
            offsets = {name: field[1] for name, field in value.fields.items() if field[0] == "i8"}
            return f"np.record({value.itemsize}, {json.dumps(offsets)})"
        if isinstance(value, re.Pattern):
            pattern = value.pattern.replace(r"\N{MULTIPLICATION SIGN}", "\N{MULTIPLICATION SIGN}")
            return f"py.compile({json.dumps(pattern)})"
        raise UntranslatableError(f"JavaScript has no form of the constant {value!r}.")

    def _class(self, owner: type) -> str:
        is_error = issubclass(owner, Exception)
        bases = (each for each in owner.__bases__ if is_error or _is_ours(each))
        parts = [self.reference(base, base.__name__) for base in bases]
        parts = [json.dumps(owner.__name__), f"[{', '.join(parts)}]"]
        if issubclass(owner, tuple):
            defaults = vars(owner).get("_field_defaults", {})
            makers = {name: f"() => {self.reference(it, name)}" for name, it in defaults.items()}
            parts.append(_fields(_fields_of(owner), makers, "isTuple: true"))
        elif dataclasses.is_dataclass(owner) and "__dataclass_fields__" in vars(owner):
            fields = [field for field in dataclasses.fields(owner) if field.init]
            makers = {field.name: text for field in fields if (text := self._default_of(field))}
            is_value = vars(owner)["__dataclass_params__"].eq
            compared = [field.name for field in fields if field.compare and is_value]
            parts.append(_fields(_fields_of(owner), makers, f'compared: "{" ".join(compared)}"'))
        self._stored.update(_fields_of(owner))
        self._members[owner] = {}
        return f"py.defineClass({', '.join(parts)})"

    def _default_of(self, field: dataclasses.Field[Any]) -> str | None:
        if field.default_factory is not dataclasses.MISSING:
            return self.reference(field.default_factory, _name_of(field.default_factory, ""))
        has_one = field.default is not dataclasses.MISSING
        return f"() => {self.reference(field.default, field.name)}" if has_one else None

    def _find_members(self) -> bool:
        """Queue the members that have come into use, and return whether there are any."""
        for owner, members in self._members.items():
            for name in sorted(self._used & vars(owner).keys() - members.keys()):
                member = self._stand_ins.get(id(vars(owner)[name]), vars(owner)[name])
                if name not in _fields_of(owner) and _is_written(owner, name, member):
                    members[name] = ""
                    self._waiting.append(functools.partial(self._define, owner, name, member))
        return bool(self._waiting)

    def _define(self, owner: type, name: str, member: Any) -> None:
        self._members[owner][name] = self._member(owner, member)

    def _member(self, owner: type, member: Any) -> str:
        if wrapper := _WRAPPERS.get(type(member)):
            return f"{wrapper[0]}({self._member(owner, getattr(member, wrapper[1]))})"
        if wrapped := getattr(member, "__wrapped__", None):
            return self._decorated(member, wrapped, owner)
        if isinstance(member, FunctionType):
            return Statements(self, member, owner).whole_function()
        return self.reference(member, "member")


def _literal(value: Any) -> str | None:
    if isinstance(value, enum.Enum):  # Ours are all of strings.
        value = value.value
    if isinstance(value, int) and abs(value) > MAX_INDEX:
        return f"{value}n"
    if value is None or isinstance(value, int | float | str):
        return json.dumps(value)
    return "py.Ellipsis" if value is ... else None


def _name_of(value: Any, otherwise: str) -> str:
    return getattr(value, "__name__", otherwise)


def _is_ours(value: Any) -> bool:
    return getattr(value, "__module__", "").startswith("noguess")


def _is_written(owner: type, name: str, member: Any) -> bool:
    """Whether it is in the source, and was not added by `dataclass` or `NamedTuple`."""
    if isinstance(function := inspect.unwrap(member), FunctionType):
        return _LIBRARY in Path(function.__code__.co_filename).parents
    return not (issubclass(owner, tuple) and name == "_fields")


def _fields_of(owner: type) -> list[str]:
    if dataclasses.is_dataclass(owner):
        return [field.name for field in dataclasses.fields(owner) if field.init]
    return list(getattr(owner, "_fields", ())) if issubclass(owner, tuple) else []


def _fields(names: list[str], defaults: dict[str, str], more: str) -> str:
    listed = ", ".join(f"{name}: {text}" for name, text in defaults.items())
    return f'{{names: "{" ".join(names)}", defaults: {{{listed}}}, {more}}}'


@functools.cache
def _method_names() -> frozenset[str]:
    """Of the library's classes and of the built-in collections. Properties are left out."""
    names = {name for kind in (dict, set, np.ndarray) for name in dir(kind)}
    names -= {name for name in dir(np.ndarray) if not callable(getattr(np.ndarray, name))}
    names.add("_replace")
    for path in _LIBRARY.rglob("*.py"):
        for node in ast.parse(path.read_bytes()).body:
            names.update(_methods_of(node) if isinstance(node, ast.ClassDef) else ())
    return frozenset(names)


def _methods_of(owner: ast.ClassDef) -> Iterable[str]:
    for node in owner.body:
        if isinstance(node, ast.FunctionDef):
            decorators = " ".join(map(ast.unparse, node.decorator_list))
            yield from () if "property" in decorators else [node.name]
