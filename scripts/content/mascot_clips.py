"""The mascot's clips, each a pose as a function of the phase.

A positive turn about X leans the body forward and swings a hanging limb back.
"""

from .gltf import Clip, Pose
from .vector import Vec, cos, sin, smoothstep

SIDES = (("L", 1.0), ("R", -1.0))


def set_leg(pose: Pose, side: str, forward: float, knee: float, toe: float, outward: float = 0.0) -> None:
    pose.turns[f"thigh.{side}"] = Vec(-forward, 0, outward)
    pose.turns[f"shin.{side}"] = Vec(knee, 0, 0)
    pose.turns[f"foot.{side}"] = Vec(toe, 0, 0)


def set_arm(pose: Pose, side: str, forward: float, elbow: float, outward: float) -> None:
    pose.turns[f"arm.{side}"] = Vec(-forward, 0, outward)
    pose.turns[f"forearm.{side}"] = Vec(-elbow, 0, 0)


def idle(phase: float) -> Pose:
    """Breathes, looks about, blinks and flicks an ear."""

    def pulse(at: float, width: float) -> float:
        return 1 - smoothstep(0, width, abs(phase - at))

    breath = sin(720 * phase)
    pose = Pose()
    pose.shifts["chest"] = Vec(0, 0.008 * breath, 0)
    pose.turns["chest"] = Vec(1.5 * breath, 4 * sin(360 * phase), 0)
    pose.turns["head"] = Vec(-3 - 2 * cos(720 * phase), 14 * sin(360 * phase), 3 * sin(360 * phase))
    pose.scales["eyes"] = Vec(1, 1 - 0.9 * max(pulse(0.3, 0.03), pulse(0.85, 0.03)), 1)
    pose.turns["tail"] = Vec(0, 30 * sin(2880 * phase) * pulse(0.6, 0.2), 0)
    pose.turns["scarf"] = Vec(-55 + 4 * breath, -25, 0)
    for side, x in SIDES:
        pose.turns[f"ear.{side}"] = Vec(0, 0, x * (4 * cos(720 * phase) + 25 * pulse(0.55 + 0.05 * x, 0.04)))
        set_arm(pose, side, 2 * breath, 14, x * (2 * breath - 4))
        pose.turns[f"foot.{side}"] = Vec(0, 10 * x, 0)
    return pose


def run(phase: float) -> Pose:
    """Four paces, as the legs are short."""
    angle = 720 * phase
    bounce = cos(2 * angle - 200)
    pose = Pose()
    pose.shifts["hips"] = Vec(0, 0.015 + 0.045 * bounce, 0)
    pose.turns["hips"] = Vec(7, -9 * sin(angle), 0)
    pose.turns["chest"] = Vec(7 + 2 * bounce, 20 * sin(angle), 0)
    pose.turns["head"] = Vec(-11 + 3 * sin(2 * angle), -9 * sin(angle), 2 * cos(angle))
    pose.turns["pack"] = Vec(7 + 7 * cos(2 * angle - 270), 0, 4 * sin(angle))
    pose.turns["scarf"] = Vec(-8 + 16 * sin(2 * angle), 12 * cos(angle), 0)
    pose.turns["tail"] = Vec(15 * bounce, 20 * sin(angle), 0)
    for side, x in SIDES:
        swing = angle if x > 0 else angle + 180
        # The knee folds while the leg comes forward, and is nearly straight as it reaches for the ground.
        knee = 18 + 85 * (0.5 + 0.5 * cos(swing + 35)) ** 1.6
        set_leg(pose, side, 20 + 50 * sin(swing), knee, 4 - 20 * sin(swing))
        set_arm(pose, side, -5 - 52 * sin(swing), 68 - 20 * sin(swing), 4 * x)
        pose.turns[f"ear.{side}"] = Vec(0, 22 * x, 20 * x * cos(2 * angle - 300))
    return pose


def airborne(rise: float, flutter: float) -> Pose:
    """`rise` is 1 in the leap and 0 in the fall. `flutter` is the fall's phase, in degrees."""

    def between(falling: float, rising: float) -> float:
        return falling + (rising - falling) * rise

    pose = Pose()
    pose.turns["chest"] = Vec(between(6, -5), between(0, 14), 0)
    pose.turns["head"] = Vec(between(8, -12), between(0, -10), 0)
    pose.turns["pack"] = Vec(between(20 + 3 * sin(flutter), 0), 0, 0)
    pose.turns["scarf"] = Vec(between(45 + 14 * sin(2 * flutter), -50), -20, 0)
    pose.turns["tail"] = Vec(between(30, -25), 0, 0)
    for side, x in SIDES:
        wave = x * sin(flutter)
        leads = x > 0
        set_leg(
            pose,
            side,
            between(22 + 16 * wave, 72 if leads else -22),
            between(38 + 14 * wave, 88 if leads else 30),
            between(12, 10 if leads else 40),
            between(9 * x, 0),
        )
        set_arm(
            pose,
            side,
            between(10 - 18 * wave, -50 if leads else 125),
            between(22, 35),
            x * between(72 + 10 * cos(flutter), 16 if leads else -38),
        )
        pose.turns[f"ear.{side}"] = Vec(0, 0, x * between(42 + 9 * sin(2 * flutter), -28))
    return pose


