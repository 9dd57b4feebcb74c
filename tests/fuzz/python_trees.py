"""Writes the syntax trees that some of the Python tests translate, as seeds: a program, then its arguments."""

import sys
from pathlib import Path

import pytest

from cilica import _native

trees, translate = {}, _native.translate


def record(program, arguments):
    if len(program) < 8000:
        trees[program] = arguments
    return translate(program, arguments)


_native.translate = record
tests = [str(Path(__file__).parent.parent / "python" / name) for name in ("test_language.py", "test_threads.py")]
pytest.main(["-qq", "--no-summary", "-p", "no:cacheprovider", *tests])
Path(sys.argv[1]).write_text("".join(f"{program}\n{arguments}\n" for program, arguments in trees.items()))
