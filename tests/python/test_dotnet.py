import inspect
import pickle
import pydoc

import numpy as np
import pytest

import cilica


@pytest.fixture(scope="module")
def kernels(assembly_path):
    return cilica.load_assembly(assembly_path)


def test_kernels_by_name(kernels):
    assert kernels.Add is kernels["Kernels.Add"] is kernels.PythonKernels.Kernels.Add
    assert "PythonKernels.Kernels.Move" in list(kernels)
    assert list(inspect.signature(kernels.Number).parameters) == ["table", "first"]
    assert "void Add(float[] a, float[] b, float[] sum, float weight)" in pydoc.render_doc(kernels.Add)
    assert "void Number(int[,] table, int first)" in pydoc.render_doc(kernels)
    with pytest.raises(AttributeError, match=r"no kernel 'Sub'.*Kernels\.Add"):
        _ = kernels.Sub


def test_launches(kernels):
    a, total = np.arange(8, dtype=np.float32), np.zeros(16, np.float32)
    kernels.Add[2, 4](cilica.to_device(a), a[::-1], total[::2], 2)
    np.testing.assert_array_equal(total[::2], a + 2 * a[::-1])
    table = np.zeros((3, 2), np.int32)
    kernels.Number[1, (3, 2)](table.T, first=np.int64(5))
    assert table.tolist() == [[5, 5], [6, 6], [7, 7]]


def test_bad_arguments(kernels):
    a, table = np.zeros(8, np.float32), np.zeros((1, 1), np.int32)
    for error, message, launch in [
        (TypeError, "float32", lambda: kernels.Add[1, 8](a, a, a.astype(float), 1)),
        (TypeError, "void Add", lambda: kernels.Add[1, 8](a, a)),
        (TypeError, "None", lambda: kernels.Add[1, 8](a, a, None, 1)),
        (ValueError, "shares memory", lambda: kernels.Add[1, 8](a[::-1], a, a, 1)),
        (ValueError, "without gaps", lambda: kernels.Add[1, 4](cilica.to_device(a)[::2], a, a, 1)),
        (ValueError, "exactly", lambda: kernels.Number[1, 1](table, 1.5)),
        (ValueError, "exactly", lambda: kernels.Number[1, 1](table, 2**31)),
        (IndexError, r"Kernels\.cs:line", lambda: kernels.Add[1, 9](a, a, a, 1)),
        (FileNotFoundError, "absent.dll", lambda: cilica.load_assembly("absent.dll")),
        (ValueError, "not a valid", lambda: cilica.load_assembly(__file__)),
    ]:
        with pytest.raises(error, match=message):
            launch()


def test_structs_are_dtypes(kernels):
    body = kernels.dtypes["Body"]
    assert body == np.dtype([("Tag", "u1"), ("Position", [("X", "f4"), ("Y", "f4")]), ("Mass", "f8")], align=True)
    bodies = np.array([(1, (0, 0), 2), (2, (1, 1), 3)], kernels.Move.dtypes["bodies"])
    kernels.Move[1, 2](bodies, (0.5, 1))
    assert bodies.tolist() == [(1, (0.5, 2), 2), (2, (1.5, 4), 3)]
    with pytest.raises(TypeError, match="whose dtype is"):
        kernels.Move[1, 2](np.zeros(2, "f8, f8, f8"), (0, 0))


def test_a_struct_that_holds_an_array(kernels):
    values = np.zeros(2, np.float32)
    kernels.Apply[1, 2]({"Weights": np.arange(4, dtype=np.float32), "Shift": 2}, values)
    assert values.tolist() == [2, 3]


def test_characters_and_printing(kernels, capsys):
    kernels.Shout[1, 1](np.array([ord("a")], np.uint16), "!")
    assert capsys.readouterr().out == "A! 1.50\n"


def test_static_methods_run_in_mono(kernels):
    values = np.ones(6)
    assert kernels.Accumulate(values[::2], 10) == 13
    assert values.tolist() == [11, 1, 12, 1, 13, 1]
    assert kernels.Greet("Zoë") == "Hello, Zoë"
    assert kernels.FirstSquares(4).tolist() == [0, 1, 4, 9]
    with pytest.raises(ValueError, match="The count is negative") as caught:
        kernels.FirstSquares(-1)
    assert pickle.loads(pickle.dumps(caught.value)).type_name == "System.ArgumentException"


def test_static_fields_reach_kernels_and_pickles(assembly_path, tmp_path):
    kernels = cilica.load_assembly(assembly_path)
    assert kernels.SetScale(10) is None
    kernels.save(tmp_path / "kernels.cdfy")
    copies = pickle.loads(pickle.dumps(kernels.LookUp)), pickle.loads(pickle.dumps(kernels)).LookUp
    for kernel in (kernels.LookUp, *copies, cilica.load_module(tmp_path / "kernels.cdfy").LookUp):
        values = np.array([3, 7], np.int32)
        kernel[1, 2](values)
        assert values.tolist() == [90, 490]
