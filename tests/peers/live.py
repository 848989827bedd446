#!/usr/bin/env python3
"""How well and how fast `--auto` decides, beside Vowpal Wabbit.

    live.py target/release [sets] [news] [time] [--sets FOLDER] [--seed S]

sets  Multiclass files named SET-CLASSES.vw.gz, played as bandits: the mean error while learning.
news  The `news` workload, played live: the mean regret, against the best of many settings of Vowpal Wabbit.
time  The time of an event of `news`, live and from a log.

A site is a file of JSON lines. The first is the catalogue of actions. Each other is a visit: its context, its
actions' places in the catalogue, their chances of a reward of 1, and the uniform draw that decides it.
"""

import argparse
import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from peer import run, vowpal_wabbit
from workloads import WORKLOADS, as_objects, recommendations

EVENTS = 20_000
MOST_ERROR = 0.24
MOST_NOISE_COST = 0.03
SET_POLICIES = ["", "--squarecb", "--cover 4 --psi 0.1 --nounif --cb_type dr", "--bag 4", "--regcbopt", "--epsilon 0.2"]
NEWS_POLICIES = [
    "--epsilon 0.05",
    "--epsilon 0.2 --clip_p 0.3",
    "--squarecb",
    "--squarecb --gamma_scale 100",
    "--softmax --lambda 50 --clip_p 1",
    "--bag 4",
    "--cover 4 --psi 0.1 --nounif --cb_type dr",
]
# The first is the workload's. The second leaves out the crosses that are noise, which takes knowing the answer.
NEWS_CROSSES = ["-q UA -q VA -q UM", "-q UA"]
NEWS_RATES = ["1.5", "0.5", "0.1", "0.03"]

Visit = tuple[object, list[int], list[float], float]


@dataclass
class Bench:
    build: Path
    folder: Path
    seed: int
    has_missed: bool = False

    def write_site(self, catalogue: list[object], visits: Iterable[Visit]) -> None:
        (self.folder / "site").write_text("".join(json.dumps(line) + "\n" for line in [catalogue, *visits]))

    def play(self, player: list[str], *settings: str) -> list[tuple[float, float]]:
        """For each setting, the mean regret and the seconds of an event."""
        printed = subprocess.check_output([*player, "site", str(self.seed), *settings], cwd=self.folder, text=True)
        return [(float(regret), float(seconds)) for regret, seconds in map(str.split, printed.splitlines())]

    def play_bandit(self, *settings: str) -> list[tuple[float, float]]:
        return self.play([str(self.build / "examples/live")], *settings)

    def play_vw(self, *settings: str) -> list[tuple[float, float]]:
        return self.play([vowpal_wabbit()[0], str(Path(__file__).with_name("live_vw.py").resolve())], *settings)

    def loss(self, program: list[str], flags: str) -> float:
        result = run(program + flags.split(), self.folder)
        loss = result.summary("average loss")
        assert loss is not None, result.log
        return loss

    def check(self, is_met: bool, target: str) -> None:
        print("meets " if is_met else "MISSES", target)
        self.has_missed |= not is_met


def class_visit(line: str, classes: int, noise: dict[str, str]) -> Visit:
    label, _, *words = line.split()
    context = {name: float(value or 1) for name, _, value in (word.partition(":") for word in words)}
    return context | noise, list(range(classes)), [float(c + 1 == int(label)) for c in range(classes)], 0.5


def sets(bench: Bench, source: Path) -> None:
    files, rng, rows = sorted(source.glob("*-*.vw.gz")), random.Random(bench.seed), []
    if not files:
        sys.exit(f"no SET-CLASSES.vw.gz in {source}; name a folder of them with --sets")
    print("set           --cbify   Bandit  + noise   VW's best")
    for file in files:
        name, _, count = file.name.removesuffix(".vw.gz").rpartition("-")
        classes, lines = int(count), gzip.decompress(file.read_bytes()).decode().splitlines()
        (bench.folder / "data").write_text("\n".join(lines) + "\n")
        row = [bench.loss([str(bench.build / "leveret")], f"--cbify {classes} --auto -d data")]
        for is_noisy in (False, True):
            noise = ({"noise": f"n{rng.randrange(10_000)}"} if is_noisy else {} for _ in lines)
            visits = (class_visit(line, classes, extra) for line, extra in zip(lines, noise))
            bench.write_site([{"id": f"class{c}"} for c in range(classes)], visits)
            row.append(bench.play_bandit("")[0][0])
        flags = f"--cbify {classes} --cb_explore_adf --loss0 -1 --loss1 0 -d data"
        row.append(min(bench.loss(vowpal_wabbit(), f"{flags} {policy}") for policy in SET_POLICIES))
        print(f"{name:12}" + "".join(f"{error:9.3f}" for error in row))
        rows.append(row)
    command, bandit, noisy, theirs = map(mean, zip(*rows))
    print(f"{'mean':12}{command:9.3f}{bandit:9.3f}{noisy:9.3f}{theirs:9.3f}")
    bench.check(max(command, bandit) <= MOST_ERROR, f"a mean error of at most {MOST_ERROR}")
    bench.check(noisy - bandit <= MOST_NOISE_COST, f"within {MOST_NOISE_COST} of it with a noise feature")
    bench.check(all(max(row[:2]) < row[3] for row in rows), "less error than Vowpal Wabbit's best on every set")


