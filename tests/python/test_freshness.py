"""A kernel runs the code and the values that Python would run at that moment."""

import importlib
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import cilica


def result_of(kernel):
    out = np.zeros(1)
    kernel[1, 1](out)
    return out[0]


def test_changed_constants_and_helpers(load):
    other = load("LIMIT = 1\ndef helper(): return LIMIT")
    module = load(f"""
        import {other.__name__} as other
        class Settings: step = 1
        SCALE, ITEMS, OPTIONS, TABLE, settings = 1, [1, 1], {{"gain": 1}}, np.ones(2), Settings()
        def helper(x=1): return x
        def two(x=1): return 2 * x

        @cilica.kernel
        def product(out):
            out[0] = SCALE * helper() * other.helper() * ITEMS[1] * OPTIONS["gain"] * TABLE[1] * settings.step * abs(1)
    """)
    changes = [
        lambda: setattr(module, "SCALE", 2),
        lambda: setattr(module.helper, "__defaults__", (2,)),
        lambda: setattr(module.helper, "__code__", module.two.__code__),
        lambda: setattr(module, "helper", lambda: 8),
        lambda: setattr(other, "LIMIT", 2.0),
        lambda: module.ITEMS.__setitem__(1, 2),
        lambda: module.OPTIONS.update(gain=2),
        lambda: module.TABLE.fill(2),
        lambda: setattr(module, "TABLE", np.full(5, 4, np.int8)),
        lambda: setattr(module.Settings, "step", 2),
        lambda: setattr(module, "abs", module.two),
    ]
    assert result_of(module.product) == 1
    for count, change in enumerate(changes, 1):
        change()
        assert result_of(module.product) == 2**count


def test_a_changed_closure():
    @cilica.kernel
    def read(out):
        out[0] = value

    with pytest.raises(cilica.TranslationError, match="no value yet"):
        result_of(read)
    for value in (1, 2.5, np.float32(3)):
        assert result_of(read) == value


def test_an_edited_file(load, monkeypatch):
    helpers = load("def helper(): return 1")
    module = load(f"""
        import {helpers.__name__} as helpers
        @cilica.kernel
        def read(out): out[0] = 10 + helpers.helper()
    """)
    for each, old, new in ((module, "10", "200"), (helpers, "return 1", "return 33")):
        path = Path(each.__file__)
        path.write_text(path.read_text().replace(old, new))
    with pytest.raises(cilica.TranslationError, match="has changed since helper was imported"):
        result_of(module.read)
    monkeypatch.syspath_prepend(path.parent)
    importlib.reload(helpers)
    assert result_of(module.read) == 10 + 33


def test_a_file_as_windows_saves_it(tmp_path):
    path = tmp_path / "größe é.py"
    lines = ["import cilica", "@cilica.kernel", "def größe(ñ):", "\tprint('é', ñ)", "größe[1, 1](3)"]
    path.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    assert subprocess.check_output([sys.executable, "-X", "utf8", path], encoding="utf-8") == "é 3\n"


def test_ipython(tmp_path, monkeypatch):
    pytest.importorskip("IPython")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    cells = [
        "import cilica, math",
        "def helper(): return math.floor(1.5)",
        "@cilica.kernel\ndef show(): print(helper())",
        "show[1, 1](); cilica.synchronize()",
        "def helper(): return 2",
        "show[1, 1](); cilica.synchronize()",
    ]
    code = "from IPython import InteractiveShell as S\n" + "".join(
        f"S.instance().run_cell({c!r}, True)\n" for c in cells
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["1", "2"]
