"""Checks clusters against Vowpal Wabbit's, --bfgs against its, and MPI against threads and sockets.

    python3 -m tests.cluster.conformance target/release/leveret target/debug/leveret

The second program is a build with the feature `mpi`.
"""

import random
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from bench.support.cluster import MPIRUN, start_coordinator, write_parts
from bench.support.process import run, scratch_folder, start
from bench.support.script import absolute, argument_parser
from bench.support.vw import vowpal_wabbit
from bench.workloads.logs import WORKLOADS
from tests.conformance.outcomes import Outcome, difference, read_predictions


@dataclass
class Job:
    workload: str
    flags: str
    events: int = 5000
    nodes: int = 1
    # What `-d` names. The files are `all`, and each node's `part0`, `part1` and so on.
    files: str = "part{rank}"

    def write_data(self, seed: int, folder: Path) -> None:
        write_parts(WORKLOADS[self.workload].draw(seed, self.events), self.nodes, folder)

    def loss_flags(self) -> list[str]:
        """The flags that name the loss, which Vowpal Wabbit's models do not keep."""
        return self.flags.split()[:2] if self.flags.startswith("--loss_function") else []


@dataclass
class Verdict:
    title: str
    fault: str | None


@dataclass
class Result:
    model: bytes
    summary: str


AVERAGED = [
    Job("news", "--cb_adf --rank_all -q UA", events=400, nodes=2),
    Job("news", "--cb_explore_adf --softmax --lambda 5 -q UA -q VA", events=400, nodes=3),
    Job("vectors", WORKLOADS["vectors"].flags, events=100, nodes=2),
    Job("clicks", "--loss_function logistic", events=3000, nodes=2),
    Job("documents", "--loss_function logistic --adaptive --passes 3 -c -k --holdout_off", events=1000, nodes=2),
    Job("fields", "--sgd -l 0.05 -q AB --passes 2 -c -k --holdout_off", events=3000, nodes=4),
]
MINIMIZED = [
    Job("clicks", "--loss_function logistic --l2 1"),
    Job("clicks", "--loss_function logistic --l2 30 --mem 5"),
    Job("documents", "--loss_function logistic --l2 0.1"),
    Job("documents", "--l2 5"),
    Job("documents", "--loss_function logistic -b 10"),
    Job("fields", "-b 8"),
]
OVER_MPI = [
    *(Job("vectors", WORKLOADS["vectors"].flags, events=1000, nodes=nodes) for nodes in (2, 3, 4, 8)),
    Job("news", "--cb_explore_adf --squarecb -q UA --sync_every 99 -p out", events=500, nodes=3, files="all"),
    *(Job("news", "--auto", events=500, nodes=nodes) for nodes in (2, 3, 8)),
    Job("documents", "--loss_function logistic --bfgs --passes 5 -c", events=500, nodes=2, files="part[01]"),
]


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("program", type=absolute)
    parser.add_argument("mpi_program", type=absolute)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    ours = [str(args.program)]
    with_mpi = [str(args.mpi_program)]
    failures = 0
    with scratch_folder() as folder:
        for verdict in chain(
            averaging(ours, args.seed, folder),
            bfgs(ours, args.seed, folder),
            mpi(with_mpi, args.seed, folder),
            mpi_net(with_mpi, args.seed, folder),
            mpi_faults(with_mpi, args.seed, folder),
        ):
            print(f"FAILED {verdict.title}: {verdict.fault}" if verdict.fault else f"ok {verdict.title}", flush=True)
            failures += verdict.fault is not None
    return 1 if failures else 0


def averaging(ours: list[str], seed: int, folder: Path) -> Iterator[Verdict]:
    """Vowpal Wabbit's workers meet at our coordinator too."""
    with start_coordinator(ours) as coordinator:

        def outcome(program: list[str], job: Job) -> Outcome:
            flags = f"{job.flags} -d {job.files} -f model{{rank}}".split()
            for node in coordinator.run_job(program + flags, job.nodes, folder):
                node.checked()
            tested = run([*program, *job.loss_flags(), *"-t -i model0 -d all -p out".split()], folder).checked()
            return Outcome(tested, read_predictions(folder / "out"))

        for job in AVERAGED:
            job.write_data(seed, folder)
            fault = difference(outcome(ours, job), outcome(vowpal_wabbit(), job), same_start=False)
            yield Verdict(f"{job.nodes} nodes, {job.workload}: {job.flags}", fault)


