"""What the scripts share in reading their arguments and printing their results."""

import argparse
import os
import random
from pathlib import Path


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    """A parser whose help shows the description as it is laid out."""
    return argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)


def absolute(path: str) -> Path:
    """The type of an argument that is used from another folder. Links stay, as a virtual environment's Python needs."""
    return Path(path).absolute()


def fresh_seed() -> int:
    """A seed that nothing was tuned to."""
    return random.randrange(10**6)


def report_target(title: str, figure: str, target: str, *, is_met: bool) -> bool:
    """Prints a figure beside its target, and returns `is_met`."""
    print(f"{title:46} {figure:40} {'meets' if is_met else 'MISSES'} {target}", flush=True)
    return is_met


def not_run(what: str) -> None:
    """Says that a check was left out. Under `./dev test`, that goes in the summary at the end."""
    if summary := os.environ.get("LEVERET_NOT_RUN"):
        with open(summary, "a") as file:
            print(what, file=file)
    else:
        print(f"Not run: {what}", flush=True)
