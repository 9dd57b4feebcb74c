"""Runs the kernels of a module for PythonWorker.cs: one request a line in JSON, and one reply a line."""

import importlib
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np


class Worker:
    """Holds one problem at a time. Its kernels are Cilica's if the module imports cilica, and else Numba's."""

    def __init__(self, path: Path) -> None:
        sys.path.insert(0, str(path.parent))
        self.module = importlib.import_module(path.stem)
        self.cilica: Any = getattr(self.module, "cilica", None)

    def names(self) -> str:
        return " ".join(name for name, value in vars(self.module).items() if callable(value))

    def load(self, name: str, grid: list[int], block: list[int], arguments: list[dict[str, Any]]) -> None:
        kernel = getattr(self.module, name)
        self.kernel = kernel[tuple(grid), tuple(block)] if self.cilica else kernel
        values = [read(each) for each in arguments]
        self.before = values[-1]
        self.arguments = [self.store(value) if isinstance(value, np.ndarray) else value for value in values]

    def store(self, array: Any) -> Any:
        return self.cilica.to_device(array) if self.cilica else array.copy()

    def reset(self) -> None:
        self.arguments[-1] = self.store(self.before)

    def run(self, count: int) -> None:
        kernel, arguments = self.kernel, self.arguments
        for _ in range(count):
            kernel(*arguments)
        if self.cilica:
            self.cilica.synchronize()

    def save(self, file: str) -> None:
        output = self.arguments[-1]
        (output.copy_to_host() if self.cilica else output).tofile(file)


def read(argument: dict[str, Any]) -> Any:
    dtype = np.dtype(argument["type"])
    if "file" in argument:
        return np.fromfile(argument["file"], dtype)
    return dtype.type(argument["value"]) if dtype.kind == "f" else argument["value"]


def reply(work: Callable[..., str | None], *arguments: Any) -> None:
    try:
        text = work(*arguments) or ""
    except Exception as error:
        text = f"!{type(error).__name__}: {error}"
    print(text.replace("\n", " "), flush=True)


def main() -> None:
    try:
        worker = Worker(Path(sys.argv[1]))
    except ImportError as error:
        print(f"!{error}".replace("\n", " "))
        return
    reply(worker.names)
    for line in sys.stdin:
        verb, *arguments = json.loads(line)
        reply(getattr(worker, verb), *arguments)


if __name__ == "__main__":
    main()
