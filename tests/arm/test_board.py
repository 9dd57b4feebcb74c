"""What a user copies from a PC to an ARM board, run under qemu-user on a Debian that has only mono-runtime."""

import contextlib
import re
import shlex
import shutil
import subprocess
import time
import zipfile
from pathlib import Path

import pytest
from user import PROGRAMS, ROOT, TOOLS, User, package

BUILD = ROOT / "build"
DEVICES = ["cpu", "opencl"]
SOME_CASES = r"Release\.(Nan|RealToInteger|Unsigned|Struct|MemoryInterlocked|ExactMaths|Projections|VbRounding)"


class Board:
    def __init__(self, user: User, processor: str) -> None:
        self.user = user
        self.processor = processor
        self.root = TOOLS / f"board-{processor}"
        self.runtime, qemu = {
            "armhf": ("linux-arm", ["qemu-arm", "-cpu", "cortex-a15"]),
            "arm64": ("linux-arm64", ["qemu-aarch64", "-cpu", "cortex-a72"]),
        }[processor]
        self.qemu = [*qemu, "-L", str(self.root)]
        self.environment = {
            "MONO_CFG_DIR": str(self.root / "etc"),
            "OCL_ICD_VENDORS": str(next(self.root.glob("usr/lib/**/liboclgrind-rt-icd.so"))),
            "OCLGRIND_PCH_DIR": str(next(self.root.glob("usr/**/opencl-c-1.2-*.pch")).parent),
            # Its optimiser makes calls that it cannot then run.
            "OCLGRIND_BUILD_OPTIONS": "-cl-opt-disable",
        }

    def run(self, *command: str | Path, device: str = "cpu", fails: bool = False, **environment: str) -> str:
        environment |= self.environment | {"CILICA_DEVICE": device}
        return self.user.run(*self.qemu, *command, fails=fails, **environment)

    def mono(self, *command: str | Path, device: str = "cpu", fails: bool = False) -> str:
        return self.run(self.root / "usr/bin/mono", *command, device=device, fails=fails)

    def emulate(self, program: Path) -> None:
        """qemu-user cannot start an ARM program from another, so a script that calls qemu takes its place."""
        real = program.rename(program.with_suffix(".arm"))
        program.write_text(f'#!/bin/sh\nexec {shlex.join([*self.qemu, str(real)])} "$@"\n')
        program.chmod(0o755)


@pytest.fixture(scope="module", params=["armhf", pytest.param("arm64", marks=pytest.mark.slow)])
def board(user: User, request: pytest.FixtureRequest) -> Board:
    return Board(user, request.param)


def for_mono(user: User, name: str, *sources: Path, options: tuple[str, ...] = ()) -> Path:
    project = user.project(name, *sources, framework="net45")
    return user.build(project, "-p:PlatformTarget=x86", *options) / "App.exe"


@pytest.fixture(scope="module")
def stories(user: User) -> Path:
    return for_mono(user, "stories", *(ROOT / "examples/cudafy/csharp").glob("*.cs"))


@pytest.fixture(scope="module")
def visual_basic(user: User) -> Path:
    embedded = ("-p:VBRuntime=Embed", "-p:UseReferencedVBRuntime=false")
    return for_mono(user, "visual basic", PROGRAMS / "Squares.vb", options=embedded)


@pytest.fixture(scope="module")
def mandelbrot(user: User) -> Path:
    return for_mono(user, "mandelbrot", PROGRAMS / "Mandelbrot.cs")


@pytest.fixture(scope="module")
def tables(user: User) -> Path:
    return user.build(user.project("tables", ROOT / "tests/arm/Table.cs", template="classlib")) / "App.dll"


@pytest.fixture(scope="module")
def reader(user: User) -> Path:
    return for_mono(user, "reader", ROOT / "tests/arm/ReadTable.cs")


@pytest.fixture(scope="module")
def replay(user: User) -> tuple[Path, Path]:
    """The program that replays the kernel cases, and their module files and answers from .NET 11 on this machine."""
    harness = BUILD / "native/dotnet/bin/Harness/release"
    recorded = user.folder("recorded")
    user.run("dotnet", harness / "Harness.dll", "--record", recorded, *harness.glob("cases/*Cases.*.dll"))
    # These ask for sizes, which are rightly Mono's there.
    for name in ("AutoStructPadding", "HostSizes"):
        for file in recorded.glob(f"*.{name}.*"):
            file.unlink()
    return for_mono(user, "replay", ROOT / "tests/arm/Replay.cs"), recorded


@pytest.mark.parametrize("device", DEVICES)
def test_cudafy_programs(board: Board, stories: Path, device: str) -> None:
    output = board.mono(stories, device=device)
    assert "An empty kernel ran on " + ("Oclgrind" if device == "opencl" else "") in output
    assert "Cubes: 0 1 8 27 64\nBill: 18.5\n" in output


