#!/usr/bin/env python3
"""Times averaging beside Vowpal Wabbit's, allreduce beside Open MPI's, replicas, and a sync as nodes are added.

    cluster_race.py target/release [averaging] [allreduce] [replicas] [nodes]

It fails if a target is missed.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median

from cluster import MPIRUN, coordinator, deal, run_nodes, run_together
from peer import report, run, vowpal_wabbit
from workloads import WORKLOADS

RUNS = 3
CORES = len(os.sched_getaffinity(0))


def sync_seconds(command: list[str], flags: str, passes: int, port: int, nodes: int, folder: Path) -> float:
    """What one more pass adds to a job whose passes have one event each."""

    def seconds(count: int) -> float:
        each = f"{flags} --quiet -d one --cache_file {{rank}}.cache -k --holdout_off --passes {count}"
        return run_nodes(command, each, port, nodes, folder)[0].wall_seconds

    return median((seconds(2 + passes) - seconds(2)) / passes for _ in range(RUNS))


def write_full_model(ours: list[str], bits: int, folder: Path) -> None:
    """One in which every weight has been learned."""
    line = "{} | " + " ".join(["{}"] * 1024) + "\n"
    with (folder / "every").open("w") as text:
        text.writelines(line.format(start % 3 + 1, *range(start, start + 1024)) for start in range(0, 1 << bits, 1024))
    assert not run([*ours, *f"-b {bits} -d every -f full.vw".split()], folder).status


def averaging(programs: Path, port: int, folder: Path) -> bool:
    ours, theirs, verdicts = [str(programs / "leveret")], vowpal_wabbit(), []
    deal("clicks", 100_000, 0, random.randrange(10**6), folder)
    assert not run([*ours, *"-b 24 -d all -f clicks.vw".split()], folder).status
    write_full_model(ours, 24, folder)
    for title, model in (("after 100,000 clicks", "clicks.vw"), ("all in use", "full.vw")):
        vw, us = (sync_seconds(command, f"-i {model}", 6, port, 2, folder) for command in (theirs, ours))
        figure = f"{us:.3f} s, {us / vw:.2f} of VW's {vw:.3f} s"
        verdicts.append(report(f"averaging 2^24 weights, {title}", figure, us <= vw / 3, "0.33"))
    return all(verdicts)


def allreduce(programs: Path, port: int, folder: Path) -> bool:
    verdicts = []
    over_tcp = [*MPIRUN, *"--mca pml ob1 --mca btl tcp,self --mca btl_tcp_if_include lo -n 2".split()]
    for bits in (18, 24):
        command = [*over_tcp, str(programs / "examples/allreduce"), str(port), str(1 << bits)]
        us, mpi = map(float, subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout.split())
        figure = f"{us * 1e3:.2f} ms, {us / mpi:.2f} of Open MPI's {mpi * 1e3:.2f} ms"
        verdicts.append(report(f"allreduce of 2^{bits} floats", figure, us <= 1.25 * mpi, "1.25"))
    return all(verdicts)


def replicas(programs: Path, _port: int, folder: Path) -> bool:
    command = [str(programs / "leveret"), *WORKLOADS["news"].flags.split(), "--cache_file", "news.lvd", "--quiet"]
    text = "".join(WORKLOADS["news"].lines(random.Random(), 50_000)).encode()
    with subprocess.Popen([*command, "-t"], cwd=folder, stdin=subprocess.PIPE) as caching:
        assert caching.stdin
        caching.stdin.writelines([text] * 40)

    def seconds(flags: str) -> float:
        (done,) = run_together([command + flags.split()], folder)
        assert not done.status, done.log
        return done.wall_seconds

    verdicts = []
    for count, target in ((2, 1.8), (16, 11)):
        if count > CORES:
            print(f"Not run: --replicas {count}, which needs as many cores.")
            continue
        pairs = [(seconds("--threads 1"), seconds(f"--replicas {count} --sync_every 500000")) for _ in range(RUNS)]
        ratio = median(one / many for one, many in pairs)
        figure = f"{median(many for _, many in pairs):.2f} s, {ratio:.2f}x one thread"
        verdicts.append(report(f"--replicas {count} on 2 million cached news", figure, ratio >= target, f"{target}x"))
    return all(verdicts)


def nodes(programs: Path, port: int, folder: Path) -> bool:
    """On one machine, a sync's work is shared by its cores. docs/clusters.md has the model."""
    ours, verdicts = [str(programs / "leveret")], []
    write_full_model(ours, 18, folder)
    times = {size: sync_seconds(ours, "-i full.vw", 1280 // size, port, size, folder) for size in (4, 8, 32, 64)}
    each = (times[8] - times[4]) / 4
    print(f"a sync of 2^18 weights takes {times[4] * 1e3:.1f} ms on 4 nodes, and each more adds {each * 1e3:.2f} ms")
    for size in (32, 64):
        expected = times[4] + each * (size - 4)
        figure = f"{times[size] * 1e3:.0f} ms, {times[size] / expected:.2f} of the model's {expected * 1e3:.0f} ms"
        verdicts.append(report(f"a sync on {size} nodes", figure, times[size] <= 1.5 * expected, "1.5"))
    return all(verdicts)


def main() -> int:
    races: dict[str, Callable[[Path, int, Path], bool]] = {
        race.__name__: race for race in (averaging, allreduce, replicas, nodes)
    }
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path)
    parser.add_argument("races", nargs="*", default=list(races))
    args = parser.parse_args()
    programs = args.programs.resolve()
    with tempfile.TemporaryDirectory() as name, coordinator([str(programs / "leveret")]) as port:
        (Path(name) / "one").write_text("1 | a\n")
        verdicts = [races[race](programs, port, Path(name)) for race in args.races]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())
