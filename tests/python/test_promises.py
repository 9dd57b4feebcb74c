"""What users build on changes only with its record. CILICA_UPDATE_PROMISES=1 rewrites the records."""

import inspect
import os
import re
import runpy
import shutil
from types import FunctionType, ModuleType

import pytest
from c_header import DECLARATIONS, ROOT

import cilica


def check(name, lines):
    path = ROOT / "tests/promises" / name
    if os.environ.get("CILICA_UPDATE_PROMISES"):
        path.write_text("".join(f"{line}\n" for line in lines))
    assert lines == path.read_text().splitlines()


def test_the_c_interface():
    check("c.txt", DECLARATIONS)


def public_names(prefix, holder):
    names = holder.__all__ if isinstance(holder, ModuleType) and holder is not cilica else dir(holder)
    for name in sorted(name for name in names if not name.startswith("_")):
        value = getattr(holder, name)
        is_ours = (getattr(value, "__module__", None) or "").startswith("cilica")
        if isinstance(holder, type) and any(hasattr(base, name) for base in (Exception, tuple, int)):
            continue
        if isinstance(value, FunctionType):
            parameters = inspect.signature(value).parameters.values()
            bare = [
                each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else ...)
                for each in parameters
            ]
            yield f"{prefix}.{name}{inspect.Signature(bare)}".replace("Ellipsis", "...")
        else:
            yield f"{prefix}.{name}"
        if isinstance(value, ModuleType) or (isinstance(value, type) and is_ours):
            yield from public_names(f"{prefix}.{name}", value)


def test_the_python_interface():
    check("python.txt", list(public_names("cilica", cilica)))


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/libraries.md"])
def test_the_code_in_the_manual_runs(page, tmp_path, monkeypatch, assembly_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)
    assert blocks
    monkeypatch.chdir(tmp_path)
    shutil.copytree(assembly_path.parent, tmp_path, dirs_exist_ok=True)
    shutil.copy(assembly_path, "Kernels.dll")
    monkeypatch.setattr("builtins.help", lambda _: None)
    (tmp_path / "page.py").write_text("\n".join(blocks))
    runpy.run_path("page.py")
