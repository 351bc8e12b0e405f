"""The pool, and the two ways up to its rim: a ladder and one-way platforms."""

from . import palette, signs
from .mesh import box, cylinder
from .piece import FOOTING, Piece
from .vector import Vec

WEST, EAST, NORTH, SOUTH = 13.0, 20.0, 1.5, 8.0  # Of its outside.
RIM_WIDTH = 1.0
RIM_HEIGHT = 3.0
WATER_LEVEL = 2.75
LADDER_X = 15.0


def pool() -> Piece:
    piece = Piece("pool", "The pool's walls, and the rails and rungs of its ladder.")
    for z in (NORTH, SOUTH - RIM_WIDTH):
        piece.add_building(Vec(WEST, FOOTING, z), Vec(EAST, RIM_HEIGHT, z + RIM_WIDTH))
    for x in (WEST, EAST - RIM_WIDTH):
        piece.add_building(Vec(x, FOOTING, NORTH + RIM_WIDTH), Vec(x + RIM_WIDTH, RIM_HEIGHT, SOUTH - RIM_WIDTH))
        # It fills the chinks between the walls, through which the water would show.
        piece.tiled += box(Vec(x + 0.1, FOOTING, NORTH + 0.1), Vec(x + 0.9, WATER_LEVEL, SOUTH - 0.1), palette.STONE)
    piece.add_box(Vec(WEST + 0.5, FOOTING, NORTH + 0.5), Vec(EAST - 0.5, 0.3, SOUTH - 0.5), palette.ICE)
    for x in (LADDER_X - 0.45, LADDER_X + 0.45):
        piece.plain += cylinder(0.05, FOOTING, RIM_HEIGHT + 0.4, palette.TEAL, 8).placed(Vec(x, 0, SOUTH + 0.05))
    for rung in range(1, 10):
        bar = cylinder(0.035, -0.45, 0.45, palette.WHITE, 6)
        piece.plain += bar.placed(Vec(LADDER_X, 0.32 * rung, SOUTH + 0.05), Vec(0, 0, 90))
    return piece


def water() -> Piece:
    lower = Vec(WEST + RIM_WIDTH / 2, 0.1, NORTH + RIM_WIDTH / 2)
    upper = Vec(EAST - RIM_WIDTH / 2, WATER_LEVEL, SOUTH - RIM_WIDTH / 2)
    return Piece.volume("water", "Its top is the surface.", "water", lower, upper)


def ladder() -> Piece:
    lower, upper = Vec(LADDER_X - 0.4, 0, SOUTH), Vec(LADDER_X + 0.4, RIM_HEIGHT, SOUTH + 0.2)
    return Piece.volume("ladder", "It faces its +Z, and the climb ends at its top.", "ladder", lower, upper)


def one_way_platforms() -> Piece:
    piece = Piece("one_way_platforms", "Jump up through them, and drop down again.", {"one_way": "true"})
    west, south = EAST - 2.5, SOUTH + 2
    for top in (RIM_HEIGHT / 2, RIM_HEIGHT):
        piece.solids.append(box(Vec(west, top - 0.1, SOUTH), Vec(EAST, top, south), palette.HORN))
        for slat in range(5):
            x = west + 0.51 * slat
            piece.plain += box(Vec(x, top - 0.1, SOUTH), Vec(x + 0.44, top, south), palette.HORN, 0.02)
        piece.plain += box(Vec(west, top - 0.3, south - 0.1), Vec(EAST, top - 0.02, south + 0.02), palette.TEAL, 0.02)
        for x in (west + 0.75, EAST - 0.75):
            arrow = signs.chevron(palette.WHITE)
            piece.plain += arrow.placed(Vec(x, top - 0.16, south + 0.02), Vec(90, 0, 0), Vec(0.35, 1, 0.35))
    for x in (west, EAST):
        piece.plain += cylinder(0.07, FOOTING, RIM_HEIGHT + 0.1, palette.BARK, 6).placed(Vec(x, 0, south))
    return piece


PIECES = (pool, water, ladder, one_way_platforms)
