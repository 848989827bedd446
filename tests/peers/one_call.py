#!/usr/bin/env python3
"""Times one `news` decision through the Rust API beside Vowpal Wabbit's Python call, and the stages of that job.

    one_call.py target/release

It fails if a target is missed.
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

from peer import report, vowpal_wabbit
from workloads import WORKLOADS

EVENTS = 10_000
# The context's features, and what each feature of an action is crossed with at most, itself included.
SHARED, PARTNERS = 18, 19
# Of the action that is learned.
TERMS = 197

VW_CALLS = """
import statistics, sys, time, vowpalwabbit
vw, times = vowpalwabbit.Workspace(sys.argv[1] + " --quiet"), []
for event in open(sys.argv[2]).read().strip().split("\\n\\n"):
    lines, started = event.split("\\n"), time.perf_counter()
    vw.predict(lines)
    times.append(time.perf_counter() - started)
print(statistics.median(times) * 1e6)
"""


def main() -> int:
    flags, seed = WORKLOADS["news"].flags, random.randrange(10**6)
    with tempfile.TemporaryDirectory() as folder:
        logs = [Path(folder, name) for name in ("news", "news-dsjson")]
        for log in logs:
            log.write_text("".join(WORKLOADS[log.name].lines(random.Random(seed), EVENTS)))
        vw = float(subprocess.check_output([vowpal_wabbit()[0], "-c", VW_CALLS, flags, logs[0]]))
        printed = subprocess.check_output([Path(sys.argv[1], "examples/decision"), flags, *logs], text=True)
    us = {name: float(figure) for name, figure in map(str.split, printed.splitlines())}
    verdicts = []
    for way in ("text", "struct"):
        figure = f"{us[way]:.1f} µs, 1/{vw / us[way]:.0f} of VW's {vw:.0f} µs"
        verdicts.append(report(f"predict from {way}", figure, us[way] <= vw / 20, "1/20"))
        tail = us[f"{way}-p99"] / us[way]
        verdicts.append(report("  its 99th percentile", f"{tail:.1f} times the median", tail <= 3, "3"))
    reads = (us["distinct"] - SHARED) * PARTNERS
    limits = {
        "parse": (us["scan"], "one look at each byte"),
        "score": (reads * us["read"], f"{reads:.0f} reads at random"),
        "update": (3 * TERMS * us["read"], f"{TERMS} histories read, and written with their weights"),
    }
    print(f"learn from text: {us['learn']:.1f} µs")
    for stage, (limit, work) in limits.items():
        print(f"{stage:7}{us[stage]:5.2f} µs, {us[stage] / limit:4.1f} times the {limit:.2f} µs of {work}")
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
