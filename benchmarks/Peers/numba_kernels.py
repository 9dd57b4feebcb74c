"""The twins of Kernels/*.cs for Numba. It has no atomics or barriers on the CPU, so those use its own idioms."""

import math
from typing import Any

import numba
import numpy as np
from numba import prange
from numpy import float32 as f32
from numpy import uint32 as u32
from numpy import uint64 as u64

Array = Any
parallel = numba.njit(parallel=True, error_model="numpy", cache=True)
helper = numba.njit(error_model="numpy", cache=True)

THREADS = 256


@parallel
def saxpy(n: int, a: f32, x: Array, y: Array) -> None:
    for i in prange(n):
        y[i] = a * x[i] + y[i]


@parallel
def brighten(n: int, amount: int, source: Array, result: Array) -> None:
    for i in prange(n):
        result[i] = min(source[i] + amount, 255)


@helper
def normal(d: Any) -> Any:
    k = f32(1) / (f32(1) + f32(0.2316419) * abs(d))
    series = f32(1.7814779) + k * (f32(-1.821256) + k * f32(1.3302745))
    series = k * (f32(0.31938153) + k * (f32(-0.35656378) + k * series))
    tail = f32(0.3989423) * math.exp(f32(-0.5) * d * d) * series
    return f32(1) - tail if d > 0 else tail


@parallel
def option_price(n: int, spot: Array, strike: Array, years: Array, price: Array) -> None:
    rate, volatility = f32(0.02), f32(0.3)
    for i in prange(n):
        spread = volatility * math.sqrt(years[i])
        d1 = (math.log(spot[i] / strike[i]) + (rate + f32(0.5) * volatility * volatility) * years[i]) / spread
        price[i] = spot[i] * normal(d1) - strike[i] * math.exp(-rate * years[i]) * normal(d1 - spread)


@parallel
def trig(n: int, v: Array, result: Array) -> None:
    for i in prange(n):
        result[i] = math.sin(v[i]) * math.cos(v[i]) + math.exp(-v[i])


@parallel
def mandelbrot(width: int, height: int, max_steps: int, steps: Array) -> None:
    for y in prange(height):
        for x in range(width):
            cr, ci = f32(-2) + f32(3) * f32(x) / f32(width), f32(-1.5) + f32(3) * f32(y) / f32(height)
            zr, zi, step = f32(0), f32(0), 0
            while step < max_steps and zr * zr + zi * zi <= f32(4):
                zr, zi = zr * zr - zi * zi + cr, f32(2) * zr * zi + ci
                step += 1
            steps[y * width + x] = step


@parallel
def matmul(n: int, a: Array, b: Array, c: Array) -> None:
    a2, b2, c2 = a.reshape(n, n), b.reshape(n, n), c.reshape(n, n)
    for row in prange(n):
        for column in range(n):
            total = f32(0)
            for k in range(n):
                total += a2[row, k] * b2[k, column]
            c2[row, column] = total


@parallel
def n_body(n: int, x: Array, y: Array, z: Array, pull: Array) -> None:
    for i in prange(n):
        ax, ay, az = f32(0), f32(0), f32(0)
        for j in range(n):
            dx, dy, dz = x[j] - x[i], y[j] - y[i], z[j] - z[i]
            inverse = f32(1) / math.sqrt(dx * dx + dy * dy + dz * dz + f32(0.01))
            cube = inverse * inverse * inverse
            ax += dx * cube
            ay += dy * cube
            az += dz * cube
        pull[i] = math.sqrt(ax * ax + ay * ay + az * az)


@parallel
def convolution(side: int, radius: int, weights: Array, image: Array, result: Array) -> None:
    for y in prange(side):
        for x in range(side):
            total = f32(0)
            for dy in range(-radius, radius + 1):
                for dx in range(-radius, radius + 1):
                    row, column = min(max(y + dy, 0), side - 1), min(max(x + dx, 0), side - 1)
                    total += weights[(dy + radius) * (2 * radius + 1) + dx + radius] * image[row * side + column]
            result[y * side + x] = total


