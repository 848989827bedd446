"""Draws flags and data at random, and compares Leveret with Vowpal Wabbit on them.

    python3 -m tests.differential.run target/release/leveret [--seed 1] [--trials 100]

Each trial compares the predictions and the loss, then the raw predictions and the audit, and
then goes on training with each program from the other's model. A failure prints its seed;
`--seed N --trials 1 --keep DIR` leaves that trial's files in DIR.
"""

import random
import re
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.support.process import capture, scratch_folder
from bench.support.script import absolute, argument_parser
from bench.support.vw import vowpal_wabbit
from tests.conformance.outcomes import LATE_TOLERANCE, Outcome, difference, is_close, read_predictions
from tests.differential.trials import Trial, draw


class Program:
    """Leveret or Vowpal Wabbit, with a folder of its own that holds a trial's data."""

    def __init__(self, command: list[str], folder: Path, trial: Trial) -> None:
        self.command = command
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "data").write_text(trial.data)

    def learn(self, *flags: str) -> Outcome:
        run = capture([*self.command, *flags, "-d", "data", "-p", "predictions"], self.folder)
        if run.status:
            # Vowpal Wabbit prints some errors to standard output.
            run.log += run.output[-200:]
            return Outcome(run)
        return Outcome(run, read_predictions(self.folder / "predictions"))

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("program", type=absolute)
    parser.add_argument("--seed", type=int, default=1, help="the first trial's; the rest count on from it")
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--keep", type=absolute, help="a folder for the trials' files")
    args = parser.parse_args()
    vw = vowpal_wabbit()

    def passes(seed: int) -> bool:
        trial = draw(random.Random(seed))
        with scratch_folder() as scratch:
            folder = (args.keep or scratch) / str(seed)
            ours = Program([str(args.program)], folder / "ours", trial)
            theirs = Program(vw, folder / "theirs", trial)
            fault = check(trial, ours, theirs)
        if fault:
            print(f"seed {seed} [{trial.flags} {trial.run_flags}]: {fault}", flush=True)
        return not fault

    with ThreadPoolExecutor(2) as pool:
        passed = sum(pool.map(passes, range(args.seed, args.seed + args.trials)))
    print(f"{passed} passed, {args.trials - passed} failed")
    return 0 if passed == args.trials else 1


def check(trial: Trial, ours: Program, theirs: Program) -> str | None:
    """Why the trial fails, or None."""
    flags = [*shlex.split(trial.flags), *shlex.split(trial.run_flags)]
    output_flags = []
    if trial.has_audit:
        output_flags += ["--audit"]
    if trial.has_raw:
        output_flags += ["-r", "raw"]
    expected = theirs.learn(*flags, *output_flags, "-f", "model")
    if expected.run.status:
        return f"Vowpal Wabbit failed: {expected.run.log[-300:]}"
    # An audit takes a slower path, so the plain run is compared too.
    if fault := difference(ours.learn(*flags, "-f", "model"), expected, same_start=True):
        return fault
    actual = ours.learn(*flags, *output_flags)
    if fault := difference(actual, expected, same_start=True):
        return f"with {output_flags}: {fault}"
    if trial.has_raw and (fault := text_difference(ours.read("raw"), theirs.read("raw"))):
        return f"-r: {fault}"
    if trial.has_audit and (fault := text_difference(actual.run.output, expected.run.output)):
        return f"--audit: {fault}"
    for author in (ours, theirs):
        resume = ["-i", str(author.folder / "model"), *shlex.split(trial.run_flags)]
        if fault := difference(ours.learn(*resume), theirs.learn(*resume), same_start=True):
            return f"going on from {author.folder.name}: {fault}"
    return None


def text_difference(ours: str, theirs: str) -> str | None:
    """How two audits, or two files of raw predictions, differ."""
    our_lines = term_lines(ours)
    their_lines = term_lines(theirs)
    if len(our_lines) != len(their_lines):
        return f"{len(our_lines)} lines, expected {len(their_lines)}"
    for number, (our_terms, their_terms) in enumerate(zip(our_lines, their_lines), 1):
        if len(our_terms) != len(their_terms):
            return f"line {number} has {len(our_terms)} terms, expected {len(their_terms)}"
        for term, expected in zip(our_terms, their_terms):
            if not has_same_words(term, expected):
                return f"line {number}: {term!r}, expected {expected!r}"
    return None


def term_lines(text: str) -> list[list[str]]:
    """The terms of each line, sorted by name and index. An audit lists them by effect, which rounding can reorder."""
    return [sorted(line.split("\t")) for line in text.splitlines() if re.match(r"-?\d|\t.*:", line)]


def has_same_words(ours: str, theirs: str) -> bool:
    """Whether two texts are the same, but for small differences in their numbers."""
    our_words = words(ours)
    their_words = words(theirs)
    if len(our_words) != len(their_words):
        return False
    return all(is_close(word, expected, LATE_TOLERANCE) for word, expected in zip(our_words, their_words))


def words(text: str) -> list[float | str]:
    parts = re.split(r"[\s:@]+", text.strip())
    return [float(part) if re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", part) else part for part in parts]


if __name__ == "__main__":
    sys.exit(main())
