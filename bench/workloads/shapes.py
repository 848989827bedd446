"""A case for each feature and each extreme of shape, on which `bench/speed/matrix.py` looks for slow corners."""

import json
import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from bench.workloads import logs
from bench.workloads.logs import WORKLOADS, Decision, Lines, Namespaces, Workload, as_text, skewed, text_features


def shaped(actions: int, context_width: int, action_width: int) -> Lines:
    """Decisions whose actions never repeat, with long names and a reward of every size."""

    def draw(rng: random.Random, name: str, width: int) -> Namespaces:
        values = (round(rng.random() + 0.01, 3) if at % 3 == 2 else 1.0 for at in range(width))
        return {name: {f"{name.lower()}_field_{at}={skewed(rng, 900)}": value for at, value in enumerate(values)}}

    def lines(rng: random.Random, events: int) -> Iterator[str]:
        for _ in range(events):
            offered = [draw(rng, "Action", action_width) for _ in range(actions)]
            cost = -round(rng.random(), 2)
            yield as_text(Decision(draw(rng, "User", context_width), offered, rng.randrange(actions), cost, 0.5))

    return lines


def slots(form: str) -> Lines:
    """Decisions that fill three slots from twelve articles. `form` is `ccb` or `slates`."""
    is_slate = form == "slates"

    def lines(rng: random.Random, events: int) -> Iterator[str]:
        for event in logs.recommendations(rng, events, slate=12, catalogue=2000):
            cost = event.cost
            rows = [f"{form} shared {cost if is_slate else ''} {text_features(event.shared)}"]
            rows += [
                f"{form} action {at // 4 if is_slate else ''} {text_features(a)}" for at, a in enumerate(event.actions)
            ]
            for slot in range(3):
                label = f"{rng.randrange(4)}:0.25" if is_slate else f"{4 * slot + rng.randrange(4)}:{cost}:0.1"
                rows.append(f"{form} slot {label} |Place p{slot}")
            yield "\n".join(rows) + "\n\n"

    return lines


def relabelled(label: Callable[[random.Random, int], str]) -> Lines:
    """The rows of `clicks`, with labels drawn from their classes."""

    def lines(rng: random.Random, events: int) -> Iterator[str]:
        for line in logs.clicks(rng, events):
            sign, _, features = line.partition(" ")
            yield f"{label(rng, int(sign))} {features}"

    return lines


def label_fields(label: str) -> dict[str, object]:
    """The JSON fields that mean what a line's label does."""
    match label.replace(":", " ").split():
        case [] | ["shared"] | ["ccb", "shared" | "action"]:
            return {}
        case ["ccb", "slot", action, cost, probability]:
            return {"_label_cost": float(cost), "_a": [int(action)], "_p": [float(probability)]}
        case ["slates", "shared", cost]:
            return {"_label_cost": float(cost)}
        case ["slates", "action", slot]:
            return {"_slot_id": int(slot)}
        case ["slates", "slot", action, probability]:
            return {"_a": [int(action)], "_p": [float(probability)]}
    return {"_label": label.strip()}


def as_values(lines: Iterable[str]) -> Iterator[str]:
    """The same events as plain JSON."""

    def row(line: str) -> dict[str, object]:
        label, *namespaces = line.split("|")
        fields = label_fields(label)
        for name, *words in map(str.split, namespaces):
            pairs = (word.partition(":") for word in words)
            fields[name] = {key: float(value) if value else True for key, _, value in pairs}
        return fields

    for text in lines:
        event, *rest = map(row, text.strip().split("\n"))
        for is_slot, rows in groupby(rest, key=lambda fields: "_a" in fields):
            event["_slots" if is_slot else "_multi"] = list(rows)
        yield json.dumps(event, separators=(",", ":")) + "\n"


@dataclass(frozen=True)
class Case(Workload):
    """A workload of the matrix."""

    # Whether it is about files, so that only the command line can run it.
    is_cli_only: bool = False
    # Flags of a run that each program makes first, untimed.
    setup_flags: str = ""


def news(flags: str, events: int, *, is_cli_only: bool = False) -> Case:
    return Case(logs.news, events, f"{flags} -q UA -q VA", is_cli_only)


def clicks(flags: str, events: int = 150_000, *, is_cli_only: bool = False, setup_flags: str = "") -> Case:
    return Case(logs.clicks, events, flags, is_cli_only, setup_flags)


