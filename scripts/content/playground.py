"""The playground's scene file and attractions. To add one, write a function that makes a Piece, for PIECES.

The route: up the stairs, east past the pusher, up the columns, west on the shuttle, and over the islets to the flag.
The lift is the short way to the shuttle's far end. The mascot jumps 2.1 m up and 3.8 m along, and as much
again with its second jump.
"""

import math
from random import Random

from . import dune, island, meadow, palette, parkour, planet, pool, signs
from .mesh import ball, box, cylinder, join, lathe, prism
from .piece import BEVEL, FOOTING, Piece, section, shaded_at_foot
from .vector import ONE, Vec, around, cos, sin

FOLDER = "playground"
MAX_SLOPE = 50  # degrees
TERRACE_HEIGHT = 2.4
TERRACE_FRONT = -2.0  # z
TERRACE_BACK = -7.0
TOWER_HEIGHT = 7.0
SHUTTLE_LINE = -11.5  # z
SUMMIT = Vec(-1.5, 12.4, -20.5)  # where the flag stands


def terrace() -> Piece:
    piece = Piece("terrace", "The terrace, its stairs, the ledge, and the tower.")
    piece.add_building(Vec(-14, FOOTING, TERRACE_BACK), Vec(3, TERRACE_HEIGHT, TERRACE_FRONT))
    piece.add_building(Vec(3, FOOTING, -4), Vec(10, TERRACE_HEIGHT, TERRACE_FRONT))
    piece.add_building(Vec(4, FOOTING, TERRACE_BACK), Vec(9, TERRACE_HEIGHT + 2, -4), palette.TEAL)
    piece.add_building(Vec(10, FOOTING, -5), Vec(13, TERRACE_HEIGHT, TERRACE_FRONT))
    piece.add_building(Vec(-6, FOOTING, -13), Vec(-1, TOWER_HEIGHT, TERRACE_BACK), palette.TEAL)
    steps, tread = 12, 0.4
    for step in range(1, steps):
        back = TERRACE_FRONT + tread * (step - 1)
        top = TERRACE_HEIGHT * (1 - step / steps)
        color = palette.PAVING if step % 2 == 0 else palette.PAVING.mix(palette.STONE, 0.5)
        piece.plain += box(Vec(-2, FOOTING, back - BEVEL), Vec(2, top, back + tread), color, 0.025)
        piece.solids.append(box(Vec(-2, FOOTING, back), Vec(2, top, back + tread), color))
    for x in (-4.6, -2.4):
        window = [Vec(x, 5.5, 0) + Vec(cos(30 * a), sin(30 * a), 0) * 0.4 for a in range(7)]
        outline = [*window, Vec(x - 0.4, 4.4, 0), Vec(x + 0.4, 4.4, 0)]
        piece.plain += prism(outline, Vec(0, 0, 0.04), palette.NAVY).placed(Vec(0, 0, TERRACE_BACK - BEVEL))
    for x in (0.5, 2.0, 11.2):
        piece.plain += signs.chevron(palette.TEAL).placed(Vec(x, TERRACE_HEIGHT, -3), Vec(0, -90, 0))
    random = Random(3)
    for i in range(11):
        stone = cylinder(random.uniform(0.48, 0.6), -0.1, 0.02, palette.PAVING.mix(palette.STONE, 0.6), 7, 0.015)
        piece.plain += stone.placed(Vec(0.35 * math.sin(i * 1.9), 0, 3.3 + 1.3 * i), Vec(0, 50 * i, 0))
    return piece


def ramps() -> Piece:
    piece = Piece("ramps", f"Teal ramps are within the slope limit of {MAX_SLOPE} degrees, and coral ones beyond it.")
    width = 2.0
    for i, angle in enumerate((20, 35, 48, 52, 65)):
        left = -13.9 + i * (width + 0.3)
        run = TERRACE_HEIGHT / math.tan(math.radians(angle))
        top, foot = Vec(left, TERRACE_HEIGHT, TERRACE_FRONT), Vec(left, 0, TERRACE_FRONT + run)
        color = palette.TEAL if angle <= MAX_SLOPE else palette.CORAL
        wedge = prism([top, foot, Vec(left, 0, TERRACE_FRONT)], Vec(width, 0, 0), color)
        piece.plain += shaded_at_foot(wedge, -0.5)
        middle = top.mix(foot, 0.45) + Vec(width / 2, 0, 0)
        piece.plain += signs.degrees_label(angle, palette.WHITE).placed(middle, Vec(angle, 0, 0), ONE * 0.75)
        piece.solids.append(wedge)
    return piece


def moving_deck(piece: Piece, headings: tuple[float, ...]) -> Piece:
    """A gold platform with its top at the origin, and an arrow for each heading."""
    piece.add_box(Vec(-1.2, -0.3, -1.2), Vec(1.2, 0, 1.2), palette.GOLD)
    piece.plain += lathe([(0, -0.6), (0.5, -0.6), (0.9, -0.3)], palette.NAVY, 8)
    for heading in headings:
        piece.plain += signs.chevron(palette.WHITE).placed(around(heading, -0.6), Vec(0, heading, 0))
    return piece


def lift() -> Piece:
    bottom = TERRACE_HEIGHT + 0.1
    return moving_deck(
        Piece(
            "lift",
            "The lift, from the terrace to the top of the tower.",
            {
                "position": Vec(0.3, bottom, TERRACE_BACK - 1.3),
                "travel": Vec(0, TOWER_HEIGHT - bottom, 0),
                "travel_time": 2.5,
                "pause": 1.5,
            },
        ),
        (0, 90, 180, 270),
    )


