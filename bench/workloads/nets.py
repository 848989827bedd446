"""Seeded tasks for the dense net, as BBTools' TSV, and a bandit log whose reward is not linear."""

import gzip
import math
import random
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple


class Row(NamedTuple):
    inputs: list[float]
    label: int


# A function that draws one row.
Task = Callable[[], Row]


def teacher(rng: random.Random, inputs: int = 23, positives: float = 0.5) -> Task:
    """The label is whether a random tanh net, plus a little noise, is in its top share."""
    cells = [([rng.gauss(0, 2 / math.sqrt(inputs)) for _ in range(inputs)], rng.gauss(0, 1)) for _ in range(12)]
    mix = [rng.choice([-1, 1]) for _ in cells]

    def draw_inputs() -> list[float]:
        return [rng.uniform(-1, 1) for _ in range(inputs)]

    def score(row: list[float]) -> float:
        sums = (sum(map(float.__mul__, weights, row)) + bias for weights, bias in cells)
        return sum(sign * math.tanh(2 * total) for sign, total in zip(mix, sums)) + rng.gauss(0, 0.1)

    threshold = sorted(score(draw_inputs()) for _ in range(10_000))[round(10_000 * (1 - positives))]

    def task() -> Row:
        row = draw_inputs()
        return Row(row, int(score(row) >= threshold))

    return task


def islands(rng: random.Random, positives: float = 0.3) -> Task:
    """Ten inputs. Each class is twenty overlapping clouds in the first six, and the rest is noise."""
    centres = [[[rng.uniform(-1, 1) for _ in range(6)] for _ in range(20)] for _ in range(2)]

    def task() -> Row:
        label = int(rng.random() < positives)
        return Row([rng.gauss(mean, 0.25) for mean in rng.choice(centres[label]) + [0.0] * 4], label)

    return task


def motif(rng: random.Random) -> Task:
    """Sixteen one-hot bases. A positive has a word of six somewhere, and each of its bases may have mutated."""
    word = [rng.randrange(4) for _ in range(6)]

    def task() -> Row:
        label = rng.randrange(2)
        bases = [rng.randrange(4) for _ in range(16)]
        start = rng.randrange(11)
        for at, base in enumerate(word if label else []):
            if rng.random() > 0.05:
                bases[start + at] = base
        return Row([float(base == letter) for base in bases for letter in range(4)], label)

    return task


def multiclass_rows(path: Path) -> list[Row]:
    """A gzipped `class |namespace name:value ...` file, with odd classes positive and each input scaled to 0..1."""
    lines = [line.split("|") for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
    words = [[word.partition(":") for word in features.split(" ")[1:]] for _, features in lines]
    rows = [{name: value or "1" for name, _, value in row} for row in words]
    names = sorted({name for row in rows for name in row})
    columns = [[float(row.get(name, 0)) for row in rows] for name in names]
    scaled_rows = zip(*map(scale_to_unit, columns))
    return [Row(list(inputs), int(label) % 2) for inputs, (label, _) in zip(scaled_rows, lines)]


def scale_to_unit(column: list[float]) -> list[float]:
    lowest = min(column)
    span = max(column) - lowest or 1
    return [(value - lowest) / span for value in column]


def write_tsv(path: Path, rows: Iterable[Row]) -> None:
    lines = ["\t".join([*(f"{value:.5f}" for value in row), str(label)]) for row, label in rows]
    inputs = lines[0].count("\t")
    path.write_text(f"#dims\t{inputs}\t1\n" + "\n".join(lines) + "\n")


class Visit(NamedTuple):
    """An event with no label yet."""

    lines: list[str]
    # Each action's chance of a click.
    chances: list[float]


class Market:
    """Users and actions are points. A click is likely at one distance from the user, so no cross can model it."""

    ACTIONS = 8

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng

    def visit(self) -> Visit:
        user, *actions = ([self.rng.uniform(-1, 1) for _ in range(3)] for _ in range(1 + self.ACTIONS))
        chances = [0.05 + 0.85 * math.exp(-(((math.dist(user, action) - 1.2) / 0.25) ** 2)) for action in actions]
        lines = [f"shared |User {point_features(user)}", *(f"|Action {point_features(action)}" for action in actions)]
        return Visit(lines, chances)


def point_features(point: list[float]) -> str:
    return " ".join(f"{name}:{value:.3f}" for name, value in zip("xyz", point))
