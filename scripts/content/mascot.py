"""The mascot: a mountain goat kid in hiking gear. It is 1.8 m tall, faces +Z, and has its left on +X."""

from collections.abc import Callable

from . import palette
from .gltf import Bone, Document
from .mascot_clips import CLIPS, SIDES
from .mascot_parkour import PARKOUR_CLIPS
from .mesh import Mesh, Weights, box, ellipsoid, join, lathe, tube
from .vector import Vec, around, cos, sin, smoothstep

HEAD_CENTRE = Vec(0, 1.36, 0.02)


def skeleton() -> list[Bone]:
    bones = [
        Bone("hips", None, Vec(0, 0.6, 0)),
        Bone("chest", "hips", Vec(0, 0.76, 0)),
        Bone("head", "chest", Vec(0, 1.1, 0)),
        Bone("eyes", "head", Vec(0, 1.39, 0.27)),
        Bone("pack", "chest", Vec(0, 1.0, -0.17)),
        Bone("scarf", "chest", Vec(0.17, 1.08, -0.08)),
        Bone("tail", "hips", Vec(0, 0.6, -0.17)),
    ]
    for side, x in SIDES:
        bones += [
            Bone(f"ear.{side}", "head", Vec(0.29 * x, 1.45, -0.02)),
            Bone(f"arm.{side}", "chest", Vec(0.21 * x, 0.98, 0)),
            Bone(f"forearm.{side}", f"arm.{side}", Vec(0.285 * x, 0.81, 0)),
            Bone(f"thigh.{side}", "hips", Vec(0.115 * x, 0.57, 0)),
            Bone(f"shin.{side}", f"thigh.{side}", Vec(0.115 * x, 0.35, 0)),
            Bone(f"foot.{side}", f"shin.{side}", Vec(0.115 * x, 0.14, 0)),
        ]
    return bones


def bend(lower: str, upper: str, height: float, reach: float) -> Callable[[Vec], Weights]:
    """Shares the skin between two bones, within `reach` of their joint."""

    def weigh(position: Vec) -> Weights:
        share = round(smoothstep(height - reach, height + reach, position.y), 2)
        return tuple((bone, weight) for bone, weight in ((lower, 1 - share), (upper, share)) if weight > 0)

    return weigh


def limb(start: Vec, end: Vec, start_radius: float, end_radius: float, color: Vec) -> Mesh:
    shares = (i / 6 for i in range(7))
    return tube([(start.mix(end, s), start_radius + (end_radius - start_radius) * s) for s in shares], color)


def head() -> Mesh:
    smile = [
        (Vec(0.06 * sin(a), 1.232 - 0.03 * cos(a), 0.372 - 0.012 * abs(sin(a))), 0.007) for a in range(-75, 76, 25)
    ]
    beard = [(Vec(0, 1.17, 0.26), 0.05), (Vec(0, 1.11, 0.29), 0.04), (Vec(0, 1.05, 0.33), 0.008)]
    parts = [
        ellipsoid(HEAD_CENTRE, Vec(0.33, 0.285, 0.29), palette.FUR, sides=24),
        ellipsoid(Vec(0, 1.255, 0.23), Vec(0.16, 0.115, 0.155), palette.FUR, sides=18),
        ellipsoid(Vec(0, 1.295, 0.37), Vec(0.048, 0.03, 0.028), palette.BARK, sides=10),
        tube(smile, palette.BARK, 5),
        tube(beard, palette.FUR, 8),
    ]
    for x in (-0.05, 0.0, 0.05):
        forelock = [(Vec(x, 1.59, 0.12), 0.05), (Vec(x * 1.2, 1.66, 0.17), 0.036), (Vec(x * 1.6, 1.68, 0.24), 0.008)]
        parts.append(tube(forelock, palette.FUR, 8))
    for _, x in SIDES:
        horn = [
            (Vec((0.14 + 0.012 * i) * x, 1.57 + 0.195 * sin(i * 17), -0.13 + 0.195 * cos(i * 17)), 0.068 - 0.0068 * i)
            for i in range(9)
        ]
        parts.append(tube(horn, palette.HORN))
        parts.append(
            ellipsoid(Vec(0.222 * x, 1.29, 0.205), Vec(0.055, 0.036, 0.02), palette.BLOSSOM, Vec(12, 42 * x, 0), 10)
        )
    return join(parts).bound_to("head")


def eye(x: float) -> Mesh:
    turn = Vec(-6, 24 * x, 0)
    pupil = ellipsoid(Vec(0.14 * x, 1.4, 0.268), Vec(0.046, 0.066, 0.026), palette.PUPIL, turn, 12)
    glint = ellipsoid(Vec(0.14 * x + 0.016, 1.428, 0.288 - 0.006 * x), Vec(0.016, 0.019, 0.01), palette.WHITE, turn, 8)
    return (pupil + glint).bound_to("eyes")


def ear(side: str, x: float) -> Mesh:
    turn = Vec(0, 0, -18 * x)
    outer = ellipsoid(Vec(0.42 * x, 1.41, -0.02), Vec(0.16, 0.075, 0.04), palette.FUR, turn, 12)
    inner = ellipsoid(Vec(0.43 * x, 1.407, 0.003), Vec(0.11, 0.045, 0.024), palette.BLOSSOM, turn, 10)
    return (outer + inner).bound_to(f"ear.{side}")


