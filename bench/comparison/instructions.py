"""Counts the instructions that a build takes for a case. Unlike a time, the count is the same on a busy machine."""

import re
import shutil
from functools import cache
from pathlib import Path

from bench.comparison.cases import Case
from bench.comparison.outputs import Build
from bench.support.process import run

PERF = ["perf", "stat", "-x", ",", "-e", "instructions:u"]
PERF_COUNT = r"(?m)^(\d+),,instructions"
CACHEGRIND = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=cachegrind.out"]
CACHEGRIND_COUNT = r"I\s+refs:\s+([\d,]+)"


def count_instructions(case: Case, build: Build, threads: int) -> int:
    """Runs the case, and counts the instructions of its last step in all threads."""
    folder = build.case_folder(case)
    *setup, last = ([str(build.program), *step.split(), "--threads", str(threads)] for step in case.steps)
    for command in setup:
        run(command, folder).checked()
    counter = PERF if has_counters() else CACHEGRIND
    log = run([*counter, *last], folder).checked().log
    count = re.findall(PERF_COUNT if has_counters() else CACHEGRIND_COUNT, log)[-1]
    return int(count.replace(",", ""))


@cache
def has_counters() -> bool:
    """Whether `perf` can read the processor's counters, which many virtual machines hide."""
    return bool(shutil.which("perf") and re.search(PERF_COUNT, run([*PERF, "true"], Path.cwd()).log))
