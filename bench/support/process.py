"""Runs a program, and reads its report, its time and its memory."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
# The folder of test data that belongs to others. It may be absent.
SHARED = Path(os.environ.get("LEVERET_SHARED", CHECKOUT.parent / "shared"))
# The flags of a run that does nothing, in Leveret or Vowpal Wabbit.
IDLE_FLAGS = ["-b", "1", "--no_stdin"]

Command = Sequence[str | Path]


@dataclass
class Run:
    """A process that has ended."""

    status: int
    # What it wrote to standard error.
    log: str
    # What it wrote to standard output, if that was kept.
    output: str = ""
    wall_seconds: float = 0
    cpu_seconds: float = 0

    def summary(self, name: str) -> float | None:
        """A figure from the closing summary, such as `average loss`."""
        found = re.search(rf"^{name} = (-?[\d.]+(?:e[-+]?\d+)?)", self.log, re.MULTILINE)
        return float(found[1]) if found else None

    def average_loss(self) -> float:
        """The average loss, which the summary must have."""
        loss = self.summary("average loss")
        assert loss is not None, self.log
        return loss

    def checked(self) -> "Run":
        """Returns this run, or raises an error if it failed."""
        if self.status:
            raise RuntimeError(f"exit {self.status}: {self.log[-2000:]}")
        return self


def run(command: Command, folder: Path) -> Run:
    """Times a command, and discards its standard output."""
    started = time.perf_counter()
    with start(command, folder) as child:
        assert child.stderr
        log = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    wall_seconds = time.perf_counter() - started
    return Run(child.returncode, log, wall_seconds=wall_seconds, cpu_seconds=usage.ru_utime + usage.ru_stime)


def capture(command: Command, folder: Path, timeout: float | None = None) -> Run:
    """Runs a command, and keeps its standard output. Only its wall time is measured."""
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=timeout)
    wall_seconds = time.perf_counter() - started
    log = done.stderr.decode(errors="replace")
    return Run(done.returncode, log, done.stdout.decode(errors="replace"), wall_seconds)


def start(command: Command, folder: Path) -> "subprocess.Popen[str]":
    """Starts a command with a pipe from its standard error."""
    nothing = subprocess.DEVNULL
    return subprocess.Popen(
        command, cwd=folder, stdin=nothing, stdout=nothing, stderr=subprocess.PIPE, text=True, errors="replace"
    )


def idle_run(program: Command, folder: Path) -> Run:
    """The quickest of three runs with nothing to learn, whose time is the program's start-up."""
    runs = [run([*program, *IDLE_FLAGS], folder).checked() for _ in range(3)]
    return min(runs, key=lambda each: each.wall_seconds)


def peak_megabytes(command: Command, folder: Path) -> float:
    """A command's peak memory. It needs GNU time, since a child of this process would inherit Python's own peak."""
    return int(run(["time", "-f", "%M", *command], folder).checked().log.split()[-1]) / 1024


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Yields an empty folder, and deletes it afterwards."""
    with tempfile.TemporaryDirectory() as name:
        yield Path(name)