def write_news(bench: Bench, events: int) -> None:
    rng, places, visits = random.Random(bench.seed), dict[str, int](), list[Visit]()
    for decision in recommendations(rng, events, slate=20, catalogue=2000):
        offered = [places.setdefault(json.dumps(as_objects(action)), len(places)) for action in decision.actions]
        visits.append((as_objects(decision.shared), offered, decision.chances, rng.random()))
    bench.write_site([json.loads(action) for action in places], visits)


def news(bench: Bench) -> None:
    write_news(bench, EVENTS)
    settings = [f"--cb_explore_adf {p} {q} -l {r}" for p in NEWS_POLICIES for q in NEWS_CROSSES for r in NEWS_RATES]
    # Leveret gives these flags the same meaning many times faster, so it picks the few that Vowpal Wabbit plays.
    finalists = [setting for _, setting in sorted(zip(bench.play_bandit(*settings), settings))[:3]]
    results = list(zip(bench.play_vw(WORKLOADS["news"].flags, *finalists), [WORKLOADS["news"].flags, *finalists]))
    for (regret, _), setting in results:
        print(f"regret {regret:.4f}  Vowpal Wabbit {setting}")
    [(ours, _)], (best, _) = bench.play_bandit(""), min(results)[0]
    print(f"regret {ours:.4f}  Bandit, which is {ours / best:.2f} of the best of {len(settings)} settings")
    bench.check(ours <= best / 2, "half the regret of Vowpal Wabbit's best setting")


def time(bench: Bench) -> None:
    write_news(bench, EVENTS)
    workload, ours, theirs = WORKLOADS["news"], [str(bench.build / "leveret")], vowpal_wabbit()
    (bench.folder / "data").write_text("".join(workload.lines(random.Random(bench.seed), EVENTS)))
    (bench.folder / "empty").touch()

    def from_log(program: list[str], flags: str) -> tuple[float, float]:
        full, idle = (run([*program, *flags.split(), "-d", name], bench.folder) for name in ("data", "empty"))
        return (full.wall_seconds - idle.wall_seconds) / EVENTS, (full.cpu_seconds - idle.cpu_seconds) / EVENTS

    live = median(seconds for _, seconds in bench.play_bandit("", "", "")), bench.play_vw(workload.flags)[0][1]
    pairs = [from_log(ours, "--auto") + from_log(theirs, workload.flags) for _ in range(5)]
    wall, cpu, their_wall, their_cpu = map(median, zip(*pairs))
    print("microseconds an event      ours       VW")
    for title, (us, them) in {
        "live": live,
        "from a log": (wall, their_wall),
        "from a log, CPU": (cpu, their_cpu),
    }.items():
        print(f"{title:22}{us * 1e6:9.1f}{them * 1e6:9.1f}")
    bench.check(live[0] < live[1] and wall < their_wall, "less time an event than Vowpal Wabbit")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path)
    parser.add_argument("parts", nargs="*", default=["sets", "news", "time"])
    parser.add_argument("--sets", type=Path, default=Path(os.environ.get("SHARED", "../shared"), "data/bakeoff"))
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    args = parser.parse_args()
    print(f"seed {args.seed}")
    with tempfile.TemporaryDirectory() as name:
        bench = Bench(args.build.resolve(), Path(name), args.seed)
        for part in args.parts:
            {"sets": lambda bench: sets(bench, args.sets), "news": news, "time": time}[part](bench)
    return int(bench.has_missed)


if __name__ == "__main__":
    sys.exit(main())
