"""Starts coordinators and nodes, of Leveret or of Vowpal Wabbit, on this machine."""

import itertools
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench.support.process import Command, Run, start

# Open MPI asks for these on a small machine, and in a container whose only user is root.
MPIRUN = ["mpirun", "--oversubscribe", "--allow-run-as-root", "--bind-to", "none"]
JOB_IDS = itertools.count(1)


@dataclass
class Coordinator:
    """The address of a running `leveret spanning-tree`."""

    host: str
    port: int

    def run_job(self, command: Command, total: int, folder: Path) -> list[Run]:
        """Runs a command as each of `total` nodes. `{rank}` in a word of it is the node's number."""
        commands = []
        for rank, flags in enumerate(self.new_job(total)):
            # Vowpal Wabbit does not replace it by itself.
            commands.append([str(word).replace("{rank}", str(rank)) for word in command] + flags)
        return run_together(commands, folder)

    def new_job(self, total: int) -> list[list[str]]:
        """For each node of a new job, the flags that make it that node."""
        job = f"--span_server {self.host} --span_server_port {self.port} --unique_id {next(JOB_IDS)} --total {total}"
        return [f"{job} --node {rank}".split() for rank in range(total)]


@contextmanager
def start_coordinator(program: Command, address: str = "127.0.0.1") -> Iterator[Coordinator]:
    """Runs a coordinator on a free port, and checks that it has outlived its clients."""
    command = [*program, "spanning-tree", "--port", "0", "--bind", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        assert server.stdout
        try:
            yield Coordinator(address, int(server.stdout.readline().split(b":")[-1]))
            assert server.poll() is None, "the coordinator has died"
        finally:
            server.kill()


def run_together(commands: Sequence[Command], folder: Path) -> list[Run]:
    """Runs the commands at once. Each run's time is that of the slowest."""
    started = time.perf_counter()
    children = [start(command, folder) for command in commands]
    logs = [child.communicate(timeout=600)[1] for child in children]
    wall_seconds = time.perf_counter() - started
    return [Run(child.returncode, log, wall_seconds=wall_seconds) for child, log in zip(children, logs, strict=True)]


def write_parts(events: list[str], parts: int, folder: Path) -> None:
    """Writes the events as `all`, and also round-robin as `part0`, `part1` and so on."""
    (folder / "all").write_text("".join(events))
    for part in range(parts):
        (folder / f"part{part}").write_text("".join(events[part::parts]))
