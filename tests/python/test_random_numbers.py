import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import cilica
from cilica.random import Generator

# The known answers for philox4x32-10 that come with Random123 (Salmon, Moraes, Dror and Shaw, 2011).
VECTORS = [
    ((0, 0, 0), (0x6627E8D5, 0xE169C58D, 0xBC57AC4C, 0x9B00DBD8)),
    ((2**64 - 1,) * 3, (0x408F276D, 0x41C83B0E, 0xA20BC7C6, 0x6D5451FD)),
    ((0x299F31D0A4093822, 0x0370734413198A2E, 0x85A308D3243F6A88), (0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1)),
]


@cilica.kernel
def one_block(place, words):
    words[0], words[1], words[2], words[3] = cilica.random.philox(place[0], place[1], place[2])


@pytest.mark.parametrize(("place", "expected"), VECTORS)
def test_the_published_vectors(place, expected):
    words = np.zeros(4, np.uint32)
    one_block[1, 1](np.array(place, np.uint64), words)
    assert_array_equal(words, expected)
    assert_array_equal(Generator(0).bits(4), VECTORS[0][1])


@pytest.mark.parametrize(
    ("function", "method", "dtype"),
    [
        (cilica.random.bits, Generator.bits, "u4"),
        (cilica.random.uniform32, Generator.random, "f4"),
        (cilica.random.uniform64, Generator.random, "f8"),
        (cilica.random.normal32, Generator.standard_normal, "f4"),
        (cilica.random.normal64, Generator.standard_normal, "f8"),
    ],
)
def test_a_kernel_gives_what_a_generator_does_in_any_pieces(function, method, dtype):
    @cilica.kernel
    def draw(result):
        result[cilica.grid(1)] = function(-5, 2**40, cilica.grid(1))

    result, generator = np.zeros(1024, dtype), Generator(-5, 2**40)
    draw[32, 32](result)
    assert_array_equal(np.concatenate([method(generator, size, dtype) for size in (1, 0, 2, 1021)]), result)


def test_the_distributions():
    generator, size = Generator(1), 200_000
    dice = np.bincount(generator.integers(-3, 3, size, np.int8).copy_to_host() + 3)
    assert_allclose(dice, [size / 6] * 6, atol=5 * math.sqrt(size / 6))
    for values, mean, deviation in (
        (generator.uniform(2, 5, size, np.float32), 3.5, math.sqrt(9 / 12)),
        (generator.normal(-1, 3, size), -1, 3),
        (np.log(generator.lognormal(1, 0.5, size, np.float32)), 1, 0.5),
    ):
        assert_allclose([np.mean(values), np.std(values)], [mean, deviation], atol=5 * deviation / math.sqrt(size))


def test_bad_parameters_are_refused():
    for call in (lambda g: g.integers(3, 3, 1), lambda g: g.normal(0, -1, 1), lambda g: g.normal(0, 1, 1, np.int32)):
        with pytest.raises(ValueError, match=r"empty|negative|cannot fill"):
            call(Generator(0))
