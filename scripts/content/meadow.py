"""The meadow's attractions that are about surfaces and stance, east of the start."""

from . import palette, signs
from .mesh import ball, box, cylinder, lathe
from .piece import BEVEL, FOOTING, Piece
from .vector import ONE, Vec, around

LEDGE_HEIGHT = 1.0
PIER_WIDTH = 1.2
PIER_START, PIER_END = 21.0, 23.5  # z
PLAIN_PIER, GUARDED_PIER, FLAT_PIER = 3.0, 5.4, 7.8  # x of each one's west side


def crawl_space() -> Piece:
    piece = Piece("crawl_space", "A tunnel that is too low to stand in.")
    clearance = 1.3
    for z in (10.3, 12.6):
        piece.add_box(Vec(5.1, FOOTING, z), Vec(7.9, clearance + BEVEL, z + 0.4), palette.STONE)
    piece.add_box(Vec(5, clearance, 10.2), Vec(8, clearance + 0.3, 13.1), palette.TEAL)
    for x in (4.3, 5.5, 6.7):
        piece.plain += signs.chevron(palette.PAVING).placed(Vec(x, 0, 11.65), Vec(0, -90, 0))
    return piece


def ice() -> Piece:
    piece = Piece("ice", "Ice.", {"grip": 0.1, "material": 1})
    piece.add_box(Vec(3, FOOTING, 14.3), Vec(8.5, 0.1, 17.8), palette.ICE)
    scratch = palette.WHITE.mix(palette.ICE, 0.1)
    for x, z, length in ((4, 15.6, 0.7), (4.5, 15.7, 0.4), (6.6, 17.1, 0.8), (7.2, 17.1, 0.4), (7, 15.4, 0.5)):
        piece.plain += signs.stroke([Vec(x, 0.1, z), Vec(x + length, 0.1, z - length)], scratch, 0.06)
    return piece


def conveyor() -> Piece:
    piece = Piece("conveyor", "A conveyor belt, which runs east.", {"conveyor": Vec(2.5, 0, 0), "material": 2})
    height = 0.2
    piece.add_box(Vec(10, FOOTING, 11), Vec(16, height, 12.8), palette.NAVY)
    for i in range(6):
        piece.plain += signs.chevron(palette.GOLD).placed(Vec(10.5 + i, height, 11.9), Vec(0, -90, 0))
    for z in (10.9, 12.75):
        piece.plain += box(Vec(9.95, FOOTING, z), Vec(16.05, height + 0.02, z + 0.15), palette.GOLD, 0.03)
    return piece


def bumper() -> Piece:
    piece = Piece("bumper", "A bumper, which knocks back whoever runs into it.", {"knockback": 14})
    at = Vec(18.6, 0, 13)
    for i, color in enumerate((palette.CORAL, palette.WHITE, palette.CORAL)):
        piece.plain += cylinder(0.7, 0.4 * i, 0.4 * (i + 1), color, 16, 0.12).placed(at)
    piece.plain += ball(palette.GOLD, 10).placed(at + Vec(0, 1.2, 0), scale=Vec(0.35, 0.12, 0.35))
    piece.solids.append(cylinder(0.7, FOOTING, 1.2, palette.CORAL, 16).placed(at))
    return piece


def slippery_cone() -> Piece:
    piece = Piece("slippery_cone", "A gentle slope that can never be stood on.", {"standable": "false"})
    at = Vec(17, 0, 16.6)
    for ring in range(4):
        profile = [(1.6 - 0.4 * i, 0.15 * i) for i in (ring, ring + 1)]
        piece.plain += lathe(profile, palette.CORAL.mix(palette.WHITE, 0.25 * (ring % 2)), 16).placed(at)
    piece.solids.append(lathe([(0, FOOTING), (1.6, 0), (0, 0.6)], palette.CORAL, 16).placed(at))
    return piece


def crate() -> Piece:
    piece = Piece("crate", "A crate to push.", {"position": Vec(10.2, 0.55, 15), "shape": "box", "pushable": "true"})
    half = ONE * 0.55
    piece.plain += box(half * -0.92, half * 0.92, palette.HORN)
    for turn in (Vec(), Vec(90, 0, 0), Vec(0, 0, 90)):
        for heading in range(45, 360, 90):
            corner = around(heading, 0.47 * 2**0.5)
            batten = box(corner - Vec(0.08, 0.55, 0.08), corner + Vec(0.08, 0.55, 0.08), palette.GOLD, 0.02)
            piece.plain += batten.placed(turn=turn)
    piece.solids.append(box(half * -1, half, palette.HORN))
    return piece


def ledge_walk() -> Piece:
    piece = Piece("ledge_walk", "Three piers. The teal one turns the ledge guard on, and the navy one flat feet.")
    piece.add_building(Vec(PLAIN_PIER, FOOTING, 19.8), Vec(FLAT_PIER + PIER_WIDTH, LEDGE_HEIGHT, PIER_START))
    for step in (1, 2, 3):
        top = Vec(7, LEDGE_HEIGHT * (1 - step / 4), 19.8 - 0.35 * (step - 1) + BEVEL)
        piece.add_box(Vec(5, FOOTING, 19.8 - 0.35 * step), top, palette.PAVING)
    for x, color in ((PLAIN_PIER, palette.PAVING), (GUARDED_PIER, palette.TEAL), (FLAT_PIER, palette.NAVY)):
        piece.add_building(Vec(x, FOOTING, PIER_START), Vec(x + PIER_WIDTH, LEDGE_HEIGHT, PIER_END), color)
    return piece


def over_pier(name: str, note: str, x: float, volume: str) -> Piece:
    margin = 0.2
    lower = Vec(x - margin, LEDGE_HEIGHT + 1, PIER_START + 0.3)
    upper = Vec(x + PIER_WIDTH + margin, LEDGE_HEIGHT + 2, PIER_END + margin)
    return Piece.volume(name, note, volume, lower, upper)


def guarded_pier() -> Piece:
    return over_pier("guarded_pier", "In here, nobody walks off an edge.", GUARDED_PIER, "ledge_guard")


def flat_pier() -> Piece:
    return over_pier("flat_pier", "In here, the feet stay level up to the very edge.", FLAT_PIER, "flat_footed")


PIECES = (crawl_space, ice, conveyor, bumper, slippery_cone, crate, ledge_walk, guarded_pier, flat_pier)
