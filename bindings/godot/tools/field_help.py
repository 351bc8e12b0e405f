"""Writes the help text of each setting, from the comments in the public headers, as rows of a C table.

Usage: field_help.py OUTPUT_FILE
"""

import json
import re
import sys
from collections.abc import Iterator
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).parents[3] / "scripts"))

from bindings.api import Declarations, Named  # noqa: E402
from bindings.clang import INCLUDE  # noqa: E402
from bindings.headers import read_declarations  # noqa: E402

STRUCTS = ("fh_character_settings", "fh_collider_settings", "fh_camera_settings", "fh_character_input")
# A comment begins with the default, which the inspector shows by itself.
DEFAULT = r"(?:true|false|FH_\w+|-?[\d.]*\d(?: -?\d)*)"
UNITS = {"m/s^2": "The acceleration", "m/s": "The speed", "m": "The distance", "s": "The time"}

# For the settings whose comments give little but a default, or speak of C.
OWN_TEXTS = {
    "mover.radius": "The capsule's radius. It keeps a gap of a 48th of this from all that it touches.",
    "walk.speed": "The pace at full input.",
    "walk.slope_drag": "How much a slope slows it uphill. At 0 it keeps its pace.",
    "walk.turn_speed": "How fast it turns to face its way. 0 is instant.",
    "walk.sprint_speed_scale": "What the pace is multiplied by while it sprints.",
    "walk.crouch_speed_scale": "What the pace is multiplied by while it crouches.",
    "air.gravity": "How fast a fall speeds up. The project's own gravity does not apply.",
    "air.max_fall_speed": "It never falls faster than this.",
    "air.response_time": "The time to close 63% of the gap to the wanted velocity, in the air.",
    "jump.speed": "The upward speed of a jump. Its height is this squared, over twice the gravity.",
    "climb.speed": "The pace on a ladder.",
    "swim.speed": "The pace in water.",
    "swim.response_time": "The time to close 63% of the gap to the wanted velocity, in water.",
    "fly.speed": "The pace while the input says to fly.",
    "fly.response_time": "The time to close 63% of the gap to the wanted velocity, in flight.",
    "respawn.enabled": "A character that falls below the kill height goes back to its respawn point.",
    "respawn.kill_height": "The height below which it respawns, unless its respawn point is below it too.",
    "parkour.mantle_speed": "The pace of a mantle. 0 is the walking pace.",
    "parkour.shimmy_speed": "The pace along a ledge that it hangs from.",
    "parkour.wall_run_gravity_scale": "The share of gravity that acts during a wall run.",
    "parkour.slide_friction": "How fast a slide slows. It is multiplied by the ground's grip.",
    "volume": "What an Area3D is to the characters in it. A ladder is climbed from its +Z side, up to its top.",
    "crouch": "Whether it should crouch. It stands up only where there is room.",
    "sprint": "Whether it should sprint.",
    "fly": "Whether it should fly, with no gravity.",
    "root_motion": "How much of each move comes from input_root_displacement, while it is on foot.",
    "owns_velocity": "On foot, your script sets the velocity, and input_move does not steer it.",
    "max_pitch": "How far it can look up.",
    "min_pitch": "How far it can look down, as a negative angle.",
    "radius": "The distance that it keeps from all bodies. The corners of the near plane should be within it.",
}


def without_default(comment: str) -> str:
    unit = "|".join(map(re.escape, UNITS))
    if running_on := re.match(rf"{DEFAULT} ({unit}),? (?=[a-z])", comment):
        return f"{UNITS[running_on[1]]} {comment[running_on.end() :]}"
    if zero := re.fullmatch(rf"0, which is (.*?)\. (?:(?:{unit})\. )?(.*)", comment):
        return f"{without_default('0 ' + zero[2]).removeprefix('0 ')} 0 is {zero[1]}."
    return re.sub(rf"^{DEFAULT}(?: (?:{unit}|degrees, in radians))?(?:[.,] |\.?$)", "", comment)


def rows(declared: Declarations, struct: str, prefix: str) -> Iterator[tuple[str, str]]:
    for member in declared.structs[struct].fields:
        name = prefix + member.name
        if isinstance(member.type, Named) and member.type.kind == "struct" and member.type.name != "fh_vec3":
            yield from rows(declared, member.type.name, name + ".")
            continue
        text = OWN_TEXTS.get(name) or without_default(member.doc)
        if clip := re.fullmatch(r"animation\.(\w+)_time", name):
            text = f"The time that one pass of the {clip[1]} clip takes. {text[:1].upper()}{text[1:]}".strip()
        yield name, re.sub(r"`(.*?)`", r"[code]\1[/code]", text[:1].upper() + text[1:])


def main(output: Path) -> None:
    declared = read_declarations(INCLUDE)
    lines = [
        f'{{"{struct}", "{name}", {json.dumps(text)}}},\n'
        for struct in STRUCTS
        for name, text in rows(declared, struct, "")
    ]
    output.write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
