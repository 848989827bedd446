"""What the tests share. They run under a Python that has the wheel installed, from the top of the checkout."""

import random
import shlex
import shutil
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import leveret
import pandas as pd

CHECKOUT = Path(__file__).resolve().parents[2]
COMMAND = [sys.executable, "-m", "leveret"]
ROLES = {"action": "item", "reward": "click", "probability": "p"}
ROLE_FLAGS = "--action item --reward click --probability p"
FAVOURITES = {"free": "boots", "pro": "tent", "team": "kayak"}


def shop_log(rows, seed=1):
    """Three items that were shown at random. Each plan clicks on its favourite six times as often."""
    rng = random.Random(seed)
    log = []
    for _ in range(rows):
        plan = rng.choice(list(FAVOURITES))
        item = rng.choice(list(FAVOURITES.values()))
        log.append(
            {
                "plan": plan,
                "town": rng.choice(["Bern", "São Paulo", "Stoke-on-Trent, by the long canal", None]),
                "visits": rng.randrange(-2, 30),
                "user_id": rng.choice([7, 48213, 2**53 + 1, 2**62]),
                "spend": rng.choice([0.0, 3.0, rng.random() * 100, None]),
                "item": item,
                "click": int(rng.random() < (0.6 if item == FAVOURITES[plan] else 0.1)),
                "p": 1 / 3,
            }
        )
    return pd.DataFrame(log)


class Case(unittest.TestCase):
    """A test in a folder of its own, in which a warning that nobody expects is an error."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.enterContext(warnings.catch_warnings())
        warnings.simplefilter("error", leveret.LeveretWarning)

    def run_command(self, arguments, stdin=b""):
        return subprocess.run([*COMMAND, *shlex.split(arguments)], cwd=self.folder, input=stdin, capture_output=True)

    def succeed(self, arguments, stdin=b""):
        done = self.run_command(arguments, stdin)
        self.assertEqual(done.returncode, 0, f"{arguments}\n{done.stderr.decode()}")
        return done.stdout.decode()

    def refuse(self, arguments, *causes):
        done = self.run_command(arguments)
        self.assertEqual(done.returncode, 1, f"{arguments}\n{done.stderr.decode()}")
        for cause in causes:
            self.assertIn(cause, done.stderr.decode())

    def model(self, arguments, stdin=b""):
        """The bytes of the model that a command line learns."""
        self.succeed(f"{arguments} --quiet -f model.lvr", stdin)
        return (self.folder / "model.lvr").read_bytes()

    def run_python(self, code, python=sys.executable):
        done = subprocess.run([python, "-c", code], cwd=self.folder, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def assert_same(self, model, expected, what=""):
        self.assertTrue(model == expected, f"the models differ: {what}")
