"""`foothold check` as a designer runs it: its status, its reports, and the replay of each proof."""

# ruff: noqa: ANN001, ANN002, ANN201, ANN204

import csv
import json
import math
import os
import shlex
import subprocess
import tempfile
import unittest
from html.parser import HTMLParser
from pathlib import Path

TOOL = os.environ["FOOTHOLD"]
ODD_NAME = "<script>x</script> & \\ 'é' \"q\"!"


def block(name, x, y, z, more=""):
    position = " ".join(str((low + high) / 2) for low, high in (x, y, z))
    scale = " ".join(str(high - low) for low, high in (x, y, z))
    return f"[object {name}]\nposition = {position}\nscale = {scale}\n{more}"


def corridor(length):
    """Walls round x from 0 to `length` and z from 0 to 3, and a player that jumps 1.2 m."""
    sides = [((-1, 0), (0, 3)), ((length, length + 1), (0, 3)), ((0, length), (-1, 0)), ((0, length), (3, 4))]
    walls = "".join(block(f"wall{i}", x, (-5, 15), z) for i, (x, z) in enumerate(sides))
    return f"[world]\ntick_rate = 30\n{walls}[character player]\nposition = 0.6 0 2.4\njump_height = 1.2\n"


# A hole at x = 2 to 2.7, and a pit from x = 5 on.
FAULTY = (
    corridor(7)
    + block("a", (0, 2), (-5, 0), (0, 3))
    + block("b", (2, 2.7), (-5, 0), (0.7, 3))
    + block("c", (2.7, 5), (-5, 0), (0, 3))
    + block("pit", (5, 7), (-5, -3), (0, 3))
)
GOALS = (
    f"[goal {ODD_NAME}]\nposition = 4 0 1\n[goal sky]\nposition = 1 6 1\n"
    "[goal vault]\nposition = 1 0 1\nreachable = no\n[goal moon]\nposition = 3 9 1\nreachable = no\n"
)


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.sources = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.sources += [value for key, value in attrs if key in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


class Check(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.scene = "it's a $level.ini"

    def tool(self, *words, status=0):
        done = subprocess.run([TOOL, *words], cwd=self.folder, capture_output=True, encoding="utf-8", check=False)
        self.assertEqual(status, done.returncode, done.stdout + done.stderr)
        return done

    def check(self, text, status, *more, out="reports/new"):
        (self.folder / self.scene).write_text(text, encoding="utf-8")
        self.done = self.tool("check", self.scene, "--out", out, *more, status=status)
        self.out = self.folder / out
        self.page = Page((self.out / "report.html").read_text(encoding="utf-8"))
        return json.loads((self.out / "report.json").read_text(encoding="utf-8"))

    def replay(self, entry):
        proof = self.out / entry["proof"]
        duration = list(csv.DictReader(proof.read_text(encoding="utf-8").splitlines()))[-1]["time"]
        trace = self.tool("run", self.scene, "--input", proof, "--duration", duration, "--trace", "-").stdout
        rows = csv.DictReader(trace.splitlines())
        return [[float(row[axis]) for axis in "xyz"] for row in rows if row["character"] == "player"]

    def test_each_finding_is_reported_once_and_replays(self):
        report = self.check(FAULTY + GOALS, 3)
        self.assertEqual(["fall", "trap", "goal", "goal"], [finding["kind"] for finding in report["findings"]])
        fall, trap, sky, vault = report["findings"]
        lowest = min(self.replay(fall), key=lambda point: point[1])
        self.assertLess(lowest[1], -15)
        self.assertLess(math.dist(fall["position"], (2.35, 0, 0.35)), 0.7)
        self.assertLess(math.dist(self.replay(trap)[-1], trap["position"]), 0.5)
        self.assertAlmostEqual(-3, trap["position"][1], 1)
        self.assertEqual(["sky", "vault"], [sky["name"], vault["name"]])
        self.assertLess(math.dist(self.replay(vault)[-1], (1, 0, 1)), 0.5)
        reached = [(goal["name"], goal["reached"], "proof" in goal) for goal in report["goals"]]
        self.assertEqual(
            [(ODD_NAME, True, True), ("sky", False, False), ("vault", True, True), ("moon", False, False)], reached
        )
        self.assertIn("findings    4\n", self.done.stdout)
        self.assertEqual("", self.done.stderr)

        self.assertNotIn("script", self.page.tags)
        self.assertIn(f"{ODD_NAME} is reached", self.page.texts)
        self.assertTrue(all(source.startswith(("data:image/png", "#")) for source in self.page.sources))
        command = next(text for text in self.page.texts if text.startswith("foothold play"))
        folder = self.folder.resolve()
        words = shlex.split(command)
        paths = [str(folder / self.scene), "--input", str(folder / "reports/new/fall-1.csv")]
        self.assertEqual(["foothold", "play", *paths, "--duration"], words[:-1])
        self.assertIn("player fell out of the level", self.tool("run", *words[2:]).stdout)
        self.assertLessEqual({"#pin-1", "#pin-2", "#entry-1"}, set(self.page.sources))
        self.assertTrue(any("One way in is from" in text for text in self.page.texts))
        self.assertIn("'\\''", command)

    def test_threads_change_no_file(self):
        folders = []
        for threads in "13":
            self.check(FAULTY, 3, "--threads", threads)
            folders.append({path.name: path.read_bytes() for path in self.out.iterdir()})
        self.assertEqual(4, len(folders[0]))
        self.assertEqual(*folders)

    def test_intended_findings_leave_it_clean(self):
        report = self.check(FAULTY + "[check]\nallow_falls = yes\nintended = trap 6 -3 1, trap 0 9 0\n", 0)
        self.assertEqual([], report["findings"])
        self.assertEqual(["fall", "trap"], [finding["kind"] for finding in report["intended"]])
        self.assertIn("there is no trap at 0 9 0", self.done.stderr)

    def test_a_mark_on_an_outer_edge_hides_no_hole(self):
        sides = [((0, 2), (0, 5)), ((2.8, 5), (0, 5)), ((2, 2.8), (0, 2)), ((2, 2.8), (2.8, 5))]
        ring = "".join(block(f"b{i}", x, (-1, 0), z) for i, (x, z) in enumerate(sides))
        report = self.check(
            f"{ring}[character player]\nposition = 1 0 1\n[check]\njump = no\nintended = fall 0 0 0\n", 3
        )
        self.assertEqual(1, len(report["findings"]))
        self.assertLess(report["findings"][0]["size"], 2)

    def test_a_budget_that_ends_settles_nothing(self):
        report = self.check(FAULTY + GOALS + "[check]\nmax_steps = 0.001\nallow_falls = yes\n", 3)
        self.assertFalse(report["complete"])
        self.assertEqual([], [finding for finding in report["findings"] if finding.get("name") != "vault"])
        self.assertIsNone(report["goals"][1]["reached"])
        self.assertIn("it came to max_steps", self.done.stdout)

    def test_a_lift_leads_to_a_second_storey_past_a_bumper_and_another_character(self):
        lift = block("lift", (4.5, 6), (0, 0.2), (0, 3), "travel = 0 3.8 0\ntravel_time = 2\npause = 1\ndelay = 0.5\n")
        bumper = block("bumper", (2, 2.4), (0, 1), (0, 0.4), "knockback = 5\n")
        floors = block("floor", (0, 6), (-1, 0), (0, 3)) + block("loft", (0, 4.5), (3.8, 4), (0, 3))
        others = "[character post]\nposition = 2.5 0 2.6\n[goal loft]\nposition = 1 4 1\n"
        report = self.check(corridor(6) + floors + lift + bumper + others, 0)
        self.assertLess(math.dist(self.replay(report["goals"][0])[-1], (1, 4, 1)), 0.5)
        self.assertEqual(2, self.page.tags.count("svg"))

    def test_a_bare_model_is_checked_from_its_safe_spot(self):
        self.scene = "slab.obj"
        report = self.check("v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\nf 1 2 3 4\n", 3)
        self.assertEqual(["fall"], [finding["kind"] for finding in report["findings"]])
        self.assertLess(min(point[1] for point in self.replay(report["findings"][0])), -15)

    def test_a_guessed_start_that_reaches_little_is_a_finding(self):
        shelves = "".join(block(f"shelf{i}", (9 + 5 * i, 11 + 5 * i), (5, 6), (0, 20)) for i in range(3))
        room = corridor(7).replace("position = 0.6 0 2.4", "safe_spot = true") + block("floor", (0, 7), (-1, 0), (0, 3))
        report = self.check(room + shelves + "[check]\nallow_falls = yes\n", 3)
        self.assertEqual(["start"], [finding["kind"] for finding in report["findings"]])
        self.assertLess(report["reached_area"], report["floor_area"] / 3)

    def test_a_guessed_start_under_a_wide_roof_is_no_finding(self):
        """Two corridors at a right angle, in a square of rock whose top is far larger than their floor."""
        rock = [((-1, 0), (0, 12)), ((12, 13), (0, 2)), ((0, 12), (-1, 0)), ((0, 2), (12, 13)), ((2, 12), (2, 12))]
        walls = "".join(block(f"rock{i}", x, (0, 3), z, "standable = false\n") for i, (x, z) in enumerate(rock))
        floors = block("a", (0, 12), (-1, 0), (0, 2)) + block("b", (0, 2), (-1, 0), (2, 12))
        roof = block("roof", (0, 12), (3, 4), (0, 12), "standable = false\n")  # so that it does not start there
        player = "[character player]\nsafe_spot = true\n"
        report = self.check(walls + floors + roof + player, 0)
        self.assertIn("are roofs", self.done.stdout)
        self.assertLess(report["reached_area"], report["floor_area"] / 3)

    def test_floor_under_a_wall_and_the_underside_of_a_slab_are_not_reached(self):
        floor = block("floor", (0, 8), (-0.5, 0), (0, 3))
        report = self.check(corridor(8) + floor + block("screen", (4, 5), (0, 15), (0, 2)), 0)
        self.assertAlmostEqual(8 * 3 - 2, report["reached_area"], delta=0.7)
        self.assertEqual(1, self.page.tags.count("svg"))

    def test_a_backdrop_is_left_out_and_a_box_bounds_the_check(self):
        scene = block("plain", (-1000, 1000), (-1, 0), (-1000, 1000)) + "[character player]\nposition = 0 0 0\n"
        self.assertTrue(self.check(scene, 0)["complete"])
        self.assertIn("backdrop", self.done.stderr)
        report = self.check(scene + "[goal far]\nposition = 9 0 0\n[check]\nlower = -3 -3 -3\nupper = 3 3 3\n", 0)
        self.assertEqual(("", None), (self.done.stderr, report["goals"][0]["reached"]))
        self.assertLess(report["places"], 200)
        (self.folder / "a.ini").write_text(scene + "[check]\nlower = 0 0 0\n", encoding="utf-8")
        self.assertIn("both lower and upper", self.tool("check", "a.ini", status=1).stderr)

    def test_wrong_calls_are_named(self):
        (self.folder / "a.ini").write_text(FAULTY, encoding="utf-8")
        self.assertIn("check needs a scene", self.tool("check", status=2).stderr)
        self.assertIn("not an option of check", self.tool("check", "a.ini", "--duration", "1", status=2).stderr)
        self.assertIn("cannot make this folder", self.tool("check", "a.ini", "--out", "a.ini", status=1).stderr)
        self.assertEqual(FAULTY, (self.folder / "a.ini").read_text(encoding="utf-8"))


if __name__ == "__main__":
    unittest.main()
