"""Figures, words and arrows, painted on the ground. Each lies in the XZ plane and reads from +Z."""

from itertools import pairwise

from .mesh import Mesh, join
from .vector import UP, Vec, around

STROKE_WIDTH = 0.11  # Of a figure that is 1 tall.
PAINT_HEIGHT = 0.008  # m above the surface, so that the two do not flicker.
# Each stroke joins points of a grid, given as column (0 or 1) and row (0 to 2, from the bottom).
STROKES = {
    "0": "00 02 12 10 00",
    "1": "10 12",
    "2": "02 12 11 01 00 10",
    "3": "02 12 11 01 11 10 00",
    "4": "02 01 11 12 10",
    "5": "12 02 01 11 10 00",
    "6": "12 02 00 10 11 01",
    "7": "02 12 10",
    "8": "01 02 12 10 00 01 11",
    "9": "11 01 02 12 10 00",
}
# The same on a grid of 5 by 5, with commas between strokes. These are the letters that the signs use.
LETTERS = {
    " ": "",
    "A": "00 03 14 34 43 40, 02 42",
    "D": "00 04 34 43 41 30 00",
    "E": "44 04 00 40, 02 32",
    "H": "00 04, 40 44, 02 42",
    "I": "20 24, 10 30, 14 34",
    "J": "44 41 30 10 01",
    "K": "00 04, 44 12 02, 12 40",
    "L": "04 00 40",
    "M": "00 04 22 44 40",
    "N": "00 04 40 44",
    "O": "10 01 03 14 34 43 41 30 10",
    "P": "00 04 34 43 32 02",
    "R": "00 04 34 43 32 02, 22 40",
    "S": "44 14 03 12 32 41 30 00",
    "T": "04 44, 24 20",
    "U": "04 01 10 30 41 44",
    "W": "04 00 22 40 44",
    "Y": "04 22 44, 22 20",
}


def stroke(points: list[Vec], color: Vec, width: float = STROKE_WIDTH) -> Mesh:
    mesh = Mesh()
    for start, end in pairwise(point + UP * PAINT_HEIGHT for point in points):
        along = (end - start).unit() * (width / 2)
        left = UP.cross(along)
        mesh.add_face([start - along + left, start - along - left, end + along - left, end + along + left], color)
    return mesh


def degrees_label(angle: int, color: Vec) -> Mesh:
    """Two figures and a degree sign, 1 tall and centred."""
    figures = [
        stroke(
            [Vec(left + 0.45 * int(point[0]), 0, 0.5 - 0.5 * int(point[1])) for point in STROKES[figure].split()], color
        )
        for figure, left in zip(f"{angle:02}", (-0.75, -0.05), strict=True)
    ]
    ring = stroke([Vec(0.7, 0, -0.4) + around(45 + 90 * i, 0.14) for i in range(5)], color, 0.07)
    return join([*figures, ring])


def label(text: str, color: Vec) -> Mesh:
    """Capitals, 1 tall and centred."""
    width, pitch = 0.56, 0.86
    left = -(pitch * (len(text) - 1) + width) / 2
    mesh = Mesh()
    for i, letter in enumerate(text):
        for line in LETTERS[letter].split(","):
            points = [Vec(width * int(point[0]) / 4, 0, 0.5 - int(point[1]) / 4) for point in line.split()]
            mesh += stroke(points, color, 0.14).placed(Vec(left + pitch * i, 0, 0))
    return mesh


def chevron(color: Vec) -> Mesh:
    """1 wide, pointing along -Z."""
    return stroke([Vec(-0.45, 0, 0.22), Vec(0, 0, -0.23), Vec(0.45, 0, 0.22)], color, 0.16)
