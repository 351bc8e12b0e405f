"""The floating island: its ground, what grows on it, and the far scenery."""

import math
from itertools import pairwise
from random import Random

from . import palette
from .mesh import Mesh, ball, cylinder, join, lathe, loft
from .piece import Piece
from .vector import ONE, Vec, around, cos, sin, smoothstep

RADIUS = 27.0  # m
RINGS = 15
# (x, z, radius, height). All else is level, at a height of 0.
HILLS = (
    (-15, 14, 8, 2.4),
    (-7, 20, 6, 1.3),
    (-22, 5, 6, 1.6),
    (-9, 11.5, 3.5, 0.6),
    (-17, -17, 8, 2.8),
    (-6, -22, 6, 1.6),
    (22, -9, 6, 1.4),
    (14, -19, 7, 2.0),
)
# (x, z, size)
PINES = (
    (-19, 15, 1.2),
    (-16, 19, 0.9),
    (-22.5, 8, 1.0),
    (-23, -3, 1.3),
    (-21, -9, 1.0),
    (-18, -16, 1.4),
    (-14, -19, 1.1),
    (-9, -23, 0.9),
    (1, -24, 0.9),
    (12, -20, 1.3),
    (17, -17, 1.0),
    (23, -7, 1.2),
    (24, 1, 0.9),
)
BLOSSOM_TREES = ((-13.5, 13.5, 1.1), (-5, 22, 0.9), (20.5, -12, 1.1), (5, -21, 1.2), (22.5, 7, 1.0), (-12, -13, 1.2))
FLOWER_BEDS = ((-2.6, 13.4), (2.2, 9.2), (-3.4, 7.4), (3.6, 0.2), (-15.5, 1.0), (12.5, 1.5), (13.5, -8.0))  # (x, z)
BOULDERS = ((-10, 16, 1.0), (-8.6, 16.9, 0.5), (-20, 2, 1.2), (19, -6, 0.9), (20.3, -4.9, 0.5), (-2, 24, 0.8))


def ground_height(x: float, z: float) -> float:
    return sum(
        height * (1 - smoothstep(0, radius, math.hypot(x - at_x, z - at_z))) for at_x, at_z, radius, height in HILLS
    )


def ground_ring(index: int, random: Random) -> list[Vec]:
    points = []
    for i in range(max(1, 6 * index)):
        angle = 360 * i / max(1, 6 * index)
        reach = RADIUS * (1 + 0.03 * sin(3 * angle) + 0.025 * cos(7 * angle)) * index / RINGS
        point = around(angle, reach) + Vec(random.uniform(-0.35, 0.35), 0, random.uniform(-0.35, 0.35))
        points.append(Vec(point.x, ground_height(point.x, point.z), point.z))
    return points


def turf(rings: list[list[Vec]], random: Random) -> Mesh:
    """Joins rings that each have six more points than the last."""
    mesh = Mesh()
    for index, (inner, outer) in enumerate(pairwise(rings)):
        for sector in range(6):
            near = [inner[(sector * index + i) % len(inner)] for i in range(index + 1)]
            far = [outer[(sector * (index + 1) + i) % len(outer)] for i in range(index + 2)]
            faces = [[near[i], far[i], far[i + 1]] for i in range(index + 1)]
            faces += [[near[i], far[i + 1], near[i + 1]] for i in range(index)]
            for face in faces:
                x, y, z = face[0]
                patch = 0.2 + 0.2 * sin(17 * x + 40) * cos(21 * z) + 0.22 * y + random.uniform(-0.07, 0.07)
                mesh.add_face(face, palette.GRASS.mix(palette.GRASS_HIGH, patch))
    return mesh


def underside(rim: list[Vec], depth: float, random: Random) -> Mesh:
    """The lip of turf, the earth and the rock that hang under a rim about the Y axis."""
    layers = (
        (0.03, 1.0, palette.GRASS),
        (0.05, 0.97, palette.LEAF),
        (0.2, 0.94, palette.EARTH),
        (0.42, 0.76, palette.EARTH),
        (0.7, 0.45, palette.ROCK),
        (1.0, 0.0, palette.ROCK),
    )
    mesh = Mesh()
    above = rim
    for drop, width, color in layers:
        rough = 0.06 if 0.1 < drop < 1 else 0.0
        shares = [width * (1 + random.uniform(-rough, rough)) for _ in rim]
        ring = [
            Vec(p.x * s, p.y * width - depth * drop * (1 + random.uniform(-rough, rough)), p.z * s)
            for p, s in zip(rim, shares, strict=True)
        ]
        mesh += loft([ring, above], color)
        above = ring
    return mesh