EXPLORE = "--cb_explore_adf"
CLASSES = relabelled(lambda rng, sign: str(rng.randrange(1, 6) + 5 * (sign > 0)))
NUMBERED = relabelled(lambda rng, sign: f"{rng.randrange(1, 11)}:{min(0, -sign)}:0.1")
COUNTS = relabelled(lambda rng, sign: str(rng.randrange(3 + sign)))

CASES = {
    "epsilon": news(EXPLORE, 20_000),
    "rank": news("--cb_adf --rank_all", 20_000),
    "ips": news(f"{EXPLORE} --cb_type ips", 10_000),
    "dr": news(f"{EXPLORE} --cb_type dr", 8_000),
    "softmax": news(f"{EXPLORE} --softmax", 15_000),
    "squarecb": news(f"{EXPLORE} --squarecb", 15_000),
    "regcb": news(f"{EXPLORE} --regcb", 4_000),
    "first": news(f"{EXPLORE} --first 100", 15_000),
    "bag": news(f"{EXPLORE} --bag 5", 6_000),
    "cover": news(f"{EXPLORE} --cover 4", 3_000),
    "cubic": news(f"{EXPLORE} --cubic UVA", 6_000),
    "slots": Case(slots("ccb"), 3_000, "--ccb_explore_adf -q UA"),
    "slates": Case(slots("slates"), 6_000, "--slates -q UA"),
    "numbered": Case(NUMBERED, 50_000, "--cb_explore 10"),
    "cbify": Case(CLASSES, 40_000, "--cbify 10"),
    "oaa": Case(CLASSES, 100_000, "--oaa 10"),
    "squared": clicks("", 250_000),
    "sgd": clicks("--sgd -l 1e-7", 250_000),
    "hinge": clicks("--loss_function hinge --binary", 250_000),
    "poisson": Case(COUNTS, 250_000, "--loss_function poisson"),
    "l1-l2": clicks("--l1 1e-8 --l2 1e-7", 250_000),
    "ftrl": clicks("--ftrl --loss_function logistic", 200_000),
    "coin": clicks("--coin --loss_function logistic", 200_000),
    "quadratic": clicks("-q ic -q cc --loss_function logistic -b 20", 50_000),
    "ngram": clicks("--ngram c2 --skips c1 --loss_function logistic"),
    "2-actions": Case(shaped(2, 10, 5), 80_000, f"{EXPLORE} -q UA"),
    "5000-actions": Case(shaped(5000, 10, 3), 100, f"{EXPLORE} -q UA"),
    "1-feature": Case(shaped(8, 1, 1), 80_000, f"{EXPLORE} -q UA"),
    "2000-shared": Case(shaped(10, 2000, 5), 800, f"{EXPLORE} -q UA"),
    "2000-own": Case(shaped(10, 5, 2000), 200, f"{EXPLORE} -q UA"),
    "b12": news(f"{EXPLORE} -b 12", 20_000),
    "b28": news(f"{EXPLORE} -b 28", 3_000, is_cli_only=True),
    "b28-linear": clicks("-b 28", 50_000, is_cli_only=True),
    "json": Case(lambda rng, events: as_values(logs.clicks(rng, events)), 150_000, "--json", is_cli_only=True),
    "dsjson": Case(**vars(WORKLOADS["news-dsjson"]), is_cli_only=True),
    "gzip": news(f"{EXPLORE} --compressed", 20_000, is_cli_only=True),
    "passes": clicks("--passes 4 --holdout_off -k --cache_file cache", 100_000, is_cli_only=True),
    "bfgs": clicks("--bfgs --passes 10 --holdout_off -k --cache_file cache --l2 1", 60_000, is_cli_only=True),
    "test": Case(
        logs.news, 20_000, "-t -i model -p out", is_cli_only=True, setup_flags=f"{EXPLORE} -q UA -q VA -f model"
    ),
    "save": clicks("-b 22 -f model", is_cli_only=True),
    "load": clicks("-t -i model", is_cli_only=True, setup_flags="-b 22 -f model"),
    "readable": clicks("-b 20 --readable_model out", is_cli_only=True),
    "invert-hash": clicks("--invert_hash out", 20_000, is_cli_only=True),
    "audit": clicks("--audit", 10_000, is_cli_only=True),
}
