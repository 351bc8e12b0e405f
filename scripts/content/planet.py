"""A small planet over the meadow, and the launch pad that reaches it."""

from random import Random

from . import island, palette, signs
from .mesh import ball, cylinder
from .piece import BEVEL, FOOTING, Piece
from .vector import ONE, Vec, around

RADIUS = 2.6


def launch_pad() -> Piece:
    height = 0.2
    piece = Piece(
        "launch_pad",
        "The launch pad, which throws its rider up to the planet.",
        {"position": Vec(13.2, 0, 15.2), "launch": Vec(0, 23, 0)},
    )
    piece.plain += cylinder(1.1, FOOTING, height - 0.04, palette.NAVY, 16, BEVEL)
    piece.plain += cylinder(0.92, 0, height, palette.GOLD, 16, 0.03)
    for heading in (0, 90, 180, 270):
        arrow = signs.chevron(palette.WHITE)
        piece.plain += arrow.placed(around(heading, 0.5, height), Vec(0, heading, 0), ONE * 0.6)
    piece.solids.append(cylinder(1.1, FOOTING, height, palette.GOLD, 16))
    return piece


def planet() -> Piece:
    piece = Piece(
        "planet",
        "Near it, down is toward its centre. Jump twice to get away.",
        {"position": Vec(14.6, 12.5, 16.4), "gravity_radius": RADIUS + 3},
    )
    random = Random(5)
    globe = ball(palette.GRASS, 20).placed(scale=ONE * RADIUS)
    for first in range(0, len(globe.vertices), 3):
        face = [vertex.position for vertex in globe.vertices[first : first + 3]]
        is_path = all(abs(corner.y) < 0.4 for corner in face)
        color = palette.PAVING if is_path else palette.GRASS.mix(palette.GRASS_HIGH, random.uniform(0.2, 0.6))
        piece.plain.add_face(face, color)
    for number in range(70):
        plant = island.flower(random) if number % 2 else island.tuft(random)
        turn = Vec(random.uniform(20, 75) + 85 * (number // 35), 137.5 * number, 0)
        piece.plain += plant.placed(Vec(0, RADIUS - 0.02, 0)).placed(turn=turn)
    for turn in (Vec(25, 40, 0), Vec(55, 200, 0), Vec(125, 100, 0), Vec(120, 310, 0)):
        piece.plain += island.pine().placed(Vec(0, RADIUS - 0.05, 0), scale=ONE * 0.2).placed(turn=turn)
    piece.solids.append(globe)
    return piece


PIECES = (launch_pad, planet)
