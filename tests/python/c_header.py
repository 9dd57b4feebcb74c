"""What cilica.h declares."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
_text = re.sub(r"/\*.*?\*/|^#.*?$", "", (ROOT / "native/include/cilica.h").read_text(), flags=re.DOTALL | re.MULTILINE)
DECLARATIONS = [
    " ".join(each.split()) for each in re.findall(r"(?:typedef|CILICA_API)[^;{]*(?:\{.*?\}[^;]*)?;", _text, re.DOTALL)
]


def _pairs(text, separator):
    return [tuple(each.strip().rsplit(" ", 1)) for each in text.split(separator) if each.strip() not in ("", "void")]


def _matches(pattern):
    return filter(None, (re.fullmatch(pattern, each) for each in DECLARATIONS))


# Each has its members or parameters, as (type, name).
STRUCTS = {found[1]: _pairs(found[2], ";") for found in _matches(r"typedef struct (\w+) \{(.*)\} \w+;")}
FUNCTIONS = {found[1]: _pairs(found[2], ",") for found in _matches(r"CILICA_API cilica_status (\w+)\((.*)\);")}
