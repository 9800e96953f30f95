"""Python's expressions in JavaScript.

Types are not known here, so an operator becomes a call that looks at its operands when it runs:
`cells - {cell}` is `py.sub(cells$, py.set([cell$]))`. Each method is named after a node of `ast`.
"""

import ast
import json
import typing
from collections.abc import Iterable, Sequence
from types import FunctionType
from typing import Any, NoReturn, Protocol

from noguess.javascript.scopes import UNKNOWN, Scope, assigned_in

_OPERATORS: dict[type, str] = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.Mod: "mod"},
    **{ast.FloorDiv: "floordiv", ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift"},
    **{ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor", ast.USub: "neg"},
    **{ast.Invert: "invert", ast.Eq: "eq", ast.NotEq: "ne", ast.In: "isIn", ast.NotIn: "notIn"},
    **{ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"},
}
# JavaScript's own values lack these, so they are looked up by the runtime.
BUILT_IN_METHODS = frozenset(name for kind in (str, bytes, list, int, float) for name in dir(kind))
_STOP_EARLY = (next, any, all)  # Any other generator expression is made into a list at once.


class Program(Protocol):
    """What a function needs of the translation as a whole."""

    def reference(self, value: Any, name: str, user: FunctionType | None = None) -> str:
        """JavaScript for a value that the function `user` calls by this name."""

    def attribute(self, name: str, is_stored: bool = False) -> None:
        """Note that an attribute is used, so that any method of this name is translated."""

    def keywords(self, names: Iterable[str]) -> None:
        """Note that arguments may be passed by these names."""

    def may_be_method(self, name: str) -> bool: ...


class UntranslatableError(Exception):
    pass


class Expressions:
    def __init__(self, program: Program, function: FunctionType, owner: type | None) -> None:
        self._program, self._function, self._owner = program, function, owner
        self._scope = Scope(function, ())
        self._parameters: list[str] = []

    def of(self, node: Any) -> str:
        if isinstance(node, ast.expr) and (value := self._scope.value_of(node)) is not UNKNOWN:
            return self._program.reference(value, ast.unparse(node), self._function)
        translate = getattr(self, f"_{type(node).__name__.lower()}", self._refuse)
        return str(translate(node))

    def _refuse(self, node: Any) -> NoReturn:
        place = f"{self._function.__code__.co_filename}:{node.lineno}"
        raise UntranslatableError(f"{place}: JavaScript has no form of: {ast.unparse(node)}")

    def _truth(self, node: ast.expr) -> str:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp):
            joint = " && " if isinstance(node.op, ast.And) else " || "
            return f"({joint.join(map(self._truth, node.values))})"
        is_not = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not)
        is_test = isinstance(node, ast.Call) and self._scope.value_of(node.func) is isinstance
        is_bool = is_not or is_test or isinstance(node, ast.Compare)
        return self.of(node) if is_bool else f"py.bool({self.of(node)})"

    def _each(self, nodes: Iterable[ast.expr]) -> str:
        return ", ".join(map(self.of, nodes))

    def _constant(self, node: ast.Constant) -> str:
        return self._program.reference(node.value, "literal")

    def _name(self, node: ast.Name) -> str:
        return self._scope.variable(node.id) or self._refuse(node)

    def _namedexpr(self, node: ast.NamedExpr) -> str:
        return f"({self._name(node.target)} = {self.of(node.value)})"

    def _starred(self, node: ast.Starred) -> str:
        return f"...{self.of(node.value)}"

    def _list(self, node: ast.List) -> str:
        return f"[{self._each(node.elts)}]"

    def _tuple(self, node: ast.Tuple) -> str:
        return f"py.tupled([{self._each(node.elts)}])"

    def _set(self, node: ast.Set) -> str:
        return f"py.set([{self._each(node.elts)}])"

    def _dict(self, node: ast.Dict) -> str:
        pairs = (
            f"[{self.of(key)}, {self.of(value)}]" if key else f"...{self.of(value)}.items()"
            for key, value in zip(node.keys, node.values, strict=True)
        )
        return f"py.dict([{', '.join(pairs)}])"

    def _joinedstr(self, node: ast.JoinedStr) -> str:
        return f"({' + '.join(map(self.of, node.values)) or json.dumps('')})"

    def _formattedvalue(self, node: ast.FormattedValue) -> str:
        if node.conversion == ord("r"):
            return f"py.repr({self.of(node.value)})"
        return f"py.format({self._each(filter(None, (node.value, node.format_spec)))})"

    def _unaryop(self, node: ast.UnaryOp) -> str:
        if isinstance(node.op, ast.Not):
            return f"!{self._truth(node.operand)}"
        if isinstance(node.op, ast.USub) and isinstance(node.operand, ast.Constant):
            return f"(-{self.of(node.operand)})"
        return self._operation(node.op, self.of(node.operand))

    def _binop(self, node: ast.BinOp) -> str:
        return self._operation(node.op, self.of(node.left), self.of(node.right))

    def _operation(self, operator: ast.AST, *operands: str) -> str:
        if isinstance(operator, ast.Is | ast.IsNot):
            equals = "=" if isinstance(operator, ast.Is) else "!"
            return f"({operands[0]} {equals}{'=' if operands[1] == 'null' else '=='} {operands[1]})"
        return f"py.{_OPERATORS[type(operator)]}({', '.join(operands)})"

    def _boolop(self, node: ast.BoolOp) -> str:
        *earlier, text = map(self.of, node.values)
        kept = self._scope.temporary()
        for each in reversed(earlier):
            true, false = (text, kept) if isinstance(node.op, ast.And) else (kept, text)
            text = f"(py.bool({kept} = {each}) ? {true} : {false})"
        return text

    def _compare(self, node: ast.Compare) -> str:
        left, tests = self.of(node.left), []
        for operator, operand in zip(node.ops, node.comparators, strict=True):
            right = kept = self.of(operand)
            if operand is not node.comparators[-1]:
                right = f"({(kept := self._scope.temporary())} = {right})"
            tests.append(self._operation(operator, left, right))
            left = kept
        return f"({' && '.join(tests)})"

    def _ifexp(self, node: ast.IfExp) -> str:
        return f"({self._truth(node.test)} ? {self.of(node.body)} : {self.of(node.orelse)})"

    def _subscript(self, node: ast.Subscript) -> str:
        return f"py.item({self.of(node.value)}, {self.of(node.slice)})"

    def _slice(self, node: ast.Slice) -> str:
        parts = (self.of(part) if part else "null" for part in (node.lower, node.upper, node.step))
        return f"py.slice({', '.join(parts)})"

    def _attribute(self, node: ast.Attribute) -> str:
        self._program.attribute(node.attr)
        if node.attr in BUILT_IN_METHODS or self._program.may_be_method(node.attr):
            return f'py.getattr({self.of(node.value)}, "{node.attr}")'  # It remembers its owner.
        return f"{self.of(node.value)}.{node.attr}"

    def _call(self, node: ast.Call) -> str:
        called, callee = self._scope.value_of(node.func), node.func
        if called is typing.cast:
            return self.of(node.args[1])
        if called is isinstance:
            return f"py.isinstance({self._each([node.args[0], *alternatives(node.args[1])])})"
        if called is locals:
            pairs = (f'["{name}", {self._scope.variable(name)}]' for name in self._parameters)
            return f"py.dict([{', '.join(pairs)}])"
        if called is super and self._owner:
            return f"py.inherited({self._program.reference(self._owner, 'class')}, self$1)"
        if called in _STOP_EARLY and isinstance(first := node.args[0], ast.GeneratorExp):
            lazy = self._comprehension(first.generators, [first.elt], is_lazy=True)
            return f"{self.of(callee)}({', '.join([lazy, *map(self.of, node.args[1:])])})"
        given = self._each(node.args)
        if node.keywords:
            keywords = ", ".join(map(self._keyword, node.keywords))
            return f"py.call({self.of(callee)}, [{given}], {{{keywords}}})"
        if called is UNKNOWN and isinstance(callee, ast.Attribute):
            self._program.attribute(callee.attr)
            if callee.attr in BUILT_IN_METHODS:
                return f'py.invoke({self.of(callee.value)}, "{callee.attr}", {given})'
            return f"{self.of(callee.value)}.{callee.attr}({given})"
        return f"{self.of(callee)}({given})"

    def _keyword(self, node: ast.keyword) -> str:
        value = self.of(node.value)
        self._program.keywords(filter(None, [node.arg]))
        return f"{node.arg}: {value}" if node.arg else f"...Object.fromEntries({value}.items())"

    def _listcomp(self, node: ast.ListComp | ast.GeneratorExp | ast.SetComp) -> str:
        return self._comprehension(node.generators, [node.elt])

    _generatorexp = _listcomp

    def _setcomp(self, node: ast.SetComp) -> str:
        return f"py.set({self._listcomp(node)})"

    def _dictcomp(self, node: ast.DictComp) -> str:
        return f"py.dict({self._comprehension(node.generators, [node.key, node.value])})"

    def _comprehension(
        self, loops: Sequence[ast.comprehension], made: Sequence[ast.expr], is_lazy: bool = False
    ) -> str:
        outer, first = self._scope, self.of(loops[0].iter)
        self._scope = scope = Scope(outer, assigned_in(loop.target for loop in loops))
        text = ""
        for loop in loops:
            items = first if loop is loops[0] else self.of(loop.iter)
            text += f"for (const {self._pattern(loop.target)} of {items}) "
            text += "".join(f"if ({self._truth(test)}) " for test in loop.ifs)
        item = self._each(made) if len(made) == 1 else f"[{self._each(made)}]"
        self._scope = outer
        text = declared(scope.temporaries) + text
        if is_lazy:
            return f"(function* () {{ {text}yield {item}; }})()"
        return f"py.gathered((made) => {{ {text}made.push({item}); }})"

    def _pattern(self, target: ast.expr) -> str:
        """A target that JavaScript can assign to as it stands."""
        if isinstance(target, ast.Tuple | ast.List):
            return f"[{', '.join(map(self._pattern, target.elts))}]"
        if isinstance(target, ast.Attribute):
            self._program.attribute(target.attr, is_stored=True)
            return f"{self.of(target.value)}.{target.attr}"
        return self._name(target) if isinstance(target, ast.Name) else self._refuse(target)

    def _yield(self, node: ast.Yield) -> str:
        return f"(yield {self.of(node.value) if node.value else 'null'})"

    def _yieldfrom(self, node: ast.YieldFrom) -> str:
        return f"(yield* {self.of(node.value)})"


def declared(names: Iterable[str]) -> str:
    listed = ", ".join(names)
    return f"let {listed};\n" if listed else ""


def alternatives(kinds: ast.expr) -> list[ast.expr]:
    """The classes in `int | str`, or in `(int, str)`."""
    if isinstance(kinds, ast.BinOp):
        return alternatives(kinds.left) + alternatives(kinds.right)
    return list(kinds.elts) if isinstance(kinds, ast.Tuple) else [kinds]
