#!/usr/bin/env python3
"""Times each feature and shape through each interface, as a multiple of native Vowpal Wabbit's speed.

    matrix.py target/release [CASE ...] [--through cli rust npm] [--scale 10]

The SDKs get one event in each call, as text and as a typed value. It fails if the command line is under 4 times.
"""

import argparse
import gzip
import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from statistics import median

from peer import Run, run, vowpal_wabbit
from race import IDLE
from shapes import CASES, Case, Lines, as_values

LEAST = 4
COLUMNS = {"cli": ["CLI"], "rust": ["Rust", "values"], "npm": ["Node", "objects", "Chromium", "objects"]}


@lru_cache(maxsize=2)
def draw(lines: Lines, events: int, seed: int) -> list[str]:
    return list(lines(random.Random(seed), events))


@contextmanager
def npm_timer(is_wanted: bool) -> Iterator[subprocess.Popen[str] | None]:
    """It answers a line of flags and a folder with a line of seconds."""
    if not is_wanted:
        yield None
        return
    command = ["node", str(Path(__file__).parents[1] / "npm/bench/cases.js")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as timer:
        yield timer


def time_cli(case: Case, programs: list[list[str]], runs: int, folder: Path) -> list[list[Run]]:
    """Each program has a folder of its own, since they write files of one name."""
    data = ["-d", "../data.gz" if "--compressed" in case.flags else "../data"]
    homes = [folder / str(at) for at in range(len(programs))]
    for program, home in zip(programs, homes):
        home.mkdir(exist_ok=True)
        assert not case.first or not run(program + case.first.split() + data, home).status
    rounds = [
        [run(program + case.flags.split() + data, home) for program, home in zip(programs, homes)] for _ in range(runs)
    ]
    for done in rounds[0]:
        assert not done.status, done.log
    return rounds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path)
    parser.add_argument("cases", nargs="*", default=list(CASES))
    parser.add_argument("--through", nargs="+", choices=COLUMNS, default=list(COLUMNS))
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of events")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    args = parser.parse_args()
    programs, theirs, slowest = args.programs.resolve(), vowpal_wabbit(), float("inf")
    titles = [title for way in COLUMNS if way in ["cli", *args.through] for title in COLUMNS[way]]
    print(f"seed {args.seed}\n{'case':14}{'VW s':>6}" + "".join(f"{title:>9}" for title in titles))
    with tempfile.TemporaryDirectory() as name, npm_timer("npm" in args.through) as npm:
        folder = Path(name)
        (folder / "empty").touch()
        start_up = min(run(theirs + IDLE, folder).wall_seconds for _ in range(3))
        for title in args.cases:
            case = CASES[title]
            events = draw(case.lines, int(case.events * args.scale), args.seed)
            (folder / "data").write_text("".join(events))
            if "--compressed" in case.flags:
                (folder / "data.gz").write_bytes(gzip.compress((folder / "data").read_bytes(), 6))
            rounds = time_cli(case, [theirs, [str(programs / "leveret")]], args.runs, folder)
            vw_seconds = median(vw.wall_seconds for vw, _ in rounds) - start_up
            ratios = [median((vw.wall_seconds - start_up) / us.wall_seconds for vw, us in rounds)]
            slowest = min(slowest, ratios[0])
            if not case.is_cli_only and args.through != ["cli"]:
                (folder / "values").write_text("".join(as_values(events)))
                seconds = []
                if "rust" in args.through:
                    seconds += subprocess.check_output(
                        [programs / "examples/calls", case.flags, folder], text=True
                    ).split()
                if npm and npm.stdin and npm.stdout:
                    print(json.dumps([case.flags, name]), file=npm.stdin, flush=True)
                    seconds += npm.stdout.readline().split()
                ratios += [vw_seconds / float(each) for each in seconds]
            print(f"{title:14}{vw_seconds:6.2f}" + "".join(f"{ratio:9.1f}" for ratio in ratios), flush=True)
    return 0 if slowest >= LEAST else 1


if __name__ == "__main__":
    sys.exit(main())
