"""Times one `news` decision through the Rust API beside Vowpal Wabbit's Python call, and the stages of that job.

    python3 -m bench.speed.one_call target/release

It fails if a target is missed.
"""

import sys

from bench.support.process import capture, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed, report_target
from bench.support.vw import vw_python
from bench.workloads.logs import WORKLOADS

EVENTS = 10_000
CONTEXT_FEATURES = 18
# The most terms that one feature of an action is in: itself, and its cross with each feature of the context.
TERMS_PER_FEATURE = CONTEXT_FEATURES + 1
# The terms of the action that is learned.
LEARNED_TERMS = 197

VW_CALLS = """
import statistics, sys, time, vowpalwabbit
vw = vowpalwabbit.Workspace(sys.argv[1] + " --quiet")
times = []
for event in open(sys.argv[2]).read().strip().split("\\n\\n"):
    lines = event.split("\\n")
    started = time.perf_counter()
    vw.predict(lines)
    times.append(time.perf_counter() - started)
print(statistics.median(times) * 1e6)
"""


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("programs", type=absolute)
    programs = parser.parse_args().programs
    flags = WORKLOADS["news"].flags
    seed = fresh_seed()
    with scratch_folder() as folder:
        logs = ["news", "news-dsjson"]
        for log in logs:
            WORKLOADS[log].write(folder / log, seed, EVENTS)
        vw = float(capture([vw_python(), "-c", VW_CALLS, flags, "news"], folder).checked().output)
        printed = capture([programs / "examples/decision", flags, *logs], folder).checked().output
    # All are microseconds, but for `distinct`, which is the number of an event's distinct features.
    figures = {name: float(figure) for name, figure in map(str.split, printed.splitlines())}

    verdicts = []
    for form in ("text", "struct"):
        ours = figures[form]
        figure = f"{ours:.1f} µs, 1/{vw / ours:.0f} of VW's {vw:.0f} µs"
        verdicts.append(report_target(f"predict from {form}", figure, "1/20", is_met=ours <= vw / 20))
        tail = figures[f"{form}-p99"] / ours
        verdicts.append(report_target("  its 99th percentile", f"{tail:.1f} times the median", "3", is_met=tail <= 3))
    print(f"learn from text: {figures['learn']:.1f} µs")

    def report_stage(stage: str, limit: float, work: str) -> None:
        print(f"{stage:7}{figures[stage]:5.2f} µs, {figures[stage] / limit:4.1f} times the {limit:.2f} µs of {work}")

    reads = (figures["distinct"] - CONTEXT_FEATURES) * TERMS_PER_FEATURE
    report_stage("parse", figures["scan"], "one look at each byte")
    report_stage("score", reads * figures["read"], f"{reads:.0f} reads at random")
    update_work = f"{LEARNED_TERMS} histories read, and written with their weights"
    report_stage("update", 3 * LEARNED_TERMS * figures["read"], update_work)
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
