#!/usr/bin/env python3
"""Checks clusters against Vowpal Wabbit's, --bfgs against its, and MPI against threads and sockets.

    cluster_conform.py target/release/leveret target/debug/leveret

The second program is a build with the feature `mpi`.
"""

import argparse
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from cluster import MPIRUN, coordinator, deal, run_nodes, split, start
from conform import Outcome, difference, read_line
from peer import run, vowpal_wabbit
from workloads import WORKLOADS

Verdicts = Iterator[tuple[str, str | None]]

AVERAGED = [
    ("news", 400, "--cb_adf --rank_all -q UA", 2),
    ("news", 400, "--cb_explore_adf --softmax --lambda 5 -q UA -q VA", 3),
    ("vectors", 100, WORKLOADS["vectors"].flags, 2),
    ("clicks", 3000, "--loss_function logistic", 2),
    ("documents", 1000, "--loss_function logistic --adaptive --passes 3 -c -k --holdout_off", 2),
    ("fields", 3000, "--sgd -l 0.05 -q AB --passes 2 -c -k --holdout_off", 4),
]
MINIMIZED = [
    ("clicks", "--loss_function logistic --l2 1"),
    ("clicks", "--loss_function logistic --l2 30 --mem 5"),
    ("documents", "--loss_function logistic --l2 0.1"),
    ("documents", "--l2 5"),
    ("documents", "--loss_function logistic -b 10"),
    ("fields", "-b 8"),
]


def loss_of(flags: str) -> list[str]:
    """Vowpal Wabbit's models do not keep it."""
    return flags.split()[:2] if flags.startswith("--loss_function") else []


def averaging(ours: list[str], theirs: list[str], seed: int, folder: Path) -> Verdicts:
    """Vowpal Wabbit's workers meet at our coordinator too."""

    def outcome(command: list[str], flags: str, port: int, nodes: int) -> Outcome:
        run_nodes(command, flags + " -d part{rank} -f model{rank}", port, nodes, folder)
        tested = run([*command, *loss_of(flags), *"-t -i model0 -d all -p out".split()], folder)
        assert not tested.status, tested.log
        return Outcome(tested, [read_line(line) for line in (folder / "out").read_text().splitlines()], {})

    with coordinator(ours) as port:
        for workload, events, flags, nodes in AVERAGED:
            deal(workload, events, nodes, seed, folder)
            verdict = difference(outcome(ours, flags, port, nodes), outcome(theirs, flags, port, nodes), False)
            yield f"{nodes} nodes, {workload}: {flags}", verdict


def bfgs(ours: list[str], theirs: list[str], seed: int, folder: Path) -> Verdicts:
    """What is minimized is the sum of the losses plus the penalty. We read both models, and so its format too."""

    def objective(command: list[str], flags: str) -> float:
        how = "--bfgs --passes 30 --holdout_off -c -k -d all -f model --predict_only_model"
        learned = run([*command, *flags.split(), *how.split()], folder)
        assert not learned.status, learned.log
        words = flags.split()
        l2 = float(words[words.index("--l2") + 1]) if "--l2" in words else 0
        tested = run(
            [*ours, *loss_of(flags), *"-t -i model -d all --readable_model text --predict_only_model".split()], folder
        )
        rows = (line.split(":") for line in (folder / "text").read_text().splitlines())
        squares = sum(float(row[1]) ** 2 for row in rows if row[0].isdigit())
        mean = tested.summary("average loss")
        assert mean is not None, tested.log
        return mean + l2 / 2 * squares / 5000

    for workload, flags in MINIMIZED:
        deal(workload, 5000, 0, seed, folder)
        reached, expected = objective(ours, flags), objective(theirs, flags)
        yield (
            f"--bfgs, {workload}: {flags}: {reached:.6f} and {expected:.6f}",
            None if reached <= expected + 1e-6 else "higher",
        )


def mpi(program: list[str], seed: int, folder: Path) -> Verdicts:
    def result(command: list[str], flags: str) -> tuple[bytes, str]:
        learned = run(command + flags.split() + ["-f", "model.lvr"], folder)
        assert not learned.status, learned.log
        return (folder / "model.lvr").read_bytes(), learned.log.split("finished run")[1]

    jobs = [("vectors", 1000, WORKLOADS["vectors"].flags, ranks, "part{rank}") for ranks in (2, 3, 4, 8)]
    jobs += [("news", 500, "--cb_explore_adf --squarecb -q UA --sync_every 99 -p out", 3, "all")]
    jobs += [("documents", 500, "--loss_function logistic --bfgs --passes 5 -c", 2, "part[01]")]
    for workload, events, flags, ranks, files in jobs:
        if ranks == 2 or workload != "vectors":
            deal(workload, events, 0, seed, folder)
        split(ranks, folder)
        over_mpi = result([*MPIRUN, "-n", str(ranks), *program], f"--mpi -d {files} {flags}")
        on_threads = result(program, f"--replicas {ranks} -d all {flags}")
        yield f"MPI, {ranks} ranks, -d {files}: {flags}", None if over_mpi == on_threads else "it differs from threads"

    for fault in (signal.SIGKILL, signal.SIGSTOP):
        flags = "--mpi --timeout 3 -d part{rank} --passes 1000000 --holdout_off -f never.lvr"
        job = start([*MPIRUN, "-n", "2", *program, *flags.split()], folder)
        assert job.stderr
        job.stderr.readline()
        subprocess.run(["pkill", f"-{fault.value}", "--newest", "--parent", str(job.pid)], check=True)
        struck = time.monotonic()
        log = job.communicate(timeout=60)[1]
        is_clear = (
            job.returncode and ("rank 1" in log or "node 1 is lost" in log) and not (folder / "never.lvr").exists()
        )
        yield f"MPI, {fault.name}: ended in {time.monotonic() - struck:.1f} s", None if is_clear else log[-500:]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("mpi_program", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    ours, theirs, failures = [str(args.program.resolve())], vowpal_wabbit(), 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        checks = averaging(ours, theirs, args.seed, folder), bfgs(ours, theirs, args.seed, folder)
        for check in (*checks, mpi([str(args.mpi_program.resolve())], args.seed, folder)):
            for title, verdict in check:
                print(f"FAILED {title}: {verdict}" if verdict else f"ok {title}", flush=True)
                failures += verdict is not None
    return min(failures, 1)


if __name__ == "__main__":
    sys.exit(main())
