"""Turns a function's `ast` into the tree that translator/python/syntax.h describes."""

from __future__ import annotations

import ast
import operator
from collections.abc import Callable, Iterator
from types import FunctionType, MethodType, ModuleType
from typing import TYPE_CHECKING, Any

import numpy as np

from cilica._dtypes import Node

if TYPE_CHECKING:
    from cilica._program import ProgramWriter
    from cilica._source import Definition

_COLUMNS_PER_LINE = 1024
_LARGEST_FOLDED_POWER = 4096

_OPERATORS: dict[type[ast.AST], tuple[str, Callable[..., Any]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.FloorDiv: ("//", operator.floordiv),
    ast.Mod: ("%", operator.mod),
    ast.Pow: ("**", operator.pow),
    ast.LShift: ("<<", operator.lshift),
    ast.RShift: (">>", operator.rshift),
    ast.BitAnd: ("&", operator.and_),
    ast.BitOr: ("|", operator.or_),
    ast.BitXor: ("^", operator.xor),
    ast.MatMult: ("@", operator.matmul),
    ast.USub: ("-", operator.neg),
    ast.UAdd: ("+", operator.pos),
    ast.Invert: ("~", operator.invert),
}
_RELATIONS: dict[type[ast.AST], str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "isnot",
    ast.In: "in",
    ast.NotIn: "notin",
}
_USE_A_LOOP = "Write a for loop, with cilica.local.array() for any results."
_UNSUPPORTED: dict[type[ast.AST], tuple[str, str]] = {
    ast.ListComp: ("A list comprehension", _USE_A_LOOP),
    ast.SetComp: ("A set comprehension", _USE_A_LOOP),
    ast.DictComp: ("A dictionary comprehension", _USE_A_LOOP),
    ast.GeneratorExp: ("A generator expression", _USE_A_LOOP),
    ast.Yield: ("`yield`", _USE_A_LOOP),
    ast.YieldFrom: ("`yield`", _USE_A_LOOP),
    ast.Dict: ("A dictionary", "Use a tuple or an array."),
    ast.Set: ("A set", "Use a tuple or an array."),
    ast.Try: ("`try`", "Test the condition first; an uncaught exception reaches the host."),
    ast.TryStar: ("`try`", "Test the condition first; an uncaught exception reaches the host."),
    ast.With: ("`with`", "Put it around the launch."),
    ast.Import: ("`import`", "Import at the top of the module."),
    ast.ImportFrom: ("`import`", "Import at the top of the module."),
    ast.ClassDef: ("A class", "Use a tuple or a record dtype."),
    ast.Delete: ("`del`", "Leave it out."),
    ast.Match: ("`match`", "Use if and elif."),
    ast.Nonlocal: ("`nonlocal`", "Return the new value, or write it to an array."),
    ast.Global: ("`global`", "Read the name without it, and write results to an array."),
}
# Kernels need only their results, which Python can work out where the arguments are constants.
_FOLDED = (np.finfo, np.iinfo, np.dtype, float, int, complex, len, min, max, abs)
_UNKNOWN = object()


class Unsupported(Exception):  # noqa: N818
    """It becomes a node, and an error only if the translator reaches that."""


def _position(node: ast.AST) -> int:
    column = min(getattr(node, "col_offset", 0) + 1, _COLUMNS_PER_LINE - 1)
    return int(getattr(node, "lineno", 0)) * _COLUMNS_PER_LINE + column


def _assigned(node: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif isinstance(child, ast.arg):
            yield child.arg
        elif isinstance(child, ast.FunctionDef):
            yield child.name
        elif not isinstance(child, ast.Lambda):
            yield from _assigned(child)


def _is_python_number(value: object) -> bool:
    return type(value) in (bool, int, float, complex)


def _is_namespace(value: object) -> bool:
    """Whether its attributes are read now. Those of numbers and arrays are left to the kernel."""
    return not isinstance(value, int | float | complex | str | np.generic | np.dtype | np.ndarray) or hasattr(
        value, "_value_"
    )


class FunctionWriter:
    def __init__(self, program: ProgramWriter, function: FunctionType, file: str) -> None:
        self._program = program
        self._function = function
        self._file = file
        self._scopes: list[set[str]] = []
        self._values: dict[ast.expr, Any] = {}

    def write(self, definition: Definition) -> Node:
        position = _position(definition)
        is_closure = bool(self._scopes)
        parameters: Node = ["parameters", "", position]
        body: Node
        self._scopes.append(set(_assigned(definition)))
        try:
            parameters += self._parameters(definition.args, is_closure=is_closure)
            if isinstance(definition, ast.AsyncFunctionDef):
                raise Unsupported("An async function cannot run in a kernel. Leave out `async`.")
            if isinstance(definition, ast.Lambda):
                body = ["return", "", position, self._node(definition.body)]
            else:
                body = self._block(definition.body)
        except Unsupported as error:
            parameters[3:] = [["rest", "arguments", 0]]
            body = ["refused", str(error), position]
        self._scopes.pop()
        name = getattr(definition, "name", "<lambda>")
        return ["function", name, position, ["file", self._file, 0], parameters, body]

    def _parameters(self, arguments: ast.arguments, *, is_closure: bool) -> list[Node]:
        if arguments.kwarg:
            raise Unsupported(f"**{arguments.kwarg.arg} cannot be used in a kernel. Name each parameter.")
        names = [each.arg for each in arguments.posonlyargs + arguments.args]
        keywords = [each.arg for each in arguments.kwonlyargs]
        if is_closure:
            given = [
                *zip(names[::-1], arguments.defaults[::-1], strict=False),
                *zip(keywords, arguments.kw_defaults, strict=True),
            ]
            defaults = {name: self._value(each) for name, each in given if each is not None}
            if any(each is _UNKNOWN for each in defaults.values()):
                raise Unsupported("The default values of a function inside a kernel must be constants.")
        else:
            defaults = dict(zip(names[::-1], (self._function.__defaults__ or ())[::-1], strict=False))
            named = self._function.__kwdefaults__ or {}
            defaults |= {name: self._program.item(named, name) for name in named}

        def parameter(kind: str, name: str) -> Node:
            return [kind, name, 0, *([self._program.constant(defaults[name], name)] if name in defaults else [])]

        rest = [["rest", arguments.vararg.arg, 0]] if arguments.vararg else []
        return (
            [parameter("parameter", each) for each in names] + rest + [parameter("keyword", each) for each in keywords]
        )

    def _block(self, statements: list[ast.stmt]) -> Node:
        return ["block", "", 0, *map(self._node, statements)]

    def _node(self, node: ast.AST | None) -> Node:
        if node is None:
            return ["none", "", 0]
        try:
            value = self._value(node) if isinstance(node, ast.expr) else _UNKNOWN
            if value is not _UNKNOWN:
                kind, text, _, *children = self._program.constant(value, self._spelling(node))
            else:
                kind, text, *children = self._statement(node) if isinstance(node, ast.stmt) else self._expression(node)
        except Unsupported as error:
            kind, text, children = "refused", str(error), []
        return [kind, text, _position(node), *children]

    def _spelling(self, node: ast.AST) -> str:
        if isinstance(node, ast.Attribute):
            return f"{self._spelling(node.value)}.{node.attr}"
        return node.id if isinstance(node, ast.Name) else "This value"

    def _value(self, node: ast.expr) -> Any:
        """What an expression is worth before the launch, if that is known."""
        if node not in self._values:
            try:
                self._values[node] = self._evaluate(node)
            except (ArithmeticError, TypeError, ValueError):
                self._values[node] = _UNKNOWN
        return self._values[node]

    def _evaluate(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name) if not any(name in scope for scope in self._scopes):
                return self._program.look_up(self._function, name)
            case ast.Attribute(holder, name, ast.Load()) if (known := self._value(holder)) is not _UNKNOWN:
                if isinstance(known, ModuleType) or (_is_namespace(known) and not self._program.is_array(known)):
                    return self._program.attribute(known, name)
            case ast.Subscript(holder, index, ast.Load()) if isinstance(known := self._value(holder), dict):
                if (key := self._value(index)) is _UNKNOWN:
                    raise Unsupported("A dictionary's key must be a constant in a kernel. Use a tuple or an array.")
                return self._program.item(known, key)
            case ast.UnaryOp(operation, operand) if not isinstance(operation, ast.Not):
                if _is_python_number(known := self._value(operand)):
                    return _OPERATORS[type(operation)][1](known)
            case ast.BinOp(left, operation, right) if _is_python_number(known := self._value(left)):
                if _is_python_number(other := self._value(right)):
                    is_huge = isinstance(operation, ast.Pow | ast.LShift) and abs(other) > _LARGEST_FOLDED_POWER
                    return _UNKNOWN if is_huge else _OPERATORS[type(operation)][1](known, other)
            case ast.Call(callee, given, []) if any(self._value(callee) is each for each in _FOLDED):
                values = [self._value(each) for each in given]
                if all(_is_python_number(each) or isinstance(each, str | type | np.dtype) for each in values):
                    return self._value(callee)(*values)
        return _UNKNOWN

    def _target(self, node: ast.expr) -> Node:
        if isinstance(node, ast.Name):
            return ["store", node.id, _position(node)]
        if isinstance(node, ast.Tuple | ast.List):
            if any(isinstance(each, ast.Starred) for each in node.elts):
                raise Unsupported("A starred name cannot be assigned in a kernel. Slice the tuple.")
            return ["tuple", "", _position(node), *map(self._target, node.elts)]
        return self._node(node)

    def _statement(self, node: ast.stmt) -> Node:
        """As [kind, text, child...]."""
        match node:
            case ast.Assign(targets, value):
                return ["assign", "", self._node(value), *map(self._target, targets)]
            case ast.AnnAssign(target, _, value) if value is not None:
                return ["assign", "", self._node(value), self._target(target)]
            case ast.AugAssign(target, operation, value):
                return ["augment", _OPERATORS[type(operation)][0], self._target(target), self._node(value)]
            case ast.Pass() | ast.AnnAssign() | ast.Expr(ast.Constant()):
                return ["block", ""]
            case ast.Expr(value):
                return ["discard", "", self._node(value)]
            case ast.If(test, body, otherwise) | ast.While(test, body, otherwise):
                return [type(node).__name__.lower(), "", self._node(test), self._block(body), self._block(otherwise)]
            case ast.For(target, sequence, body, otherwise):
                return [
                    "for",
                    "",
                    self._node(sequence),
                    self._block(body),
                    self._block(otherwise),
                    self._target(target),
                ]
            case ast.Break() | ast.Continue():
                return [type(node).__name__.lower(), ""]
            case ast.Return(value):
                return ["return", "", self._node(value)]
            case ast.Raise(exception):
                return ["raise", self._exception(exception)]
            case ast.Assert(test, message):
                text = self._message(message) if message else ast.unparse(test)
                return ["assert", text, self._node(test)] if __debug__ else ["block", ""]
            case ast.FunctionDef(name) if not node.decorator_list:
                return ["assign", "", self.write(node), ["store", name, 0]]
        raise self._unsupported(node)

    def _message(self, node: ast.expr) -> str:
        """A fault keeps no values, so those in a message stay as the source spells them."""
        if isinstance(node, ast.JoinedStr):
            return "".join(map(self._message, node.values))
        inner = node.value if isinstance(node, ast.FormattedValue) else node
        value = self._value(inner)
        return f"{{{ast.unparse(inner)}}}" if value is _UNKNOWN else str(value).encode(errors="replace").decode()

    def _exception(self, node: ast.expr | None) -> str:
        cls = self._value(node.func if isinstance(node, ast.Call) else node) if node else None
        if not (isinstance(cls, type) and issubclass(cls, BaseException)):
            raise Unsupported('A kernel raises an exception by its class, as in `raise ValueError("why")`.')
        message = ", ".join(map(self._message, node.args)) if isinstance(node, ast.Call) else ""
        return self._program.exception(cls) + (f": {message}" if message else "")

    def _expression(self, node: ast.AST) -> Node:
        """As [kind, text, child...]."""
        match node:
            case ast.Name(name):
                levels = next(level for level, scope in enumerate(reversed(self._scopes)) if name in scope)
                return ["outer", f"{levels} {name}"] if levels else ["name", name]
            case ast.BinOp(left, operation, right):
                return ["binary", _OPERATORS[type(operation)][0], self._node(left), self._node(right)]
            case ast.UnaryOp(ast.Not(), operand):
                return ["not", "", self._node(operand)]
            case ast.UnaryOp(operation, operand):
                return ["unary", _OPERATORS[type(operation)][0], self._node(operand)]
            case ast.BoolOp(operation, values):
                return [type(operation).__name__.lower(), "", *map(self._node, values)]
            case ast.Compare(left, relations, rights):
                text = " ".join(_RELATIONS[type(each)] for each in relations)
                return ["compare", text, *map(self._node, (left, *rights))]
            case ast.IfExp(test, if_true, if_false):
                return ["choice", "", *map(self._node, (test, if_true, if_false))]
            case ast.NamedExpr(target, value):
                return ["named", "", self._node(value), self._target(target)]
            case ast.Tuple(items) | ast.List(items):
                return ["tuple", "", *map(self._node, items)]
            case ast.Starred(value):
                return ["star", "", self._node(value)]
            case ast.Slice(start, stop, step):
                return ["slice", "", *map(self._node, (start, stop, step))]
            case ast.Subscript(holder, index):
                return ["subscript", "", self._node(holder), self._node(index)]
            case ast.Attribute(holder, name):
                return ["attribute", name, self._node(holder)]
            case ast.Call():
                return self._call(node)
            case ast.keyword(name, value) if name is not None:
                return ["keyword", name, self._node(value)]
            case ast.Lambda():
                kind, name, _, *children = self.write(node)
                return [kind, name, *children]
            case ast.JoinedStr(parts):
                return ["format", "", *map(self._node, parts)]
            case ast.FormattedValue(value, conversion, specification):
                text = self._message(specification) if specification else ""
                if "{" in text or (text and conversion != -1):
                    raise Unsupported("A format in a kernel must be a constant, with no !r or !s before it.")
                return [
                    "field",
                    "f" + text if conversion == -1 else "s" if conversion == ord("s") else "r",
                    self._node(value),
                ]
        raise self._unsupported(node)

    def _call(self, node: ast.Call) -> Node:
        arguments = [*map(self._node, node.args), *map(self._node, node.keywords)]
        callee = node.func
        known = self._value(callee)
        if isinstance(known, MethodType):
            raise Unsupported(f"{self._spelling(callee)} is a method of an object. Make it a plain function.")
        if not isinstance(callee, ast.Attribute) or known is not _UNKNOWN or callee.attr in ("dtype", "type"):
            return ["call", "", self._node(callee), *arguments]
        return ["call", "", self._program.method(callee.attr), self._node(callee.value), *arguments]

    @staticmethod
    def _unsupported(node: ast.AST) -> Unsupported:
        what, advice = _UNSUPPORTED.get(
            type(node), ("This syntax", "Write it with plain functions, loops and numbers.")
        )
        return Unsupported(f"{what} cannot run in a kernel. {advice}")
