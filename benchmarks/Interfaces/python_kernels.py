"""Some workloads as Cilica kernels in Python."""

from typing import Any

from numpy import float32, sqrt

import cilica

Array = Any
TILE, THREADS = 16, 256


@cilica.kernel
def saxpy(n: int, a: float32, x: Array, y: Array) -> None:
    i = cilica.grid(1)
    if i < n:
        y[i] = a * x[i] + y[i]


@cilica.kernel
def mandelbrot(width: int, height: int, max_steps: int, steps: Array) -> None:
    i = cilica.grid(1)
    if i < width * height:
        cr = -2 + 3 * float32(i % width) / float32(width)
        ci = -1.5 + 3 * float32(i // width) / float32(height)
        zr, zi, step = float32(0), float32(0), 0
        while step < max_steps and zr * zr + zi * zi <= 4:
            zr, zi = zr * zr - zi * zi + cr, 2 * zr * zi + ci
            step += 1
        steps[i] = step


@cilica.kernel
def matmul(n: int, a: Array, b: Array, c: Array) -> None:
    i = cilica.grid(1)
    if i < n * n:
        row, column = i // n, i % n
        total = float32(0)
        for k in range(n):
            total += a[row * n + k] * b[k * n + column]
        c[i] = total


@cilica.kernel
def histogram(n: int, values: Array, bins: Array) -> None:
    i = cilica.grid(1)
    if i < n:
        cilica.atomic.add(bins, values[i], 1)


@cilica.kernel
def convolution(side: int, radius: int, weights: Array, image: Array, result: Array) -> None:
    i = cilica.grid(1)
    if i < side * side:
        x, y = i % side, i // side
        total = 0.0
        for dy in range(-radius, radius + 1):
            for dx in range(-radius, radius + 1):
                row, column = min(max(y + dy, 0), side - 1), min(max(x + dx, 0), side - 1)
                total += weights[(dy + radius) * (2 * radius + 1) + dx + radius] * image[row * side + column]
        result[i] = total


@cilica.kernel
def heat(width: int, height: int, now: Array, then: Array) -> None:
    x, y = cilica.grid(2)
    if x < width and y < height:
        i = y * width + x
        if x == 0 or y == 0 or x == width - 1 or y == height - 1:
            then[i] = now[i]
        else:
            then[i] = now[i] + 0.2 * (now[i - 1] + now[i + 1] + now[i - width] + now[i + width] - 4 * now[i])


@cilica.kernel
def sobel(width: int, height: int, image: Array, edges: Array) -> None:
    x, y = cilica.grid(2)
    if 0 < x < width - 1 and 0 < y < height - 1:
        i = y * width + x
        up, down = i - width, i + width
        gx = image[up + 1] - image[up - 1] + 2 * (image[i + 1] - image[i - 1]) + image[down + 1] - image[down - 1]
        gy = image[down - 1] + 2 * image[down] + image[down + 1] - image[up - 1] - 2 * image[up] - image[up + 1]
        edges[i] = min(int(sqrt(float32(gx * gx + gy * gy))), 255)


@cilica.kernel
def n_body(n: int, x: Array, y: Array, z: Array, pull: Array) -> None:
    i = cilica.grid(1)
    if i < n:
        px, py, pz = x[i], y[i], z[i]
        ax = ay = az = 0.0
        for j in range(n):
            dx, dy, dz = x[j] - px, y[j] - py, z[j] - pz
            cube = (1 / sqrt(dx * dx + dy * dy + dz * dz + 0.01)) ** 3
            ax += dx * cube
            ay += dy * cube
            az += dz * cube
        pull[i] = sqrt(ax * ax + ay * ay + az * az)


@cilica.kernel
def grid_stride(n: int, scale: float, a: Array, b: Array, c: Array) -> None:
    for i in range(cilica.grid(1), n, cilica.gridsize(1)):
        c[i] = a[i] + scale * b[i]


@cilica.kernel
def tiled_matmul(n: int, a: Array, b: Array, c: Array) -> None:
    tile_a, tile_b = cilica.shared.array((TILE, TILE), float32), cilica.shared.array((TILE, TILE), float32)
    tx, ty = cilica.threadIdx.x, cilica.threadIdx.y
    column, row = cilica.grid(2)
    total = 0.0
    for start in range(0, n, TILE):
        tile_a[ty, tx] = a[row * n + start + tx] if row < n and start + tx < n else 0
        tile_b[ty, tx] = b[(start + ty) * n + column] if column < n and start + ty < n else 0
        cilica.syncthreads()
        for k in range(TILE):
            total += tile_a[ty, k] * tile_b[k, tx]
        cilica.syncthreads()
    if row < n and column < n:
        c[row * n + column] = total


@cilica.kernel
def block_sum(n: int, values: Array, sums: Array) -> None:
    partial = cilica.shared.array(THREADS, cilica.int32)
    i, t = cilica.grid(1), cilica.threadIdx.x
    partial[t] = values[i] if i < n else 0
    cilica.syncthreads()
    distance = THREADS // 2
    while distance > 0:
        if t < distance:
            partial[t] += partial[t + distance]
        cilica.syncthreads()
        distance //= 2
    if t == 0:
        sums[cilica.blockIdx.x] = partial[0]


@cilica.kernel
def binary_search(n: int, count: int, ordered: Array, keys: Array, places: Array) -> None:
    i = cilica.grid(1)
    if i < n:
        low, high = 0, count
        while low < high:
            middle = (low + high) // 2
            if ordered[middle] < keys[i]:
                low = middle + 1
            else:
                high = middle
        places[i] = low


@cilica.kernel
def sparse_product(n: int, starts: Array, columns: Array, values: Array, x: Array, y: Array) -> None:
    i = cilica.grid(1)
    if i < n:
        total = 0.0
        for k in range(starts[i], starts[i + 1]):
            total += values[k] * x[columns[k]]
        y[i] = total
