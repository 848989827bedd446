"""Kills, stalls or cuts off a node at a random point of a job, again and again.

    python3 -m tests.cluster.faults target/release/leveret [--runs 200] [--seed 1]

Each node must end in time, either with the model of an undisturbed run or with no model and an error that names the
victim. A job with --checkpoint is then started again, and must give that model. Garbage goes to the job's ports
meanwhile. As root, a part of the runs has each node in a network namespace of its own, where links can be cut.
"""

import os
import random
import re
import signal
import socket
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

from bench.support.cluster import run_together, start_coordinator, write_parts
from bench.support.process import run, scratch_folder, start
from bench.support.script import absolute, argument_parser, not_run
from bench.workloads.logs import WORKLOADS
from tests.cluster.networks import Network, can_make_namespaces, namespaces

TIMEOUT_SECONDS = 2.0
# The time allowed for starting and ending processes on a busy machine.
SLACK_SECONDS = 1.5
# The flags of the jobs, by their workloads.
JOBS = {
    "documents": [
        "--loss_function logistic --sync_every 300 --passes 8 --holdout_off",
        "--loss_function logistic -b 20 --passes 12 --decay_learning_rate 0.9 --l2 1e-6 --early_terminate 9",
        "--loss_function logistic --bfgs --l2 1 --passes 25 --termination 0 --holdout_off",
    ],
    "news": ["--auto"],
}
SIZES = (2, 3, 5)


class Fault(Enum):
    KILL = "kill"
    STALL = "stall"
    CUT = "cut"


@dataclass
class Reference:
    """A job, with the model and the time of an undisturbed run."""

    flags: str
    size: int
    # The folder that has each node's part of the data.
    data: Path
    model: bytes
    seconds: float


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("program", type=absolute)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at-once", type=int, default=9)
    args = parser.parse_args()
    program = [str(args.program)]
    with scratch_folder() as data, start_coordinator(program) as coordinator, ExitStack() as stack:
        references = [each for workload in JOBS for each in run_references(program, workload, args.seed, data)]
        networks = [Network(coordinator, [program] * max(SIZES))] * args.at_once
        if can_make_namespaces():
            for lane in range(0, args.at_once, 3):
                networks[lane] = stack.enter_context(namespaces(program, f"leveret-{os.getpid()}-{lane}", max(SIZES)))
        else:
            not_run("The cluster faults in which a link is cut. They need the right to make network namespaces.")

        def run_lane(lane: int) -> list[str]:
            outcomes = []
            for number in range(lane, args.runs, args.at_once):
                rng = random.Random(f"{args.seed} {number}")
                try:
                    with scratch_folder() as folder:
                        outcomes.append(Trial(rng, networks[lane], rng.choice(references), folder).run())
                except (AssertionError, subprocess.TimeoutExpired) as error:
                    print(f"FAILED run {number}: {error}", flush=True)
                    outcomes.append("FAILED")
            return outcomes

        with ThreadPoolExecutor(args.at_once) as pool:
            counts = Counter(outcome for outcomes in pool.map(run_lane, range(args.at_once)) for outcome in outcomes)
    print("; ".join(f"{outcome}: {count}" for outcome, count in sorted(counts.items())))
    return 1 if counts["FAILED"] else 0


def run_references(program: list[str], workload: str, seed: int, data: Path) -> list[Reference]:
    """Runs each job of a workload at each size on threads, which give the same model as nodes."""
    events = WORKLOADS[workload].draw(seed, 1500)
    references = []
    for size in SIZES:
        folder = data / f"{workload}{size}"
        folder.mkdir()
        write_parts(events, size, folder)
        for flags in JOBS[workload]:
            threaded = run([*program, *f"{flags} --replicas {size} -d all -f all.lvr".split()], folder).checked()
            model = (folder / "all.lvr").read_bytes()
            # Nodes take longer than threads.
            references.append(Reference(flags, size, folder, model, seconds=2 * threaded.wall_seconds))
    return references


