#!/usr/bin/env python3
"""Checks that a command gives Vowpal Wabbit's answers on Vowpal Wabbit's own test files.

    conform.py target/release/leveret [--group core] [--case 85]

A case is a chain of command lines; the last one's predictions, average loss, example
count and readable weights are compared. Where a chain passes a model file on, it is also run
with each program reading the other's file. A case that names a workload reads it,
freshly seeded, as the file `generated`.
"""

import argparse
import json
import random
import re
import shlex
import sys
import tempfile
from math import isclose
from pathlib import Path
from typing import NamedTuple

from peer import Run, run, vowpal_wabbit
from workloads import WORKLOADS

CASES = Path(__file__).resolve().parents[3] / "shared" / "conformance" / "cases.json"

# Float sums taken in another order drift apart as learning goes on: Vowpal Wabbit
# differs from itself this much when the features on a line are reordered.
EARLY_LINES, EARLY_TOLERANCE = 100, 1e-4
LATE_SHARE, LATE_TOLERANCE = 0.99, 1e-3
LOSS_TOLERANCE = 5e-3

Line = dict[str, float | str]


class Outcome(NamedTuple):
    run: Run
    lines: list[Line]
    weights: dict[str, float]


def read_line(text: str) -> Line:
    """`2:0.9,0:0.1 tag` as values by action, plus the action that comes first."""
    line: Line = {}
    for position, token in enumerate(text.replace(",", " ").split()):
        action, _, value = token.rpartition(":")
        try:
            line[f"action {action}" if action else f"field {position}"] = float(value)
        except ValueError:
            line[f"field {position}"] = token
        if action and position == 0:
            line["first"] = action
    return line


def read_weights(step: str, folder: Path) -> dict[str, float]:
    """The weights that a step wrote as text, by `index` or `name:index`."""
    files = re.findall(r"--(?:readable_model|invert_hash) (\S+)", step)
    text = "\n".join((folder / f).read_text(errors="replace") for f in files if (folder / f).exists())
    return {
        key: float(w) for key, w in re.findall(r"^((?:\S*:)?\d+):(-?[\d.]+(?:e[-+]?\d+)?)(?: |$)", text, re.MULTILINE)
    }


def close(ours: float | str | None, theirs: float | str | None, tolerance: float) -> bool:
    if isinstance(ours, float) and isinstance(theirs, float):
        return abs(ours - theirs) <= tolerance * max(1, abs(theirs)) or str(ours) == str(theirs)
    return ours == theirs


def difference(ours: Outcome, theirs: Outcome, same_start: bool) -> str | None:
    """How two outcomes differ, or None. The early lines are held closer if both began from one model."""
    if ours.run.status:
        return f"exit {ours.run.status}: {ours.run.log.strip()[-160:]!r}"
    if len(ours.lines) != len(theirs.lines):
        return f"{len(ours.lines)} prediction lines, expected {len(theirs.lines)}"
    agreeing = values = 0
    for number, (a, b) in enumerate(zip(ours.lines, theirs.lines), 1):
        for key in a.keys() | b.keys():
            if same_start and number <= EARLY_LINES and not close(a.get(key), b.get(key), EARLY_TOLERANCE):
                return f"line {number}, {key}: {a.get(key)}, expected {b.get(key)}"
            values += 1
            agreeing += close(a.get(key), b.get(key), LATE_TOLERANCE)
    if agreeing < LATE_SHARE * values:
        return f"only {agreeing} of {values} values agree"
    keys = ours.weights.keys() | theirs.weights.keys()
    wrong = sorted(k for k in keys if not close(ours.weights.get(k, 0.0), theirs.weights.get(k, 0.0), LATE_TOLERANCE))
    if len(wrong) > (1 - LATE_SHARE) * len(keys):
        return f"{len(wrong)} of {len(keys)} readable weights differ, such as {wrong[0]}"
    for name, tolerance in [("average loss", LOSS_TOLERANCE), ("weighted example sum", 1e-6)]:
        got, expected = ours.run.summary(name), theirs.run.summary(name)
        if got != expected and (
            got is None or expected is None or not isclose(got, expected, rel_tol=tolerance, abs_tol=2e-6)
        ):
            return f"{name} {got}, expected {expected}"
    return None


def play(steps: list[str], programs: list[list[str]], data: Path) -> Outcome:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "models").mkdir()
        for word in {w for step in steps for w in shlex.split(step)}:
            if (data / word).is_file():
                (folder / word).parent.mkdir(exist_ok=True)
                (folder / word).write_bytes((data / word).read_bytes())
        for step, program in zip(steps, programs):
            result = run([*program, *shlex.split(step), "-p", "predictions"], folder)
            if result.status:
                return Outcome(result, [], {})
        lines = [read_line(text) for text in (folder / "predictions").read_text().splitlines()]
        return Outcome(result, lines, read_weights(steps[-1], folder))


def check(steps: list[str], ours: list[str], theirs: list[str], data: Path) -> str | None:
    """Why the case fails, or None."""
    earlier = len(steps) - 1
    expected = play(steps, [theirs] * len(steps), data)
    if expected.run.status:
        raise RuntimeError(f"Vowpal Wabbit failed on {steps}: {expected.run.log}")
    actual = play(steps, [ours] * len(steps), data)
    if fault := difference(actual, expected, same_start=not earlier):
        return fault
    if earlier and "-i" in steps[-1].split():
        if fault := difference(play(steps, [theirs] * earlier + [ours], data), expected, same_start=True):
            return f"reading its model: {fault}"
        if fault := difference(play(steps, [ours] * earlier + [theirs], data), actual, same_start=True):
            return f"it reading our model: {fault}"
    return None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("--group", action="append", help="core, bandit, json, slots or linear; default: all")
    parser.add_argument("--case", action="append", help="a case's name")
    parser.add_argument("--cases", type=Path, default=CASES, help="data paths are relative to this file")
    parser.add_argument("--seed", type=int, default=1, help="for generated data")
    args = parser.parse_args()
    cases = [
        case
        for case in json.loads(args.cases.read_text())
        if case["group"] in (args.group or [case["group"]]) and case["name"] in (args.case or [case["name"]])
    ]
    ours, theirs, failed = [str(args.program.resolve())], vowpal_wabbit(), 0
    for case in cases:
        with tempfile.TemporaryDirectory() as scratch:
            data = args.cases.parent
            if "workload" in case:
                data = Path(scratch)
                lines = WORKLOADS[case["workload"]].lines(random.Random(args.seed), case["events"])
                if re.search("--squarecb|--regcb", case["steps"][0]):
                    # Vowpal Wabbit mis-weights an event whose last action has the label.
                    lines = (event for event in lines if event.splitlines()[-2].startswith("|"))
                (data / "generated").write_text("".join(lines))
            if fault := check(case["steps"], ours, theirs, data):
                failed += 1
                print(f"{case['name']} [{case['steps'][-1]}], seed {args.seed}: {fault}")
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
