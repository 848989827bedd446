#!/usr/bin/env python3
"""Runs the command line on 100 events of each workload, on the usual number, and on ten times that.

    sizes.py target/release/leveret [news clicks ...]

It fails if 100 events take 10 ms, or if time or memory grows faster than the job.
"""

import random
import sys
import tempfile
from itertools import islice
from pathlib import Path
from statistics import median

from peer import peak_megabytes, run
from workloads import WORKLOADS


def main() -> int:
    program, are_met = str(Path(sys.argv[1]).resolve()), True
    print("workload        100 events     usual      ten times   usual MB  ten times MB")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for title in sys.argv[2:] or WORKLOADS:
            workload, seconds, megabytes = WORKLOADS[title], [], []
            command = [program, *workload.flags.split(), "-d", "data"]
            events, written = workload.lines(random.Random(), 10 * workload.events), 0
            (folder / "data").write_text("")
            for size in (100, workload.events, 10 * workload.events):
                with (folder / "data").open("a") as data:
                    data.writelines(islice(events, size - written))
                written = size
                seconds.append(median(run(command, folder).wall_seconds for _ in range(5)))
                megabytes.append(peak_megabytes(command, folder))
            print(
                f"{title:15} {seconds[0] * 1e3:7.1f} ms {seconds[1]:7.2f} s {seconds[2] / seconds[1]:8.1f} x that"
                f" {megabytes[1]:7.0f} {megabytes[2]:13.0f}",
                flush=True,
            )
            are_met &= seconds[0] < 0.01 and seconds[2] < 12 * seconds[1] and megabytes[2] < megabytes[1] + 16
    return 0 if are_met else 1


if __name__ == "__main__":
    sys.exit(main())
