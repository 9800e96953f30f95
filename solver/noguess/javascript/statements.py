"""Python's functions and statements in JavaScript. Each method is named after a node of `ast`."""

import ast
import functools
from collections.abc import Iterable
from pathlib import Path

from noguess.javascript.expressions import Expressions, alternatives, declared
from noguess.javascript.scopes import Scope, assigned_in, own_nodes, parameters_of


class Statements(Expressions):
    def whole_function(self) -> str:
        """The function, with the names by which `py.call` finds the places of its keywords."""
        code = self._function.__code__
        node = _definitions_in(code.co_filename)[code.co_firstlineno]
        self._parameters = parameters_of(node.args)
        names = self._parameters[bool(self._owner) :]
        if node.args.kwarg:
            names[-1] = "**"
        if (
            node.args.kwarg or node.args.defaults or node.args.kwonlyargs
        ):  # They may come in a dict.
            self._program.keywords(names[-1:])
        text = self._function_of(node.args, node.body, is_method=bool(self._owner))
        return f'py.takes("{" ".join(names)}", {text} /* end */)' if names else text

    def _function_of(self, given: ast.arguments, body: list[ast.stmt], is_method: bool) -> str:
        outer, names = self._scope, parameters_of(given)
        if given.vararg and (given.kwonlyargs or given.kwarg):
            self._refuse(given.vararg)
        required = len(given.posonlyargs) + len(given.args) - len(given.defaults)
        defaults = [*[None] * required, *given.defaults, *given.kw_defaults]
        values = [f" = {self.of(default)}" if default else "" for default in defaults]
        values += [" = py.dict()"] * bool(given.kwarg) + [""] * bool(given.vararg)

        self._scope = scope = Scope(outer, [*names, *assigned_in(body)])
        text = self._block(body)
        self._scope = outer
        heads = [scope.variables[name] + value for name, value in zip(names, values, strict=True)]
        if given.vararg:
            heads[-1] = f"...{heads[-1]}"
        others = [variable for name, variable in scope.variables.items() if name not in names]
        others += [f"{heads.pop(0)} = this"] if is_method else []
        text = f"({', '.join(heads)}) {{\n{declared(others + scope.temporaries)}{text}}}"
        is_lazy = any(isinstance(each, ast.Yield | ast.YieldFrom) for each in own_nodes(body))
        return f"function{'*' * is_lazy} {text}"

    def _block(self, body: Iterable[ast.stmt]) -> str:
        return "".join(f"{text}\n" for text in map(self.of, body) if text)

    def _functiondef(self, node: ast.FunctionDef) -> str:
        if node.decorator_list:
            self._refuse(node)
        text = self._function_of(node.args, node.body, is_method=False)
        return f"{self._scope.variable(node.name)} = {text};"

    def _lambda(self, node: ast.Lambda) -> str:
        return f"({self._function_of(node.args, [ast.Return(node.body)], is_method=False)})"

    def _importfrom(self, node: ast.ImportFrom) -> str:
        self._scope.add_import(node)
        return ""

    def _expr(self, node: ast.Expr) -> str:
        return "" if isinstance(node.value, ast.Constant) else f"{self.of(node.value)};"

    def _pass(self, node: ast.Pass) -> str:
        return ""

    def _break(self, node: ast.Break) -> str:
        return "break;"

    def _continue(self, node: ast.Continue) -> str:
        return "continue;"

    def _return(self, node: ast.Return) -> str:
        return f"return {self.of(node.value) if node.value else 'null'};"

    def _assert(self, node: ast.Assert) -> str:
        return f"py.assert({self._truth(node.test)});"

    def _raise(self, node: ast.Raise) -> str:
        return f"throw py.raised({self.of(node.exc)});" if node.exc else "throw caught;"

    def _delete(self, node: ast.Delete) -> str:
        (target,) = node.targets
        if not isinstance(target, ast.Subscript):
            self._refuse(node)
        return f"{self.of(target.value)}.pop({self.of(target.slice)});"

    def _assign(self, node: ast.Assign) -> str:
        if len(node.targets) == 1:
            return self._assigned(node.targets[0], self.of(node.value))
        kept = self._scope.temporary()
        first = f"{kept} = {self.of(node.value)};"
        return " ".join([first, *(self._assigned(target, kept) for target in node.targets)])

    def _annassign(self, node: ast.AnnAssign) -> str:
        return self._assigned(node.target, self.of(node.value)) if node.value else ""

    def _augassign(self, node: ast.AugAssign) -> str:
        operator = self._operation(node.op).removesuffix("()")
        value = f"py.inPlace({operator}, {self.of(node.target)}, {self.of(node.value)})"
        return self._assigned(node.target, value)

    def _assigned(self, target: ast.expr, value: str) -> str:
        if isinstance(target, ast.Subscript):
            return f"py.setItem({value}, {self.of(target.value)}, {self.of(target.slice)});"
        if not isinstance(target, ast.Tuple):
            return f"{self._pattern(target)} = {value};"
        places, later, star = [], [], ""
        for at, each in enumerate(target.elts):
            if isinstance(each, ast.Starred):
                each, star = each.value, f", {at}"
            if isinstance(each, ast.Subscript):
                places.append(self._scope.temporary())
                later.append(self._assigned(each, places[-1]))
            else:
                places.append(self._pattern(each))
        unpacked = f"[{', '.join(places)}] = py.unpack({value}, {len(places)}{star});"
        return " ".join([unpacked, *later])

    def _if(self, node: ast.If) -> str:
        text = f"if ({self._truth(node.test)}) {{\n{self._block(node.body)}}}"
        return f"{text} else {{\n{self._block(node.orelse)}}}" if node.orelse else text

    def _while(self, node: ast.While) -> str:
        if node.orelse:
            self._refuse(node)
        return f"while ({self._truth(node.test)}) {{\n{self._block(node.body)}}}"

    def _for(self, node: ast.For) -> str:
        if node.orelse:
            self._refuse(node)
        head = f"for ({self._pattern(node.target)} of {self.of(node.iter)})"
        return f"{head} {{\n{self._block(node.body)}}}"

    def _try(self, node: ast.Try) -> str:
        if node.orelse:
            self._refuse(node)
        text, handlers = f"try {{\n{self._block(node.body)}}}", ""
        for handler in node.handlers:
            kinds = self._each(alternatives(handler.type or self._refuse(handler)))
            named = f"{self._scope.variable(handler.name)} = caught;\n" if handler.name else ""
            body = named + self._block(handler.body)
            handlers += f"if (py.isinstance(caught, {kinds})) {{\n{body}}} else "
        text += f" catch (caught) {{\n{handlers}throw caught;\n}}" if handlers else ""
        return f"{text} finally {{\n{self._block(node.finalbody)}}}" if node.finalbody else text

    def _with(self, node: ast.With) -> str:
        if len(node.items) > 1 or node.items[0].optional_vars:
            self._refuse(node)
        kept = self._scope.temporary()
        return (
            f"({kept} = {self.of(node.items[0].context_expr)}).enter?.();\n"
            f"try {{\n{self._block(node.body)}}}"
            f" catch (caught) {{ if (!{kept}.suppresses?.(caught)) throw caught; }}"
            f" finally {{ {kept}.exit?.(); }}"
        )


@functools.cache
def _definitions_in(path: str) -> dict[int, ast.FunctionDef]:
    """The functions in a file, by the line that their code objects give."""
    nodes = ast.walk(ast.parse(Path(path).read_bytes()))
    return {_first_line(node): node for node in nodes if isinstance(node, ast.FunctionDef)}


def _first_line(node: ast.FunctionDef) -> int:
    return node.decorator_list[0].lineno if node.decorator_list else node.lineno
