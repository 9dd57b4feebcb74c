"""Calls every function of cilica.h with each argument spoilt in turn."""

import ctypes
from pathlib import Path

import pytest
from c_header import FUNCTIONS, ROOT, STRUCTS

import cilica  # noqa: F401

OK, INVALID_HANDLE, INTERNAL = 0, 2, 12
FLOAT32 = 11
KINDS = ("device", "stream", "event", "buffer", "pinned", "module", "kernel")
OPTIONAL = {
    ("cilica_kernel_get_code", "device"),
    ("cilica_kernel_prepare", "out_properties"),
    ("cilica_release", "handle"),
}
# An attribute that the device lacks is 0, and CILICA_DEVICE overrides an index.
ANY_VALUE = {("cilica_device_get_cuda_attribute", "attribute"), ("cilica_device_open", "index")}

mapped = Path("/proc/self/maps").read_text().splitlines()
library = ctypes.CDLL(next(line.split(maxsplit=5)[5] for line in mapped if "/libcilica" in line))
library.cilica_last_error.restype = ctypes.c_char_p


def c_type(name):
    name = name.removeprefix("const ")
    if name in STRUCTS:
        return type(name, (ctypes.Structure,), {"_fields_": [(field, c_type(kind)) for kind, field in STRUCTS[name]]})
    if name.endswith(("*", "_handler", "_inspector")):
        return ctypes.c_void_p
    is_wide = "64" in name or name.removeprefix("cilica_") in (*KINDS, "handle")
    return ctypes.c_uint64 if is_wide else ctypes.c_uint32


def call(name, *values):
    """A struct is given as itself."""
    given = [
        ctypes.byref(value)
        if isinstance(value, ctypes.Structure | ctypes.c_uint64)
        else value
        if isinstance(value, bytes | ctypes.Array)
        else c_type(kind)(value)
        for (kind, _), value in zip(FUNCTIONS[name], values, strict=True)
    ]
    return getattr(library, name)(*given)


def make(name, *values):
    handle = ctypes.c_uint64()
    assert call(name, *values, handle) == OK, library.cilica_last_error()
    return handle.value


def sized(name, **fields):
    value = c_type(name)(**fields)
    if hasattr(value, "struct_size"):
        value.struct_size = ctypes.sizeof(value)
    return value


def one_of_each(path):
    device = make("cilica_device_open", 0, 0)
    stream = make("cilica_stream_create", device)
    text = ctypes.create_string_buffer(bytes(path))
    module = make("cilica_module_open_assembly", sized("cilica_assembly_descriptor", path=ctypes.addressof(text)))
    return {
        "device": device,
        "stream": stream,
        "event": make("cilica_event_record", stream),
        "buffer": make("cilica_buffer_create", device, 64, 0),
        "pinned": make("cilica_pinned_create", device, 64),
        "module": module,
        "graph": make("cilica_graph_create", device),
        "recorded": make("cilica_module_open_file", bytes(ROOT / "tests/module_files/format-1.cdfy"), 0),
        "kernel": make("cilica_kernel_create", module, b"Add"),
    }


@pytest.fixture(scope="module")
def handles(assembly_path):
    live, stale = one_of_each(assembly_path), one_of_each(assembly_path)
    assert {call("cilica_release", each) for each in stale.values()} == {OK}
    yield live, stale
    assert {call("cilica_release", each) for each in live.values()} == {OK}


def plausible(function, kind, name, live):
    if name == "size":
        return 8
    if name in ("graph", "recorded") or (function, name) == ("cilica_module_verify_checksum", "module"):
        return live["graph" if name == "graph" else "recorded"]
    if kind == "const cilica_fft_descriptor*":
        return sized("cilica_fft_descriptor", type=FLOAT32)
    pointee = kind.removeprefix("const ").removesuffix("*")
    if kind.endswith("*"):
        return (
            sized(pointee)
            if pointee in STRUCTS
            else b"Add"
            if kind == "const char*"
            else ctypes.create_string_buffer(64)
        )
    if kind.endswith("_inspector"):
        return ctypes.cast(library.cilica_version, ctypes.c_void_p).value
    return {**live, "handle": live["buffer"]}.get(kind.removeprefix("cilica_"), 1 if kind == "cilica_language" else 0)


def spoilt(kind, name, live, stale):
    """Each bad value, with the status that it must cause if there is only one."""
    noun = kind.removeprefix("cilica_")
    if noun in (*KINDS, "handle"):
        wrong = [live[other] for other in KINDS if noun not in (other, "handle")]
        gone = [stale[other] for other in KINDS if stale[other] != live[other]]
        return [(each, INVALID_HANDLE) for each in (0, 2**64 - 1, 12345, *wrong, *gone)]
    if kind.endswith("*"):
        pointee = kind.removeprefix("const ").removesuffix("*")
        has_size = STRUCTS.get(pointee, [("", "")])[0][1] == "struct_size"
        return [(0, None)] + [(c_type(pointee)(struct_size=size), None) for size in (0, 2**32 - 1) if has_size]
    if kind == "uint64_t" and name.endswith(("size", "offset")):
        return [(size, None) for size in (2**63, 2**64 - 1)]
    return [(2**32 - 1, None)] if c_type(kind) is ctypes.c_uint32 else []


# A handler of null is how to take one away, and this process has one.
@pytest.mark.parametrize("function", sorted(FUNCTIONS.keys() - {"cilica_set_print_handler"}))
def test_each_bad_argument_is_an_error_with_a_message(function, handles):
    parameters = FUNCTIONS[function]
    for place, (kind, name) in enumerate(parameters):
        for value, expected in spoilt(kind, name, *handles):
            if (value == 0 and (function, name) in OPTIONAL) or (function, name) in ANY_VALUE:
                continue
            values = [plausible(function, *each, handles[0]) for each in parameters]
            values[place] = value
            status, message = call(function, *values), library.cilica_last_error()
            assert status == expected if expected else status not in (OK, INTERNAL), (name, value, status, message)
            assert message
