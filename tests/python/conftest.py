import importlib.util
import itertools
import os
import sys
import textwrap
from collections.abc import Callable, Iterator
from pathlib import Path
from types import ModuleType

import pytest

import cilica

_numbers = itertools.count()


@pytest.fixture
def load(tmp_path: Path) -> Iterator[Callable[[str], ModuleType]]:
    """Imports source text from a file of its own, below a line that imports the usual modules."""
    names = []

    def load_text(text: str) -> ModuleType:
        path = tmp_path / f"made_{next(_numbers)}.py"
        path.write_text("import cilica, math, numpy as np\n" + textwrap.dedent(text).lstrip("\n"), encoding="utf-8")
        spec = importlib.util.spec_from_file_location(path.stem, path)
        assert spec
        assert spec.loader
        names.append(path.stem)
        module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    yield load_text
    for name in names:
        del sys.modules[name]


@pytest.fixture(scope="session")
def assembly_path() -> Path:
    path = os.environ.get("CILICA_TEST_ASSEMBLY")
    if not path:
        pytest.skip("CILICA_TEST_ASSEMBLY does not name a build of tests/python/kernels")
    return Path(path)


@pytest.fixture(scope="session")
def kind() -> str:
    return cilica.current_device().kind
