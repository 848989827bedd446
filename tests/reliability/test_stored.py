"""The files in tests/stored open for good, and any damage to one is noticed."""

import random
import re
import subprocess

from workbench import BANDIT, IS_LONG, PROGRAM, STORED, Workbench, note

# How each is used. NAME.expected is what that printed when the file was made.
USES = {
    "bandit.lvr": "-i {} -d decisions.vw",
    "bandit.model": "-i {} -d decisions.vw",
    "predict-only.lvr": "-t -i {} -d decisions.vw",
    "reward-net.lvr": "-t -i {} -d decisions.vw",
    "auto.lvr": "-t -i {} -d decisions.vw",
    "checkpoint.lvr": "-t -i {} -d decisions.vw",
    "decisions.lvd": f"{BANDIT} -d {{}}",
    "groups.lvd": "-d {}",
    "net.lvr": "net predict -i {} -d rows.tsv",
    "net.bbnet": "net predict -i {} -d rows.tsv",
}


def arguments(name: str, path: object) -> list[str]:
    quiet = [] if name.startswith("net.") else ["--quiet"]
    return [str(PROGRAM), *USES[name].format(path).split(), *quiet, "-p", "/dev/stdout"]


def numbers(text: str) -> list[float]:
    return [float(word) for word in re.split(r"[\s,:]+", text.strip())]


class Stored(Workbench):
    def test_each_file_gives_what_it_did_when_it_was_made(self) -> None:
        self.assertEqual({path.stem for path in STORED.glob("*.expected")}, set(USES))
        for name in USES:
            printed = numbers(subprocess.check_output(arguments(name, name), cwd=STORED, text=True))
            expected = numbers((STORED / f"{name}.expected").read_text())
            self.assertEqual(len(printed), len(expected), name)
            # A later release may add floats in another order.
            self.assertLess(max(abs(one - other) for one, other in zip(printed, expected)), 1e-4, name)

    def test_every_cut_or_flipped_file_is_refused(self) -> None:
        names = [name for name in USES if name.endswith((".lvr", ".lvd"))]
        trials = 10_000 if IS_LONG else 320
        for trial in range(trials):
            draws, name = random.Random(trial), names[trial // 2 % len(names)]
            content, path = bytearray((STORED / name).read_bytes()), self.folder / f"{trial}-{name}"
            if trial % 2:
                del content[draws.randrange(len(content)) :]
            else:
                content[draws.randrange(len(content))] ^= 1 << draws.randrange(8)
            path.write_bytes(content)
            result = subprocess.run(arguments(name, path), cwd=STORED, capture_output=True)
            path.unlink()
            self.assertEqual(result.returncode, 1, f"trial {trial}: {result.stderr!r}")
            self.assertIn(f"error: {path}: ".encode(), result.stderr)
        note(f"{trials} damaged files were refused")
