"""Times the Python package beside Vowpal Wabbit's, and the command line on Parquet beside text.

    python -m bench.wheel.race target/release/leveret [live] [frame] [parquet]

It runs under a Python that has both packages, pandas and PyArrow. It fails if a target is missed.
"""

import random
import sys
import time
import warnings
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from bench.support.process import peak_megabytes, run, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed, report_target
from bench.workloads.logs import WORKLOADS, Decision, as_objects, recommendations, text_features

leveret, numpy, pandas, vowpalwabbit = map(import_module, ["leveret", "numpy", "pandas", "vowpalwabbit"])

ROUNDS = 5
DECISIONS = 5000
ROWS = 1_000_000
ROLES = {"action": "item", "reward": "click", "probability": "p"}
ROLE_FLAGS = [word for role, column in ROLES.items() for word in (f"--{role}", column)]


def main() -> int:
    parts = {"live": live, "frame": frame, "parquet": parquet}
    parser = argument_parser(__doc__)
    parser.add_argument("program", type=absolute)
    parser.add_argument("parts", nargs="*", default=list(parts))
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    return 0 if all([parts[part](arguments.program, fresh_seed()) for part in arguments.parts]) else 1


def live(_: Path, seed: int) -> bool:
    """Each decision is drawn and then rewarded. Both sides have their lines or their objects ready."""
    flags = WORKLOADS["news"].flags
    decisions = list(recommendations(random.Random(seed), DECISIONS, slate=20, catalogue=2000))
    texts = [["shared " + text_features(each.shared), *map(text_features, each.actions)] for each in decisions]
    offers = [(as_objects(each.shared), [*map(as_objects, each.actions)]) for each in decisions]
    prepared = [(context, leveret.Bandit.prepare(actions)) for context, actions in offers]
    ours: dict[str, Callable[[], None]] = {
        "Bandit(), from dicts": lambda: play_bandit(leveret.Bandit(), offers, decisions),
        "Bandit(), with prepared actions": lambda: play_bandit(leveret.Bandit(), prepared, decisions),
        "Bandit with VW's flags, from dicts": lambda: play_bandit(leveret.Bandit(flags), offers, decisions),
        "Workspace, from lines": lambda: play_workspace(leveret.Workspace(flags), texts, decisions),
    }
    are_met = True
    for name, play in ours.items():
        theirs, own, ratio = race(
            lambda: play_workspace(vowpalwabbit.Workspace(flags, quiet=True), texts, decisions), play
        )
        figure = f"{own / DECISIONS * 1e6:.1f} µs, {ratio:.1f} times VW's {theirs / DECISIONS * 1e6:.0f} µs"
        are_met &= report_target(name, figure, "10", is_met=ratio >= 10)
    return are_met


def play_bandit(bandit: Any, offers: list[Any], decisions: list[Decision]) -> None:
    rng = random.Random(1)
    for (context, actions), decision in zip(offers, decisions):
        chosen = bandit.choose(context, actions)
        bandit.reward(chosen.id, rng.random() < decision.chances[chosen.index])


def play_workspace(workspace: Any, texts: list[list[str]], decisions: list[Decision]) -> None:
    rng = random.Random(1)
    for lines, decision in zip(texts, decisions):
        probabilities = workspace.predict(lines)
        [chosen] = rng.choices(range(len(probabilities)), probabilities)
        labelled = lines.copy()
        cost = -(rng.random() < decision.chances[chosen])
        labelled[chosen + 1] = f"0:{cost}:{probabilities[chosen]} {lines[chosen + 1]}"
        workspace.learn(labelled)


