"""Vectors and rotations. Angles are degrees, as in a scene file."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

Quat = tuple[float, float, float, float]


@dataclass(frozen=True)
class Vec:
    x: float = 0.0
    y: float = 0.0
    z: float = 0.0

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __add__(self, other: Vec) -> Vec:
        return Vec(self.x + other.x, self.y + other.y, self.z + other.z)

    def __sub__(self, other: Vec) -> Vec:
        return self + other * -1

    def __mul__(self, factor: float) -> Vec:
        return Vec(self.x * factor, self.y * factor, self.z * factor)

    def scaled(self, factors: Vec) -> Vec:
        return Vec(self.x * factors.x, self.y * factors.y, self.z * factors.z)

    def dot(self, other: Vec) -> float:
        return self.x * other.x + self.y * other.y + self.z * other.z

    def cross(self, other: Vec) -> Vec:
        return Vec(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )

    def length(self) -> float:
        return math.sqrt(self.dot(self))

    def unit(self) -> Vec:
        return self * (1 / self.length())

    def mix(self, other: Vec, share: float) -> Vec:
        return self + (other - self) * share

    def turned(self, angles: Vec) -> Vec:
        x, y, z, w = quaternion(angles)
        axis = Vec(x, y, z)
        return self + axis.cross(axis.cross(self) + self * w) * 2


ZERO = Vec()
ONE = Vec(1, 1, 1)
UP = Vec(0, 1, 0)


def sin(degrees: float) -> float:
    return math.sin(math.radians(degrees))


def cos(degrees: float) -> float:
    return math.cos(math.radians(degrees))


def around(degrees: float, radius: float, y: float = 0.0) -> Vec:
    """A point of a level circle: on +Z at 0 degrees, on +X at 90."""
    return Vec(sin(degrees) * radius, y, cos(degrees) * radius)


def smoothstep(start: float, end: float, value: float) -> float:
    share = min(1.0, max(0.0, (value - start) / (end - start)))
    return share * share * (3 - 2 * share)


def quaternion(angles: Vec) -> Quat:
    """Turns about X, then Y, then Z."""
    sx, sy, sz = (sin(angle / 2) for angle in angles)
    cx, cy, cz = (cos(angle / 2) for angle in angles)
    return (
        sx * cy * cz - cx * sy * sz,
        cx * sy * cz + sx * cy * sz,
        cx * cy * sz - sx * sy * cz,
        cx * cy * cz + sx * sy * sz,
    )
