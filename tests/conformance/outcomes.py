"""What a run predicted and learned, and how closely Leveret's must match Vowpal Wabbit's."""

import re
from dataclasses import dataclass, field
from math import isclose
from pathlib import Path

from bench.support.process import Run

# Float sums taken in another order drift apart as learning goes on: Vowpal Wabbit
# differs from itself this much when the features on a line are reordered.
EARLY_LINES = 100
EARLY_TOLERANCE = 1e-4
LATE_SHARE = 0.99
LATE_TOLERANCE = 1e-3
SUMMARY_TOLERANCES = {"average loss": 5e-3, "weighted example sum": 1e-6}

# A line of predictions, as values by action or by field.
Line = dict[str, float | str]


@dataclass
class Outcome:
    """A run, with the predictions and the readable weights that it wrote."""

    run: Run
    lines: list[Line] = field(default_factory=list)
    weights: dict[str, float] = field(default_factory=dict)


def difference(ours: Outcome, theirs: Outcome, *, same_start: bool) -> str | None:
    """How two outcomes differ, or None. The early lines are held closer if both began from one model."""
    if ours.run.status:
        return f"exit {ours.run.status}: {ours.run.log.strip()[-160:]!r}"
    return (
        prediction_difference(ours.lines, theirs.lines, EARLY_LINES if same_start else 0)
        or weight_difference(ours.weights, theirs.weights)
        or summary_difference(ours.run, theirs.run)
    )


def prediction_difference(ours: list[Line], theirs: list[Line], early_lines: int) -> str | None:
    if len(ours) != len(theirs):
        return f"{len(ours)} prediction lines, expected {len(theirs)}"
    agreeing = 0
    values = 0
    for number, (our_line, their_line) in enumerate(zip(ours, theirs), 1):
        for key in our_line.keys() | their_line.keys():
            value = our_line.get(key)
            expected = their_line.get(key)
            if number <= early_lines and not is_close(value, expected, EARLY_TOLERANCE):
                return f"line {number}, {key}: {value}, expected {expected}"
            values += 1
            agreeing += is_close(value, expected, LATE_TOLERANCE)
    if agreeing < LATE_SHARE * values:
        return f"only {agreeing} of {values} values agree"
    return None


def weight_difference(ours: dict[str, float], theirs: dict[str, float]) -> str | None:
    keys = ours.keys() | theirs.keys()
    wrong = sorted(key for key in keys if not is_close(ours.get(key, 0.0), theirs.get(key, 0.0), LATE_TOLERANCE))
    if len(wrong) > (1 - LATE_SHARE) * len(keys):
        return f"{len(wrong)} of {len(keys)} readable weights differ, such as {wrong[0]}"
    return None


def summary_difference(ours: Run, theirs: Run) -> str | None:
    for name, tolerance in SUMMARY_TOLERANCES.items():
        value = ours.summary(name)
        expected = theirs.summary(name)
        if value is None and expected is None:
            continue
        if value is None or expected is None or not isclose(value, expected, rel_tol=tolerance, abs_tol=2e-6):
            return f"{name} {value}, expected {expected}"
    return None


def is_close(ours: float | str | None, theirs: float | str | None, tolerance: float) -> bool:
    if isinstance(ours, float) and isinstance(theirs, float):
        return abs(ours - theirs) <= tolerance * max(1, abs(theirs)) or str(ours) == str(theirs)
    return ours == theirs


def read_predictions(path: Path) -> list[Line]:
    return [read_line(text) for text in path.read_text().splitlines()]


def read_line(text: str) -> Line:
    """Reads `2:0.9,0:0.1 tag` as values by action, plus the action that comes first."""
    line: Line = {}
    for position, token in enumerate(text.replace(",", " ").split()):
        action, _, value = token.rpartition(":")
        try:
            line[f"action {action}" if action else f"field {position}"] = float(value)
        except ValueError:
            line[f"field {position}"] = token
        if action and position == 0:
            line["first"] = action
    return line


def read_weights(step: str, folder: Path) -> dict[str, float]:
    """The weights that a step wrote as text, by `index` or `name:index`."""
    paths = [folder / name for name in re.findall(r"--(?:readable_model|invert_hash) (\S+)", step)]
    text = "\n".join(path.read_text(errors="replace") for path in paths if path.exists())
    pairs = re.findall(r"^((?:\S*:)?\d+):(-?[\d.]+(?:e[-+]?\d+)?)(?: |$)", text, re.MULTILINE)
    return {key: float(weight) for key, weight in pairs}