def bfgs(ours: list[str], seed: int, folder: Path) -> Iterator[Verdict]:
    """Leveret must reach as low an objective as Vowpal Wabbit. It reads both models, which checks their format too."""

    def objective(program: list[str], job: Job) -> float:
        """The sum of the losses plus l2 / 2 times the sum of the squared weights, divided by the events."""
        flags = f"{job.flags} --bfgs --passes 30 --holdout_off -c -k -d all -f model --predict_only_model".split()
        run(program + flags, folder).checked()
        l2 = float(flags[flags.index("--l2") + 1]) if "--l2" in flags else 0
        test_flags = "-t -i model -d all --readable_model text --predict_only_model".split()
        mean_loss = run([*ours, *job.loss_flags(), *test_flags], folder).average_loss()
        rows = (line.split(":") for line in (folder / "text").read_text().splitlines())
        squares = sum(float(row[1]) ** 2 for row in rows if row[0].isdigit())
        return mean_loss + l2 / 2 * squares / job.events

    for job in MINIMIZED:
        job.write_data(seed, folder)
        reached = objective(ours, job)
        expected = objective(vowpal_wabbit(), job)
        title = f"--bfgs, {job.workload}: {job.flags}: {reached:.6f} and {expected:.6f}"
        yield Verdict(title, None if reached <= expected + 1e-6 else "higher")


def mpi(program: list[str], seed: int, folder: Path) -> Iterator[Verdict]:
    def result(command: list[str], flags: str) -> Result:
        learned = run([*command, *flags.split(), "-f", "model.lvr"], folder).checked()
        return Result((folder / "model.lvr").read_bytes(), learned.log.split("finished run")[1])

    # Drawing `vectors` takes seconds, and several jobs have the same events.
    logs: dict[str, list[str]] = {}
    for job in OVER_MPI:
        if job.workload not in logs:
            logs[job.workload] = WORKLOADS[job.workload].draw(seed, job.events)
        write_parts(logs[job.workload], job.nodes, folder)
        over_mpi = result([*MPIRUN, "-n", str(job.nodes), *program], f"--mpi -d {job.files} {job.flags}")
        on_threads = result(program, f"--replicas {job.nodes} -d all {job.flags}")
        title = f"MPI, {job.nodes} ranks, -d {job.files}: {job.flags}"
        yield Verdict(title, None if over_mpi == on_threads else "it differs from threads")


def mpi_net(program: list[str], seed: int, folder: Path) -> Iterator[Verdict]:
    rng = random.Random(seed)
    points = [(rng.random(), rng.random()) for _ in range(4000)]
    (folder / "rows.tsv").write_text("".join(f"{x}\t{y}\t{int(x * x + y * y < 0.6)}\n" for x, y in points))
    flags = "net train -d rows.tsv --dims 2,64,64,1 --batch_size 1024 --batches 20 --quiet -f net.lvr".split()
    run([*program, *flags], folder).checked()
    on_threads = (folder / "net.lvr").read_bytes()
    for ranks in (2, 5):
        (folder / "net.lvr").unlink()
        run([*MPIRUN, "-n", str(ranks), *program, *flags, "--mpi"], folder).checked()
        is_same = (folder / "net.lvr").read_bytes() == on_threads
        yield Verdict(f"MPI, {ranks} ranks: net train", None if is_same else "it differs from threads")


def mpi_faults(program: list[str], seed: int, folder: Path) -> Iterator[Verdict]:
    """A rank that is killed or stopped ends the job, with an error that names it and no model."""
    job = Job("documents", "--timeout 3 --passes 1000000 --holdout_off -f never.lvr", events=500, nodes=2)
    job.write_data(seed, folder)
    for fault in (signal.SIGKILL, signal.SIGSTOP):
        mpirun = start([*MPIRUN, "-n", str(job.nodes), *program, "--mpi", "-d", job.files, *job.flags.split()], folder)
        assert mpirun.stderr
        mpirun.stderr.readline()
        subprocess.run(["pkill", f"-{fault.value}", "--newest", "--parent", str(mpirun.pid)], check=True)
        signalled = time.monotonic()
        log = mpirun.communicate(timeout=60)[1]
        names_rank = "rank 1" in log or "node 1 is lost" in log
        is_clear = mpirun.returncode and names_rank and not (folder / "never.lvr").exists()
        title = f"MPI, {fault.name}: ended in {time.monotonic() - signalled:.1f} s"
        yield Verdict(title, None if is_clear else f"status {mpirun.returncode}: {log[-500:]}")


if __name__ == "__main__":
    sys.exit(main())
