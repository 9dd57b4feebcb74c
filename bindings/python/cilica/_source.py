"""Finds the syntax tree that a function was compiled from."""

from __future__ import annotations
import __future__

import ast
import functools
import linecache
import os
import warnings
from collections.abc import Iterator
from types import CodeType, FunctionType
from typing import TypeAlias

from cilica._errors import TranslationError

Definition: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda

_PACKAGE = os.path.dirname(__file__)


def is_ours(code: CodeType) -> bool:
    return os.path.dirname(code.co_filename) == _PACKAGE


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def current_lines(function: FunctionType) -> list[str]:
    linecache.checkcache(function.__code__.co_filename)
    return linecache.getlines(function.__code__.co_filename, function.__globals__)


def _first_line(node: Definition) -> int:
    return int(min(each.lineno for each in (node, *getattr(node, "decorator_list", ()))))


@functools.lru_cache(maxsize=32)
def _definitions(text: str) -> dict[int, list[Definition]]:
    """By their first line. A file that no longer parses has none."""
    found: dict[int, list[Definition]] = {}
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return found
    for node in ast.walk(tree):
        if isinstance(node, Definition):
            found.setdefault(_first_line(node), []).append(node)
    return found


@functools.lru_cache(maxsize=32)
def _compiled(text: str, flags: int) -> frozenset[CodeType]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return frozenset(codes_in(compile(text, "", "exec", flags, dont_inherit=True)))
    except (SyntaxError, ValueError):
        return frozenset()


def _is_source_of(text: str, code: CodeType) -> bool:
    """Whether the file is still what Python compiled. A notebook's cell never changes."""
    has_rewritten_asserts = any("@pytest_ar" in each.co_names for each in codes_in(code))
    if is_ours(code) or has_rewritten_asserts or not os.path.exists(code.co_filename):
        return True
    if linecache.cache.get(code.co_filename, (0, 0))[1:2] == (None,):
        return True
    return code in _compiled(text, code.co_flags & __future__.annotations.compiler_flag)


def _holds(node: ast.Lambda, code: CodeType) -> bool:
    """Whether the code's instructions come from this lambda's body."""
    body = node.body
    start, end = (body.lineno, body.col_offset), (body.end_lineno or 0, body.end_col_offset or 0)
    return all(
        start <= (line, column) and (last_line, last_column) <= end
        for line, last_line, column, last_column in code.co_positions()
        if line and last_line and column is not None and last_column
    )


def _find(code: CodeType, text: str) -> Definition | None:
    candidates = _definitions(text).get(code.co_firstlineno, [])
    matches = [each for each in candidates if getattr(each, "name", "<lambda>") == code.co_name]
    if len(matches) > 1:
        # Of nested lambdas that hold the code, the innermost is last.
        matches = [each for each in matches if isinstance(each, ast.Lambda) and _holds(each, code)]
    return matches[-1] if matches and _is_source_of(text, code) else None


@functools.lru_cache(maxsize=16)
def _own_text(file: str) -> str:
    return "".join(linecache.getlines(file))


_found: dict[tuple[str, CodeType], tuple[Definition, list[str]]] = {}
_MAX_FOUND = 4096


def definition_of(function: FunctionType, earlier: dict[str, list[str]]) -> tuple[Definition, list[str]]:
    """The tree and its file's lines. `earlier` holds files as they were when the kernel was defined."""
    code = function.__code__
    file = code.co_filename
    if is_ours(code) and (node := _find(code, _own_text(file))):
        return node, []
    if (file, code) in _found:
        return _found[file, code]
    for lines in (earlier.get(file, []), current_lines(function)):
        if node := _find(code, "".join(lines)):
            if len(_found) >= _MAX_FOUND:
                _found.clear()
            _found[file, code] = node, lines
            return node, lines
    if lines and os.path.exists(file):
        raise TranslationError(
            f"{file} has changed since {function.__qualname__} was imported from it, so its source is gone. "
            "Reload the module, or start Python again."
        )
    raise TranslationError(
        f"The source of {function.__qualname__} cannot be found: it comes from {file}. A kernel and its helpers "
        "must be defined in a file, a notebook or IPython, and not by exec(), `python -c` or standard input."
    )
