"""Checks that a command gives Vowpal Wabbit's answers on Vowpal Wabbit's own test files.

    python3 -m tests.conformance.run target/release/leveret [--group core] [--case 85]

A case is a chain of command lines; the last one's predictions, average loss, example
count and readable weights are compared. Where a chain passes a model file on, it is also run
with each program reading the other's file. A case that names a workload reads it,
freshly seeded, as the file `generated`.
"""

import json
import re
import shlex
import shutil
import sys
from pathlib import Path
from typing import Any

from bench.support.process import SHARED, run, scratch_folder
from bench.support.script import absolute, argument_parser
from bench.support.vw import vowpal_wabbit
from bench.workloads.logs import WORKLOADS
from tests.conformance.outcomes import Outcome, difference, read_predictions, read_weights


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("program", type=absolute)
    parser.add_argument("--group", action="append", help="core, bandit, json, slots or linear; default: all")
    parser.add_argument("--case", action="append", help="a case's name")
    parser.add_argument(
        "--cases", type=Path, default=SHARED / "conformance/cases.json", help="data paths are relative to this file"
    )
    parser.add_argument("--seed", type=int, default=1, help="for generated data")
    args = parser.parse_args()
    cases = json.loads(args.cases.read_text())
    if args.group:
        cases = [case for case in cases if case["group"] in args.group]
    if args.case:
        cases = [case for case in cases if case["name"] in args.case]

    failed = 0
    for case in cases:
        with scratch_folder() as scratch:
            data = args.cases.parent
            if "workload" in case:
                data = scratch
                write_workload(case, args.seed, data / "generated")
            if fault := check(case["steps"], [str(args.program)], vowpal_wabbit(), data):
                failed += 1
                print(f"{case['name']} [{case['steps'][-1]}], seed {args.seed}: {fault}")
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0


def write_workload(case: dict[str, Any], seed: int, path: Path) -> None:
    events = WORKLOADS[case["workload"]].draw(seed, case["events"])
    if re.search("--squarecb|--regcb", case["steps"][0]):
        # Vowpal Wabbit mis-weights an event whose last action has the label.
        events = [event for event in events if event.splitlines()[-2].startswith("|")]
    path.write_text("".join(events))


def check(steps: list[str], ours: list[str], theirs: list[str], data: Path) -> str | None:
    """Why the case fails, or None."""
    earlier = len(steps) - 1
    expected = run_chain(steps, [theirs] * len(steps), data)
    if expected.run.status:
        raise RuntimeError(f"Vowpal Wabbit failed on {steps}: {expected.run.log}")
    actual = run_chain(steps, [ours] * len(steps), data)
    if fault := difference(actual, expected, same_start=not earlier):
        return fault
    if earlier and "-i" in steps[-1].split():
        if fault := difference(run_chain(steps, [theirs] * earlier + [ours], data), expected, same_start=True):
            return f"reading its model: {fault}"
        if fault := difference(run_chain(steps, [ours] * earlier + [theirs], data), actual, same_start=True):
            return f"it reading our model: {fault}"
    return None


def run_chain(steps: list[str], programs: list[list[str]], data: Path) -> Outcome:
    """Runs each step with its program, in a folder with copies of the files of `data` that the steps name."""
    with scratch_folder() as folder:
        (folder / "models").mkdir()
        for word in {word for step in steps for word in shlex.split(step)}:
            if (data / word).is_file():
                (folder / word).parent.mkdir(exist_ok=True)
                shutil.copyfile(data / word, folder / word)
        for step, program in zip(steps, programs):
            result = run([*program, *shlex.split(step), "-p", "predictions"], folder)
            if result.status:
                return Outcome(result)
        return Outcome(result, read_predictions(folder / "predictions"), read_weights(steps[-1], folder))


if __name__ == "__main__":
    sys.exit(main())
