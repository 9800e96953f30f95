"""What each name in a function stands for: a variable, or a value that is known before it runs."""

import ast
import builtins
import enum
import importlib
import itertools
from collections.abc import Iterable, Iterator
from types import FunctionType, ModuleType
from typing import Any, Final

UNKNOWN: Final = object()  # In place of a value that is known only when the function runs.


class Scope:
    """The variables of one function or comprehension, within those of its `outer` scope."""

    def __init__(self, outer: "Scope | FunctionType", names: Iterable[str]) -> None:
        self._outer = outer
        self._depth: int = outer._depth + 1 if isinstance(outer, Scope) else 0
        # The suffix keeps them apart from JavaScript's own words, and from outer variables.
        self.variables = {name: f"{name}${self._depth or ''}" for name in names}
        self.temporaries: list[str] = []
        self._imported: dict[str, Any] = {}

    def variable(self, name: str) -> str | None:
        if name in self.variables or not isinstance(self._outer, Scope):
            return self.variables.get(name)
        return self._outer.variable(name)

    def temporary(self) -> str:
        self.temporaries.append(f"${self._depth}_{len(self.temporaries)}")
        return self.temporaries[-1]

    def add_import(self, node: ast.ImportFrom) -> None:
        module = importlib.import_module(node.module or "")
        for alias in node.names:
            self._imported[alias.asname or alias.name] = getattr(module, alias.name)

    def value_of(self, node: ast.expr) -> Any:
        """The value of a global name, or of an attribute of a module, an enum or a function."""
        if isinstance(node, ast.Name):
            return UNKNOWN if self.variable(node.id) else self._global(node.id)
        if isinstance(node, ast.Attribute):
            owner = self.value_of(node.value)
            if isinstance(owner, ModuleType | enum.EnumType | FunctionType):
                return getattr(owner, node.attr)
        return UNKNOWN

    def _global(self, name: str) -> Any:
        if name in self._imported:
            return self._imported[name]
        if isinstance(self._outer, Scope):
            return self._outer._global(name)
        return (vars(builtins) | self._outer.__globals__)[name]


def parameters_of(arguments: ast.arguments) -> list[str]:
    """In the order that the translation takes them, in which keywords too have their places."""
    named = (*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs)
    return [each.arg for each in (*named, arguments.kwarg, arguments.vararg) if each]


def own_nodes(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """These nodes and all within them, but for what belongs to an inner scope."""
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):  # Its targets are its own, and `:=` is not.
            yield from own_nodes(itertools.chain([node.iter], node.ifs))
        elif not isinstance(node, ast.FunctionDef | ast.Lambda):
            yield from own_nodes(ast.iter_child_nodes(node))


def assigned_in(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in own_nodes(nodes):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.FunctionDef | ast.ExceptHandler) and node.name:
            yield node.name
