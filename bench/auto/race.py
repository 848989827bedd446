"""How well and how fast `--auto` decides, beside Vowpal Wabbit.

    python3 -m bench.auto.race target/release [sets] [news] [time] [--sets FOLDER] [--seed S]

sets  Multiclass files named SET-CLASSES.vw.gz, played as bandits: the mean error while learning.
news  The `news` workload, played live: the mean regret, against the best of many settings of Vowpal Wabbit.
time  The time of an event of `news`, live and from a log.

A site is a file of JSON lines. The first is the catalogue of actions. Each other is a visit: its context, its
actions' places in the catalogue, their chances of a reward of 1, and the uniform draw that decides it.
"""

import gzip
import json
import random
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import NamedTuple

from bench.support.process import SHARED, capture, run, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed
from bench.support.vw import vowpal_wabbit, vw_python
from bench.workloads.logs import WORKLOADS, as_objects, recommendations

EVENTS = 20_000
HIGHEST_ERROR = 0.24
HIGHEST_NOISE_COST = 0.03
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
# The flags with which `Bandit` has its default policy.
DEFAULT_POLICY = ""


class Visit(NamedTuple):
    """A line of a site, which is written as an array."""

    context: object
    offered: list[int]
    chances: list[float]
    draw: float


class Play(NamedTuple):
    """How one setting did on a site, as means over the events."""

    regret: float
    seconds: float
    flags: str


class SetErrors(NamedTuple):
    """The mean error of each player on a multiclass set."""

    command_line: float
    bandit: float
    bandit_with_noise: float
    best_of_vw: float


class EventTime(NamedTuple):
    wall_seconds: float
    cpu_seconds: float


@dataclass
class Bench:
    programs: Path
    sets: Path
    folder: Path
    seed: int
    has_missed: bool = False

    @property
    def program(self) -> list[str]:
        return [str(self.programs / "leveret")]

    def write_site(self, catalogue: list[object], visits: Iterable[Visit]) -> None:
        (self.folder / "site").write_text("".join(json.dumps(line) + "\n" for line in [catalogue, *visits]))

    def play_bandit(self, *settings: str) -> list[Play]:
        return self.play([str(self.programs / "examples/live")], *settings)

    def play_vw(self, *settings: str) -> list[Play]:
        return self.play([vw_python(), str(Path(__file__).resolve().with_name("with_vw.py"))], *settings)

    def play(self, player: list[str], *settings: str) -> list[Play]:
        printed = capture([*player, "site", str(self.seed), *settings], self.folder).checked().output
        rows = map(str.split, printed.splitlines())
        return [Play(float(regret), float(seconds), flags) for (regret, seconds), flags in zip(rows, settings)]

    def loss(self, program: list[str], flags: str) -> float:
        return run(program + flags.split(), self.folder).average_loss()

    def check(self, target: str, *, is_met: bool) -> None:
        print("meets " if is_met else "MISSES", target)
        self.has_missed |= not is_met


def main() -> int:
    parts = {part.__name__: part for part in (sets, news, time)}
    parser = argument_parser(__doc__)
    parser.add_argument("programs", type=absolute)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--sets", type=Path, default=SHARED / "data/bakeoff")
    parser.add_argument("--seed", type=int, default=fresh_seed())
    args = parser.parse_args()
    print(f"seed {args.seed}")
    with scratch_folder() as folder:
        bench = Bench(args.programs, args.sets, folder, args.seed)
        for part in args.parts:
            parts[part](bench)
    return 1 if bench.has_missed else 0


def sets(bench: Bench) -> None:
    files = sorted(bench.sets.glob("*-*.vw.gz"))
    if not files:
        sys.exit(f"no SET-CLASSES.vw.gz in {bench.sets}; name a folder of them with --sets")
    print("set           --cbify   Bandit  + noise   VW's best")
    rng = random.Random(bench.seed)
    rows = []
    for file in files:
        name, _, classes = file.name.removesuffix(".vw.gz").rpartition("-")
        rows.append(play_set(bench, gzip.decompress(file.read_bytes()).decode().splitlines(), int(classes), rng))
        print(f"{name:12}" + "".join(f"{error:9.3f}" for error in rows[-1]))
    means = SetErrors(*map(mean, zip(*rows)))
    print(f"{'mean':12}" + "".join(f"{error:9.3f}" for error in means))
    worst_mean = max(means.command_line, means.bandit)
    bench.check(f"a mean error of at most {HIGHEST_ERROR}", is_met=worst_mean <= HIGHEST_ERROR)
    noise_cost = means.bandit_with_noise - means.bandit
    bench.check(f"within {HIGHEST_NOISE_COST} of it with a noise feature", is_met=noise_cost <= HIGHEST_NOISE_COST)
    wins_all = all(max(row.command_line, row.bandit) < row.best_of_vw for row in rows)
    bench.check("less error than Vowpal Wabbit's best on every set", is_met=wins_all)


