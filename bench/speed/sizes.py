"""Runs the command line on 100 events of each workload, on the usual number, and on ten times that.

    python3 -m bench.speed.sizes target/release/leveret [news clicks ...]

It fails if 100 events take 10 ms, or if time or memory grows faster than the job.
"""

import random
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import median

from bench.support.process import peak_megabytes, run, scratch_folder
from bench.support.script import absolute, argument_parser
from bench.workloads.logs import WORKLOADS, Workload


@dataclass
class Cost:
    seconds: float
    megabytes: float


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("program", type=absolute)
    parser.add_argument("workloads", nargs="*", default=list(WORKLOADS))
    args = parser.parse_args()
    print("workload        100 events     usual      ten times   usual MB  ten times MB")
    are_met = True
    for name in args.workloads:
        small, usual, large = measure(args.program, WORKLOADS[name])
        growth = large.seconds / usual.seconds
        print(
            f"{name:15} {small.seconds * 1e3:7.1f} ms {usual.seconds:7.2f} s {growth:8.1f} x that"
            f" {usual.megabytes:7.0f} {large.megabytes:13.0f}",
            flush=True,
        )
        are_met &= small.seconds < 0.01 and growth < 12 and large.megabytes < usual.megabytes + 16
    return 0 if are_met else 1


def measure(program: Path, workload: Workload) -> Iterator[Cost]:
    """The cost of each of the three sizes. Each log is the one before it with more events."""
    command = [str(program), *workload.flags.split(), "-d", "data"]
    events = workload.lines(random.Random(), 10 * workload.events)
    written = 0
    with scratch_folder() as folder:
        for size in (100, workload.events, 10 * workload.events):
            with (folder / "data").open("a") as data:
                data.writelines(islice(events, size - written))
            written = size
            seconds = median(run(command, folder).checked().wall_seconds for _ in range(5))
            yield Cost(seconds, peak_megabytes(command, folder))


if __name__ == "__main__":
    sys.exit(main())
