"""Compares this checkout's command line with an older one: first their outputs, and then their cost.

    ./dev bench --against COMMIT|PROGRAM [CASE ...] [--only bytes|cost] [--program target/debug/leveret]

bytes  Both run every workload, every learner of the engine's test suite and every kind of job. Models, predictions,
       other files, standard output and the report must be the same, byte for byte. A reworded warning, or flags
       that only the old build refuses, get a note.
cost   The instructions of both are counted, by perf or else by Valgrind. A ratio is new over old, and must be at most
       1.05. It means nothing unless both are release builds.

CASE picks the cases whose names contain it, such as `auto/`, `learner/slots` or `news`. `--list` prints the names.
"""

import argparse
import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bench.comparison.cases import Case, cost_cases, output_cases
from bench.comparison.inputs import Inputs
from bench.comparison.instructions import count_instructions, has_counters
from bench.comparison.outputs import Build, compare_outputs
from bench.support.process import CHECKOUT, scratch_folder
from bench.support.script import absolute, argument_parser

HIGHEST_RATIO = 1.05
# The share of each workload's usual events that each part runs on.
DEFAULT_SCALES = {"bytes": 0.01, "cost": 0.05}


def main() -> int:
    options = parse_arguments()
    all_cases = {"bytes": output_cases(), "cost": list(cost_cases())}
    parts = {part: select(cases, options.cases) for part, cases in all_cases.items() if options.only in (None, part)}
    if not any(parts.values()):
        sys.exit(f"no case has any of these in its name: {', '.join(options.cases)}")
    if options.list:
        print("\n".join(f"{part:6}{case.name}" for part, cases in parts.items() for case in cases))
        return 0

    old_program = absolute(options.against) if Path(options.against).is_file() else build_commit(options.against)
    new_program = options.program or build_release(CHECKOUT)
    failures = 0
    with scratch_folder() as scratch:
        for part, cases in parts.items():
            if not cases:
                continue
            folder = (options.keep or scratch) / part
            inputs = Inputs(folder / "inputs", options.seed, options.scale or DEFAULT_SCALES[part])
            for case in cases:
                inputs.prepare(case.steps)
            old = Build(old_program, folder / "old")
            new = Build(new_program, folder / "new")
            if part == "bytes":
                failures += compare_bytes(cases, old, new)
            else:
                failures += compare_cost(cases, old, new, options.threads)
    return 1 if failures else 0


def parse_arguments() -> argparse.Namespace:
    parser = argument_parser(__doc__)
    parser.add_argument("against", help="a commit, which is built in target/against/, or the path of a program")
    parser.add_argument("cases", nargs="*", help="parts of the names of the cases to run (default: all)")
    parser.add_argument("--only", choices=DEFAULT_SCALES, help="run one of the two parts")
    parser.add_argument("--program", type=absolute, help="the new program (default: this checkout's release build)")
    parser.add_argument("--scale", type=float, help="the share of each workload's usual events (default 0.01 and 0.05)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--threads", type=int, default=1, help="the threads of a run whose instructions are counted")
    parser.add_argument("--keep", type=absolute, help="a new folder in which to leave the inputs and outputs")
    parser.add_argument("--list", action="store_true", help="print the names of the cases, and run nothing")
    options = parser.parse_intermixed_args()
    if options.keep and options.keep.exists():
        parser.error(f"{options.keep} already exists")
    return options


def select(cases: Iterable[Case], patterns: list[str]) -> list[Case]:
    return [case for case in cases if not patterns or any(pattern in case.name for pattern in patterns)]


def build_commit(revision: str) -> Path:
    """Builds a commit's command line in a copy of its files, and returns the program."""
    resolve = ["git", "rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}"]
    commit = subprocess.run(resolve, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True).stdout.strip()
    if not commit:
        sys.exit(f"{revision} is neither a file nor a commit")
    source = CHECKOUT / "target/against" / commit
    if not source.exists():
        # The copy gets its name only once it is whole.
        partial = source.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], cwd=partial, input=archive, check=True)
        partial.rename(source)
    return build_release(source)


def build_release(source: Path) -> Path:
    subprocess.run(["cargo", "build", "--locked", "--release", "--target-dir", "target"], cwd=source, check=True)
    return source / "target/release/leveret"


def compare_bytes(cases: list[Case], old: Build, new: Build) -> int:
    """Prints each case whose outputs differ, and returns their number."""
    failures = 0
    refusals = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for case, verdict in zip(cases, pool.map(lambda case: compare_outputs(case, old, new), cases)):
            if verdict.difference:
                failures += 1
                print(f"DIFFERS {case.name}: {verdict.difference}", flush=True)
            elif verdict.remark:
                print(f"note {case.name}: {verdict.remark}", flush=True)
            refusals += verdict.is_refused
    same = len(cases) - failures - refusals
    print(f"bytes: {same} cases are the same, {failures} differ, and the old build refuses {refusals}", flush=True)
    return failures


def compare_cost(cases: list[Case], old: Build, new: Build, threads: int) -> int:
    """Prints each case's counts and their ratio, and returns the number of ratios that are too high."""
    print(f"\nMillions of instructions, counted by {'perf' if has_counters() else 'Valgrind'}")
    print(f"{'case':28}{'old':>10}{'new':>10}{'ratio':>8}", flush=True)
    failures = 0
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        counts = pool.map(lambda case: [count_instructions(case, build, threads) for build in (old, new)], cases)
        for case, (old_count, new_count) in zip(cases, counts):
            ratio = new_count / old_count
            failures += ratio > HIGHEST_RATIO
            mark = "  SLOWER" if ratio > HIGHEST_RATIO else ""
            print(f"{case.name:28}{old_count / 1e6:10.1f}{new_count / 1e6:10.1f}{ratio:8.3f}{mark}", flush=True)
    print(f"cost: {failures} of {len(cases)} cases take over {HIGHEST_RATIO} times the instructions")
    return failures


if __name__ == "__main__":
    sys.exit(main())