def torso() -> Mesh:
    jumper = [
        (0, 0.63),
        (0.21, 0.63),
        (0.238, 0.66),
        (0.24, 0.73),
        (0.232, 0.82),
        (0.215, 0.92),
        (0.18, 1.02),
        (0.11, 1.09),
        (0, 1.1),
    ]
    stripe = [(0.23, 0.79), (0.238, 0.8), (0.228, 0.87), (0.215, 0.88)]
    cloth = lathe(jumper, palette.TEAL, 18).smoothed() + lathe(stripe, palette.FUR, 18).smoothed()
    shorts = ellipsoid(Vec(0, 0.62, 0), Vec(0.222, 0.15, 0.185), palette.NAVY)
    tail = tube([(Vec(0, 0.58, -0.17), 0.04), (Vec(0, 0.59, -0.25), 0.055), (Vec(0, 0.65, -0.32), 0.015)], palette.FUR)
    body = cloth.placed(scale=Vec(1, 1, 0.85)).weighted(bend("hips", "chest", 0.76, 0.12))
    return body + shorts.bound_to("hips") + tail.bound_to("tail")


def gear() -> Mesh:
    collar = tube([(around(angle, 0.155, 1.075), 0.06) for angle in range(0, 361, 24)], palette.CORAL, 8)
    scarf_end = [(Vec(0, 0, 0), 0.04), (Vec(0, 0, -0.12), 0.06), (Vec(0, 0, -0.26), 0.07), (Vec(0, 0, -0.3), 0.05)]
    loose = tube(scarf_end, palette.CORAL, 8).placed(Vec(0.17, 1.08, -0.08), Vec(0, -28, 0), Vec(0.35, 1, 1))
    pack = join(
        [
            box(Vec(-0.16, 0.7, -0.37), Vec(0.16, 1.01, -0.15), palette.GOLD, 0.05).smoothed(),
            box(Vec(-0.165, 0.88, -0.385), Vec(0.165, 1.03, -0.15), palette.CORAL, 0.04).smoothed(),
            box(Vec(-0.025, 0.82, -0.397), Vec(0.025, 0.93, -0.36), palette.BARK, 0.01),
        ]
    )
    straps = [
        tube(
            [(Vec(0.125 * x, 0.85 + 0.2 * sin(a), 0.192 * cos(a)), 0.02) for a in range(-40, 181, 20)], palette.BARK, 6
        )
        for _, x in SIDES
    ]
    return join([collar, *straps]).bound_to("chest") + loose.bound_to("scarf") + pack.bound_to("pack")


def arm(side: str, x: float) -> Mesh:
    sleeve = limb(Vec(0.2 * x, 0.98, 0), Vec(0.335 * x, 0.7, 0), 0.07, 0.06, palette.TEAL)
    hand = ellipsoid(Vec(0.362 * x, 0.625, 0.005), Vec(0.07, 0.078, 0.072), palette.FUR, sides=12)
    return sleeve.weighted(bend(f"forearm.{side}", f"arm.{side}", 0.81, 0.06)) + hand.bound_to(f"forearm.{side}")


def leg(side: str, x: float) -> Mesh:
    hip = Vec(0.115 * x, 0.57, 0)
    fur = limb(hip, Vec(hip.x, 0.17, 0), 0.068, 0.055, palette.FUR)
    shorts = lathe([(0, 0.42), (0.085, 0.42), (0.098, 0.44), (0.1, 0.6), (0, 0.66)], palette.NAVY, 12).smoothed()
    sock = lathe([(0, 0.17), (0.08, 0.18), (0.086, 0.215), (0.075, 0.25), (0, 0.25)], palette.GOLD, 12).smoothed()
    ankle = lathe([(0.088, 0.03), (0.085, 0.12), (0.072, 0.19)], palette.CORAL, 12).smoothed()
    toe = lathe([(1, 0), (0.95, 0.4), (0.75, 0.75), (0.4, 0.95), (0, 1)], palette.CORAL, 14).smoothed()
    sole = lathe([(0, 0), (0.95, 0), (1, 0.2), (1, 0.9), (0.9, 1)], palette.BARK, 14).smoothed()
    boot = join(
        [
            ankle,
            toe.placed(Vec(0, 0.04, 0.055), scale=Vec(0.098, 0.115, 0.16)),
            sole.placed(Vec(0, 0, 0.055), scale=Vec(0.106, 0.045, 0.17)),
        ]
    )
    return join(
        [
            fur.weighted(bend(f"shin.{side}", f"thigh.{side}", 0.35, 0.07)),
            shorts.placed(Vec(hip.x, 0, 0)).bound_to(f"thigh.{side}"),
            sock.placed(Vec(hip.x, 0, 0)).bound_to(f"shin.{side}"),
            boot.placed(Vec(hip.x, 0, 0)).bound_to(f"foot.{side}"),
        ]
    )


def build() -> bytes:
    parts = [head(), torso(), gear()]
    for side, x in SIDES:
        parts += [eye(x), ear(side, x), arm(side, x), leg(side, x)]
    document = Document("mascot")
    document.add_skeleton(skeleton())
    document.add_mesh(join(parts))
    for clip in (*CLIPS, *PARKOUR_CLIPS):
        document.add_clip(clip)
    return document.to_glb()
