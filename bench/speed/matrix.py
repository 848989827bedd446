"""Times each feature and shape through each interface, as a multiple of native Vowpal Wabbit's speed.

    python3 -m bench.speed.matrix target/release [CASE ...] [--through cli rust npm] [--scale 10]

The SDKs get one event in each call, as text and as a typed value. It fails if the command line is under 4 times.
"""

import gzip
import json
import random
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from statistics import median

from bench.support.process import CHECKOUT, capture, idle_run, run, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed
from bench.support.vw import vowpal_wabbit
from bench.workloads.logs import Lines
from bench.workloads.shapes import CASES, Case, as_values

LOWEST_RATIO = 4
COLUMNS = {"cli": ["CLI"], "rust": ["Rust", "values"], "npm": ["Node", "objects", "Chromium", "objects"]}
# It answers a line of flags and a folder with a line of seconds.
NPM_TIMER = CHECKOUT / "bench/npm/cases.js"


@dataclass
class CommandLine:
    """A program in a folder of its own, since both programs write files of one name."""

    program: list[str]
    folder: Path

    def seconds(self, flags: str) -> float:
        self.folder.mkdir(exist_ok=True)
        data = "../data.gz" if "--compressed" in flags else "../data"
        return run([*self.program, *flags.split(), "-d", data], self.folder).checked().wall_seconds


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("programs", type=absolute)
    parser.add_argument("cases", nargs="*", default=list(CASES))
    parser.add_argument("--through", nargs="+", choices=COLUMNS, default=list(COLUMNS))
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of events")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=fresh_seed())
    args = parser.parse_args()
    titles = [title for interface in COLUMNS if interface in ["cli", *args.through] for title in COLUMNS[interface]]
    print(f"seed {args.seed}\n{'case':14}{'VW s':>6}" + "".join(f"{title:>9}" for title in titles))

    cli_ratios = []
    with scratch_folder() as folder, ExitStack() as stack:
        npm_timer = None
        if "npm" in args.through:
            pipe = subprocess.PIPE
            npm_timer = stack.enter_context(subprocess.Popen(["node", NPM_TIMER], stdin=pipe, stdout=pipe, text=True))
        theirs = CommandLine(vowpal_wabbit(), folder / "theirs")
        ours = CommandLine([str(args.programs / "leveret")], folder / "ours")
        start_up = idle_run(theirs.program, folder).wall_seconds
        for name in args.cases:
            case = CASES[name]
            events = draw(case.lines, case.scaled_events(args.scale), args.seed)
            write_data(case, events, folder)
            if case.setup_flags:
                theirs.seconds(case.setup_flags)
                ours.seconds(case.setup_flags)
            pairs = [(theirs.seconds(case.flags) - start_up, ours.seconds(case.flags)) for _ in range(args.runs)]
            vw_seconds = median(vw for vw, _ in pairs)
            cli_ratios.append(median(vw / us for vw, us in pairs))

            sdk_seconds = []
            if not case.is_cli_only and args.through != ["cli"]:
                (folder / "values").write_text("".join(as_values(events)))
                if "rust" in args.through:
                    calls = [args.programs / "examples/calls", case.flags, folder]
                    sdk_seconds += capture(calls, folder).checked().output.split()
                if npm_timer:
                    sdk_seconds += time_npm(npm_timer, case, folder)
            ratios = [cli_ratios[-1], *(vw_seconds / float(seconds) for seconds in sdk_seconds)]
            print(f"{name:14}{vw_seconds:6.2f}" + "".join(f"{ratio:9.1f}" for ratio in ratios), flush=True)
    return 0 if min(cli_ratios) >= LOWEST_RATIO else 1


@lru_cache(maxsize=2)
def draw(lines: Lines, events: int, seed: int) -> list[str]:
    """The text of each event. Neighbouring cases often have the same."""
    return list(lines(random.Random(seed), events))


def write_data(case: Case, events: list[str], folder: Path) -> None:
    text = "".join(events)
    (folder / "data").write_text(text)
    if "--compressed" in case.flags:
        (folder / "data.gz").write_bytes(gzip.compress(text.encode(), 6))


def time_npm(timer: "subprocess.Popen[str]", case: Case, folder: Path) -> list[str]:
    """The seconds of each of the npm package's columns."""
    assert timer.stdin and timer.stdout
    print(json.dumps([case.flags, str(folder)]), file=timer.stdin, flush=True)
    return list(timer.stdout.readline().split())


if __name__ == "__main__":
    sys.exit(main())
