"""Coloured triangles, and the solids that the content is put together from."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, product

from .vector import ONE, UP, ZERO, Vec, around, cos, sin

Weights = tuple[tuple[str, float], ...]
SLIVER_AREA = 1e-9  # m^2. The triangles at a solid's poles have none.


@dataclass(frozen=True)
class Vertex:
    position: Vec
    normal: Vec
    color: Vec
    weights: Weights = ()


@dataclass
class Mesh:
    """Each three vertices in a row are a triangle, anticlockwise from outside."""

    vertices: list[Vertex] = field(default_factory=list)

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.vertices + other.vertices)

    def add_face(self, corners: Sequence[Vec], color: Vec) -> None:
        """Adds a convex polygon, shaded flat."""
        for second, third in pairwise(corners[1:]):
            normal = (second - corners[0]).cross(third - corners[0])
            if normal.length() > SLIVER_AREA:
                self.vertices += [Vertex(corner, normal.unit(), color) for corner in (corners[0], second, third)]

    def placed(self, at: Vec = ZERO, turn: Vec = ZERO, scale: Vec = ONE) -> Mesh:
        """Scales by positive factors, turns, then moves."""
        inverse = Vec(1 / scale.x, 1 / scale.y, 1 / scale.z)
        return Mesh(
            [
                replace(
                    v,
                    position=v.position.scaled(scale).turned(turn) + at,
                    normal=v.normal.scaled(inverse).unit().turned(turn),
                )
                for v in self.vertices
            ]
        )

    def painted(self, paint: Callable[[Vertex], Vec]) -> Mesh:
        return Mesh([replace(v, color=paint(v)) for v in self.vertices])

    def weighted(self, weigh: Callable[[Vec], Weights]) -> Mesh:
        return Mesh([replace(v, weights=weigh(v.position)) for v in self.vertices])

    def bound_to(self, bone: str) -> Mesh:
        return self.weighted(lambda _: ((bone, 1.0),))

    def smoothed(self) -> Mesh:
        def place(vertex: Vertex) -> tuple[float, ...]:
            return tuple(round(c, 6) for c in vertex.position)

        sums: dict[tuple[float, ...], Vec] = {}
        for vertex in self.vertices:
            sums[place(vertex)] = sums.get(place(vertex), ZERO) + vertex.normal
        return Mesh([replace(v, normal=sums[place(v)].unit()) for v in self.vertices])


def join(meshes: Sequence[Mesh]) -> Mesh:
    return Mesh([vertex for mesh in meshes for vertex in mesh.vertices])


def loft(rings: Sequence[Sequence[Vec]], color: Vec) -> Mesh:
    """Skins a row of rings. Each runs anticlockwise as seen from the next."""
    mesh = Mesh()
    for lower, upper in pairwise(rings):
        for i in range(len(lower)):
            mesh.add_face([lower[i - 1], lower[i], upper[i], upper[i - 1]], color)
    return mesh


def lathe(profile: Sequence[tuple[float, float]], color: Vec, sides: int) -> Mesh:
    """Turns (radius, height) pairs, from the bottom up, about Y."""
    return loft([[around(360 * i / sides, radius, y) for i in range(sides)] for radius, y in profile], color)


def cylinder(radius: float, bottom: float, top: float, color: Vec, sides: int, bevel: float = 0.0) -> Mesh:
    rim = [(radius - bevel, bottom), (radius, bottom + bevel), (radius, top - bevel), (radius - bevel, top)]
    return lathe([(0, bottom), *rim, (0, top)], color, sides)


def ball(color: Vec, sides: int) -> Mesh:
    """Of radius 1, with facets."""
    bands = max(3, sides * 2 // 3)
    return lathe([(sin(180 * i / bands), -cos(180 * i / bands)) for i in range(bands + 1)], color, sides)


def ellipsoid(at: Vec, radii: Vec, color: Vec, turn: Vec = ZERO, sides: int = 14) -> Mesh:
    sphere = Mesh([replace(v, normal=v.position.unit()) for v in ball(color, sides).vertices])
    return sphere.placed(at, turn, radii)


def tube(path: Sequence[tuple[Vec, float]], color: Vec, sides: int = 10) -> Mesh:
    """A smooth limb through (point, radius) pairs, with round ends."""
    points = [point for point, _ in path]
    tangents = [(points[min(i + 1, len(path) - 1)] - points[max(i - 1, 0)]).unit() for i in range(len(path))]
    stations = [(point, radius, tangent) for (point, radius), tangent in zip(path, tangents, strict=True)]
    for angle in (45, 90):
        stations.insert(0, (points[0] - tangents[0] * (path[0][1] * sin(angle)), path[0][1] * cos(angle), tangents[0]))
        stations.append(
            (points[-1] + tangents[-1] * (path[-1][1] * sin(angle)), path[-1][1] * cos(angle), tangents[-1])
        )
    across = UP if abs(tangents[0].y) < 0.7 else Vec(1, 0, 0)
    rings = []
    for point, radius, tangent in stations:
        across = (across - tangent * across.dot(tangent)).unit()
        beside = tangent.cross(across)
        turns = (360 * i / sides for i in range(sides))
        rings.append([point + (across * cos(turn) + beside * sin(turn)) * radius for turn in turns])
    return loft(rings, color).smoothed()


def prism(outline: Sequence[Vec], depth: Vec, color: Vec) -> Mesh:
    """Draws a convex outline out along `depth`."""
    if (outline[1] - outline[0]).cross(outline[2] - outline[0]).dot(depth) < 0:
        outline = outline[::-1]
    far = [corner + depth for corner in outline]
    mesh = loft([outline, far], color)
    mesh.add_face(outline[::-1], color)
    mesh.add_face(far, color)
    return mesh


def box(lower: Vec, upper: Vec, color: Vec, bevel: float = 0.0) -> Mesh:
    def ring(y: float, inset: float) -> list[Vec]:
        corners = []
        for (x, z), first in product(((1, 1), (1, -1), (-1, -1), (-1, 1)), (True, False)):
            cut_x = first == (x * z > 0)
            inset_x, inset_z = (bevel, inset) if cut_x else (inset, bevel)
            corners.append(
                Vec((upper.x if x > 0 else lower.x) - x * inset_x, y, (upper.z if z > 0 else lower.z) - z * inset_z)
            )
        return corners

    rings = [ring(lower.y, bevel), ring(lower.y + bevel, 0), ring(upper.y - bevel, 0), ring(upper.y, bevel)]
    mesh = loft(rings, color)
    mesh.add_face(rings[0][::-2], color)
    mesh.add_face(rings[-1][::2], color)
    return mesh
