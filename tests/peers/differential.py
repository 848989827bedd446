#!/usr/bin/env python3
"""Draws flags and data at random, and compares Leveret with Vowpal Wabbit on them.

    differential.py target/release/leveret [--seed 1] [--trials 100]

Each trial compares the predictions and the loss, then the raw predictions and the audit, and
then goes on training with each program from the other's model. A failure prints its seed;
`--seed N --trials 1 --keep DIR` leaves that trial's files in DIR.
"""

import argparse
import random
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from conform import LATE_TOLERANCE, Outcome, close, difference, read_line
from peer import Run, vowpal_wabbit
from trials import Trial, draw


class Player:
    """One program, with a folder of its own."""

    def __init__(self, command: list[str], folder: Path, trial: Trial) -> None:
        self.command, self.folder, self.trial = command, folder, trial
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "data").write_text(trial.data)

    def play(self, *flags: str) -> tuple[Outcome, str]:
        """What it predicted, and what it printed."""
        command = [*self.command, *flags, "-d", "data", "-p", "predictions"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        lines = [] if done.returncode else [read_line(line) for line in self.read("predictions")]
        return Outcome(Run(done.returncode, done.stderr + done.stdout[-200:], 0, 0), lines, {}), done.stdout

    def read(self, name: str) -> list[str]:
        return (self.folder / name).read_text().splitlines()


def same_words(ours: str, theirs: str) -> bool:
    """Whether two texts are the same, but for small differences in their numbers."""
    a, b = (re.split(r"[\s:@]+", text.strip()) for text in (ours, theirs))

    def number(word: str) -> float | str:
        return float(word) if re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", word) else word

    return len(a) == len(b) and all(close(number(x), number(y), LATE_TOLERANCE) for x, y in zip(a, b))


def text_difference(ours: list[str], theirs: list[str]) -> str | None:
    """An audit lists terms by their effect, so rounding can reorder them. Here they go by name and index."""
    ours, theirs = ([line for line in lines if re.match(r"-?\d|\t.*:", line)] for lines in (ours, theirs))
    if len(ours) != len(theirs):
        return f"{len(ours)} lines, expected {len(theirs)}"
    for number, pair in enumerate(zip(ours, theirs), 1):
        a, b = (sorted(line.split("\t")) for line in pair)
        if len(a) != len(b):
            return f"line {number} has {len(a)} terms, expected {len(b)}"
        for x, y in zip(a, b):
            if not same_words(x, y):
                return f"line {number}: {x!r}, expected {y!r}"
    return None


def check(trial: Trial, commands: list[list[str]], folder: Path) -> str | None:
    """Why the trial fails, or None."""
    ours, theirs = (Player(command, folder / name, trial) for command, name in zip(commands, ["ours", "theirs"]))
    flags = [*shlex.split(trial.flags), *shlex.split(trial.run_flags)]
    seen = ["--audit"] * trial.audits + ["-r", "raw"] * trial.has_raw
    expected, audit = theirs.play(*flags, *seen, "-f", "model")
    if expected.run.status:
        return f"Vowpal Wabbit failed: {expected.run.log[-300:]}"
    # An audit takes a slower path, so the plain run is compared too.
    if fault := difference(ours.play(*flags, "-f", "model")[0], expected, same_start=True):
        return fault
    actual, our_audit = ours.play(*flags, *seen)
    if fault := difference(actual, expected, same_start=True):
        return f"with {seen}: {fault}"
    if trial.has_raw and (fault := text_difference(ours.read("raw"), theirs.read("raw"))):
        return f"-r: {fault}"
    if trial.audits and (fault := text_difference(our_audit.splitlines(), audit.splitlines())):
        return f"--audit: {fault}"
    for author in (ours, theirs):
        resume = ["-i", str(author.folder / "model"), *shlex.split(trial.run_flags)]
        if fault := difference(ours.play(*resume)[0], theirs.play(*resume)[0], same_start=True):
            return f"going on from {author.folder.name}: {fault}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("--seed", type=int, default=1, help="the first trial's; the rest count on from it")
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--keep", type=Path, help="a folder for the trials' files")
    args = parser.parse_args()
    commands = [[str(args.program.resolve())], vowpal_wabbit()]

    def passes(seed: int) -> bool:
        trial = draw(random.Random(seed))
        with tempfile.TemporaryDirectory() as scratch:
            fault = check(trial, commands, (args.keep or Path(scratch)).resolve() / str(seed))
        if fault:
            print(f"seed {seed} [{trial.flags} {trial.run_flags}]: {fault}", flush=True)
        return not fault

    with ThreadPoolExecutor(2) as pool:
        passed = sum(pool.map(passes, range(args.seed, args.seed + args.trials)))
    print(f"{passed} passed, {args.trials - passed} failed")
    return 0 if passed == args.trials else 1


if __name__ == "__main__":
    sys.exit(main())
