import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from user import DIST, PROGRAMS, ROOT, TOOLS, User, version

WHEELS = sorted(DIST.glob("*x86_64.whl"))


def python_for(wheel: Path) -> Path:
    minor = int(wheel.name.split("-")[2].removeprefix("cp3"))
    return Path(sys.executable) if minor == sys.version_info.minor else TOOLS / f"python-3.{minor}/bin/python3"


def install(user: User, name: str, python: Path, *arguments: str | Path, **environment: str) -> Path:
    """Installs in a new environment, which borrows NumPy and the build tools, and tries the result."""
    folder = user.home / name
    user.run(python, "-m", "venv", "--without-pip", folder)
    borrowed = user.run(python, "-c", "import sysconfig; print(sysconfig.get_path('platlib'))")
    (packages,) = folder.glob("lib/python*/site-packages")
    (packages / "borrowed.pth").write_text(borrowed)
    user.run(folder / "bin/python3", "-m", "pip", "install", *arguments, cwd=folder, **environment)

    for device in ("cpu", "opencl"):
        output = user.run(folder / "bin/python3", PROGRAMS / "scale.py", CILICA_DEVICE=device)
        assert output.startswith(f"0 values differ, with {folder}")
    assert version() in user.run(folder / "bin/cilica", "--version")
    return folder / "bin/python3"


def from_source(user: User, name: str, source: str | Path) -> None:
    # These make the compiler's command lines those of build.sh, so that ccache has the results.
    temporary = str(user.folder(f"{name}-build"))
    arguments = "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DCMAKE_COMPILE_WARNING_AS_ERROR=ON"
    environment = {"CMAKE_ARGS": arguments, "TMPDIR": temporary, "CCACHE_BASEDIR": temporary}
    install(user, name, Path(sys.executable), "--no-build-isolation", source, **environment)


@pytest.mark.parametrize("wheel", WHEELS, ids=lambda wheel: wheel.name.split("-")[2])
def test_wheel(user: User, wheel: Path, kernels: Path) -> None:
    archive = zipfile.ZipFile(wheel)
    info = f"cilica-{version()}.dist-info"
    metadata = archive.read(f"{info}/METADATA").decode().splitlines()
    assert [line for line in metadata if line.startswith("Requires-Dist")] == ["Requires-Dist: numpy>=2"]
    licences = {f"{info}/licenses/LICENSE", f"{info}/licenses/packaging/THIRD-PARTY-NOTICES.txt"}
    assert licences <= set(archive.namelist())

    python = install(user, wheel.stem, python_for(wheel), "--find-links", DIST, "--only-binary", "cilica", "cilica")
    script = (
        "import cilica, numpy, sys; x = numpy.ones(3, 'f'); y = x.copy();"
        "cilica.load_assembly(sys.argv[1]).Saxpy[1, 3](2, x, y); print(y)"
    )
    assert user.run(python, "-c", script, kernels / "App.dll") == "[3. 3. 3.]\n"


def test_the_sdist_holds_no_build_output() -> None:
    with tarfile.open(DIST / f"cilica-{version()}.tar.gz") as archive:
        folders = {name.split("/")[1] for name in archive.getnames()}
    assert {"CMakeLists.txt", "native", "translator"} <= folders
    assert not {"build", "dist"} & folders


@pytest.mark.slow
def test_sdist(user: User) -> None:
    from_source(user, "sdist", DIST / f"cilica-{version()}.tar.gz")


@pytest.mark.slow
def test_git_url(user: User) -> None:
    from_source(user, "git", f"git+{ROOT.as_uri()}")