def islet(radius: float, random: Random) -> Mesh:
    """A small floating island with a level top, at the origin."""
    rim = [around(36 * i, radius * random.uniform(0.94, 1.06)) for i in range(10)]
    mesh = underside(rim, max(1.6, radius * 1.3), random)
    mesh.add_face(rim, palette.GRASS.mix(palette.GRASS_HIGH, 0.4))
    return mesh


def tuft(random: Random) -> Mesh:
    blade = lathe([(0.035, -0.05), (0, 0.24)], palette.LEAF_LIGHT, 3)
    return join([blade.placed(around(a, 0.04), Vec(20, a, 0), ONE * random.uniform(0.7, 1.2)) for a in (0, 120, 240)])


def flower(random: Random) -> Mesh:
    color = (palette.WHITE, palette.GOLD, palette.BLOSSOM)[int(random.random() * 3)]
    return lathe([(0.015, -0.05), (0, 0.2)], palette.LEAF, 3) + lathe([(0, 0.15), (0.07, 0.2), (0, 0.22)], color, 4)


def ground() -> Piece:
    random = Random(1)
    rings = [ground_ring(index, random) for index in range(RINGS + 1)]
    top = turf(rings, random)
    land = top + underside(rings[-1], 16, random)
    plants = []
    for number in range(150):
        face = 3 * int(random.random() * len(top.vertices) / 3)
        a, b, c = (vertex.position for vertex in top.vertices[face : face + 3])
        plant = flower(random) if number % 3 == 0 else tuft(random)
        plants.append(plant.placed((a + b + c) * (1 / 3), Vec(0, random.uniform(0, 360), 0)))
    for x, z in FLOWER_BEDS:
        for number in range(12):
            at = Vec(x, ground_height(x, z), z) + around(137.5 * number, 0.27 * math.sqrt(number))
            plants.append((flower(random) if number % 3 else tuft(random)).placed(at))
    return Piece(
        "ground",
        "Uneven ground. Its collider leaves out the grass and the flowers.",
        {"shape": "mesh"},
        plain=land + join(plants),
        solids=[land],
    )


def pine() -> Mesh:
    tiers = [
        lathe([(0, base + 0.15), (radius, base), (0, base + 2.0)], palette.LEAF.mix(palette.LEAF_LIGHT, light), 7)
        for base, radius, light in ((1.9, 1.5, 0.0), (2.9, 1.2, 0.25), (3.9, 0.85, 0.5))
    ]
    return join([lathe([(0.28, -0.6), (0.18, 2.2)], palette.BARK, 6), *tiers])


def blossom_tree() -> Mesh:
    crowns = [
        ball(palette.BLOSSOM.mix(palette.WHITE, light), 6).placed(at, Vec(20, 0, 15), Vec(1, 0.85, 1) * radius)
        for at, radius, light in (
            (Vec(0, 3.7, 0), 1.4, 0.1),
            (Vec(1, 3.1, 0.3), 0.95, 0),
            (Vec(-0.9, 3.2, -0.4), 1, 0.2),
        )
    ]
    return join([lathe([(0.3, -0.6), (0.16, 3)], palette.BARK, 6), *crowns])


def trees() -> Piece:
    piece = Piece("trees", "Trees and boulders. Of a tree, only the trunk collides.")
    for tree, places in ((pine(), PINES), (blossom_tree(), BLOSSOM_TREES)):
        for x, z, size in places:
            at = Vec(x, ground_height(x, z), z)
            piece.plain += tree.placed(at, Vec(0, 40 * x, 0), ONE * size)
            piece.solids.append(cylinder(0.25, -0.6, 3.5, palette.BARK, 6).placed(at, scale=ONE * size))
    for x, z, size in BOULDERS:
        at = Vec(x, ground_height(x, z) + 0.15 * size, z)
        boulder = ball(palette.ROCK, 6).placed(at, Vec(15, 50 * x, 10), Vec(1.15, 0.8, 0.95) * size)
        piece.plain += boulder
        piece.solids.append(boulder)
    return piece


def scenery() -> Piece:
    random = Random(2)
    piece = Piece("scenery", "Far islands, out of reach.", {"casts_shadow": "false"})
    for angle, distance, height, radius in (
        (222, 90, 14, 7),
        (152, 95, 22, 7),
        (255, 70, 3, 6),
        (110, 70, 6, 6),
        (20, 80, 8, 8),
        (310, 75, 14, 6),
    ):
        at = around(angle, distance, height)
        piece.plain += islet(radius, random).placed(at)
        piece.plain += pine().placed(at + around(angle + 90, radius * 0.4), scale=ONE * 1.2)
        piece.plain += pine().placed(at + around(angle - 60, radius * 0.4), scale=ONE * 0.8)
    return piece
