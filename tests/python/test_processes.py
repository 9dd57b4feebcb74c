import gc
import os
import pickle
import runpy
import subprocess
import sys
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import cilica

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"
TABLE = np.arange(4.0)


@cilica.kernel
def look_up(x, scale=2):
    x[cilica.grid(1)] = TABLE[cilica.grid(1)] * scale


def test_a_kernel_is_unpickled_where_its_module_is_unknown():
    code = "import pickle, sys, numpy; x = numpy.zeros(4); pickle.load(sys.stdin.buffer)[1, 4](x, scale=3); print(x)"
    assert subprocess.check_output([sys.executable, "-c", code], input=pickle.dumps(look_up)) == b"[0. 3. 6. 9.]\n"


def test_threads_launch_at_once():
    grid = np.zeros((4, 8))
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda column: [look_up[1, 4](grid[:, column], column) for _ in range(50)], range(8)))
    np.testing.assert_array_equal(grid, np.outer(TABLE, range(8)))


def test_the_gil_is_released_while_a_kernel_runs(kind):
    if kind != "cpu":
        pytest.skip("only the CPU device shows the host's writes to a running kernel")

    @cilica.kernel
    def meet(flags):
        cilica.atomic.exch(flags, 0, 1)
        for _ in range(1 << 30):
            if cilica.atomic.add(flags, 1, 0):
                flags[2] = 1
                break

    def answer():
        while not flags[0]:
            pass
        flags[1] = 1

    flags = np.zeros(3, np.int32)
    threading.Thread(target=answer, daemon=True).start()
    meet[1, 1](flags)
    assert flags[2] == 1


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_has_the_cpu_device(kind):
    if kind != "cpu":
        pytest.skip("another device was chosen")
    x = np.zeros(4)
    look_up[4, 1](x)
    child = os.fork()
    if child == 0:
        try:
            look_up[4, 1](x, 1.5)
        finally:
            os._exit(0 if x[2] == 3 else 1)
    assert os.waitpid(child, 0)[1] == 0


def test_a_kernel_that_its_module_names_is_freed(load):
    module = load("@cilica.kernel\ndef f(): cilica.syncthreads()")
    module.f[1, 1]()
    alive = weakref.ref(module.f)
    sys.modules[module.__name__] = sys
    del module
    gc.collect()
    assert alive() is None


def test_what_was_printed_is_shown_at_exit(tmp_path):
    path = tmp_path / "last.py"
    path.write_text("import cilica\n@cilica.kernel\ndef f(x): print(x[0])\nx = cilica.device_array(1)\nf[1, 1](x)")
    assert subprocess.check_output([sys.executable, path], text=True) == "0.0\n"


def test_the_dask_example(assembly_path, kind):
    pytest.importorskip("distributed")
    if kind == "opencl":
        pytest.skip("one device is enough for the time that a cluster takes to start")
    example = assembly_path.parents[2] / "DaskKernels" / "release" / "DaskKernels.dll"
    found = runpy.run_path(str(EXAMPLES / "dask_cluster.py"))["run"](example, 1000)
    np.testing.assert_array_equal(found, np.clip(np.arange(1000, dtype=np.float32) * 0.5 + 1, 10, 400))


def test_odd_text_odd_paths_no_home_and_an_exit_with_work_in_flight(tmp_path):
    text = '*/ "; } \\n %s %n {0} é 名 // .entry'
    script = tmp_path / "dossier d'été" / "noyau *.py"
    script.parent.mkdir()
    script.write_text(
        "\ufeffimport cilica, numpy as np\r\n"
        "@cilica.kernel\r\n"
        "def noyau_é名(global_, __kernel):\r\n"
        f"    print({text!r}, global_)\r\n"
        "@cilica.kernel\r\n"
        "def busy(x):\r\n"
        "    for j in range(2000):\r\n"
        "        x[cilica.grid(1)] += np.sin(x[cilica.grid(1)] + j)\r\n"
        "noyau_é名[1, 1](7, 8)\r\n"
        "assert all('名' not in noyau_é名.code(each, 7, 8) for each in ('ptx', 'opencl'))\r\n"
        "x, stream = cilica.device_array(4096, 'f4'), cilica.stream()\r\n"
        "for blocks in [64] * 3 + [32] * 3:\r\n"
        "    busy[blocks, 64, stream](x)\r\n",
        encoding="utf-8",
        newline="",
    )
    unset = ("HOME", "XDG_CACHE_HOME", "CILICA_CACHE_DIR")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    environment |= {"HOME": str(script / "no home"), "POCL_CACHE_DIR": str(tmp_path), "PYTHONUTF8": "1"}
    done = subprocess.run([sys.executable, script], env=environment, capture_output=True, check=False)
    assert (done.returncode, done.stdout.decode(), done.stderr) == (0, f"{text} 7\n", b"")
