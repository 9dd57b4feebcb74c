import shlex
import shutil
from pathlib import Path

import pytest
from user import PROGRAMS, ROOT, TOOLS, User, version

SAXPY = ROOT / "examples/c/saxpy.c"
RIGHT = "1000 of 1000 results are right"


@pytest.fixture(scope="module")
def prefix(user: User) -> Path:
    return user.unpack_tarball("linux-x64")


def test_contents(user: User, prefix: Path) -> None:
    assert {path.name for path in (prefix / "share/doc/cilica").iterdir()} == {
        "LICENSE",
        "README.md",
        "THIRD-PARTY-NOTICES.txt",
    }
    assert "soname: [libcilica.so.0]" in user.run("llvm-readelf-22", "--dynamic", prefix / "lib/libcilica.so")
    assert version() in user.run(prefix / "bin/cilica", "--version")


def test_cmake(user: User, prefix: Path, kernels: Path) -> None:
    project = shutil.copytree(PROGRAMS / "c", user.home / "cmake")
    shutil.copy(SAXPY, project)
    user.run("cmake", "-B", "out", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}", cwd=project, CC="clang-22")
    user.run("cmake", "--build", "out", cwd=project)
    assert RIGHT in user.run(project / "out/saxpy", kernels / "App.dll")


def test_pkg_config(user: User, prefix: Path, kernels: Path) -> None:
    # pkg-config's output cannot carry every path.
    flags = user.run("pkg-config", "--cflags", "--libs", "cilica", PKG_CONFIG_PATH=f"{prefix.name}/lib/pkgconfig")
    user.run("clang-22", SAXPY, *shlex.split(flags), "-o", "saxpy")
    assert RIGHT in user.run("./saxpy", kernels / "App.dll", LD_LIBRARY_PATH=str(prefix / "lib"))


def test_the_command_runs_kernels_on_the_oldest_glibc(user: User, prefix: Path) -> None:
    libraries = TOOLS / "oldest-glibc/x86_64-conda-linux-gnu/sysroot/lib64"
    if not libraries.exists():
        pytest.skip("the old glibc comes from conda-forge, which needs micromamba")
    command = [
        libraries / "ld-linux-x86-64.so.2",
        "--inhibit-cache",
        "--library-path",
        libraries,
        prefix / "bin/cilica",
    ]
    output = user.run(*command, "doctor", LD_DEBUG="libs", LD_BIND_NOW="1", OCL_ICD_VENDORS=str(user.folder("none")))
    assert f"calling init: {libraries}/libc.so.6" in output
    # An exception must find its way through our unwinder.
    assert "nothing.dll" in user.run(*command, "check", "nothing.dll", fails=True)
