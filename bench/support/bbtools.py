"""Runs `leveret net` and BBTools' trainer in one folder."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.support.process import Run, capture

TIMEOUT_SECONDS = 3600


@dataclass
class Trainers:
    """The two programs, and the folder that they work in. A run that fails raises an error."""

    leveret: Path
    # The folder that has bbtools.jar.
    bbtools: Path
    folder: Path

    def ours(self, arguments: str) -> Run:
        return self.call(self.leveret, *arguments.split())

    def figures(self, arguments: str) -> dict[str, Any]:
        """The JSON result of `leveret net ARGUMENTS`."""
        return dict(json.loads(self.ours(f"net {arguments} --format json").output))

    def theirs(self, arguments: str) -> Run:
        return self.java("ml.Trainer", "ow", *arguments.split())

    def java(self, *arguments: str | Path) -> Run:
        # With its assertions on, BBTools fails its own sort check on small inputs, and then hangs.
        flags = ["-da", "-Xmx2g", "--add-modules", "jdk.incubator.vector"]
        return self.call("java", *flags, "-cp", self.bbtools / "bbtools.jar", *arguments)

    def call(self, *command: str | Path) -> Run:
        return capture(command, self.folder, TIMEOUT_SECONDS).checked()
