import pickle
import subprocess
import sys
import traceback

import numpy as np
import pytest

import cilica


def test_a_bad_index_names_its_file_and_line(load):
    module = load("""
        def fetch(x, i):
            return x[i]

        @cilica.kernel
        def shift(x, by):
            x[0] = fetch(x, cilica.grid(1) + by)
    """)
    for by in (4, -5, 2**32, -(2**32)):
        with pytest.raises(IndexError, match=f"index {by} is outside an array of length 4") as caught:
            module.shift[1, 1](np.zeros(4), by)
        assert f"fetch in {module.__file__}:line 3" in str(caught.value)
        assert f"shift in {module.__file__}:line 7" in str(caught.value)
        assert traceback.extract_tb(caught.value.__traceback__)[-1].line == "return x[i]"
    assert pickle.loads(pickle.dumps(caught.value)).fault.line == 3
    module.shift[1, 1](np.zeros(4), -4)


class NoGoodError(Exception):
    def __init__(self, first, second):
        super().__init__(first, second)


def only_positive(x):
    if x > 0:
        return x


def misbehave(case, x, small, zero):
    if case == 0:
        raise KeyError("no such thing")
    if case == 1:
        raise NoGoodError("first", "second")
    assert case != 2, "two is bad"
    if case == 3:
        x[0] = 1 // zero
    if case == 4:
        small[0] = 300 + zero
    if case == 5:
        x[0] = small[0].astype(np.uint32) + (zero - 1)
    if case == 6:
        x[0] = int(x[1])
    if case == 7:
        x[0] = len(range(0, 1, zero))
    if case != 8:
        unset = 1
    x[0] = unset
    if case == 9:
        x[0] = only_positive(zero) + 1
    if case == 10:
        x[:] = (1, 2, 3)
    if case == 11:
        x[0] = (1, 2)[zero + 2]


@pytest.mark.parametrize("case", range(12))
def test_a_fault_is_the_exception_that_python_raises(case):
    arguments = case, np.array([0, np.nan]), np.zeros(1, np.uint8), 0
    with pytest.raises(Exception) as expected:  # noqa: PT011
        misbehave(*arguments)
    with pytest.raises(expected.type, match="|".join(["no such thing", "first, second", "two is bad"][case:] or ["."])):
        cilica.kernel(misbehave)[1, 1](*arguments)


def test_a_fault_on_device_arrays_comes_at_the_next_wait():
    @cilica.kernel
    def overrun(x):
        x[cilica.grid(1)] = 1

    x, stream = cilica.device_array(3), cilica.stream()
    overrun[1, 4, stream](x)
    with pytest.raises(IndexError):
        x.copy_to_host()
    cilica.synchronize()


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("y = [v for v in x]", "list comprehension cannot run in a kernel. Write a for loop"),
        ("y = {1: 2}", "Use a tuple or an array"),
        ("y = np.zeros(3)", r"np.zeros is not available in kernels. Use cilica.local.array\(\)"),
        ("y = x + 1", "Work on its elements"),
        ("y = np.sqrt(x)", "single numbers"),
        ("y = x[1.5]", r"Use int\(\)"),
        ("y = x[0, 1]", "2 indices are too many"),
        ("y = missing", "'missing' is not defined"),
        ("y = 1 if x[0] else (1, 2)", "an int on one way here and a tuple of 2 on another"),
        ("y = cilica.shared.array(len(x), np.float32)", "must be constants"),
        ("y = x.sort()", r"sort\(\) is not available"),
        ("y = 2**70", "does not fit in 64 bits"),
        ("x[0] = 1j", "Take its .real"),
        ("print('%d' % 1)", "Print an f-string"),
        ("(1, 2)[0] = 1", "cannot be changed"),
        ("return 1", "Write it to an array"),
        ("import os", "top of the module"),
    ],
)
def test_a_refusal_shows_the_line_and_what_to_write(load, line, advice):
    module = load(f"@cilica.kernel\ndef refused(x):\n    {line}")
    with pytest.raises(cilica.TranslationError, match=advice) as caught:
        module.refused[1, 1](np.zeros(2))
    assert f"{module.__file__}(4," in str(caught.value)
    assert line in str(caught.value)


def test_bad_launches():
    @cilica.kernel
    def nothing(x):
        pass

    for error, message, launch in [
        (TypeError, r"nothing\[blocks, threads\]", lambda: nothing(1)),
        (TypeError, "blocks, threads", lambda: nothing[1](1)),
        (TypeError, "in integers", lambda: nothing[2.5, 1](1)),
        (ValueError, "cannot be -1", lambda: nothing[1, -1](1)),
        (ValueError, "too large", lambda: nothing[1, 100_000](1)),
        (TypeError, "not a stream", lambda: nothing[1, 1, "s"](1)),
        (TypeError, "missing a required argument", lambda: nothing[1, 1]()),
        (TypeError, "too many", lambda: nothing[1, 1](1, 2)),
        (TypeError, "Make it a NumPy array", lambda: nothing[1, 1]([1, 2])),
        (TypeError, "not a str", lambda: nothing[1, 1]("text")),
        (TypeError, "dtype object", lambda: nothing[1, 1](np.array([None]))),
        (TypeError, "byte order", lambda: nothing[1, 1](np.zeros(1, ">f4"))),
        (TypeError, "masked", lambda: nothing[1, 1](np.ma.zeros(1))),
        (OverflowError, "64 bits", lambda: nothing[1, 1](2**64)),
        (cilica.Error, "only in a kernel", lambda: cilica.grid(1)),
        (ValueError, "no device", lambda: cilica.select_device("tpu")),
    ]:
        with pytest.raises(error, match=message):
            launch()


@pytest.mark.parametrize("text", ["", "[]", '["program","",0]', '["program","",0,["function","f",0]]', "[" * 9999])
def test_a_damaged_tree_is_an_error(text):
    with pytest.raises((ValueError, cilica.TranslationError)):
        cilica._native.translate(text, '["arguments","",0,["tuple","",0],["tuple","",0]]')


def test_a_kernel_without_source_says_so():
    code = "import cilica\n@cilica.kernel\ndef f(): pass\nf[1, 1]()"
    result = subprocess.run([sys.executable, "-"], input=code, capture_output=True, text=True, check=False)
    assert "The source of f cannot be found" in result.stderr
