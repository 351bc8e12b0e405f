"""The parkour route, which runs south from the island's rim. Whoever falls off it is put back at the start.

Each obstacle is beyond a sprint with two jumps, which rises 4.2 m or goes 13 m, and beyond the other moves.
"""

import math
from itertools import pairwise
from random import Random

from . import island, palette, signs
from .mesh import Mesh, ball, box, cylinder, prism
from .piece import FOOTING, Piece, Setting
from .vector import ONE, Vec

MOVES: dict[str, Setting] = {
    "mantle_height": 1.15,  # Where the mascot's hands are when it hangs.
    "mantle_speed": 2.5,
    "ledge_hang": "true",
    "shimmy_speed": 2.5,
    "wall_jump_speed": 5,
    "wall_slide_speed": 2.5,
    "wall_run_speed": 10,
    "wall_run_duration": 2.3,
    "wall_run_gravity_scale": 0.01,
    "slide_speed": 10,
}

# The height of each floor, in the order that they are reached.
JETTY, BASTION, TOWER, LOOKOUT, COURT = 0.2, 4.8, 12.8, 18.4, 11.4
HALF_WIDTH = 2.5
LEDGE_X = 1.0  # The edge that is hung from.
BELT_START, BELT_END = Vec(LEDGE_X, TOWER + 2.5, 76), Vec(LEDGE_X, LOOKOUT, 92)
COURT_X = LEDGE_X + HALF_WIDTH  # The middle of all that comes after it.
TUNNEL_START, TUNNEL_END = 126.0, 130.0  # z
TUNNEL_HALF_WIDTH = 1.2
ON_FLOOR, ON_NORTH_FACE = Vec(0, 180, 0), Vec(90, 180, 0)  # Turns for signs.


def add_keep(piece: Piece, lower: Vec, upper: Vec, paving: Vec = palette.PAVING) -> None:
    """A building on a floating rock."""
    piece.add_building(lower, upper, paving)
    half = (upper - lower) * 0.5
    corners = [Vec(half.x * x, 0, half.z * z) for x, z in ((1, 1), (1, -1), (-1, -1), (-1, 1), (1, 1))]
    rim = [start.mix(end, i / 3) for start, end in pairwise(corners) for i in range(3)]
    rock = island.underside(rim, 5, Random(int(lower.z)))
    rock.add_face(rim, palette.GRASS)
    rock = rock.placed(lower + Vec(half.x, 0, half.z))
    piece.plain += rock
    piece.solids.append(rock)


def floor_sign(text: str, at: Vec) -> Mesh:
    arrow = signs.chevron(palette.TEAL).placed(Vec(0, 0, -0.9))
    return (signs.label(text, palette.NAVY).placed(scale=ONE * 0.5) + arrow).placed(at, ON_FLOOR)


def approach() -> Mesh:
    """Stepping stones from the start."""
    mesh = signs.label("PARKOUR", palette.WHITE).placed(Vec(1.8, 0, 13.8), scale=ONE * 0.32)
    mesh += signs.chevron(palette.WHITE).placed(Vec(1.8, 0, 14.4), ON_FLOOR, Vec(0.6, 1, 0.6))
    for i in range(5):
        at = Vec(0, 0, 17.7 + 1.6 * i)
        mesh += cylinder(0.6, -0.1, 0.03, palette.PAVING.mix(palette.STONE, 0.6), 7, 0.015).placed(at, Vec(0, 50 * i))
        mesh += signs.chevron(palette.TEAL).placed(at + Vec(0, 0.03, 0), ON_FLOOR, Vec(0.6, 1, 0.6))
    return mesh


def on_belt(along: float) -> Vec:
    """The point of the shimmy belt's edge that is this far south of its start."""
    return BELT_START.mix(BELT_END, along / (BELT_END.z - BELT_START.z))


def add_pier(piece: Piece) -> None:
    """It holds the belt up, and keeps a jump for the edge from going under it."""
    top = [on_belt(along) + Vec(0.02, -0.12, 0) for along in (0, 2.9)]
    outline = [*top, *(Vec(corner.x, TOWER + FOOTING, corner.z) for corner in top[::-1])]
    pier = prism(outline, Vec(1.46, 0, 0), palette.STONE)
    piece.tiled += pier
    piece.solids.append(pier)
    piece.plain += signs.chevron(palette.TEAL).placed(top[0].mix(top[1], 0.5) - Vec(0, 1.2, 0), Vec(90, -90, 0))


