"""A dune that is a height field, with a well in its hole."""

import math
from itertools import product

from . import palette
from .mesh import box
from .piece import FOOTING, Piece, as_text
from .vector import Vec, smoothstep

CENTRE = Vec(12.6, 0, 20.2)
SAMPLES = 14  # A side.
SPACING = 0.5  # m
HEIGHT = 1.0
HOLE_REACH = 0.75  # m from the centre to each side of the hole.
HALF_WIDTH = (SAMPLES - 1) * SPACING / 2


def sample(column: int, row: int) -> float | None:
    """None for the hole, and for the corners, which would hang over the island's rim."""
    x, z = column * SPACING - HALF_WIDTH, row * SPACING - HALF_WIDTH
    reach = math.hypot(x, z)
    if max(abs(x), abs(z)) < HOLE_REACH or reach > HALF_WIDTH + SPACING:
        return None
    return round((HEIGHT + 0.05) * (1 - smoothstep(1, HALF_WIDTH, reach)) - 0.05, 3)


def dune() -> Piece:
    piece = Piece(
        "dune",
        "A height field with a hole.",
        {
            "position": CENTRE - Vec(HALF_WIDTH, 0, HALF_WIDTH),
            "collider_scale": Vec(SPACING, 1, SPACING),
            "material": 3,
        },
    )
    grid = [[sample(column, row) for column in range(SAMPLES)] for row in range(SAMPLES)]
    piece.heights = "".join(" ".join("x" if y is None else as_text(y) for y in row) + "\n" for row in grid)
    for column, row in product(range(SAMPLES - 1), repeat=2):
        places = ((column, row), (column, row + 1), (column + 1, row + 1), (column + 1, row))
        corners = [Vec(x * SPACING, y, z * SPACING) for x, z in places if (y := grid[z][x]) is not None]
        if len(corners) == len(places):
            piece.plain.add_face(corners, palette.SAND)
    piece.plain = piece.plain.smoothed().painted(lambda v: palette.STONE.mix(palette.SAND, v.position.y / HEIGHT))
    return piece


def well() -> Piece:
    piece = Piece(
        "well",
        "It lines the dune's hole. Each triangle has the id of its material in the model.",
        {"position": CENTRE, "shape": "mesh", "materials": "tiled 4, plain 5"},
    )
    inner, outer = HOLE_REACH - 0.05, HOLE_REACH + 0.2
    for heading in (0, 90, 180, 270):
        wall = box(Vec(-inner, FOOTING, inner), Vec(outer, HEIGHT, outer), palette.STONE)
        rim = box(Vec(-inner, HEIGHT, inner), Vec(outer, HEIGHT + 0.12, outer), palette.TEAL, 0.03)
        piece.tiled += wall.placed(turn=Vec(0, heading, 0))
        piece.plain += rim.placed(turn=Vec(0, heading, 0))
    return piece


PIECES = (dune, well)
