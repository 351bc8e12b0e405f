"""A piece of the playground: one object of its scene file, with a model and a collider."""

from __future__ import annotations

from dataclasses import dataclass, field

from . import palette
from .gltf import Document, rounded
from .mesh import Mesh, box, cylinder
from .vector import Vec, smoothstep

Setting = str | float | Vec
BEVEL = 0.05  # m. Only drawn: colliders keep their sharp edges.
FOOTING = -0.3  # m. Buildings start under the turf.
PAVING_DEPTH = 0.25  # m


@dataclass
class Piece:
    name: str
    note: str  # The comment above its section.
    settings: dict[str, Setting] = field(default_factory=dict)
    plain: Mesh = field(default_factory=Mesh)
    tiled: Mesh = field(default_factory=Mesh)
    solids: list[Mesh] = field(default_factory=list)  # Each becomes a hull, unless `settings` names another shape.
    heights: str = ""  # The text of a height field, to collide with instead.

    @staticmethod
    def volume(name: str, note: str, kind: str, lower: Vec, upper: Vec) -> Piece:
        """A box with no model."""
        return Piece(name, note, {"volume": kind, "position": lower.mix(upper, 0.5), "scale": upper - lower})

    def add_box(self, lower: Vec, upper: Vec, color: Vec) -> None:
        self.tiled += box(lower, upper, color, BEVEL)
        self.solids.append(box(lower, upper, color))

    def add_building(self, lower: Vec, upper: Vec, paving: Vec = palette.PAVING) -> None:
        """Stone walls under a paved top."""
        inset = Vec(BEVEL, 0, BEVEL)
        eaves = upper.y - PAVING_DEPTH
        self.tiled += shaded_at_foot(box(lower + inset, Vec(upper.x, eaves, upper.z) - inset, palette.STONE), lower.y)
        self.tiled += box(Vec(lower.x, eaves, lower.z), upper, paving, BEVEL)
        self.solids.append(box(lower, upper, paving))

    def add_column(self, top: Vec, radius: float, bottom: float, paving: Vec = palette.PAVING) -> None:
        axis = Vec(top.x, 0, top.z)
        shaft = cylinder(radius - BEVEL, bottom, top.y - PAVING_DEPTH, palette.STONE, 12)
        cap = cylinder(radius, top.y - PAVING_DEPTH, top.y, paving, 12, BEVEL)
        self.plain += (shaded_at_foot(shaft, bottom) + cap).placed(axis)
        self.solids.append(cylinder(radius, bottom, top.y, paving, 12).placed(axis))

    def files(self) -> dict[str, bytes]:
        if "volume" in self.settings:
            return {}
        document = Document(self.name)
        for mesh, tiled in ((self.plain, False), (self.tiled, True)):
            if mesh.vertices:
                document.add_mesh(mesh, tiled)
        files = {f"{self.name}.glb": document.to_glb()}
        if self.solids:
            files[f"{self.name}_collider.obj"] = self._collider_obj().encode()
        if self.heights:
            files[f"{self.name}_heights.txt"] = self.heights.encode()
        return files

    def section(self, folder: str) -> str:
        return f"; {self.note}\n" + section(f"object {self.name}", self._file_settings(folder) | self.settings)

    def _file_settings(self, folder: str) -> dict[str, Setting]:
        if "volume" in self.settings:
            return {}
        settings: dict[str, Setting] = {"model": f"{folder}/{self.name}.glb"}
        if self.heights:
            return settings | {"heights": f"{folder}/{self.name}_heights.txt"}
        if self.solids:
            settings["collider"] = f"{folder}/{self.name}_collider.obj"
        settings["shape"] = "hull" if self.solids else "none"
        return settings

    def _collider_obj(self) -> str:
        lines = []
        written = 0
        for number, solid in enumerate(self.solids):
            points: dict[str, int] = {}
            corners = [points.setdefault(as_text(v.position), written + len(points) + 1) for v in solid.vertices]
            lines += [f"o {self.name}{number}", *(f"v {point}" for point in points)]
            lines += [f"f {a} {b} {c}" for a, b, c in zip(corners[::3], corners[1::3], corners[2::3], strict=True)]
            written += len(points)
        return "\n".join(lines) + "\n"


def shaded_at_foot(mesh: Mesh, foot: float) -> Mesh:
    """Darkens a wall toward the ground, where less of the sky reaches it."""
    return mesh.painted(lambda v: v.color * (0.72 + 0.28 * smoothstep(foot, foot + 1, v.position.y)))


def as_text(value: Setting) -> str:
    if isinstance(value, str):
        return value
    return " ".join(f"{number:g}" for number in rounded([*value] if isinstance(value, Vec) else [value]))


def section(title: str, settings: dict[str, Setting]) -> str:
    return f"[{title}]\n" + "".join(f"{key} = {as_text(value)}\n" for key, value in settings.items())
