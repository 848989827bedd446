"""Runs a case with two builds, and finds the first output in which they differ."""

from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from bench.comparison.cases import Case
from bench.support.cluster import start_coordinator
from bench.support.process import Run, capture

NODES = 2
# The statuses of a command line that is refused.
REFUSALS = (1, 2)
TIMEOUT_SECONDS = 600


@dataclass
class Build:
    """One of the two programs, and the folder under which each case gets a folder of its own."""

    program: Path
    folder: Path

    def case_folder(self, case: Case) -> Path:
        folder = self.folder / case.name.replace("/", "-").replace(" ", "_")
        folder.mkdir(parents=True)
        return folder

    def run_step(self, step: str, folder: Path) -> list[Run]:
        """Runs one command line, and returns the run of each of its processes."""
        command = [str(self.program), *step.split()]
        if "{rank}" not in step:
            return [capture(command, folder, TIMEOUT_SECONDS)]
        with start_coordinator([self.program]) as coordinator:
            return coordinator.run_job([*command, "--timeout", "60"], NODES, folder)


@dataclass
class Verdict:
    # The first difference in a result, if there is one.
    difference: str | None = None
    # A difference that is allowed, such as a reworded warning.
    remark: str | None = None
    # Whether the old build refused the flags, so that nothing was compared.
    is_refused: bool = False


def compare_outputs(case: Case, old: Build, new: Build) -> Verdict:
    """Every step must succeed. What each prints is compared, and then every file that the case wrote."""
    old_folder = old.case_folder(case)
    new_folder = new.case_folder(case)
    remark = None
    for step in case.steps:
        for old_run, new_run in zip(old.run_step(step, old_folder), new.run_step(step, new_folder), strict=True):
            if case.may_be_refused and old_run.status in REFUSALS:
                return compare_refusal(old_run, new_run)
            if difference := run_difference(old_run, new_run):
                return Verdict(f"{' '.join(step.split())}\n  {difference}")
            if reworded := line_difference(warnings(old_run), warnings(new_run)):
                remark = remark or f"the warnings, {reworded}"
    return Verdict(file_difference(old_folder, new_folder), remark)


def compare_refusal(old: Run, new: Run) -> Verdict:
    """The new build may accept flags that the old one refused, or refuse them in other words."""
    if new.status == 0:
        return Verdict(remark=f"only the old build refuses it: {old.log.splitlines()[0]}", is_refused=True)
    if new.status not in REFUSALS:
        return Verdict(f"the new build ended with status {new.status}: {new.log.strip()[-400:]}")
    return Verdict(is_refused=True)


def run_difference(old: Run, new: Run) -> str | None:
    for name, run in [("old", old), ("new", new)]:
        if run.status:
            return f"the {name} build ended with status {run.status}: {run.log.strip()[-400:]}"
    if difference := line_difference(old.output.split("\n"), new.output.split("\n")):
        return f"standard output, {difference}"
    if difference := line_difference(report(old), report(new)):
        return f"the report, {difference}"
    return None


def report(run: Run) -> list[str]:
    """The lines of standard error that are not warnings."""
    return [line for line in run.log.splitlines() if not line.startswith("warning")]


def warnings(run: Run) -> list[str]:
    return [line for line in run.log.splitlines() if line.startswith("warning")]


def file_difference(old_folder: Path, new_folder: Path) -> str | None:
    old_files = read_files(old_folder)
    new_files = read_files(new_folder)
    if old_files.keys() != new_files.keys():
        return f"only one build wrote {', '.join(sorted(old_files.keys() ^ new_files.keys()))}"
    names = [name for name in old_files if old_files[name] != new_files[name]]
    if not names:
        return None
    # A line of text says more than a byte's offset, so a text file is shown if one differs.
    shown = min(names, key=lambda name: b"\0" in old_files[name])
    return f"{', '.join(names)}\n  {shown}, {content_difference(old_files[shown], new_files[shown])}"


def read_files(folder: Path) -> dict[str, bytes]:
    return {str(path.relative_to(folder)): path.read_bytes() for path in sorted(folder.rglob("*")) if path.is_file()}


def content_difference(old: bytes, new: bytes) -> str | None:
    if b"\0" not in old:
        return line_difference(old.decode("latin-1").split("\n"), new.decode("latin-1").split("\n"))
    offset = next(offset for offset, (one, other) in enumerate(zip_longest(old, new)) if one != other)
    return f"byte {offset}; the old file has {len(old)} bytes, and the new {len(new)}"


def line_difference(old: list[str], new: list[str]) -> str | None:
    for number, (old_line, new_line) in enumerate(zip_longest(old, new, fillvalue="(no such line)"), 1):
        if old_line != new_line:
            return f"line {number}:\n    old: {old_line[:200]}\n    new: {new_line[:200]}"
    return None
