"""Times the net beside BBTools and PyTorch, and measures what priority sampling and `--net` gain."""

import argparse
import os
import random
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from net_tools import Tools
from net_workloads import Market, Row, islands, motif, multiclass_rows, teacher, write_tsv

FILES = "-d train.tsv --validate valid.tsv"


def write_split(tools: Tools, rows: list[Row], share: float) -> None:
    cut = round(len(rows) * share)
    write_tsv(tools.folder / "train.tsv", rows[:cut])
    write_tsv(tools.folder / "valid.tsv", rows[cut:])


def mistakes(figures: dict[str, Any]) -> float:
    return float(figures["per_row_fpr"] + figures["per_row_fnr"])


def against_bbtools(tools: Tools, draws: random.Random, options: argparse.Namespace) -> None:
    """Both train the same shape on the same threads. Times are of the whole process."""
    tasks = [("islands", "10,32,16,1", islands(draws)), ("motif", "64,32,16,1", motif(draws))]
    tasks.append(("teacher", "23,32,16,1", teacher(draws)))
    sets = [(name, dims, [task() for _ in range(30_000)]) for name, dims, task in tasks]
    letter = Path(os.environ.get("SHARED", "")) / "data/bakeoff/letter-26.vw.gz"
    if letter.exists():
        sets.append(("letter", "16,64,32,1", multiclass_rows(letter)))
    print(f"\n{options.threads} threads; BBTools runs {options.batches} batches. Error: rows wrong at the crossover.")
    print("data      BBTools' error  its seconds  our seconds to it   ratio  our final error  its seconds")
    for name, dims, rows in sets:
        write_split(tools, rows, 2 / 3)
        flags = f"t={options.threads} dims={dims} batches={options.batches} seed=1 simd"
        _, theirs = tools.theirs(f"in=train.tsv validate=valid.tsv {flags} outb=their.bbnet")
        # BBTools balances its validation rows too, so its net is judged again on the rows as they are.
        goal = mistakes(tools.figures("eval -i their.bbnet -d valid.tsv --per_row"))
        train = f"train {FILES} --dims {dims} --threads {options.threads} --per_row"
        run, whole = tools.figures(train), tools.ours(f"net {train}")[1]
        first = next((checkup["batches"] for checkup in run["history"] if mistakes(checkup) <= goal), None)
        reached = f"{'not reached':>17}        "
        if first is not None:
            seconds = statistics.median(tools.ours(f"net {train} --batches {first} -f our.lvr")[1] for _ in range(3))
            assert mistakes(tools.figures("eval -i our.lvr -d valid.tsv")) <= goal
            reached = f"{seconds:17.3f}  {theirs / seconds:5.0f}x"
        print(f"{name:9} {goal:14.4f}  {theirs:11.1f}  {reached}  {mistakes(run):15.4f}  {whole:11.2f}")


def against_pytorch(tools: Tools, draws: random.Random, options: argparse.Namespace) -> None:
    """Adam and swish on both sides. Our time is the whole process's, with reading and validation."""
    dims, task = "23,96,40,56,9,1", teacher(draws)
    write_split(tools, [task() for _ in range(28_160)], 10 / 11)
    print(f"\nRows a second, training {dims} at batch 256.\nthreads    Leveret    PyTorch  ratio")
    for threads in sorted({1, options.threads}):
        flags = f"--dims {dims} --batch_size 256 --threads {threads} --batches 8000 --patience 0"
        rows = tools.figures(f"train {FILES} {flags}")["rows"]
        ours = rows / tools.ours(f"net train {FILES} {flags}")[1]
        script = Path(__file__).resolve().with_name("net_torch.py")
        theirs = float(tools.call(options.torch, script, dims, "256", str(threads), "2")[0])
        print(f"{threads:7} {ours:10,.0f} {theirs:10,.0f} {ours / theirs:5.1f}x")


