"""Every colour of the content, as linear RGB.

In the playground, stone stands still, gold moves, teal can be walked up and coral cannot.
"""

from .vector import Vec


def from_srgb(code: int) -> Vec:
    channels = ((code >> shift & 0xFF) / 255 for shift in (16, 8, 0))
    return Vec(*(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels))


GRASS = from_srgb(0x74B258)
GRASS_HIGH = from_srgb(0xB0CE62)
LEAF = from_srgb(0x3F9470)
LEAF_LIGHT = from_srgb(0x6DB36B)
BLOSSOM = from_srgb(0xF5A9A8)
EARTH = from_srgb(0xB98A66)
BARK = from_srgb(0x86593F)
ROCK = from_srgb(0x9893A8)
STONE = from_srgb(0xDDBB94)
PAVING = from_srgb(0xF0E2C6)
GOLD = from_srgb(0xF7B93E)
TEAL = from_srgb(0x35ADA8)
CORAL = from_srgb(0xEC6650)
NAVY = from_srgb(0x39466B)
ICE = from_srgb(0xB5E3F2)
SAND = from_srgb(0xEFD9A0)
WHITE = from_srgb(0xFFFFFF)
FUR = from_srgb(0xFAF1E0)
HORN = from_srgb(0xC2925C)
PUPIL = from_srgb(0x241E2B)
