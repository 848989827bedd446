"""Times a command against Vowpal Wabbit, turn by turn, on freshly seeded workloads.

    python3 -m bench.speed.race target/release/leveret [news clicks ...] [--at-least 4] [--extra="-p out"] [--auto]

Each figure is the median of paired ratios, Vowpal Wabbit's over ours, so higher is
better. Python's start-up is taken off Vowpal Wabbit's times, and each program's idle
size off its memory. A workload scores 0 if the two end on different average losses,
or if we need over 16 MB more. Needs GNU time (Debian's package `time`).

With --auto, Leveret learns the bandit workloads with the default policy, and Vowpal
Wabbit keeps each workload's flags. Their losses and memory are then not compared.
"""

import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.support.process import IDLE_FLAGS, Run, idle_run, peak_megabytes, run, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed
from bench.support.vw import vowpal_wabbit
from bench.workloads.logs import WORKLOADS

SPARE_MEGABYTES = 16


@dataclass
class Contestant:
    program: list[str]
    flags: list[str]

    def run(self, folder: Path) -> Run:
        return run(self.program + self.flags, folder)

    def megabytes(self, folder: Path) -> float:
        """Its peak memory, less that of an idle run."""
        return peak_megabytes(self.program + self.flags, folder) - peak_megabytes(self.program + IDLE_FLAGS, folder)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("program", type=absolute)
    parser.add_argument("workloads", nargs="*")
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual number of events")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=fresh_seed())
    parser.add_argument("--extra", default="", help="more flags for both programs")
    parser.add_argument("--auto", action="store_true", help="Leveret learns with the default policy")
    parser.add_argument("--at-least", type=float, default=0, help="fail below this wall-time ratio")
    args = parser.parse_args()
    possible = [name for name, workload in WORKLOADS.items() if workload.auto_flags() or not args.auto]
    if impossible := set(args.workloads) - set(possible):
        parser.error(f"{', '.join(impossible)} is not among {', '.join(possible)}")

    print(f"seed {args.seed}\nworkload         VW s  ours s   wall    cpu  VW MB ours MB")
    ratios = {}
    with scratch_folder() as folder:
        for name in args.workloads or possible:
            workload = WORKLOADS[name]
            workload.write(folder / "data", args.seed, workload.scaled_events(args.scale))
            our_flags = workload.auto_flags() if args.auto else workload.flags
            ours = Contestant([str(args.program)], f"{our_flags} {args.extra} -d data".split())
            theirs = Contestant(vowpal_wabbit(), f"{workload.flags} {args.extra} -d data".split())
            ratios[name] = race(name, ours, theirs, args.runs, folder)
    print("times Vowpal Wabbit's speed: " + ", ".join(f"{name} {ratio:.1f}" for name, ratio in ratios.items()))
    return 0 if min(ratios.values()) > args.at_least else 1


def race(name: str, ours: Contestant, theirs: Contestant, runs: int, folder: Path) -> float:
    """Prints the workload's row and returns its wall-time ratio."""
    has_same_flags = ours.flags == theirs.flags
    start_up = idle_run(theirs.program, folder)
    pairs = [(theirs.run(folder), ours.run(folder)) for _ in range(runs)]
    for vw, us in pairs:
        if us.status or (has_same_flags and not has_same_loss(vw, us)):
            print(f"{name}: exit {us.status}, loss {us.summary('average loss')}, expected {vw.summary('average loss')}")
            return 0
    wall_ratio = median((vw.wall_seconds - start_up.wall_seconds) / us.wall_seconds for vw, us in pairs)
    cpu_ratio = median((vw.cpu_seconds - start_up.cpu_seconds) / us.cpu_seconds for vw, us in pairs)
    their_seconds = median(vw.wall_seconds for vw, _ in pairs) - start_up.wall_seconds
    our_seconds = median(us.wall_seconds for _, us in pairs)
    their_megabytes = theirs.megabytes(folder)
    our_megabytes = ours.megabytes(folder)
    print(
        f"{name:15} {their_seconds:5.2f} {our_seconds:7.2f} {wall_ratio:5.1f}x {cpu_ratio:5.1f}x"
        f" {their_megabytes:6.0f} {our_megabytes:7.0f}"
    )
    return 0 if has_same_flags and our_megabytes > their_megabytes + SPARE_MEGABYTES else wall_ratio


def has_same_loss(vw: Run, us: Run) -> bool:
    expected = vw.summary("average loss")
    loss = us.summary("average loss")
    return loss is not None and expected is not None and abs(loss - expected) <= 0.02 * abs(expected)


if __name__ == "__main__":
    sys.exit(main())
