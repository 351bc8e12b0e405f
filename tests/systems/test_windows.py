"""`foothold run` for Windows, under wine, against the one for Linux. scripts/check-systems runs this."""

import os
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
OUT = Path(os.environ["FOOTHOLD_SYSTEMS"])
LINUX = [str(OUT / "linux" / "foothold"), "run"]
WINDOWS = ["wine", str(OUT / "windows" / "foothold.exe"), "run"]
FLOOR = "v -9 0 -9\nv 9 0 -9\nv 9 0 9\nv -9 0 9\nf 4 3 2 1\n"
WALK = "time,move_x,move_z,jump\n0,1,0.3,0\n2,-0.5,1,1\n4,0,-1,0\n"
PATIENCE = 120  # s


class Windows(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.write("floor.obj", FLOOR)
        self.write("walk.csv", WALK)

    def write(self, name: str, text: str, encoding: str = "utf-8") -> Path:
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding=encoding)
        return path

    def run_tool(self, tool: list[str], *arguments: str, status: int = 0, given: bytes = b"") -> tuple[bytes, str]:
        command = [*tool, *arguments]
        done = subprocess.run(command, cwd=self.folder, input=given, capture_output=True, timeout=PATIENCE, check=False)
        self.assertEqual(status, done.returncode, done.stderr)
        return done.stdout, done.stderr.decode().replace("\r\n", "\n")

    def expect_the_same(self, *arguments: str, given: bytes = b"") -> None:
        arguments = (*arguments, "--duration", "6", "--trace", "-")
        self.assertEqual(self.run_tool(LINUX, *arguments, given=given), self.run_tool(WINDOWS, *arguments, given=given))

    def test_the_playground_gives_the_same_trace_and_hash(self) -> None:
        """Less the few objects that collide with a GLB file, which this build cannot read."""
        sections = (ROOT / "assets" / "playground.ini").read_text().split("\n[")
        kept = [text for text in sections if ".glb" not in text or "collider =" in text or "heights =" in text]
        self.assertGreater(len(kept), 20)
        self.write("scene.ini", "\n[".join(kept))
        (self.folder / "playground").symlink_to(ROOT / "assets" / "playground")
        self.expect_the_same("scene.ini", "--input", "walk.csv")

    def test_a_bare_level_with_input_from_a_pipe(self) -> None:
        self.expect_the_same("floor.obj", "--scale", "2", "--up", "-y", "--input", "-", given=WALK.encode("utf-16"))

    def test_a_crowd_on_threads(self) -> None:
        self.write("crowd.txt", "".join(f"{i % 8 * 0.5} 0 {i // 8 * 0.5}\n" for i in range(64)))
        self.write("scene.ini", "[object floor]\nmodel = floor.obj\n[character Søren€]\nspawns = crowd.txt\n", "cp1252")
        self.expect_the_same("scene.ini", "--threads", "3")

    def test_paths_with_backslashes_drives_and_any_letters(self) -> None:
        self.write("уровень/床.obj", FLOOR)
        absolute = "Z:" + str(self.folder / "floor.obj").replace("/", "\\")
        self.write("уровень/a.ini", f"[object a]\nmodel = 床.obj\n[object b]\nmodel = {absolute}\n[character c]\n")
        summary, _ = self.run_tool(WINDOWS, "уровень\\a.ini", "--duration", "0", "--trace", "след.csv")
        self.assertIn(b"colliders   2\n", summary)
        self.assertTrue((self.folder / "след.csv").exists())

    def test_a_trace_replaces_the_old_one(self) -> None:
        trace = self.write("trace.csv", "old")
        self.run_tool(WINDOWS, "floor.obj", "--duration", "1", "--trace", "trace.csv")
        self.assertEqual(self.run_tool(LINUX, "floor.obj", "--duration", "1", "--trace", "-")[0], trace.read_bytes())
        self.run_tool(WINDOWS, "floor.obj", "--duration", "1", "--trace", "NUL")
        self.assertEqual({"floor.obj", "walk.csv", "trace.csv"}, set(os.listdir(self.folder)))

    def test_an_input_is_known_by_another_name(self) -> None:
        _, error = self.run_tool(WINDOWS, "floor.obj", "--duration", "1", "--trace", ".\\FLOOR.OBJ", status=2)
        self.assertIn("would be written over", error)

    def test_errors_have_their_line(self) -> None:
        self.write("scene.ini", "[character a]\n\nraduis = 1\n")
        _, error = self.run_tool(WINDOWS, "scene.ini", "--duration", "1", status=1)
        self.assertIn('scene.ini:3: [character] has no key "raduis"', error)

    def test_ctrl_c_leaves_the_old_trace(self) -> None:
        trace = self.write("trace.csv", "old")
        command = [*WINDOWS, "floor.obj", "--duration", "1e9", "--trace", "trace.csv"]
        with subprocess.Popen(command, cwd=self.folder, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE) as tool:
            try:
                while tool.poll() is None and not list(self.folder.glob("*.draft-*")):
                    time.sleep(0.01)
                tool.send_signal(signal.SIGINT)
                self.assertIn(b"so the trace was not written", tool.communicate(timeout=PATIENCE)[1])
            finally:
                tool.kill()
        self.assertEqual("old", trace.read_text())
        self.assertEqual([], list(self.folder.glob("*.draft-*")))
