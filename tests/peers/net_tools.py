"""Runs `leveret net` and BBTools' trainer in one folder."""

import json
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Tools:
    leveret: Path
    # The folder that has bbtools.jar.
    bbtools: Path
    folder: Path

    def call(self, *command: str | Path) -> tuple[str, float]:
        """What the command prints to standard output, or else to standard error, and its seconds."""
        started = time.perf_counter()
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False, timeout=3600)
        if done.returncode:
            raise RuntimeError(f"{command}\n{done.stderr}")
        return done.stdout or done.stderr, time.perf_counter() - started

    def ours(self, arguments: str) -> tuple[str, float]:
        return self.call(self.leveret, *arguments.split())

    def figures(self, arguments: str) -> dict[str, Any]:
        return dict(json.loads(self.ours(f"net {arguments} --format json")[0]))

    def java(self, *arguments: str | Path) -> tuple[str, float]:
        # With its assertions on, BBTools fails its own sort check on small inputs, and then hangs.
        flags = ["-da", "-Xmx2g", "--add-modules", "jdk.incubator.vector"]
        return self.call("java", *flags, "-cp", self.bbtools / "bbtools.jar", *arguments)

    def theirs(self, arguments: str) -> tuple[str, float]:
        return self.java("ml.Trainer", "ow", *arguments.split())
