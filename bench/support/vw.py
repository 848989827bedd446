"""Installs Vowpal Wabbit. Run as a script, it prints the words of the `vw` command, one on each line."""

import os
import subprocess
import sys
from pathlib import Path

VERSION = "9.11.9"
TOOLS = Path(os.environ.get("LEVERET_TOOLS", Path.home() / ".cache/leveret-tools"))


def vowpal_wabbit() -> list[str]:
    """The `vw` command."""
    return [vw_python(), "-m", "vowpalwabbit"]


def vw_python() -> str:
    """A Python that has Vowpal Wabbit, from its makers' wheel, which is installed on first use."""
    home = TOOLS / f"vw-{VERSION}"
    if not (home / "installed").exists():
        subprocess.run([sys.executable, "-m", "venv", home], check=True)
        subprocess.run([home / "bin/pip", "install", "-q", f"vowpalwabbit=={VERSION}"], check=True, stdout=sys.stderr)
        (home / "installed").touch()
    return str(home / "bin/python")


if __name__ == "__main__":
    print(*vowpal_wabbit(), sep="\n")
