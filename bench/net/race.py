"""Times the net beside BBTools and PyTorch, and measures what priority sampling and `--net` gain."""

import argparse
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean, median
from typing import Any

from bench.support.bbtools import Trainers
from bench.support.process import SHARED, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed, not_run
from bench.workloads.nets import Market, Row, Task, islands, motif, multiclass_rows, teacher, write_tsv

FILES = "-d train.tsv --validate valid.tsv"


@dataclass
class Dataset:
    name: str
    # The shape of the net that is trained on it.
    dims: str
    rows: list[Row]


def main() -> None:
    parts = {"bbtools": against_bbtools, "pytorch": against_pytorch, "sampling": sampling, "bandit": bandit}
    parser = argument_parser(__doc__)
    parser.add_argument("leveret", type=absolute)
    parser.add_argument("bbtools", type=absolute, help="the folder that has bbtools.jar")
    parser.add_argument("torch", type=Path, help="a Python that has PyTorch")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)} (default: all)")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--batches", type=int, default=3000, help="for BBTools, whose own default takes hours")
    parser.add_argument("--seed", type=int, default=fresh_seed())
    options = parser.parse_args()
    print(f"Seed {options.seed}")
    for part in options.parts or parts:
        with scratch_folder() as folder:
            parts[part](Trainers(options.leveret, options.bbtools, folder), Random(options.seed), options)
            sys.stdout.flush()


def against_bbtools(trainers: Trainers, rng: Random, options: argparse.Namespace) -> None:
    """Both train the same shape on the same threads. Times are of the whole process."""
    datasets = comparison_datasets(rng)
    print(f"\n{options.threads} threads; BBTools runs {options.batches} batches. Error: rows wrong at the crossover.")
    print("data      BBTools' error  its seconds  our seconds to it   ratio  our final error  its seconds")
    for data in datasets:
        write_split(trainers.folder, data.rows, 2 / 3)
        flags = f"t={options.threads} dims={data.dims} batches={options.batches} seed=1 simd"
        their_seconds = trainers.theirs(f"in=train.tsv validate=valid.tsv {flags} outb=their.bbnet").wall_seconds
        # BBTools balances its validation rows too, so its net is judged again on the rows as they are.
        goal = error_rate(trainers.figures("eval -i their.bbnet -d valid.tsv --per_row"))

        train = f"train {FILES} --dims {data.dims} --threads {options.threads} --per_row"
        result = trainers.figures(train)
        whole_seconds = trainers.ours(f"net {train}").wall_seconds
        batches = next((point["batches"] for point in result["history"] if error_rate(point) <= goal), None)
        reached = f"{'not reached':>17}        "
        if batches is not None:
            seconds = median(
                trainers.ours(f"net {train} --batches {batches} -f our.lvr").wall_seconds for _ in range(3)
            )
            assert error_rate(trainers.figures("eval -i our.lvr -d valid.tsv")) <= goal
            reached = f"{seconds:17.3f}  {their_seconds / seconds:5.0f}x"
        final = f"{error_rate(result):15.4f}  {whole_seconds:11.2f}"
        print(f"{data.name:9} {goal:14.4f}  {their_seconds:11.1f}  {reached}  {final}")


def comparison_datasets(rng: Random) -> list[Dataset]:
    datasets = [
        Dataset("islands", "10,32,16,1", draw_rows(islands(rng), 30_000)),
        Dataset("motif", "64,32,16,1", draw_rows(motif(rng), 30_000)),
        Dataset("teacher", "23,32,16,1", draw_rows(teacher(rng), 30_000)),
    ]
    letter = SHARED / "data/bakeoff/letter-26.vw.gz"
    if letter.exists():
        datasets.append(Dataset("letter", "16,64,32,1", multiclass_rows(letter)))
    else:
        not_run(f"the set `letter`, which needs {letter}.")
    return datasets


def against_pytorch(trainers: Trainers, rng: Random, options: argparse.Namespace) -> None:
    """Both use Adam and swish. Our time is the whole process's, with reading and validation."""
    dims = "23,96,40,56,9,1"
    write_split(trainers.folder, draw_rows(teacher(rng), 28_160), 10 / 11)
    print(f"\nRows a second, training {dims} at batch 256.\nthreads    Leveret    PyTorch  ratio")
    for threads in sorted({1, options.threads}):
        flags = f"--dims {dims} --batch_size 256 --threads {threads} --batches 8000 --patience 0"
        rows = trainers.figures(f"train {FILES} {flags}")["rows"]
        ours = rows / trainers.ours(f"net train {FILES} {flags}").wall_seconds
        script = Path(__file__).resolve().with_name("with_torch.py")
        theirs = float(trainers.call(options.torch, script, dims, "256", str(threads), "2").output)
        print(f"{threads:7} {ours:10,.0f} {theirs:10,.0f} {ours / theirs:5.1f}x")