def play_set(bench: Bench, lines: list[str], classes: int, rng: random.Random) -> SetErrors:
    def bandit_error(visits: Iterable[Visit]) -> float:
        bench.write_site([{"id": f"class{number}"} for number in range(classes)], visits)
        return bench.play_bandit(DEFAULT_POLICY)[0].regret

    (bench.folder / "data").write_text("\n".join(lines) + "\n")
    noisy_visits = (class_visit(line, classes, {"noise": f"n{rng.randrange(10_000)}"}) for line in lines)
    vw_flags = f"--cbify {classes} --cb_explore_adf --loss0 -1 --loss1 0 -d data"
    return SetErrors(
        command_line=bench.loss(bench.program, f"--cbify {classes} --auto -d data"),
        bandit=bandit_error(class_visit(line, classes, {}) for line in lines),
        bandit_with_noise=bandit_error(noisy_visits),
        best_of_vw=min(bench.loss(vowpal_wabbit(), f"{vw_flags} {policy}") for policy in SET_POLICIES),
    )


def class_visit(line: str, classes: int, noise: dict[str, str]) -> Visit:
    """A multiclass example as a visit, in which only its class is rewarded."""
    label, _, *words = line.split()
    context = {name: float(value or 1) for name, _, value in (word.partition(":") for word in words)}
    chances = [float(number + 1 == int(label)) for number in range(classes)]
    return Visit(context | noise, list(range(classes)), chances, 0.5)


def news(bench: Bench) -> None:
    write_news_site(bench)
    settings = [
        f"--cb_explore_adf {policy} {crosses} -l {rate}"
        for policy in NEWS_POLICIES
        for crosses in NEWS_CROSSES
        for rate in NEWS_RATES
    ]
    # Leveret gives these flags the same meaning many times faster, so it picks the few that Vowpal Wabbit plays.
    finalists = sorted(bench.play_bandit(*settings), key=lambda play: play.regret)[:3]
    their_plays = bench.play_vw(WORKLOADS["news"].flags, *(play.flags for play in finalists))
    for play in their_plays:
        print(f"regret {play.regret:.4f}  Vowpal Wabbit {play.flags}")
    best = min(play.regret for play in their_plays)
    ours = bench.play_bandit(DEFAULT_POLICY)[0].regret
    print(f"regret {ours:.4f}  Bandit, which is {ours / best:.2f} of the best of {len(settings)} settings")
    bench.check("half the regret of Vowpal Wabbit's best setting", is_met=ours <= best / 2)


def time(bench: Bench) -> None:
    write_news_site(bench)
    workload = WORKLOADS["news"]
    workload.write(bench.folder / "data", bench.seed, EVENTS)

    def from_log(program: list[str], flags: str) -> EventTime:
        full = run([*program, *flags.split(), "-d", "data"], bench.folder).checked()
        idle = run([*program, *flags.split(), "--no_stdin"], bench.folder).checked()
        wall_seconds = full.wall_seconds - idle.wall_seconds
        return EventTime(wall_seconds / EVENTS, (full.cpu_seconds - idle.cpu_seconds) / EVENTS)

    def report(title: str, ours: float, theirs: float) -> None:
        print(f"{title:22}{ours * 1e6:9.1f}{theirs * 1e6:9.1f}")

    our_live = median(play.seconds for play in bench.play_bandit(*[DEFAULT_POLICY] * 3))
    their_live = bench.play_vw(workload.flags)[0].seconds
    our_times = []
    their_times = []
    for _ in range(5):
        our_times.append(from_log(bench.program, "--auto"))
        their_times.append(from_log(vowpal_wabbit(), workload.flags))
    ours = EventTime(*map(median, zip(*our_times)))
    theirs = EventTime(*map(median, zip(*their_times)))
    print("microseconds an event      ours       VW")
    report("live", our_live, their_live)
    report("from a log", ours.wall_seconds, theirs.wall_seconds)
    report("from a log, CPU", ours.cpu_seconds, theirs.cpu_seconds)
    is_faster = our_live < their_live and ours.wall_seconds < theirs.wall_seconds
    bench.check("less time an event than Vowpal Wabbit", is_met=is_faster)


def write_news_site(bench: Bench) -> None:
    rng = random.Random(bench.seed)
    # Each action's JSON, with its place in the catalogue.
    places: dict[str, int] = {}
    visits = []
    for decision in recommendations(rng, EVENTS, slate=20, catalogue=2000):
        offered = [places.setdefault(json.dumps(as_objects(action)), len(places)) for action in decision.actions]
        visits.append(Visit(as_objects(decision.shared), offered, decision.chances, rng.random()))
    bench.write_site([json.loads(action) for action in places], visits)


if __name__ == "__main__":
    sys.exit(main())
