"""Starts the `cilica` command, which lies in this package."""

import os
import sys
from pathlib import Path


def main() -> None:
    os.execv(Path(__file__).with_name("cilica"), ["cilica", *sys.argv[1:]])


if __name__ == "__main__":
    main()
