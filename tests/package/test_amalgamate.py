"""scripts/amalgamate joins files whose private names clash, and the library itself."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from project import ROOT, STRICT, compiler_errors

CLASHING = {
    "LICENSE": "",
    "include/foothold/api.h": "#ifndef API_H\n#define API_H\n"
    "typedef struct fh_pair { int size, (*part)(void); } fh_pair;\nint fh_one(void);\nint fh_two(void);\n#endif\n",
    "src/lib/shared.h": "#ifndef SHARED_H\n#define SHARED_H\n#define leak 100\n"
    "static inline int helper(void) { return leak; }\n#endif\n",
    "src/lib/body.h": "#ifndef ONCE\n#define ONCE\nstatic int once(void) { return 1; }\n#endif\n"
    "static int NAME(get)(void) { return once() * STEP; }\n#undef NAME\n#undef STEP\n",
    "src/lib/one.c": """#include "foothold/api.h"
#include "shared.h"
#define LIMIT 1
#define NAME(name) one_##name
#define STEP 1000
#include "body.h"
typedef struct item { int size; } item;
typedef int (*visit)(void);
enum mode { FAST = 2, SLOW };
static const int table[] = {LIMIT, FAST}, size = 4;
static int part(void) { return SLOW; }
int fh_one(void) {
    fh_pair pair = {.size = size, .part = part};
    visit call = pair.part;
    return (item){table[0]}.size + table[1] + pair.size + call() + helper() + one_get();
}
""",
    "src/lib/two.c": """#include "foothold/api.h"
#define LIMIT 10
#define NAME(name) two_##name
#define STEP 2000
#include "body.h"
typedef struct item { char name[LIMIT]; } item;
typedef void (*visit)(int);
enum mode { SLOW = 20 };
static int table = 30, size = 40;
static int part(int leak) { return leak; }
static int helper(void) { return "helper"[6]; }
int fh_two(void) { return (int)sizeof(struct item) + SLOW + table + size + part(50) + helper() + two_get(); }
""",
}
USER = '#include "foothold.h"\n#include <stdio.h>\nint main(void) { printf("%d %d", fh_one(), fh_two()); }\n'


def amalgamate(root: Path, folder: Path, sources: list[Path]) -> None:
    subprocess.run([sys.executable, ROOT / "scripts" / "amalgamate", "--root", root, folder, *sources], check=True)


class Amalgamate(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_private_names_may_clash(self) -> None:
        for name, text in CLASHING.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text, encoding="utf-8")
        out = self.folder / "out"
        amalgamate(self.folder, out, list(self.folder.glob("src/lib/*.c")))
        errors = compiler_errors(*STRICT, f"-I{out}", out / "foothold.c", "-xc", "-", "-o", out / "user", source=USER)
        self.assertEqual("", errors)
        self.assertEqual(b"1110 2150", subprocess.check_output(out / "user"))

    def test_the_library_as_one_unoptimised_file_gives_the_same_bits(self) -> None:
        amalgamate(ROOT, self.folder, list((ROOT / "src" / "lib").rglob("*.c")))
        digest = self.folder / "digest"
        sources = [self.folder / "foothold.c", ROOT / "tests" / "package" / "digest.c"]
        flags = ["-O0", "-ffp-contract=off", f"-I{ROOT}/include", f"-I{ROOT}/tests/library"]
        self.assertEqual("", compiler_errors(*STRICT, *flags, *sources, "-lm", "-o", digest))
        self.assertEqual(subprocess.check_output(os.environ["BUILT_DIGEST"]), subprocess.check_output(digest))


if __name__ == "__main__":
    unittest.main()
