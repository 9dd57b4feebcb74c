"""A user's machine: empty folders and caches outside the checkout, and the packages of dist/."""

import os
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

ROOT = Path(__file__).resolve().parents[2]
DIST = ROOT / "dist"
TOOLS = ROOT / "build/tools"
PROGRAMS = ROOT / "tests/packages/programs"

# Whatever could lead a program to the build tree.
HIDDEN = ("CILICA_", "CPATH", "LD_", "LIBRARY_PATH", "PYTHON")

NUGET_CONFIG = """<configuration>
  <packageSources><add key="dist" value="{}" /></packageSources>
</configuration>
"""


def package(pattern: str) -> Path:
    (found,) = DIST.glob(pattern)
    return found


def version() -> str:
    return package("Cilica.*.nupkg").stem.removeprefix("Cilica.")


class User:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith(HIDDEN)} | {
            "CILICA_CACHE_DIR": str(home / "cache"),
            "CILICA_DEVICE": "cpu",
            "NUGET_PACKAGES": str(home / "nuget"),
            "PIP_NO_CACHE_DIR": "1",
            "PIP_NO_INDEX": "1",
            "MSBUILDDISABLENODEREUSE": "1",
            "UseSharedCompilation": "false",
        }
        (home / "nuget.config").write_text(NUGET_CONFIG.format(DIST))

    def folder(self, name: str) -> Path:
        path = self.home / name
        path.mkdir()
        return path

    def run(self, *command: str | Path, cwd: Path | None = None, fails: bool = False, **environment: str) -> str:
        """Returns all that the command printed, after checking how it ended."""
        result = subprocess.run(
            command,
            cwd=cwd or self.home,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            timeout=3600,
            check=False,
        )
        assert (result.returncode != 0) == fails, f"{command} ended with {result.returncode}:\n{result.stdout}"
        return result.stdout

    def project(self, name: str, *sources: Path, framework: str = "net11.0", template: str = "console") -> Path:
        """Makes a project with `dotnet new`, with these sources in place of the template's, and adds the package."""
        folder = self.folder(name)
        suffix = sources[0].suffix
        language = {".cs": "C#", ".vb": "VB"}[suffix]
        self.run("dotnet", "new", template, "--language", language, "--name", "App", "-o", folder, "--no-restore")
        for stale in folder.glob(f"*{suffix}"):
            stale.unlink()
        for source in sources:
            shutil.copy(source, folder)
        self.run("dotnet", "add", "package", "Cilica", "--version", version(), "--no-restore", cwd=folder)
        if framework != "net11.0":
            (file,) = folder.glob("*proj")
            file.write_text(file.read_text().replace("net11.0", framework))
            extras = '<Reference Include="Microsoft.CSharp" /><Using Remove="System.Net.Http" />'
            (folder / "Directory.Build.targets").write_text(f"<Project><ItemGroup>{extras}</ItemGroup></Project>")
            language_version = "<PropertyGroup><LangVersion>latest</LangVersion></PropertyGroup>"
            (folder / "Directory.Build.props").write_text(f"<Project>{language_version}</Project>")
        return folder

    def build(self, project: Path, *options: str, command: str = "build") -> Path:
        """Returns a copy of the output, as one would take it to another machine."""
        self.run("dotnet", command, "--output", "out", *options, cwd=project)
        copy = project.with_name(f"{project.name} copied")
        shutil.rmtree(copy, ignore_errors=True)
        return (project / "out").rename(copy)

    def unpack_tarball(self, runtime: str) -> Path:
        folder = self.home / f"cilica-{version()}-{runtime}"
        if not folder.exists():
            with tarfile.open(DIST / f"{folder.name}.tar.gz") as archive:
                archive.extractall(self.home, filter="data")
        return folder


@pytest.fixture(scope="session")
def user() -> Iterator[User]:
    with TemporaryDirectory(prefix="cilica é ") as home:
        yield User(Path(home))


@pytest.fixture(scope="session")
def kernels(user: User) -> Path:
    """A class library, App.dll, with the kernel Saxpy. Its build also writes App.cdfy."""
    project = user.project("kernels", PROGRAMS / "Kernels.cs", PROGRAMS / "Helpers.cs", template="classlib")
    return user.build(project, "-p:CilicaModuleFile=true")
