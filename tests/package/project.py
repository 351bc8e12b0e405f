"""What the Python tests share: the project's files, and its compiler."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
HEADERS = sorted((ROOT / "include" / "foothold").glob("*.h"))
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def code_of(header: Path) -> str:
    return re.sub(r"/\*.*?\*/", "", header.read_text(encoding="utf-8"), flags=re.DOTALL)


def compiler_errors(*arguments: str | Path, source: str = "") -> str:
    """Empty if it compiles. `source` is the standard input."""
    command = [os.environ.get("CC", "cc"), *arguments]
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    return (done.stderr or "the compiler failed") if done.returncode else ""
