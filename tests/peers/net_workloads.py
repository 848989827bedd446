"""Seeded tasks for the dense net, as BBTools' TSV, and a bandit log whose reward is not linear."""

import gzip
import math
import random
from collections.abc import Callable, Iterable
from pathlib import Path

Row = tuple[list[float], int]
Task = Callable[[], Row]


def teacher(draws: random.Random, inputs: int = 23, positives: float = 0.5) -> Task:
    """The label is whether a random tanh net, plus a little noise, is in its top share."""
    cells = [([draws.gauss(0, 2 / math.sqrt(inputs)) for _ in range(inputs)], draws.gauss(0, 1)) for _ in range(12)]
    mix = [draws.choice([-1, 1]) for _ in cells]

    def scored() -> tuple[list[float], float]:
        row = [draws.uniform(-1, 1) for _ in range(inputs)]
        sums = (sum(map(float.__mul__, weights, row)) + bias for weights, bias in cells)
        return row, sum(sign * math.tanh(2 * total) for sign, total in zip(mix, sums)) + draws.gauss(0, 0.1)

    bar = sorted(scored()[1] for _ in range(10_000))[round(10_000 * (1 - positives))]

    def task() -> Row:
        row, score = scored()
        return row, int(score >= bar)

    return task


def islands(draws: random.Random, positives: float = 0.3) -> Task:
    """Ten inputs. Each class is twenty overlapping clouds in the first six, and the rest is noise."""
    centres = [[[draws.uniform(-1, 1) for _ in range(6)] for _ in range(20)] for _ in range(2)]

    def task() -> Row:
        label = int(draws.random() < positives)
        return [draws.gauss(mean, 0.25) for mean in draws.choice(centres[label]) + [0.0] * 4], label

    return task


def motif(draws: random.Random) -> Task:
    """Sixteen one-hot bases. A positive has a word of six somewhere, and each of its bases may have mutated."""
    word = [draws.randrange(4) for _ in range(6)]

    def task() -> Row:
        label, bases = draws.randrange(2), [draws.randrange(4) for _ in range(16)]
        start = draws.randrange(11)
        for at, base in enumerate(word if label else []):
            if draws.random() > 0.05:
                bases[start + at] = base
        return [float(base == letter) for base in bases for letter in range(4)], label

    return task


def multiclass_rows(path: Path) -> list[Row]:
    """A gzipped `class |namespace name:value ...` file, with odd classes positive and each input scaled to 0..1."""
    lines = [line.split("|") for line in gzip.decompress(path.read_bytes()).decode().splitlines()]
    words = [[word.partition(":") for word in features.split(" ")[1:]] for _, features in lines]
    rows = [{name: value or "1" for name, _, value in row} for row in words]
    names = sorted({name for row in rows for name in row})
    columns = [[float(row.get(name, 0)) for row in rows] for name in names]
    ranges = [(min(column), max(column) - min(column) or 1) for column in columns]
    scaled = [[(value - low) / span for value in column] for column, (low, span) in zip(columns, ranges)]
    return [(list(row), int(label) % 2) for row, (label, _) in zip(zip(*scaled), lines)]


def write_tsv(path: Path, rows: Iterable[Row]) -> None:
    lines = ["\t".join([*(f"{value:.5f}" for value in row), str(label)]) for row, label in rows]
    path.write_text(f"#dims\t{lines[0].count(chr(9))}\t1\n" + "\n".join(lines) + "\n")


class Market:
    """Users and actions are points. A click is likely at one distance from the user, so no cross can model it."""

    ACTIONS = 8

    def __init__(self, draws: random.Random) -> None:
        self.draws = draws

    def event(self) -> tuple[list[str], list[float]]:
        """The event's lines, and each action's chance of a click."""
        user, *actions = ([self.draws.uniform(-1, 1) for _ in range(3)] for _ in range(1 + self.ACTIONS))
        chances = [0.05 + 0.85 * math.exp(-(((math.dist(user, action) - 1.2) / 0.25) ** 2)) for action in actions]
        lines = [
            f"{start} " + " ".join(f"{name}:{value:.3f}" for name, value in zip("xyz", point))
            for start, point in [("shared |User", user), *(("|Action", action) for action in actions)]
        ]
        return lines, chances
