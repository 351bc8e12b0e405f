"""Writes meshes, skeletons and clips as binary glTF."""

import json
import struct
import zlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from .mesh import Mesh, Vertex
from .vector import ONE, ZERO, Vec, quaternion

COMPONENT_TYPES = {"B": 5121, "H": 5123, "f": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
ARRAY_BUFFER, ELEMENT_ARRAY_BUFFER = 34962, 34963
DECIMALS = 4  # Rounding hides the last digits, in which one machine's sine differs from another's.
TILE_PIXELS = 128
TILE_METRES = 2.0


@dataclass(frozen=True)
class Bone:
    name: str
    parent: str | None
    position: Vec  # In the model. No bone is turned at rest.


@dataclass
class Pose:
    """What differs from rest, by bone."""

    turns: dict[str, Vec] = field(default_factory=dict)
    shifts: dict[str, Vec] = field(default_factory=dict)
    scales: dict[str, Vec] = field(default_factory=dict)


@dataclass(frozen=True)
class Clip:
    name: str
    seconds: float
    frames: int
    pose_at: Callable[[float], Pose]  # Takes the phase, from 0 to 1.


def tile_texture() -> bytes:
    """A PNG of four faint tiles, which give the eye a scale."""

    def shade(x: int, y: int) -> int:
        half = TILE_PIXELS // 2
        if x % half in (0, half - 1) or y % half in (0, half - 1):
            return 226
        return 255 if (x < half) == (y < half) else 244

    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(bytes([0, *(shade(x, y) for x in range(TILE_PIXELS))]) for y in range(TILE_PIXELS))
    header = struct.pack(">IIBBBBB", TILE_PIXELS, TILE_PIXELS, 8, 0, 0, 0, 0)
    stored = zlib.compress(rows, level=0)  # Every zlib stores alike, but they do not all compress alike.
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR" + header) + chunk(b"IDAT" + stored) + chunk(b"IEND")


def tile_coordinates(vertex: Vertex) -> tuple[float, float]:
    """Projects along the axis that the face most nearly looks down."""
    x, y, z = vertex.position * (1 / TILE_METRES)
    if abs(vertex.normal.y) > 0.6:
        return x, z
    return (z, y) if abs(vertex.normal.x) > abs(vertex.normal.z) + 0.01 else (x, y)


def rounded(values: Sequence[float]) -> tuple[float, ...]:
    return tuple(round(value, DECIMALS) + 0 for value in values)  # Adding zero makes -0.0 plain.


class Document:
    def __init__(self, name: str) -> None:
        self.binary = bytearray()
        self.bones: list[Bone] = []
        self.json: dict[str, Any] = {
            "asset": {"version": "2.0", "generator": "foothold scripts/make-assets"},
            "scene": 0,
            "scenes": [{"nodes": [0]}],
            "nodes": [{"name": name, "mesh": 0}],
            "meshes": [{"name": name, "primitives": []}],
        }

    def add_skeleton(self, bones: Sequence[Bone]) -> None:
        """Parents come before their children. Call it before adding a mesh."""
        self.bones = list(bones)
        for bone in bones:
            node = self._append("nodes", {"name": bone.name, "translation": rounded([*self._rest_offset(bone)])})
            if bone.parent is None:
                self.json["scenes"][0]["nodes"].append(node)
            else:
                self.json["nodes"][self._node(bone.parent)].setdefault("children", []).append(node)
        inverse_binds = [(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, *(bone.position * -1), 1) for bone in bones]
        self.json["nodes"][0]["skin"] = self._append(
            "skins",
            {
                "joints": [self._node(bone.name) for bone in bones],
                "inverseBindMatrices": self._accessor(inverse_binds, "f"),
            },
        )

    def add_mesh(self, mesh: Mesh, tiled: bool = False) -> None:
        columns: dict[str, tuple[str, Callable[[Vertex], Sequence[float]]]] = {
            "POSITION": ("f", lambda v: [*v.position]),
            "NORMAL": ("f", lambda v: [*v.normal]),
            "COLOR_0": ("f", lambda v: [*(min(c, 1.0) for c in v.color), 1.0]),
        }
        surface: dict[str, Any] = {"metallicFactor": 0}
        if tiled:
            columns["TEXCOORD_0"] = ("f", tile_coordinates)
            image = self._append("images", {"bufferView": self._view(tile_texture()), "mimeType": "image/png"})
            surface["baseColorTexture"] = {"index": self._append("textures", {"source": image})}
        if self.bones:
            columns["JOINTS_0"] = ("B", lambda v: [*(self._node(b) - 1 for b, _ in v.weights), 0, 0, 0][:4])
            columns["WEIGHTS_0"] = ("f", lambda v: [*(weight for _, weight in v.weights), 0, 0, 0][:4])
        rows: dict[tuple[tuple[float, ...], ...], int] = {}
        indices = [
            [rows.setdefault(tuple(rounded(read(vertex)) for _, read in columns.values()), len(rows))]
            for vertex in mesh.vertices
        ]
        self.json["meshes"][0]["primitives"].append(
            {
                "attributes": {
                    name: self._accessor([row[i] for row in rows], code, ARRAY_BUFFER, bounded=name == "POSITION")
                    for i, (name, (code, _)) in enumerate(columns.items())
                },
                "indices": self._accessor(indices, "H", ELEMENT_ARRAY_BUFFER),
                "material": self._append(
                    "materials", {"name": "tiled" if tiled else "plain", "pbrMetallicRoughness": surface}
                ),
            }
        )

    def add_clip(self, clip: Clip) -> None:
        phases = [frame / clip.frames for frame in range(clip.frames + 1)]
        poses = [clip.pose_at(phase) for phase in phases]
        times = self._accessor([[phase * clip.seconds] for phase in phases], "f", bounded=True)
        animation: dict[str, Any] = {"name": clip.name, "samplers": [], "channels": []}
        for bone in self.bones:
            tracks: dict[str, Sequence[Sequence[float]]] = {}
            if bone.name in poses[0].turns:
                tracks["rotation"] = [quaternion(pose.turns[bone.name]) for pose in poses]
            if bone.name in poses[0].shifts:
                tracks["translation"] = [[*(self._rest_offset(bone) + pose.shifts[bone.name])] for pose in poses]
            if bone.name in poses[0].scales:
                tracks["scale"] = [[*pose.scales.get(bone.name, ONE)] for pose in poses]
            for path, keys in tracks.items():
                target = {"node": self._node(bone.name), "path": path}
                animation["channels"].append({"sampler": len(animation["samplers"]), "target": target})
                animation["samplers"].append({"input": times, "output": self._accessor(keys, "f")})
        self._append("animations", animation)

    def to_glb(self) -> bytes:
        text = json.dumps({**self.json, "buffers": [{"byteLength": len(self.binary)}]}, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        body = (
            struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(self.binary), b"BIN") + self.binary
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body

    def _node(self, bone_name: str) -> int:
        return 1 + [bone.name for bone in self.bones].index(bone_name)

    def _rest_offset(self, bone: Bone) -> Vec:
        return bone.position - (ZERO if bone.parent is None else self.bones[self._node(bone.parent) - 1].position)

    def _append(self, table: str, entry: dict[str, Any]) -> int:
        self.json.setdefault(table, []).append(entry)
        return len(self.json[table]) - 1

    def _view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.binary), "byteLength": len(data)}
        self.binary += data + bytes(-len(data) % 4)
        return self._append("bufferViews", view if target is None else {**view, "target": target})

    def _accessor(
        self, elements: Sequence[Sequence[float]], code: str, target: int | None = None, bounded: bool = False
    ) -> int:
        values = [rounded(element) for element in elements]
        width = len(values[0])
        accessor: dict[str, Any] = {
            "bufferView": self._view(b"".join(struct.pack(f"<{width}{code}", *value) for value in values), target),
            "componentType": COMPONENT_TYPES[code],
            "count": len(values),
            "type": ELEMENT_TYPES[width],
        }
        if bounded:
            accessor["min"] = [min(column) for column in zip(*values, strict=True)]
            accessor["max"] = [max(column) for column in zip(*values, strict=True)]
        return self._append("accessors", accessor)