def jump(phase: float) -> Pose:
    """Leaps with a knee and a fist up, and ends on the fall's first pose."""
    pose = airborne(1 - smoothstep(0.6, 1, phase), 0)
    stretch = 0.08 * (1 - smoothstep(0.1, 0.6, phase))
    pose.scales["hips"] = Vec(1 - stretch / 2, 1 + stretch, 1 - stretch / 2)
    return pose


def fall(phase: float) -> Pose:
    return airborne(0, 360 * phase)


def on_all_fours(stride: float, angle: float) -> Pose:
    """Low enough for two thirds of its height. `stride` is 0 at rest and 1 in a crawl."""
    pose = Pose()
    pose.shifts["hips"] = Vec(0, -0.27 + 0.012 * stride * cos(2 * angle), -0.26)
    pose.turns["hips"] = Vec(66, 0, 5 * stride * sin(angle))
    pose.turns["chest"] = Vec(10 + 1.5 * sin(angle), 0, -9 * stride * sin(angle))
    pose.turns["head"] = Vec(-66, 0, 10 * (1 - stride) * sin(angle))
    pose.turns["scarf"] = Vec(-60, -25, 0)
    pose.turns["tail"] = Vec(-30, 25 * sin(2 * angle), 0)
    for side, x in SIDES:
        swing = stride * x * sin(angle)
        lift = stride * max(0.0, x * cos(angle))
        set_leg(pose, side, 128 + 22 * swing + 10 * lift, 118 + 12 * lift, -50 + 20 * swing, 12 * x)
        set_arm(pose, side, 88 - 30 * swing, 15 + 30 * stride * max(0.0, -x * cos(angle)), -10 * x)
        pose.turns[f"ear.{side}"] = Vec(0, 25 * x, -14 * x)
    return pose


def crouch(phase: float) -> Pose:
    return on_all_fours(0, 360 * phase)


def sneak(phase: float) -> Pose:
    return on_all_fours(1, 720 * phase)


def climb(phase: float) -> Pose:
    """A hand and the other side's foot reach up together."""
    angle = 360 * phase
    pose = Pose()
    pose.shifts["hips"] = Vec(0.03 * sin(angle), 0, -0.04)
    pose.turns["chest"] = Vec(0, 0, 6 * sin(angle))
    pose.turns["head"] = Vec(-22, 0, -5 * sin(angle))
    pose.turns["scarf"] = Vec(-60, -25, 0)
    for side, x in SIDES:
        reach = x * sin(angle)
        set_leg(pose, side, 50 - 32 * reach, 68 - 38 * reach, -12, 6 * x)
        set_arm(pose, side, 100 + 38 * reach, 35 - 22 * reach, 0)
    return pose


def swim(phase: float) -> Pose:
    """Paddles, leaning forward with its head above the water."""
    angle = 720 * phase
    pose = Pose()
    pose.shifts["hips"] = Vec(0, 0.32 + 0.025 * sin(angle), -0.2)
    pose.turns["hips"] = Vec(48, 0, 4 * sin(angle))
    pose.turns["head"] = Vec(-52, 0, -4 * sin(angle))
    pose.turns["scarf"] = Vec(-40 + 10 * sin(angle), -20, 0)
    pose.turns["tail"] = Vec(0, 25 * sin(angle), 0)
    for side, x in SIDES:
        kick = x * sin(2 * angle)
        set_leg(pose, side, -12 + 22 * kick, 28 + 16 * x * cos(2 * angle), 45, 5 * x)
        set_arm(pose, side, 95 + 40 * x * sin(angle), 40 + 30 * x * cos(angle), 8 * x)
        pose.turns[f"ear.{side}"] = Vec(0, 0, x * (12 + 6 * cos(angle)))
    return pose


def fly(phase: float) -> Pose:
    """Glides on spread arms, and flaps its ears."""
    angle = 360 * phase
    pose = Pose()
    pose.shifts["hips"] = Vec(0, 0.2 + 0.05 * sin(angle), -0.15)
    pose.turns["hips"] = Vec(52, 5 * cos(angle), 0)
    pose.turns["head"] = Vec(-48, 0, 0)
    pose.turns["scarf"] = Vec(-45 + 14 * sin(4 * angle), -20, 0)
    for side, x in SIDES:
        set_leg(pose, side, -10 + 6 * x * sin(angle), 22 + 12 * x, 45, 4 * x)
        set_arm(pose, side, 0, 8, x * (68 + 10 * cos(angle)))
        pose.turns[f"ear.{side}"] = Vec(0, 0, x * (18 + 26 * sin(4 * angle)))
    return pose


# The lengths are the library's default clip times, so the mascot suits a scene that gives none.
CLIPS = (
    Clip("idle", 4.17, 80, idle),
    Clip("run", 0.833, 32, run),
    Clip("jump", 0.694, 15, jump),
    Clip("fall", 0.417, 16, fall),
    Clip("crouch", 2, 20, crouch),
    Clip("sneak", 1.2, 24, sneak),
    Clip("climb", 0.8, 12, climb),
    Clip("swim", 1.4, 32, swim),
    Clip("fly", 1.6, 24, fly),
)
