"""Starts coordinators and nodes, of Leveret or of Vowpal Wabbit, on this machine."""

import itertools
import random
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from peer import Run
from workloads import WORKLOADS

# Open MPI asks for these on a small machine, and in a container whose only user is root.
MPIRUN = ["mpirun", "--oversubscribe", "--allow-run-as-root", "--bind-to", "none"]
JOB_IDS = itertools.count(1)


@contextmanager
def coordinator(command: list[str], *flags: str) -> Iterator[int]:
    """Yields its port, and checks that it has outlived its clients."""
    with subprocess.Popen([*command, "spanning-tree", "--port", "0", *flags], stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            yield int(server.stdout.readline().split(b":")[-1])
            assert server.poll() is None, "the coordinator has died"
        finally:
            server.kill()


def places(port: int, total: int, host: str = "localhost") -> list[list[str]]:
    """The flags that make each node one of a new job."""
    job = f"--span_server {host} --span_server_port {port} --unique_id {next(JOB_IDS)} --total {total}"
    return [f"{job} --node {node}".split() for node in range(total)]


def run_together(commands: list[list[str]], folder: Path) -> list[Run]:
    """Each run's time is that of the slowest."""
    started = time.perf_counter()
    children = [start(command, folder) for command in commands]
    logs = [child.communicate(timeout=600)[1] for child in children]
    wall = time.perf_counter() - started
    return [Run(child.returncode, log, wall, 0) for child, log in zip(children, logs, strict=True)]


def run_nodes(command: list[str], flags: str, port: int, total: int, folder: Path) -> list[Run]:
    """`{rank}` in the flags is each node's number. All must succeed."""
    nodes = enumerate(places(port, total))
    runs = run_together([command + place + flags.format(rank=node).split() for node, place in nodes], folder)
    assert not any(run.status for run in runs), [run.log[-300:] for run in runs]
    return runs


def start(command: list[str], folder: Path) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )


def deal(workload: str, events: int, parts: int, seed: int, folder: Path) -> None:
    """Writes a workload as `all`, and dealt round-robin as `part0` and so on."""
    (folder / "all").write_text("".join(WORKLOADS[workload].lines(random.Random(seed), events)))
    split(parts, folder)


def split(parts: int, folder: Path) -> None:
    text = (folder / "all").read_text()
    end = "\n\n" if "\n\n" in text else "\n"
    for part in range(parts):
        (folder / f"part{part}").write_text("".join(event + end for event in text.strip("\n").split(end)[part::parts]))
