"""Two galaxies collide. Writes nbody.png, and checks that their energy is kept."""

import sys
from typing import Any

import numpy as np
from PIL import Image

import cilica

STARS, STEPS, FRAMES, SIDE = 2048, 800, 4, 256
STEP, SOFTENING, VIEW = 0.01, 0.01, 3.0


@cilica.kernel
def kick(position: Any, velocity: Any, mass: Any, potential: Any, time: float) -> None:
    """Each star feels every other."""
    i = cilica.grid(1)
    x, y = position[0, i], position[1, i]
    pull_x = pull_y = depth = np.float32(0)
    for j in range(mass.size):
        dx, dy = position[0, j] - x, position[1, j] - y
        nearness = 1 / np.sqrt(dx * dx + dy * dy + SOFTENING)
        pull = mass[j] * nearness * nearness * nearness
        pull_x, pull_y, depth = pull_x + dx * pull, pull_y + dy * pull, depth + mass[j] * nearness * (i != j)
    velocity[0, i] += time * pull_x
    velocity[1, i] += time * pull_y
    potential[i] = -mass[i] * depth / 2


@cilica.kernel
def arrange(random: Any, position: Any, velocity: Any, mass: Any) -> None:
    """Each galaxy is a heavy core, with a disc of light stars on circles around it."""
    i = cilica.grid(1)
    side, is_core = 1 - 2 * (i % 2), i < 2
    radius, angle = 0.25 + 0.6 * random[0, i], 2 * np.pi * random[1, i]
    reach, speed = (0.0, 0.0) if is_core else (radius, radius * (radius * radius + SOFTENING) ** -0.75)
    position[0, i], position[1, i] = 1.8 * side + reach * np.cos(angle), 0.9 * side + reach * np.sin(angle)
    velocity[0, i], velocity[1, i] = -0.42 * side - speed * np.sin(angle), 0.08 * side + speed * np.cos(angle)
    mass[i] = 1 if is_core else 0.05 / STARS


@cilica.kernel
def draw(position: Any, frame: Any) -> None:
    i = cilica.grid(1)
    x, y = (position[0, i] / VIEW + 1) * SIDE / 2, (1 - position[1, i] / VIEW) * SIDE / 2
    if 0 <= x < SIDE and 0 <= y < SIDE:
        cilica.atomic.add(frame, (int(y), int(x), 2 * (i % 2)), 255)
        cilica.atomic.add(frame, (int(y), int(x), 1), 170)


def main() -> int:
    position, velocity = (cilica.device_array((2, STARS), np.float32) for _ in range(2))
    mass, potential = (cilica.device_array(STARS, np.float32) for _ in range(2))
    frames = cilica.device_array((FRAMES, SIDE, SIDE, 3), np.int32)
    shape = STARS // 128, 128
    arrange[shape](cilica.random.Generator(1).random((2, STARS), np.float32), position, velocity, mass)

    def energy() -> float:
        stars = np.arange(STARS)
        motion = cilica.sum(stars, map=lambda i: mass[i] * (velocity[0, i] ** 2 + velocity[1, i] ** 2) / 2)
        return float(motion + potential.sum())

    kick[shape](position, velocity, mass, potential, 0.0)
    before = energy()
    # The leapfrog method keeps the velocities half a step ahead.
    kick[shape](position, velocity, mass, potential, STEP / 2)
    for step in range(STEPS):
        if step % (STEPS // FRAMES) == 0:
            draw[shape](position, frames[step * FRAMES // STEPS])
        cilica.axpy(STEP, velocity, position)
        kick[shape](position, velocity, mass, potential, STEP if step < STEPS - 1 else STEP / 2)
    after = energy()

    Image.fromarray(np.hstack(list(frames.copy_to_host())).clip(0, 255).astype(np.uint8)).save("nbody.png")
    print(f"Wrote nbody.png on {cilica.current_device()}. The energy went from {before:.5f} to {after:.5f}.")
    return 0 if abs(after / before - 1) < 0.01 else 1


if __name__ == "__main__":
    sys.exit(main())