def test_the_board_itself_lacks_what_dynamic_needs(board: Board, stories: Path) -> None:
    without = board.user.home / f"without-{board.processor}"
    shutil.copytree(stories.parent, without, ignore=shutil.ignore_patterns("Microsoft.CSharp.dll"))
    assert "TypeLoadException" in board.mono(without / stories.name, fails=True)


@pytest.mark.slow
@pytest.mark.parametrize("device", DEVICES)
def test_visual_basic(board: Board, visual_basic: Path, device: str) -> None:
    assert board.mono(visual_basic, device=device) == "Squares: 4 9 0\n"


def resident_bytes(process: int, addresses: range) -> int:
    mappings = re.findall(r"^(\w+)-\w+ .*?^Rss: +(\d+)", Path(f"/proc/{process}/smaps").read_text(), re.M | re.S)
    return sum(int(kilobytes) * 1024 for start, kilobytes in mappings if int(start, 16) in addresses)


def test_the_demo_peaks_under_150_mb(user: User, mandelbrot: Path) -> None:
    board = Board(user, "armhf")
    # With the board's 4 GiB at a known address, its memory can be told from qemu's own.
    guest = range(1 << 40, (1 << 40) + (1 << 32))
    # Few steps, since qemu is slow at arithmetic.
    command = [*board.qemu, "-B", hex(guest.start), str(board.root / "usr/bin/mono"), str(mandelbrot), "8"]
    peak = 0
    with subprocess.Popen(command, env=user.environment | board.environment) as process:
        while process.poll() is None:
            with contextlib.suppress(ProcessLookupError):
                peak = max(peak, resident_bytes(process.pid, guest))
            time.sleep(0.01)
    print(f"Peak: {peak / 1e6:.0f} MB")
    assert process.returncode == 0
    two_images = 2 * 1920 * 1200 * 4
    assert two_images < peak < 150e6


def test_some_kernel_cases(board: Board, replay: tuple[Path, Path]) -> None:
    assert board.mono(*replay, SOME_CASES).endswith(" passed, 0 failed\n")


@pytest.mark.slow
def test_all_kernel_cases(board: Board, replay: tuple[Path, Path]) -> None:
    count = len(list(replay[1].glob("*.cdfy")))
    assert board.mono(*replay).endswith(f"{count} passed, 0 failed\n")


@pytest.mark.slow
def test_kernel_cases_on_opencl(board: Board, replay: tuple[Path, Path]) -> None:
    # Under qemu, the simulator takes minutes for each of the first. It gets the last two wrong on x86-64 too, since
    # its saturating conversions do not saturate.
    left_out = "FlowTail|Large|Library|MemoryShared|.*Members|.*Vector|NumberCreation|RealToInteger"
    assert board.mono(*replay, rf"Release\.(?!{left_out})", device="opencl").endswith(" passed, 0 failed\n")


@pytest.mark.slow
def test_embedded_mono_runs_static_initialisers(board: Board, tables: Path, reader: Path) -> None:
    prefix = board.user.unpack_tarball(board.runtime)
    board.emulate(prefix / "lib/cilica-mono")
    recorded = board.user.folder(f"tables-{board.processor}") / "App.cdfy"
    board.run(prefix / "bin/cilica", "translate", tables, "-o", recorded)
    # This program has no table of its own, so the values can only come from the file.
    assert board.mono(reader, recorded) == "0 1 8 27\n"


@pytest.mark.slow
def test_conformance_on_opencl(board: Board) -> None:
    # The simulator keeps one unguarded state for all host threads. In 32 bits it also refuses a buffer of 18 MB.
    left_out = "*ManyThreads*:*ManyMegabytes*" if board.processor == "armhf" else "*ManyThreads*"
    tests = BUILD / board.processor / "tests/native/conformance_tests"
    output = board.run(tests, "--gtest_brief=1", f"--gtest_filter=*/opencl0-{left_out}", CILICA_TEST_REQUIRE="opencl")
    assert re.search(r"PASSED +\] [1-9]", output)


@pytest.mark.slow
def test_the_wheel(user: User) -> None:
    python = TOOLS / "python-arm64/bin/python3.11"
    if not python.exists():
        pytest.skip("NumPy 2 for ARM comes from conda-forge, which needs micromamba")
    folder = user.folder("wheel")
    zipfile.ZipFile(package("*aarch64.whl")).extractall(folder)
    output = Board(user, "arm64").run(python, PROGRAMS / "scale.py", PYTHONPATH=str(folder))
    assert output.startswith(f"0 values differ, with {folder}")
