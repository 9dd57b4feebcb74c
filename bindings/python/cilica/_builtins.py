"""What the translator itself provides. translator/python/builtins.cpp is the other side."""

from typing import Any

from cilica._errors import Error


class Builtin:
    """A function that exists only in kernels."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __call__(self, *arguments: Any) -> Any:
        raise Error("This function works only in a kernel. Launch that as kernel[blocks, threads](...).")


class Computed:
    """A name that stands for a call without arguments, such as `laneid`."""

    def __init__(self, function: Any) -> None:
        self.function = function


# Numbers. `promoted` and `inexact` give the NumPy type for their arguments, and `cast` never faults.
cast = Builtin("cast")
view = Builtin("view")
promoted = Builtin("promoted")
inexact = Builtin("inexact")
maths = Builtin("maths")
ctpop = Builtin("ctpop")
ctlz = Builtin("ctlz")
cttz = Builtin("cttz")

# `sort_of` gives "number", "tuple", "array" or "other", and `type_of` a number's type.
sort_of = Builtin("sort")
type_of = Builtin("type")
as_tuple = Builtin("tuple")
enumerate_from = Builtin("enumerate")
print_all = Builtin("print")
refuse = Builtin("refuse")

reshape = Builtin("reshape")
shared_array = Builtin("shared_array")
local_array = Builtin("local_array")
atomic = Builtin("atomic")

position = Builtin("position")
barrier = Builtin("barrier")
barrier_count = Builtin("barrier_count")
warp_barrier = Builtin("warp_barrier")
ballot = Builtin("ballot")
shuffle = Builtin("shuffle")
fence = Builtin("fence")
