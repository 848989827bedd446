"""The files that the cases of a comparison read. A case names one as `../../inputs/NAME`."""

import gzip
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bench.workloads import datasets, nets
from bench.workloads.logs import WORKLOADS
from bench.workloads.shapes import CASES, as_values
from bench.workloads.tasks import TASKS, table, without_cost

# The folder of the inputs, as seen from that of a case.
INPUTS = "../../inputs"
TASK_EVENTS = 400


@dataclass
class Inputs:
    """Writes each input when a case first needs it."""

    folder: Path
    seed: int
    # The share of its usual events that a workload has. The other inputs have a fixed size.
    scale: float

    def prepare(self, steps: list[str]) -> None:
        """Writes the inputs that these command lines name."""
        self.folder.mkdir(parents=True, exist_ok=True)
        for word in " ".join(steps).split():
            if word.startswith(INPUTS):
                name = Path(word).name
                for each in {name.replace("{rank}", "0"), name.replace("{rank}", "1")}:
                    if not (self.folder / each).exists():
                        self.write(each)

    def write(self, name: str) -> None:
        path = self.folder / name
        stem = path.stem
        if path.suffix == ".gz":
            self.prepare([f"{INPUTS}/{stem}"])
            path.write_bytes(gzip.compress((self.folder / stem).read_bytes(), 1))
        elif path.suffix in (".workload", ".shape"):
            workload = WORKLOADS[stem] if path.suffix == ".workload" else CASES[stem]
            workload.write(path, self.seed, workload.scaled_events(self.scale))
        elif path.suffix == ".vw":
            path.write_text("".join(self.task_events(stem)))
        elif path.suffix == ".tsv":
            task = nets.teacher(Random(self.seed), inputs=6, positives=0.3)
            nets.write_tsv(path, [task() for _ in range(600)])
        else:
            path.write_text("".join(self.others()[name](Random(self.seed))))

    def task_events(self, name: str) -> list[str]:
        """The events of a task. `TASK-0` and `TASK-1` are two further logs of it."""
        rng = Random(f"{self.seed} {name}")
        draw = TASKS[name.partition("-")[0]]
        return [draw(rng) for _ in range(TASK_EVENTS)]

    def others(self) -> dict[str, Callable[[Random], list[str]]]:
        """For each other input, the function that draws its text."""
        decisions = WORKLOADS["news-dsjson"].lines
        return {
            "actions.json": lambda _: list(as_values(self.task_events("actions"))),
            "counts.json": lambda _: list(as_values(WORKLOADS["clicks"].draw(self.seed, TASK_EVENTS))),
            "table.csv": lambda rng: [table(rng, TASK_EVENTS)],
            "plain.svm": lambda rng: list(datasets.plain_libsvm(rng, TASK_EVENTS)),
            "grouped.svm": lambda rng: list(datasets.awkward_libsvm(rng, TASK_EVENTS, weights=False, groups=True)),
            "multislot.txt": lambda rng: datasets.awkward_multislot(rng, TASK_EVENTS),
            "schema.json": lambda _: [datasets.schema(datasets.AWKWARD_SLOTS)],
            "decisions.dsjson": lambda rng: [without_cost(line) for line in decisions(rng, 100)],
            "rewards.json": rewards,
            "malformed.txt": lambda _: ["1 | a:\n", "x:y:z | b\n", *self.task_events("counts"), "1 | a:nan\n"],
        }


def rewards(rng: Random) -> list[str]:
    """Rewards for `decisions.dsjson`. Some decisions get two, and some rewards have no decision."""
    return [json.dumps({"id": f"{rng.randrange(110):032x}", "reward": rng.randint(1, 3)}) + "\n" for _ in range(50)]
