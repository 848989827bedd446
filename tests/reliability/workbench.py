"""What the reliability tests share. LEVERET is the program to test, and LEVERET_LONG asks for the full counts."""

import os
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from bench.support.process import CHECKOUT

PROGRAM = Path(os.environ.get("LEVERET", CHECKOUT / "target/release/leveret")).resolve()
IS_LONG = bool(os.environ.get("LEVERET_LONG"))
STORED = CHECKOUT / "tests/stored"
BANDIT = "--cb_explore_adf -q UA"


class Workbench(unittest.TestCase):
    """A test in a folder of its own, which has the sample log as `log`."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        shutil.copy(CHECKOUT / "examples/news.vw", self.folder / "log")

    def shell(self, script: str, *wrapper: str) -> "subprocess.CompletedProcess[str]":
        """Runs Bash with `leveret` on its path. The output is standard output and error together."""
        return subprocess.run(
            [*wrapper, "bash", "-o", "pipefail", "-ec", script],
            cwd=self.folder,
            env={**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
        )

    def succeed(self, script: str) -> str:
        result = self.shell(script)
        self.assertEqual(result.returncode, 0, f"{script}\n{result.stdout}")
        return result.stdout

    def refuse(self, script: str, cause: str) -> None:
        """Asserts that the script ends with an error that names the cause. A panic or a signal has another status."""
        result = self.shell(script)
        self.assertEqual(result.returncode, 1, f"{script}\n{result.stdout}")
        self.assertIn(cause, result.stdout, script)

    def start(self, arguments: str) -> "subprocess.Popen[bytes]":
        """Starts the program with pipes on all three streams."""
        command = [str(PROGRAM), *shlex.split(arguments)]
        pipe = subprocess.PIPE
        process = subprocess.Popen(command, cwd=self.folder, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def read(self, name: str) -> bytes:
        return (self.folder / name).read_bytes()

    def write(self, name: str, content: bytes) -> None:
        (self.folder / name).write_bytes(content)


def feed(process: "subprocess.Popen[bytes]", event: bytes) -> None:
    """Gives an event to a run with `-p /dev/stdout`, and returns once it has been learned."""
    assert process.stdin and process.stdout
    process.stdin.write(event)
    assert process.stdout.readline()


def note(figure: str) -> None:
    """In a long run, prints a figure for docs/reliability.md."""
    if IS_LONG:
        print(f"\n  {figure}", flush=True)