def floors() -> Piece:
    piece = Piece("parkour", "The parkour route's floors, with the wall to mantle and the chimney to wall jump up.")
    piece.plain += approach()
    piece.add_building(Vec(-2, -1, 25.2), Vec(2, JETTY, 34))
    add_keep(piece, Vec(-HALF_WIDTH, -1, 34), Vec(HALF_WIDTH, BASTION, 42))
    add_keep(piece, Vec(-HALF_WIDTH, -1, 42), Vec(HALF_WIDTH, TOWER, 47))
    for x, heading in ((-HALF_WIDTH, 90), (HALF_WIDTH - 1, -90)):
        piece.add_building(Vec(x, BASTION, 39), Vec(x + 1, TOWER + 3, 42), palette.TEAL)
        for i in range(3):
            at = Vec(x + 0.95, BASTION + 2.5 + 2 * i, 40.5) if x < 0 else Vec(x + 0.05, BASTION + 1.5 + 2 * i, 40.5)
            piece.plain += signs.chevron(palette.TEAL).placed(at, Vec(90, heading, 0))
    add_keep(piece, Vec(-HALF_WIDTH, TOWER - 1.5, 69), Vec(HALF_WIDTH, TOWER, 79))
    add_pier(piece)
    add_keep(piece, Vec(LEDGE_X, LOOKOUT - 2.5, 92), Vec(LEDGE_X + 2 * HALF_WIDTH, LOOKOUT, 97))
    add_keep(piece, Vec(COURT_X - 3, COURT - 1.5, 117), Vec(COURT_X + 3, COURT, 135))
    for text, at in (
        ("MANTLE", Vec(0, JETTY, 28.5)),
        ("WALL JUMP", Vec(0, BASTION, 37)),
        ("WALL RUN", Vec(0, TOWER, 44.5)),
        ("SHIMMY", Vec(-0.4, TOWER, 74.5)),
        ("WALL SLIDE", Vec(COURT_X, LOOKOUT, 94.5)),
        ("SLIDE", Vec(COURT_X, COURT, 123.5)),
    ):
        piece.plain += floor_sign(text, at)
    for y in (2.4, 3.2):
        piece.plain += signs.chevron(palette.TEAL).placed(Vec(0, y, 34.05), ON_NORTH_FACE)
    return piece


def running_wall() -> Piece:
    """Only a band of it is upright, or a wall slide would get across too."""
    piece = Piece("running_wall", "The wall to run along.", {"standable": "false"})
    west, east, north, south = 1.5, 3.5, 47.5, 68.5
    foot, eaves = TOWER + 1.6, TOWER + 3.6
    middle, length = (west + east) / 2, Vec(0, 0, south - north)
    band = box(Vec(west, foot, north), Vec(east, eaves, south), palette.STONE)
    roof = prism(
        [Vec(west, eaves, north), Vec(east, eaves, north), Vec(middle, eaves + 2, north)], length, palette.CORAL
    )
    keel = prism([Vec(west, foot, north), Vec(east, foot, north), Vec(middle, foot - 1.4, north)], length, palette.ROCK)
    piece.tiled += band + roof
    piece.plain += keel
    piece.solids.append(band + roof + keel)
    for i in range(10):
        piece.plain += signs.chevron(palette.TEAL).placed(
            Vec(west, (foot + eaves) / 2, north + 1.5 + 2 * i), Vec(0, 180, 90)
        )
    return piece


def shimmy_belt() -> Piece:
    """It rises, or a wall run along its edge would get across too."""
    piece = Piece("shimmy_belt", "A belt that is too fast to run against. Hang from it.", {"conveyor": Vec(0, 0, -10)})
    width, way = 1.5, BELT_END - BELT_START

    def slab(top: float, bottom: float, color: Vec) -> Mesh:
        """Between two depths, with undercut sides."""
        sides = ((top, top), (width - top, top), (width - bottom, bottom), (bottom, bottom))
        return prism([BELT_START + Vec(x, -depth, 0) for x, depth in sides], way, color)

    piece.plain += slab(0, 0.12, palette.GOLD).painted(lambda v: palette.NAVY if v.normal.y > 0 else v.color)
    piece.plain += slab(0.12, 0.6, palette.NAVY)
    piece.solids.append(slab(0, 0.6, palette.NAVY))
    tilt = Vec(-math.degrees(math.atan2(way.y, way.z)), 0, 0)
    for i in range(int(way.z)):
        piece.plain += signs.chevron(palette.GOLD).placed(on_belt(i + 0.5) + Vec(width / 2, 0, 0), tilt)
    return piece