def frame(_: Path, seed: int) -> bool:
    """Both learn a regression of the click, and a bandit of five actions. Leveret also has its default policy."""
    dftovw = import_module("vowpalwabbit.dftovw")
    log = visits(seed, ROWS)
    # DFtoVW takes strings only as objects.
    with_objects = log.astype({name: object for name in log.select_dtypes("str")})
    features = [name for name in log if name not in ROLES.values()]

    def learn(flags: str, label: Any) -> None:
        table = with_objects.assign(cost=-log.click)
        converter = dftovw.DFtoVW(df=table, features=[dftovw.Feature(name) for name in features], label=label)
        with vowpalwabbit.Workspace(flags, quiet=True) as workspace:
            for line in converter.convert_df():
                workspace.learn(line)

    regression = seconds(lambda: learn("", dftovw.SimpleLabel("click")))
    bandit = seconds(lambda: learn("--cb_explore 5", dftovw.ContextualbanditLabel("item", "cost", "p")))
    jobs: dict[str, tuple[float, dict[str, Any]]] = {
        "A regression": (regression, {"label": "click", "ignore_columns": ["item", "p"]}),
        "--cb_explore 5": (bandit, {"flags": "--cb_explore 5", **ROLES}),
        "The default policy": (bandit, {**ROLES}),
        "The same with two replicas": (bandit, {"replicas": 2, **ROLES}),
    }
    are_met = True
    for name, (theirs, keywords) in jobs.items():
        ours = median(seconds(leveret.fit, log, **keywords) for _ in range(3))
        figure = f"{ours:.2f} s, {theirs / ours:.0f} times VW's {theirs:.1f} s"
        are_met &= report_target(name, figure, "20", is_met=theirs / ours >= 20)
    return are_met


def parquet(program: Path, seed: int) -> bool:
    """The same rows as Parquet, as CSV, and for the regression as Vowpal Wabbit's text."""
    log = visits(seed, ROWS)
    regression = ["--label", "click", "--ignore_columns", "item,p"]
    with scratch_folder() as folder:
        log.to_parquet(folder / "log.parquet")
        log.to_csv(folder / "log.csv", index=False)
        run([program, "convert", *regression, "-d", "log.csv", "-o", "log.vw"], folder).checked()
        jobs = {
            "A regression, beside CSV": (regression, [*regression, "-d", "log.csv"]),
            "A regression, beside VW's text": (regression, ["-d", "log.vw"]),
            "The default policy, beside CSV": (["--auto", *ROLE_FLAGS], ["--auto", *ROLE_FLAGS, "-d", "log.csv"]),
        }
        are_met = True
        for name, (flags, as_text) in jobs.items():
            text, own, ratio = race(
                lambda: run([program, *as_text], folder).checked(),  # noqa: B023
                lambda: run([program, *flags, "-d", "log.parquet"], folder).checked(),  # noqa: B023
            )
            are_met &= report_target(name, f"{own:.2f} s, {ratio:.2f} times text's {text:.2f} s", "1", is_met=ratio > 1)
        pandas.concat([log] * 10).to_parquet(folder / "long.parquet", index=False)
        short, long = (
            peak_megabytes([program, *regression, "-d", name], folder) for name in ("log.parquet", "long.parquet")
        )
    figure = f"{short:.0f} MB, and {long:.0f} MB on ten times that"
    return report_target("Memory", figure, "no growth", is_met=long < 1.25 * short) and are_met


def visits(seed: int, rows: int) -> Any:
    """A log of five items, with six categories of 3 to 50,000 values, three counts and three measures."""
    rng = numpy.random.default_rng(seed)
    columns = {}
    for name, size in {"plan": 3, "device": 5, "country": 60, "source": 200, "town": 3000, "page": 50_000}.items():
        codes = (size ** rng.random(rows)).astype(int)
        columns[name] = numpy.char.add(name[:3], codes.astype(str))
    for name, mean in {"visits": 5, "age": 40, "basket": 1}.items():
        columns[name] = rng.poisson(mean, rows)
    for name in ("spend", "dwell", "score"):
        columns[name] = rng.lognormal(size=rows).round(3)
    item = rng.integers(1, 6, rows)
    click = rng.random(rows) < numpy.where((item == 1) == (columns["plan"] == "pla1"), 0.1, 0.03)
    return pandas.DataFrame({**columns, "item": item, "click": click.astype(int), "p": 0.2})


def race(theirs: Callable[[], object], ours: Callable[[], object]) -> tuple[float, float, float]:
    """The medians of their seconds, of ours, and of the ratios."""
    pairs = [(seconds(theirs), seconds(ours)) for _ in range(ROUNDS)]
    their_seconds, our_seconds = map(median, zip(*pairs))
    return their_seconds, our_seconds, median(one / other for one, other in pairs)


def seconds(work: Callable[..., object], *arguments: object, **keywords: object) -> float:
    started = time.perf_counter()
    work(*arguments, **keywords)
    return time.perf_counter() - started


if __name__ == "__main__":
    sys.exit(main())