def sampling(tools: Tools, draws: random.Random, options: argparse.Namespace) -> None:
    """The kept net is judged on rows that played no part in choosing it."""
    budgets = [2000, 8000, 32_000]
    print("\n1% positives: the false-negative rate at a false-positive rate of 0.2%, as a mean of 3 seeds.")
    print(f"{'data':9} {'batches':34}" + "".join(f"{batches:8}" for batches in budgets))
    for name, dims, task in [("teacher", 12, teacher(draws, 12, 0.01)), ("islands", 10, islands(draws, 0.01))]:
        write_split(tools, [task() for _ in range(250_000)], 0.8)
        write_tsv(tools.folder / "test.tsv", (task() for _ in range(200_000)))
        for flags in [f"--sampling {way} --balance {share}" for way in ["priority", "uniform"] for share in [0.1, 0]]:
            rates = [0.0] * len(budgets)
            for seed in range(3):
                start = f"--dims {dims},32,16,1 --fpr 0.002 --seed {seed} --patience 0 {flags}"
                for at, batches in enumerate(budgets):
                    tools.ours(f"net train {FILES} {'-i our.lvr' if at else start} --batches {batches} -f our.lvr")
                    rates[at] += tools.figures("eval -i our.lvr -d test.tsv --fpr 0.002")["fnr"] / 3
            print(f"{name:9} {flags:34}" + "".join(f"{rate:8.3f}" for rate in rates))


def bandit(tools: Tools, draws: random.Random, options: argparse.Namespace) -> None:
    """Each learner gets one log of random choices, and then picks for new users."""
    market, events = Market(draws), 40_000
    with (tools.folder / "log.vw").open("w") as log:
        for _ in range(events):
            (lines, chances), action = market.event(), draws.randrange(Market.ACTIONS)
            cost = -int(draws.random() < chances[action])
            lines[1 + action] = f"0:{cost}:{1 / Market.ACTIONS} {lines[1 + action]}"
            log.write("\n".join(lines) + "\n\n")
    tests = [market.event() for _ in range(5000)]
    (tools.folder / "new.vw").write_text("".join("\n".join(lines) + "\n\n" for lines, _ in tests))
    print(f"\nThe click rate after {events} logged events.\n{'learner':42} clicks  events a second")
    print(f"{'random':42} {statistics.fmean(statistics.fmean(chances) for _, chances in tests):6.3f}")
    print(f"{'the best possible':42} {statistics.fmean(max(chances) for _, chances in tests):6.3f}")
    for model in ["-q UA", "-q :: --cubic :::", "--net 64,32"]:
        _, seconds = tools.ours(f"--cb_explore_adf {model} -d log.vw -f bandit.lvr --threads {options.threads}")
        rankings = tools.ours("-t -i bandit.lvr -d new.vw -p - --quiet")[0].split()
        picked = (chances[int(ranking.split(":")[0])] for (_, chances), ranking in zip(tests, rankings, strict=True))
        print(f"{'--cb_explore_adf ' + model:42} {statistics.fmean(picked):6.3f}  {events / seconds:15,.0f}")


PARTS: dict[str, Callable[[Tools, random.Random, argparse.Namespace], None]] = {
    "bbtools": against_bbtools,
    "pytorch": against_pytorch,
    "sampling": sampling,
    "bandit": bandit,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("leveret", type=Path)
    parser.add_argument("bbtools", type=Path, help="the folder that has bbtools.jar")
    parser.add_argument("torch", type=Path, help="a Python that has PyTorch")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--threads", type=int, default=os.cpu_count())
    parser.add_argument("--batches", type=int, default=3000, help="for BBTools, whose own default takes hours")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    print(f"Seed {options.seed}")
    for part in options.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            tools = Tools(options.leveret.resolve(), options.bbtools.resolve(), Path(folder))
            PARTS[part](tools, random.Random(options.seed), options)
            sys.stdout.flush()


main()