class Trial:
    """One job with one fault."""

    def __init__(self, rng: random.Random, network: Network, reference: Reference, folder: Path) -> None:
        self.rng = rng
        self.network = network
        self.reference = reference
        self.folder = folder
        self.victim = rng.randrange(reference.size)
        self.has_checkpoint = rng.random() < 0.5
        cuts = [Fault.CUT, Fault.CUT] if network.switch else []
        self.fault = rng.choice([Fault.KILL, Fault.STALL, *cuts])
        self.nodes: list[subprocess.Popen[str]] = []

    def run(self) -> str:
        """Returns what happened, or raises an AssertionError."""
        with ExitStack() as stack:
            self.start_nodes(stack)
            time.sleep(self.rng.uniform(0, 1.2 * self.reference.seconds))
            self.inject_fault(stack)
            self.wait_for_nodes()
        if not any(node.returncode for node in self.nodes):
            outcome = "finished"
        elif self.has_checkpoint:
            self.resume()
            outcome = "resumed"
        else:
            outcome = "clear error"
        self.check_no_temporary_files()
        return f"{self.fault.value}, {outcome}"

    def commands(self, timeout: float) -> list[list[str]]:
        flags = f"{self.reference.flags} --quiet --timeout {timeout}"
        flags += f" -d {self.reference.data}/part{{rank}} -f {{rank}}.lvr"
        if self.has_checkpoint:
            flags += " --checkpoint kept"
        return self.network.new_job(self.reference.size, flags)

    def start_nodes(self, stack: ExitStack) -> None:
        """Garbage arrives while the others wait for the last node."""
        commands = self.commands(TIMEOUT_SECONDS)
        for command in commands:
            if command is commands[-1] and not self.network.switch:
                self.send_garbage(stack)
            self.nodes.append(start(command, self.folder))
            stack.callback(self.nodes[-1].kill)

    def send_garbage(self, stack: ExitStack) -> None:
        for port in [self.network.coordinator.port, *listening_ports(self.nodes[0].pid)]:
            with suppress(OSError):
                stranger = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
                stranger.sendall(self.rng.choice([b"", b"\x89LVRTREE"]) + self.rng.randbytes(self.rng.randrange(200)))

    def inject_fault(self, stack: ExitStack) -> None:
        match self.fault:
            case Fault.KILL:
                self.nodes[self.victim].send_signal(signal.SIGKILL)
            case Fault.STALL:
                self.nodes[self.victim].send_signal(signal.SIGSTOP)
            case Fault.CUT:
                self.network.set_link(self.victim, "down")
                stack.callback(self.network.set_link, self.victim, "up")

    def wait_for_nodes(self) -> None:
        """Checks that the other nodes end in time, and then that the victim does once it may run again."""
        # With a checkpoint, the others wait a second timeout for the victim to rejoin.
        allowed_seconds = TIMEOUT_SECONDS * (2 if self.has_checkpoint else 1)
        deadline = time.monotonic() + allowed_seconds + SLACK_SECONDS
        for rank in range(len(self.nodes)):
            if rank != self.victim:
                self.check_end(rank, deadline)
        self.nodes[self.victim].send_signal(signal.SIGCONT)
        self.check_end(self.victim, deadline + allowed_seconds)

    def check_end(self, rank: int, deadline: float) -> None:
        node = self.nodes[rank]
        log = node.communicate(timeout=max(deadline - time.monotonic(), 0.1))[1]
        model = self.folder / f"{rank}.lvr"
        if model.exists():
            assert model.read_bytes() == self.reference.model, f"node {rank} has another model"
        else:
            assert node.returncode, f"node {rank} succeeded with no model"
        was_killed = rank == self.victim and self.fault is Fault.KILL
        if node.returncode and not was_killed:
            assert "error: " in log and not model.exists(), f"status {node.returncode}: {log}"
            assert rank == self.victim or re.search(rf"node {self.victim}( is lost|,| did not join)", log), log

    def resume(self) -> None:
        if self.fault is Fault.CUT:
            # Neighbours that were cut off may still look for each other in vain.
            time.sleep(1.1)
        runs = run_together(self.commands(timeout=60), self.folder)
        assert not any(each.status for each in runs), runs
        for rank in range(len(runs)):
            assert (self.folder / f"{rank}.lvr").read_bytes() == self.reference.model, f"node {rank} resumed wrongly"

    def check_no_temporary_files(self) -> None:
        hidden = set(self.folder.rglob(".*"))
        if self.fault is Fault.KILL:
            # SIGKILL can fall between naming a finished model and renaming it, and nobody is then left to remove it.
            hidden -= set(self.folder.glob(f".{self.victim}.lvr.*"))
        names = [path.name for path in hidden]
        assert not names, f"after a {self.fault.value} of node {self.victim}, temporary files are left: {names}"


def listening_ports(process: int) -> list[int]:
    table = subprocess.run(["ss", "-Hltnp"], capture_output=True, text=True, check=True).stdout
    return [int(port) for port in re.findall(rf"127\.0\.0\.1:(\d+) .*pid={process},", table)]


if __name__ == "__main__":
    sys.exit(main())
