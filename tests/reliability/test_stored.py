"""The files in tests/stored open for good, and any damage to one is noticed."""

import random
import re
import subprocess
from pathlib import Path

from tests.reliability.workbench import BANDIT, IS_LONG, PROGRAM, STORED, Workbench, note

# The arguments that use each file. NAME.expected is what they printed when the file was made.
USES = {
    "bandit.lvr": "-i {} -d decisions.vw --quiet",
    "bandit.model": "-i {} -d decisions.vw --quiet",
    "predict-only.lvr": "-t -i {} -d decisions.vw --quiet",
    "reward-net.lvr": "-t -i {} -d decisions.vw --quiet",
    "auto.lvr": "-t -i {} -d decisions.vw --quiet",
    "hurdle.lvr": "-t -i {} -d shop.vw --quiet",
    "items.lvr": "-t -i {} -d shown.csv --quiet",
    "checkpoint.lvr": "-t -i {} -d decisions.vw --quiet",
    "decisions.lvd": f"{BANDIT} -d {{}} --quiet",
    "fields.lvd": f"{BANDIT} -d {{}} --quiet",
    "named.lvd": "-t -i items.lvr -d {} --quiet",
    "groups.lvd": "-d {} --quiet",
    "net.lvr": "net predict -i {} -d rows.tsv",
    "net.bbnet": "net predict -i {} -d rows.tsv",
    "paused/adam.lvr": "net predict -i {} -d rows.tsv",
    "paused/sgd.lvr": "net predict -i {} -d rows.tsv",
}


class Stored(Workbench):
    def test_each_file_gives_what_it_did_when_it_was_made(self) -> None:
        self.assertEqual(set(STORED.rglob("*.expected")), {STORED / f"{name}.expected" for name in USES})
        for name in USES:
            printed = numbers(subprocess.check_output(command(name, Path(name)), cwd=STORED, text=True))
            expected = numbers((STORED / f"{name}.expected").read_text())
            self.assertEqual(len(printed), len(expected), name)
            # A later release may add floats in another order.
            self.assertLess(max(abs(one - other) for one, other in zip(printed, expected)), 1e-4, name)

    def test_every_cut_or_flipped_file_is_refused(self) -> None:
        names = [name for name in USES if name.endswith((".lvr", ".lvd"))]
        trials = 10_000 if IS_LONG else 400
        for trial in range(trials):
            rng = random.Random(trial)
            name = names[trial // 2 % len(names)]
            content = bytearray((STORED / name).read_bytes())
            if trial % 2:
                del content[rng.randrange(len(content)) :]
            else:
                content[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
            path = self.folder / f"{trial}-{Path(name).name}"
            path.write_bytes(content)
            result = subprocess.run(command(name, path), cwd=STORED, capture_output=True)
            path.unlink()
            self.assertEqual(result.returncode, 1, f"trial {trial}: {result.stderr!r}")
            self.assertIn(f"error: {path}: ".encode(), result.stderr)
        note(f"{trials} damaged files were refused")


def command(name: str, path: Path) -> list[str]:
    """The command that uses the file at `path` as the stored file `name` is used, and prints its predictions."""
    return [str(PROGRAM), *USES[name].format(path).split(), "-p", "/dev/stdout"]


def numbers(text: str) -> list[float]:
    return [float(word) for word in re.split(r"[\s,:]+", text.strip())]