@parallel
def histogram(n: int, values: Array, bins: Array) -> None:
    parts = 64
    own = np.zeros((parts, len(bins)), np.int32)
    for part in prange(parts):
        for value in values[n * part // parts : n * (part + 1) // parts]:
            own[part, value] += 1
    for part in range(parts):
        for value in range(len(bins)):
            bins[value] += own[part, value]


@parallel
def atomic_sum(n: int, values: Array, total: Array) -> None:
    reduced = f32(0)
    for i in prange(n):
        reduced += values[i]
    total[0] += reduced


@parallel
def heat(width: int, height: int, now: Array, result: Array) -> None:
    a, b = now.reshape(height, width), result.reshape(height, width)
    for y in prange(height):
        for x in range(width):
            if x == 0 or y == 0 or x == width - 1 or y == height - 1:
                b[y, x] = a[y, x]
            else:
                around = a[y, x - 1] + a[y, x + 1] + a[y - 1, x] + a[y + 1, x]
                b[y, x] = a[y, x] + f32(0.2) * (around - f32(4) * a[y, x])


@parallel
def sobel(width: int, height: int, image: Array, edges: Array) -> None:
    rows, result = image.reshape(height, width), edges.reshape(height, width)
    for y in prange(1, height - 1):
        up, level, down = rows[y - 1], rows[y], rows[y + 1]
        for x in range(width - 2):
            gx = np.int32(up[x + 2] + 2 * level[x + 2] + down[x + 2]) - np.int32(up[x] + 2 * level[x] + down[x])
            gy = np.int32(down[x] + 2 * down[x + 1] + down[x + 2]) - np.int32(up[x] + 2 * up[x + 1] + up[x + 2])
            result[y, x + 1] = min(int(math.sqrt(f32(gx * gx + gy * gy))), 255)


@parallel
def grey(n: int, colours: Array, result: Array) -> None:
    for i in prange(n):
        result[i] = (77 * colours[3 * i] + 150 * colours[3 * i + 1] + 29 * colours[3 * i + 2]) >> 8


@parallel
def collatz(n: int, steps: Array) -> None:
    for i in prange(n):
        value, count = np.int64(i + 1), 0
        while value != 1:
            value = value // 2 if value % 2 == 0 else 3 * value + 1
            count += 1
        steps[i] = count


@parallel
def life(width: int, height: int, now: Array, later: Array) -> None:
    for y in prange(height):
        for x in range(width):
            around = 0
            for dy in range(-1, 2):
                for dx in range(-1, 2):
                    around += now[(y + dy + height) % height * width + (x + dx + width) % width]
            i = y * width + x
            later[i] = around == 3 or (around == 4 and now[i] == 1)


@parallel
def rotate(width: int, height: int, image: Array, result: Array) -> None:
    for y in prange(height):
        for x in range(width):
            dx, dy = f32(x - width // 2), f32(y - height // 2)
            u, v = f32(0.8) * dx - f32(0.6) * dy + f32(width // 2), f32(0.6) * dx + f32(0.8) * dy + f32(height // 2)
            if 0 <= u < width - 1 and 0 <= v < height - 1:
                left, top = int(u), int(v)
                i, across, down = top * width + left, u - f32(left), v - f32(top)
                upper = image[i] + across * (image[i + 1] - image[i])
                lower = image[i + width] + across * (image[i + width + 1] - image[i + width])
                result[y * width + x] = upper + down * (lower - upper)


@parallel
def rank(n: int, radius: int, samples: Array, ranks: Array) -> None:
    for i in prange(n):
        below = 0
        for k in range(max(i - radius, 0), min(i + radius, n - 1) + 1):
            if samples[k] < samples[i]:
                below += 1
        ranks[i] = below


@parallel
def ray_cast(width: int, height: int, count: int, spheres: Array, shades: Array) -> None:
    for y in prange(height):
        for x in range(width):
            u, v = f32(x) / f32(width) - f32(0.5), f32(y) / f32(height) - f32(0.5)
            dz = f32(1) / math.sqrt(u * u + v * v + f32(1))
            dx, dy, nearest, shade = u * dz, v * dz, f32(1e30), f32(0)
            for k in range(count):
                s = spheres[k]
                along = s.X * dx + s.Y * dy + s.Z * dz
                inside = along * along + s.Radius * s.Radius - (s.X * s.X + s.Y * s.Y + s.Z * s.Z)
                if inside > 0:
                    depth = math.sqrt(inside)
                    if along - depth < nearest:
                        nearest, shade = along - depth, depth / s.Radius
            shades[y * width + x] = shade


@helper
def xorshift(state: u32) -> u32:
    state = u32(state ^ (state << u32(13)))
    state = u32(state ^ (state >> u32(17)))
    return u32(state ^ (state << u32(5)))


@parallel
def monte_carlo(n: int, darts: int, hits: Array) -> None:
    for i in prange(n):
        state, inside = u32(u32(i) * u32(2654435761) + u32(1)), 0
        for _ in range(darts):
            state = xorshift(state)
            x = f32(np.int32(state >> u32(8))) / f32(16777216)
            state = xorshift(state)
            y = f32(np.int32(state >> u32(8))) / f32(16777216)
            if x * x + y * y <= f32(1):
                inside += 1
        hits[i] = inside


@parallel
def hash(n: int, length: int, keys: Array, hashes: Array) -> None:
    rows = keys.reshape(n, length)
    for i in prange(n):
        value = u64(14695981039346656037)
        for k in range(length):
            value = (value ^ u64(rows[i, k])) * u64(1099511628211)
        hashes[i] = np.int64(value)


@parallel
def sparse_product(n: int, starts: Array, columns: Array, values: Array, x: Array, y: Array) -> None:
    for i in prange(n):
        total = f32(0)
        for k in range(starts[i], starts[i + 1]):
            total += values[k] * x[columns[k]]
        y[i] = total


@parallel
def k_means(n: int, count: int, dimensions: int, points: Array, centres: Array, nearest: Array) -> None:
    p, c = points.reshape(n, dimensions), centres.reshape(count, dimensions)
    for i in prange(n):
        least, best = f32(1e30), 0
        for centre in range(count):
            distance = f32(0)
            for k in range(dimensions):
                difference = p[i, k] - c[centre, k]
                distance += difference * difference
            if distance < least:
                least, best = distance, centre
        nearest[i] = best


@parallel
def binary_search(n: int, count: int, ordered: Array, keys: Array, places: Array) -> None:
    for i in prange(n):
        low, high = 0, count
        while low < high:
            middle = (low + high) // 2
            if ordered[middle] < keys[i]:
                low = middle + 1
            else:
                high = middle
        places[i] = low


@parallel
def particles(n: int, step: f32, bodies: Array) -> None:
    for i in prange(n):
        p = bodies[i]
        p.VelocityY -= f32(9.81) * step
        p.X += p.VelocityX * step
        p.Y += p.VelocityY * step
        p.Z += p.VelocityZ * step
        if p.Y < 0:
            p.Y, p.VelocityY = -p.Y, -p.VelocityY


@parallel
def grid_stride(n: int, scale: float, a: Array, b: Array, c: Array) -> None:
    for i in prange(n):
        c[i] = a[i] + scale * b[i]


tiled_matmul = matmul


@parallel
def transpose(n: int, source: Array, result: Array) -> None:
    a, b = source.reshape(n, n), result.reshape(n, n)
    for y in prange(n):
        for x in range(n):
            b[y, x] = a[x, y]


@parallel
def block_sum(n: int, values: Array, sums: Array) -> None:
    for block in prange(len(sums)):
        total = 0
        for value in values[block * THREADS : (block + 1) * THREADS]:
            total += value
        sums[block] = total


@parallel
def block_scan(n: int, values: Array, sums: Array) -> None:
    for block in prange((n + THREADS - 1) // THREADS):
        total = 0
        for i in range(block * THREADS, min(n, (block + 1) * THREADS)):
            total += values[i]
            sums[i] = total
