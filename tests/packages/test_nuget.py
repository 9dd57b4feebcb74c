import re
import shutil
import zipfile
from pathlib import Path

import pytest
from user import PROGRAMS, User, package

MANDELBROT = PROGRAMS / "Mandelbrot.cs"
RIGHT = "0 pixels differ on "


def libraries(folder: Path) -> set[str]:
    return {str(path.relative_to(folder)) for path in folder.rglob("libcilica*")}


def packed_libraries() -> set[str]:
    return {name for name in zipfile.ZipFile(package("*.nupkg")).namelist() if name.startswith("runtimes/")}


@pytest.fixture(scope="module")
def project(user: User) -> Path:
    return user.project("csharp", MANDELBROT)


@pytest.fixture(scope="module")
def old_style(user: User) -> Path:
    folder = user.home / "old style"
    shutil.copytree(PROGRAMS / "old-style", folder)
    shutil.copy(MANDELBROT, folder)
    zipfile.ZipFile(package("*.nupkg")).extractall(folder / "packages/Cilica")
    user.run("xbuild", cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["dotnet", "mono"])
def program(user: User, request: pytest.FixtureRequest) -> tuple[str, Path]:
    """A host, and a program for it that may be damaged."""
    if request.param == "mono":
        return "mono", shutil.copytree(request.getfixturevalue("old_style") / "out", user.home / "spare") / "App.exe"
    return "dotnet", user.build(request.getfixturevalue("project")) / "App.dll"


def test_contents() -> None:
    names = set(zipfile.ZipFile(package("*.nupkg")).namelist())
    frameworks = ("net11.0", "netstandard2.0", "net45")
    assert {f"lib/{each}/Cilica.{kind}" for each in frameworks for kind in ("dll", "pdb", "xml")} <= names
    assert {"LICENSE", "README.md", "THIRD-PARTY-NOTICES.txt"} <= names


def test_runs_with_no_runtime_identifier(user: User, program: tuple[str, Path]) -> None:
    assert libraries(program[1].parent) == packed_libraries()
    assert user.run(*program).startswith(RIGHT)
    # PoCL brings another LLVM into the process.
    assert user.run(*program, CILICA_DEVICE="opencl").startswith(RIGHT)


def test_load_errors_list_each_path_and_its_fault(user: User, program: tuple[str, Path]) -> None:
    folder = program[1].parent
    own, beside = folder / "runtimes/linux-x64/native/libcilica.so", folder / "libcilica.so"
    whole = own.read_bytes()
    own.unlink()
    beside.symlink_to(folder / "runtimes/linux-arm/native/libcilica.so")
    output = user.run(*program, fails=True)
    assert "DllNotFoundException: Cilica could not load its native library for linux-x64" in output
    assert f"{own}: there is no such file" in output
    assert f"{beside}: it is built for linux-arm\n" in output

    beside.unlink()
    beside.write_text("<html>Not found</html>")
    own.write_bytes(whole[: len(whole) // 2])
    output = user.run(*program, fails=True)
    assert f"{own}: it is cut short" in output
    assert f"{beside}: it is not a Linux library" in output

    elsewhere = folder / "elsewhere.so"
    elsewhere.write_bytes(whole)
    assert user.run(*program, CILICA_LIBRARY=str(elsewhere)).startswith(RIGHT)


def test_a_project_can_choose_its_runtimes(user: User, project: Path) -> None:
    output = user.build(project, "-p:CilicaRuntimes=linux-x64")
    assert libraries(output) == {"runtimes/linux-x64/native/libcilica.so"}
    assert user.run(output / "App").startswith(RIGHT)


def test_a_runtime_identifier_takes_one_library(user: User, project: Path) -> None:
    output = user.build(project, "--runtime", "linux-x64", command="publish")
    assert libraries(output) == {"libcilica.so"}
    assert user.run(output / "App").startswith(RIGHT)


@pytest.mark.slow
def test_self_contained_single_file(user: User, project: Path) -> None:
    options = ["--self-contained", "-p:PublishSingleFile=true", "-p:IncludeNativeLibrariesForSelfExtract=true"]
    output = user.build(project, "--runtime", "linux-x64", *options, command="publish")
    alone = shutil.copy(output / "App", user.folder("alone"))
    assert user.run(alone, DOTNET_BUNDLE_EXTRACT_BASE_DIR=str(user.home / "unpacked")).startswith(RIGHT)


def test_visual_basic(user: User) -> None:
    output = user.build(user.project("visual basic", PROGRAMS / "Squares.vb"))
    assert user.run(output / "App") == "Squares: 4 9 0\n"


def test_a_bad_kernel_is_a_build_error_at_its_line(user: User) -> None:
    project = user.project("checked", PROGRAMS / "Kernels.cs", template="classlib")
    helpers = user.project("helpers", PROGRAMS / "Helpers.cs", template="classlib")
    (helpers / "App.csproj").rename(helpers / "Helpers.csproj")
    user.run("dotnet", "add", "reference", helpers, cwd=project)
    source = helpers / "Helpers.cs"
    source.write_text(source.read_text().replace("factor * value", "new List<float> { factor }[0]"))
    place = re.escape(str(source)) + r"\(3,\d+\): "

    assert re.search(place + r"warning CIL\d+", user.run("dotnet", "build", "-p:CilicaCheck=warning", cwd=project))
    # Nothing is compiled this time.
    assert re.search(place + r"error CIL\d+", user.run("dotnet", "build", cwd=project, fails=True))

    mac = user.folder("macOS")
    (mac / "uname").write_text("#!/bin/sh\necho Darwin arm64\n")
    (mac / "uname").chmod(0o755)
    output = user.run("dotnet", "build", "--no-restore", cwd=project, PATH=f"{mac}:{user.environment['PATH']}")
    assert "the kernels of App.dll were not checked" in output


def test_old_style_projects_are_checked_too(user: User, old_style: Path) -> None:
    (old_style / "Bad.cs").write_text(
        "static class Bad { [Cudafy.Cudafy] static void Run(int[] a) { a[0] = System.Console.Read(); } }"
    )
    assert re.search(r"error CIL\d+", user.run("xbuild", cwd=old_style, fails=True))


def test_the_build_writes_a_module_file(user: User, kernels: Path) -> None:
    command = user.unpack_tarball("linux-x64") / "bin/cilica"
    assert "Saxpy" in user.run(command, "inspect", kernels / "App.cdfy")
