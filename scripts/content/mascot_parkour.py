"""The mascot's parkour clips. A wall that it faces is 0.3 m ahead, and a ledge that it hangs from is 1.15 m up.

One clip serves both ways along a ledge, and one a wall on either side, so those two favour neither.
"""

from .gltf import Clip, Pose
from .mascot_clips import SIDES, airborne, run, set_arm, set_leg
from .vector import Vec, cos, sin, smoothstep


def hang(phase: float) -> Pose:
    """Peers over the edge, with its legs dangling."""
    angle = 360 * phase
    pose = Pose()
    pose.shifts["hips"] = Vec(0, 0, 0.03)
    pose.turns["head"] = Vec(-20, 16 * sin(angle), 0)
    pose.turns["scarf"] = Vec(-62 + 4 * sin(angle), -25, 0)
    pose.turns["tail"] = Vec(-15, 20 * sin(2 * angle), 0)
    for side, x in SIDES:
        set_arm(pose, side, 124, 4, 0)
        set_leg(pose, side, 8 + 11 * x * sin(angle), 22 + 9 * x * cos(angle), 35, 3 * x)
        pose.turns[f"ear.{side}"] = Vec(0, 0, x * (3 * cos(angle) - 10))
    return pose


def shimmy(phase: float) -> Pose:
    """The hands take turns to lift and reach, and the legs swing under them."""
    angle = 720 * phase
    pose = hang(0)
    pose.turns["hips"] = Vec(0, 0, 7 * sin(angle))
    pose.turns["chest"] = Vec(0, 0, -3 * sin(angle))
    pose.turns["head"] = Vec(-20, 0, -6 * sin(angle))
    for side, x in SIDES:
        lift = max(0.0, x * sin(angle))
        pose.turns[f"arm.{side}"] = Vec(-122 - 16 * lift, x * (6 + 22 * cos(angle)), 0)
        set_leg(pose, side, 12 + 26 * lift, 24 + 40 * lift, 30, 16 * sin(angle - 50) + 9 * x)
    return pose


def mantle(phase: float) -> Pose:
    """Presses down on the edge, gets a knee over it, and stands up."""
    press = smoothstep(0, 0.55, phase)
    rise = smoothstep(0.7, 1, phase)
    fold = smoothstep(0.05, 0.5, phase) * (1 - rise)
    pose = hang(0)
    pose.shifts["hips"] = Vec(0, -0.24 * smoothstep(0.3, 0.7, phase) * (1 - rise), 0.03 * (1 - rise))
    pose.turns["hips"] = Vec(30 * fold, 0, 0)
    pose.turns["chest"] = Vec(22 * fold, 0, 0)
    pose.turns["head"] = Vec(-20 * (1 - rise) - 16 * fold, 0, 0)
    knee_up = smoothstep(0.25, 0.65, phase) * (1 - rise)
    for side, x in SIDES:
        set_arm(pose, side, (124 - 62 * press) * (1 - rise), 4 + 30 * sin(180 * press) + 10 * rise, 0)
        lift = knee_up * (1 if x > 0 else 0.25)
        set_leg(
            pose,
            side,
            8 * (1 - rise) + 125 * lift,
            22 * (1 - rise) + 85 * lift,
            35 * (1 - rise) - 45 * lift,
            16 * x * lift,
        )
    return pose


def wall_jump(phase: float) -> Pose:
    """Dives away with its legs still stretched back to the wall, and ends on the fall's first pose."""
    kick = airborne(1, 0)
    kick.turns["hips"] = Vec(30, 0, 0)
    kick.turns["head"] = Vec(-30, 0, 0)
    for side, x in SIDES:
        set_leg(kick, side, 60 if x > 0 else -22, 105 if x > 0 else 8, 40)
        set_arm(kick, side, 140, 10, -14 * x)
    falling = airborne(0, 0).turns
    share = smoothstep(0.55, 1, phase)
    kick.turns = {bone: turn.mix(falling.get(bone, Vec()), share) for bone, turn in kick.turns.items()}
    return kick


def wall_slide(phase: float) -> Pose:
    """Brakes with its hands and boots, and looks down over its shoulder."""
    judder = sin(1440 * phase)
    pose = Pose()
    pose.shifts["hips"] = Vec(0, 0.006 * judder, -0.07)
    pose.turns["chest"] = Vec(3, 0, 0)
    pose.turns["head"] = Vec(6, -55, 0)
    pose.turns["pack"] = Vec(10 + 2 * judder, 0, 0)
    pose.turns["scarf"] = Vec(40 + 14 * judder, -20, 0)
    pose.turns["tail"] = Vec(30, 0, 0)
    for side, x in SIDES:
        set_arm(pose, side, 105 + 22 * x + 2 * judder, 16 - 10 * x, 0)
        set_leg(pose, side, 58 - 16 * x, 56 - 20 * x + 2 * judder, -45, 12 * x)
        pose.turns[f"ear.{side}"] = Vec(0, 0, x * (32 + 8 * judder))
    return pose


def wall_run(phase: float) -> Pose:
    """Long strides, leaning far forward, with its arms swept back."""
    pose = run(phase)
    angle = 720 * phase
    pose.turns["hips"] = Vec(24, -6 * sin(angle), 0)
    pose.turns["chest"] = Vec(10, 6 * sin(angle), 0)
    pose.turns["head"] = Vec(-30, 0, 0)
    pose.turns["scarf"] = Vec(-25 + 12 * sin(2 * angle), 0, 0)
    for side, x in SIDES:
        swing = angle if x > 0 else angle + 180
        set_leg(pose, side, 38 + 62 * sin(swing), 14 + 90 * (0.5 + 0.5 * cos(swing + 35)) ** 1.6, 10 - 20 * sin(swing))
        set_arm(pose, side, -48 + 6 * sin(swing), 10, -4 * x)
        pose.turns[f"ear.{side}"] = Vec(0, 58 * x, 8 * x * cos(2 * angle))
    return pose


def slide(phase: float) -> Pose:
    """Feet first and leaning back, as low as its crouch."""
    judder = sin(1440 * phase)
    pose = Pose()
    pose.shifts["hips"] = Vec(0, -0.36 + 0.004 * judder, 0.2)
    pose.turns["hips"] = Vec(-58, 0, 0)
    pose.turns["chest"] = Vec(4, 0, 0)
    pose.turns["head"] = Vec(26, 0, 0)
    pose.turns["scarf"] = Vec(55 + 12 * judder, -30, 0)
    pose.turns["tail"] = Vec(60, 0, 0)
    for side, x in SIDES:
        leads = x > 0
        set_leg(pose, side, 20 if leads else 62, 4 if leads else 84, 15 if leads else 30, 7 * x)
        set_arm(pose, side, 75 if leads else -35, 35 if leads else 10, x * (30 + 2 * judder))
        pose.turns[f"ear.{side}"] = Vec(0, 35 * x, x * (15 + 8 * judder))
    return pose


# As for the other clips, the lengths are the library's defaults.
PARKOUR_CLIPS = (
    Clip("mantle", 0.6, 18, mantle),
    Clip("hang", 2, 20, hang),
    Clip("shimmy", 0.8, 24, shimmy),
    Clip("wall_jump", 0.4, 10, wall_jump),
    Clip("wall_slide", 1, 16, wall_slide),
    Clip("wall_run", 0.6, 24, wall_run),
    Clip("slide", 1, 16, slide),
)
