"""Times averaging beside Vowpal Wabbit's, allreduce beside Open MPI's, replicas, and a sync as nodes are added.

    python3 -m bench.speed.cluster target/release [averaging] [allreduce] [replicas] [nodes]

It fails if a target is missed.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from bench.support.cluster import MPIRUN, Coordinator, start_coordinator
from bench.support.process import Run, capture, run, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed, not_run, report_target
from bench.support.vw import vowpal_wabbit
from bench.workloads.logs import WORKLOADS

RUNS = 3
CORES = len(os.sched_getaffinity(0))
# For a number of replicas, how many times one thread's speed they should reach.
REPLICA_TARGETS = {2: 1.8, 16: 11}
AUTO_REPLICA_TARGETS = {2: 1.7, 16: 10}


@dataclass
class Bench:
    programs: Path
    coordinator: Coordinator
    folder: Path

    @property
    def program(self) -> list[str]:
        return [str(self.programs / "leveret")]

    def leveret(self, flags: str) -> Run:
        return run(self.program + flags.split(), self.folder).checked()

    def sync_seconds(self, program: list[str], model: str, *, passes: int, nodes: int) -> float:
        """What one more pass adds to a job whose passes have one event each."""
        (self.folder / "one").write_text("1 | a\n")

        def job_seconds(count: int) -> float:
            flags = f"-i {model} --quiet -d one --cache_file {{rank}}.cache -k --holdout_off --passes {count}"
            runs = self.coordinator.run_job(program + flags.split(), nodes, self.folder)
            return max(each.checked().wall_seconds for each in runs)

        return median((job_seconds(2 + passes) - job_seconds(2)) / passes for _ in range(RUNS))

    def write_full_model(self, bits: int) -> None:
        """Writes `full.vw`, a model in which every weight has been learned."""
        with (self.folder / "every").open("w") as text:
            for start in range(0, 1 << bits, 1024):
                print(start % 3 + 1, "|", *range(start, start + 1024), file=text)
        self.leveret(f"-b {bits} -d every -f full.vw")


def main() -> int:
    parts = {part.__name__: part for part in (averaging, allreduce, replicas, nodes)}
    parser = argument_parser(__doc__)
    parser.add_argument("programs", type=absolute)
    parser.add_argument("parts", nargs="*", default=list(parts))
    args = parser.parse_args()
    with scratch_folder() as folder, start_coordinator([args.programs / "leveret"]) as coordinator:
        bench = Bench(args.programs, coordinator, folder)
        verdicts = [verdict for part in args.parts for verdict in parts[part](bench)]
    return 0 if all(verdicts) else 1


def averaging(bench: Bench) -> Iterator[bool]:
    WORKLOADS["clicks"].write(bench.folder / "clicks", fresh_seed(), 100_000)
    bench.leveret("-b 24 -d clicks -f clicks.vw")
    bench.write_full_model(24)
    for title, model in {"after 100,000 clicks": "clicks.vw", "all in use": "full.vw"}.items():
        theirs = bench.sync_seconds(vowpal_wabbit(), model, passes=6, nodes=2)
        ours = bench.sync_seconds(bench.program, model, passes=6, nodes=2)
        figure = f"{ours:.3f} s, {ours / theirs:.2f} of VW's {theirs:.3f} s"
        yield report_target(f"averaging 2^24 weights, {title}", figure, "0.33", is_met=ours <= theirs / 3)


def allreduce(bench: Bench) -> Iterator[bool]:
    over_tcp = [*MPIRUN, *"--mca pml ob1 --mca btl tcp,self --mca btl_tcp_if_include lo -n 2".split()]
    for bits in (18, 24):
        command = [*over_tcp, str(bench.programs / "examples/allreduce"), str(bench.coordinator.port), str(1 << bits)]
        ours, theirs = map(float, capture(command, bench.folder).checked().output.split())
        figure = f"{ours * 1e3:.2f} ms, {ours / theirs:.2f} of Open MPI's {theirs * 1e3:.2f} ms"
        yield report_target(f"allreduce of 2^{bits} floats", figure, "1.25", is_met=ours <= 1.25 * theirs)


def replicas(bench: Bench) -> Iterator[bool]:
    flags = f"{WORKLOADS['news'].flags} --cache_file news.lvd --quiet"
    text = "".join(WORKLOADS["news"].draw(fresh_seed(), 50_000)).encode()
    with subprocess.Popen([*bench.program, *flags.split()], cwd=bench.folder, stdin=subprocess.PIPE) as caching:
        assert caching.stdin
        caching.stdin.writelines([text] * 40)

    yield from race_replicas(bench, f"{flags} --sync_every 500000", "2 million cached news", REPLICA_TARGETS)

    # The default policy would take events that repeat for a sign that every field matters.
    (bench.folder / "news.vw").write_text("".join(WORKLOADS["news"].draw(fresh_seed(), 400_000)))
    yield from race_replicas(bench, "--auto -d news.vw --quiet", "400,000 news under --auto", AUTO_REPLICA_TARGETS)


def race_replicas(bench: Bench, flags: str, job: str, targets: dict[int, float]) -> Iterator[bool]:
    def seconds(flags: str) -> float:
        return bench.leveret(flags).wall_seconds

    # One learner takes no --sync_every.
    alone = f"{flags.partition(' --sync_every')[0]} --threads 1"
    for count, target in targets.items():
        if count > CORES:
            not_run(f"--replicas {count}, which needs as many cores.")
            continue
        pairs = [(seconds(alone), seconds(f"{flags} --replicas {count}")) for _ in range(RUNS)]
        ratio = median(one / many for one, many in pairs)
        figure = f"{median(many for _, many in pairs):.2f} s, {ratio:.2f}x one thread"
        yield report_target(f"--replicas {count} on {job}", figure, f"{target}x", is_met=ratio >= target)


def nodes(bench: Bench) -> Iterator[bool]:
    """On one machine the nodes share the cores, so a sync's time should be linear in their number."""
    bench.write_full_model(18)
    times = {
        size: bench.sync_seconds(bench.program, "full.vw", passes=1280 // size, nodes=size) for size in (4, 8, 32, 64)
    }
    slope = (times[8] - times[4]) / 4
    print(f"a sync of 2^18 weights takes {times[4] * 1e3:.1f} ms on 4 nodes, and each more adds {slope * 1e3:.2f} ms")
    for size in (32, 64):
        expected = times[4] + slope * (size - 4)
        figure = f"{times[size] * 1e3:.0f} ms, {times[size] / expected:.2f} of the model's {expected * 1e3:.0f} ms"
        yield report_target(f"a sync on {size} nodes", figure, "1.5", is_met=times[size] <= 1.5 * expected)


if __name__ == "__main__":
    sys.exit(main())