def sampling(trainers: Trainers, rng: Random, _options: argparse.Namespace) -> None:
    """The kept net is judged on rows that played no part in choosing it."""
    budgets = [2000, 8000, 32_000]
    settings = [f"--sampling {name} --balance {share}" for name in ["priority", "uniform"] for share in [0.1, 0]]
    print("\n1% positives: the false-negative rate at a false-positive rate of 0.2%, as a mean of 3 seeds.")
    print(f"{'data':9} {'batches':34}" + "".join(f"{batches:8}" for batches in budgets))
    for name, task in {"teacher": teacher(rng, 12, 0.01), "islands": islands(rng, 0.01)}.items():
        rows = draw_rows(task, 250_000)
        write_split(trainers.folder, rows, 0.8)
        write_tsv(trainers.folder / "test.tsv", draw_rows(task, 200_000))
        for setting in settings:
            flags = f"--dims {len(rows[0].inputs)},32,16,1 --fpr 0.002 --patience 0 {setting}"
            rates = [false_negative_rates(trainers, f"{flags} --seed {seed}", budgets) for seed in range(3)]
            print(f"{name:9} {setting:34}" + "".join(f"{fmean(column):8.3f}" for column in zip(*rates)))


def false_negative_rates(trainers: Trainers, flags: str, budgets: list[int]) -> list[float]:
    """Trains one run up to each number of batches in turn, and returns its rate on the test rows after each."""
    rates: list[float] = []
    for batches in budgets:
        start = "-i our.lvr" if rates else flags
        trainers.ours(f"net train {FILES} {start} --batches {batches} -f our.lvr")
        rates.append(trainers.figures("eval -i our.lvr -d test.tsv --fpr 0.002")["fnr"])
    return rates


def bandit(trainers: Trainers, rng: Random, options: argparse.Namespace) -> None:
    """Each learner gets one log of random choices, and then picks for new users."""
    market = Market(rng)
    events = 40_000
    with (trainers.folder / "log.vw").open("w") as log:
        for _ in range(events):
            lines, chances = market.visit()
            action = rng.randrange(Market.ACTIONS)
            cost = -int(rng.random() < chances[action])
            lines[1 + action] = f"0:{cost}:{1 / Market.ACTIONS} {lines[1 + action]}"
            log.write("\n".join(lines) + "\n\n")
    visits = [market.visit() for _ in range(5000)]
    (trainers.folder / "new.vw").write_text("".join("\n".join(visit.lines) + "\n\n" for visit in visits))

    print(f"\nThe click rate after {events} logged events.\n{'learner':42} clicks  events a second")
    print(f"{'random':42} {fmean(fmean(visit.chances) for visit in visits):6.3f}")
    print(f"{'the best possible':42} {fmean(max(visit.chances) for visit in visits):6.3f}")
    for model in ["-q UA", "-q :: --cubic :::", "--net 64,32"]:
        flags = f"--cb_explore_adf {model}"
        seconds = trainers.ours(f"{flags} -d log.vw -f bandit.lvr --threads {options.threads}").wall_seconds
        rankings = trainers.ours("-t -i bandit.lvr -d new.vw -p - --quiet").output.split()
        picks = [int(ranking.split(":")[0]) for ranking in rankings]
        click_rate = fmean(visit.chances[pick] for visit, pick in zip(visits, picks, strict=True))
        print(f"{flags:42} {click_rate:6.3f}  {events / seconds:15,.0f}")


def draw_rows(task: Task, count: int) -> list[Row]:
    return [task() for _ in range(count)]


def write_split(folder: Path, rows: list[Row], training_share: float) -> None:
    cut = round(len(rows) * training_share)
    write_tsv(folder / "train.tsv", rows[:cut])
    write_tsv(folder / "valid.tsv", rows[cut:])


def error_rate(figures: dict[str, Any]) -> float:
    """The share of the rows that are called wrongly."""
    return float(figures["per_row_fpr"] + figures["per_row_fnr"])


if __name__ == "__main__":
    main()