def ferry() -> Piece:
    piece = Piece(
        "ferry",
        "A wall that carries whoever slides down it.",
        {
            "position": Vec(COURT_X, LOOKOUT, 98.5),
            "travel": Vec(0, 0, 22),
            "travel_time": 2,
            "pause": 1.5,
            "standable": "false",
        },
    )
    # A character that stands on the court fits under it, and its top is out of reach.
    foot, top = COURT - LOOKOUT + 2, 5.5
    piece.add_box(Vec(-1.2, foot, 0), Vec(1.2, top, 0.4), palette.GOLD)
    for i in range(7):
        piece.plain += signs.chevron(palette.NAVY).placed(Vec(0, foot + 0.8 + 1.5 * i, 0), Vec(-90, 0, 0))
    return piece


def tunnel_belt() -> Piece:
    piece = Piece(
        "tunnel_belt", "A belt that is too fast to crawl against.", {"conveyor": Vec(0, 0, -4.5), "grip": 0.3}
    )
    top = COURT + 0.04
    lower = Vec(COURT_X - TUNNEL_HALF_WIDTH, COURT + FOOTING, TUNNEL_START)
    piece.add_box(lower, Vec(COURT_X + TUNNEL_HALF_WIDTH, top, TUNNEL_END), palette.NAVY)
    for i in range(int(TUNNEL_END - TUNNEL_START)):
        piece.plain += signs.chevron(palette.GOLD).placed(Vec(COURT_X, top, TUNNEL_START + 0.5 + i))
    return piece


def pavilion() -> Piece:
    piece = Piece("pavilion", "The parkour route's end. The only way in to its flag is the low tunnel.")
    clearance, eaves, half = COURT + 1.4, COURT + 3.6, 2.2
    north, south = TUNNEL_END, TUNNEL_END + 2 * half
    reach = TUNNEL_HALF_WIDTH + 0.15
    piece.add_box(
        Vec(COURT_X - reach, clearance, TUNNEL_START), Vec(COURT_X + reach, clearance + 0.3, north), palette.TEAL
    )
    piece.add_box(Vec(COURT_X - reach, clearance, north), Vec(COURT_X + reach, eaves, north + 0.3), palette.STONE)
    piece.add_box(Vec(COURT_X - half, eaves, north), Vec(COURT_X + half, eaves + 0.3, south), palette.TEAL)

    def add_bar(x: float, z: float, top: float) -> None:
        piece.plain += cylinder(0.04, COURT, top, palette.WHITE, 6).placed(Vec(x, 0, z))

    def add_railing(start: Vec, end: Vec, top: float) -> None:
        """It collides as a flat wall."""
        gaps = round((end - start).length() / 0.5)
        for at in (start.mix(end, i / gaps) for i in range(gaps + 1)):
            add_bar(at.x, at.z, top)
        piece.solids.append(box(start + Vec(-0.04, COURT, -0.04), end + Vec(0.04, top, 0.04), palette.WHITE))

    for side in (-1, 1):
        inner, outer = COURT_X + side * (TUNNEL_HALF_WIDTH + 0.04), COURT_X + side * (half - 0.1)
        add_railing(Vec(inner, 0, TUNNEL_START + 0.1), Vec(inner, 0, north), clearance)
        add_railing(Vec(outer, 0, north + 0.1), Vec(outer, 0, south - 0.1), eaves)
        west, east = sorted((COURT_X + side * TUNNEL_HALF_WIDTH, COURT_X + side * half))
        piece.add_box(Vec(west, COURT + FOOTING, north), Vec(east, eaves, north + 0.3), palette.STONE)
    add_railing(Vec(COURT_X - half + 0.1, 0, south - 0.1), Vec(COURT_X + half - 0.1, 0, south - 0.1), eaves)
    foot = Vec(COURT_X, COURT, south - 0.7)
    cloth = prism([Vec(0, 6.9, 0), Vec(0, 5.7, 0), Vec(-1.6, 6.3, -1.2)], Vec(0, 0, 0.04), palette.CORAL)
    knob = ball(palette.GOLD, 8).placed(Vec(0, 7.05, 0), scale=ONE * 0.13)
    piece.plain += (cylinder(0.07, 0, 7, palette.WHITE, 8) + cloth + knob).placed(foot)
    return piece


PIECES = (floors, running_wall, shimmy_belt, ferry, tunnel_belt, pavilion)