def shuttle() -> Piece:
    return moving_deck(
        Piece(
            "shuttle",
            "The shuttle, between the tower and the last column.",
            {
                "position": Vec(0.3, TOWER_HEIGHT, SHUTTLE_LINE),
                "travel": Vec(8, 0, 0),
                "travel_time": 3,
                "pause": 1,
            },
        ),
        (90, 270),
    )


def pusher() -> Piece:
    piece = Piece(
        "pusher",
        "The pusher sweeps the ledge.",
        {
            "position": Vec(6.5, TERRACE_HEIGHT, -3.95),
            "travel": Vec(0, 0, 2.3),
            "travel_time": 1,
            "pause": 1,
        },
    )
    piece.add_box(Vec(-1.4, 0.02, -2.7), Vec(1.4, 1.5, 0), palette.GOLD)
    for x in (-0.7, 0.7):
        piece.plain += signs.chevron(palette.NAVY).placed(Vec(x, 0.76, 0), Vec(90, 0, 180))
    return piece


def turntable() -> Piece:
    piece = Piece("turntable", "The turntable.", {"position": Vec(7.5, 0, 4), "spin": Vec(0, 40, 0)})
    radius, height, sides = 3.0, 0.3, 24
    piece.plain += lathe(
        [(radius, FOOTING), (radius, height - BEVEL), (radius - BEVEL, height), (radius - 0.2, height)],
        palette.NAVY,
        sides,
    )
    for i in range(sides):
        corners = [around(360 * j / sides, radius - 0.2, height) for j in (i, i + 1)]
        piece.plain.add_face([Vec(0, height, 0), *corners], palette.GOLD if i // 3 % 2 == 0 else palette.PAVING)
    piece.solids.append(cylinder(radius, FOOTING, height, palette.GOLD, sides))
    piece.add_column(Vec(0, 1.3, 0), 0.6, height, palette.GOLD)
    return piece


def route() -> Piece:
    piece = Piece("route", "The jumping route: columns up to the shuttle, then islets from the tower to the flag.")
    for top in (Vec(15.3, 3.4, -4.6), Vec(16.4, 4.6, -7.8), Vec(14.6, 5.8, -10.7)):
        piece.add_column(top, 1.0, FOOTING, palette.TEAL)
    piece.add_column(Vec(11.2, TOWER_HEIGHT, SHUTTLE_LINE), 1.4, FOOTING, palette.TEAL)
    random = Random(4)
    for top, radius in (
        (Vec(-8.6, 8.0, -10), 1.2),
        (Vec(-11.6, 9.1, -12.6), 1.1),
        (Vec(-10.4, 10.2, -16.2), 1.0),
        (Vec(-6.9, 11.3, -18.2), 1.0),
        (SUMMIT, 2.8),
    ):
        rock = island.islet(radius, random).placed(top)
        piece.plain += rock
        piece.solids.append(rock)
    pole = cylinder(0.07, 0, 3.6, palette.WHITE, 8).placed(SUMMIT)
    cloth = prism([Vec(0, 3.5, 0), Vec(0, 2.3, 0), Vec(2, 2.9, 0)], Vec(0, 0, 0.04), palette.CORAL).placed(SUMMIT)
    piece.plain += join([pole, cloth, ball(palette.GOLD, 8).placed(SUMMIT + Vec(0, 3.7, 0), scale=ONE * 0.16)])
    piece.solids.append(pole)
    return piece


PIECES = (
    *(island.ground, island.trees, island.scenery),
    *(terrace, ramps, lift, shuttle, pusher, turntable, route),
    *meadow.PIECES,
    *pool.PIECES,
    *planet.PIECES,
    *dune.PIECES,
    *parkour.PIECES,
)


def build() -> dict[str, bytes]:
    """The files, by their paths under assets/."""
    pieces = [make() for make in PIECES]
    sections = [
        "; The default scene, written by scripts/make-assets. Save it while playing and it reloads.\n",
        section("world", {"kill_height": -25, "ambient": Vec(0.56, 0.56, 0.6)}),
        section("camera", {"position": Vec(0, 2.5, 18.8), "target": Vec(0, 1.5, 12.4), "fov": 58}),
        section("sun", {"position": Vec(-27, 28, 13), "color": Vec(1, 0.93, 0.8), "intensity": 2.4}),
        section(
            "character player",
            {
                "position": Vec(0, 0, 12.4),
                "yaw": 180,
                "speed": 5,
                "turn_speed": 900,
                "jump_height": 2.1,
                "jump_apex_time": 0.382,
                "jump_cut": 0.5,
                "air_jumps": 1,
                "crouch_scale": 0.68,
                "swim_speed": 3,
                "max_slope": MAX_SLOPE,
                "model_scale": 1,
                **parkour.MOVES,
            },
        ),
        *(piece.section(FOLDER) for piece in pieces),
        section("goal flag", {"position": SUMMIT}),
        section("check", {"crouch": True, "allow_falls": True}),
        "; It follows the player. Its survey is coarse, so that it is soon ready.\n"
        + section(
            "character companion",
            {
                "position": Vec(1.6, 0, 11.6),
                "yaw": 180,
                "goal": "player",
                "goal_distance": 2.5,
                "goal_spacing": 2,
                "height": 1.1,
                "speed": 5,
                "turn_speed": 900,
                "jump_height": 2.6,
                "collide_characters": False,
            },
        ),
    ]
    files = {f"{FOLDER}/{name}": data for piece in pieces for name, data in piece.files().items()}
    return files | {"playground.ini": "\n".join(sections).encode()}
