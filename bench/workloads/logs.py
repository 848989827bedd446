"""Seeded logs in the shapes that bandit and click-model users bring.

    logs.py NAME [--events N] [--seed S] > FILE

The seed changes the vocabulary, the hidden reward model and the events, so a
new seed is an input that nothing was tuned to. It imports only the standard library, so it runs from any folder.
"""

import argparse
import json
import math
import random
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

Features = dict[str, float]
Namespaces = dict[str, Features]
# A function that yields the text of a number of events, one event at a time.
Lines = Callable[[random.Random, int], Iterator[str]]


@dataclass
class Decision:
    """A logged choice among actions."""

    shared: Namespaces
    actions: list[Namespaces]
    chosen: int
    cost: float
    probability: float
    # Each action's chance of a click, where the workload has them.
    chances: list[float] = field(default_factory=list)


@dataclass
class Article:
    topic: int
    features: Namespaces


def skewed(rng: random.Random, size: int) -> int:
    """An index below `size` with a long tail, as ids in real logs have."""
    return int(size ** rng.random()) - 1


def sigmoid(x: float) -> float:
    return 1 / (1 + math.exp(-x))


def text_features(namespaces: Namespaces) -> str:
    return " ".join(
        f"|{name} " + " ".join(k if v == 1 else f"{k}:{v:g}" for k, v in features.items())
        for name, features in namespaces.items()
    )


def as_text(decision: Decision) -> str:
    label = f"0:{decision.cost:g}:{decision.probability:.6g} "
    actions = [text_features(action) for action in decision.actions]
    actions[decision.chosen] = label + actions[decision.chosen]
    return "\n".join(["shared " + text_features(decision.shared), *actions]) + "\n\n"


def as_objects(namespaces: Namespaces) -> dict[str, object]:
    return {name: as_fields(features) for name, features in namespaces.items()}


def as_fields(features: Features) -> dict[str, str | float]:
    """A feature `key=text` becomes a field that holds the text, and any other a field that holds its value."""
    result: dict[str, str | float] = {}
    for name, value in features.items():
        key, _, text = name.partition("=")
        result[key] = text or value
    return result


def as_dsjson(decision: Decision, event_id: str) -> str:
    others = [i for i in range(len(decision.actions)) if i != decision.chosen]
    event = {
        "_label_cost": decision.cost,
        "_label_probability": decision.probability,
        "_label_Action": decision.chosen + 1,
        "_labelIndex": decision.chosen,
        "Version": "1",
        "EventId": event_id,
        "a": [i + 1 for i in [decision.chosen, *others]],
        "c": as_objects(decision.shared) | {"_multi": [as_objects(a) for a in decision.actions]},
        "p": [decision.probability] + [round((1 - decision.probability) / len(others), 6)] * len(others),
    }
    return json.dumps(event, separators=(",", ":")) + "\n"


def recommendations(rng: random.Random, events: int, slate: int, catalogue: int) -> Iterator[Decision]:
    """A visitor sees one of `slate` articles, picked by an epsilon-greedy popularity policy."""
    salt = rng.randrange(1000)
    affinity = [[rng.gauss(0, 1) for _ in range(12)] for _ in range(8)]
    articles = []
    for i in range(catalogue):
        topic = rng.randrange(12)
        about = {f"id=a{salt}x{i}": 1.0, f"topic=t{topic}": 1.0, f"source=s{skewed(rng, 60)}": 1.0}
        about |= {f"tag{k}=w{skewed(rng, 3000)}": 1.0 for k in range(4)}
        metrics = {"age": round(rng.random() * 48 + 0.1, 1), "length": round(rng.random() + 0.01, 3)}
        metrics["ctr"] = round(rng.random() / 10 + 0.001, 4)
        articles.append(Article(topic, {"Article": about, "Metrics": metrics}))
    for _ in range(events):
        segment = rng.randrange(8)
        user = {
            f"segment=g{segment}": 1.0,
            f"country=c{skewed(rng, 150)}": 1.0,
            f"id=u{salt}x{skewed(rng, 50000)}": 1.0,
        }
        user |= {f"read{k}=w{skewed(rng, 3000)}": 1.0 for k in range(7)}
        user |= {f"e{k}": round(rng.gauss(0, 1), 4) or 0.5 for k in range(4)}
        visit = {
            f"{k}={k[0]}{rng.randrange(n)}": 1.0
            for k, n in [("device", 3), ("hour", 24), ("weekday", 7), ("referrer", 20)]
        }
        offered = rng.sample(articles, slate)
        popular = max(range(slate), key=lambda i: offered[i].features["Metrics"]["ctr"])
        chosen = popular if rng.random() < 0.5 else rng.randrange(slate)
        chances = [sigmoid(affinity[segment][article.topic] - 1.5) for article in offered]
        cost = -1 if rng.random() < chances[chosen] else 0
        probability = round(0.5 / slate + 0.5 * (chosen == popular), 6)
        actions = [article.features for article in offered]
        yield Decision({"User": user, "Visit": visit}, actions, chosen, cost, probability, chances)


def tiny(rng: random.Random, events: int) -> Iterator[str]:
    """One of four banners is shown to a user who has two features."""
    likes = [[rng.random() for _ in range(4)] for _ in range(15)]
    actions: list[Namespaces] = [{"Action": {f"banner=b{i}": 1.0}} for i in range(4)]
    for _ in range(events):
        plan = rng.randrange(5)
        daypart = rng.randrange(3)
        chosen = rng.randrange(4)
        cost = -1 if rng.random() < likes[plan * 3 + daypart][chosen] else 0
        user = {f"plan=p{plan}": 1.0, f"daypart=d{daypart}": 1.0}
        yield as_text(Decision({"User": user}, actions, chosen, cost, 0.25))


def news(rng: random.Random, events: int) -> Iterator[str]:
    return map(as_text, recommendations(rng, events, slate=20, catalogue=2000))


def news_live(rng: random.Random, events: int) -> Iterator[str]:
    """The articles of `news` with a retrieval score and metrics that move, so that no action's line comes twice."""

    def refreshed(action: Namespaces) -> Namespaces:
        metrics = {name: round(value * rng.uniform(0.9, 1.1), 5) for name, value in action["Metrics"].items()}
        return {"Metrics": metrics, "Article": action["Article"] | {"match": round(rng.uniform(0.01, 1), 4)}}

    for decision in recommendations(rng, events, slate=20, catalogue=2000):
        decision.actions = [refreshed(action) for action in decision.actions]
        yield as_text(decision)


def catalogue(rng: random.Random, events: int) -> Iterator[str]:
    return map(as_text, recommendations(rng, events, slate=500, catalogue=5000))


def news_dsjson(rng: random.Random, events: int) -> Iterator[str]:
    decisions = recommendations(rng, events, slate=20, catalogue=2000)
    return (as_dsjson(d, f"{i:032x}") for i, d in enumerate(decisions))


def vectors(rng: random.Random, events: int) -> Iterator[str]:
    """Ten actions; context and actions are 500-wide dense vectors behind an anchor of 1."""
    weights = [rng.gauss(0, 0.3) for _ in range(500)]

    def vector() -> list[float]:
        return [round(rng.random(), 5) + 1e-5 for _ in range(500)]

    def anchored(values: list[float]) -> Features:
        return {"0": 1.0} | {str(i + 1): v for i, v in enumerate(values)}

    for _ in range(events):
        context = vector()
        actions = [vector() for _ in range(10)]
        chosen = rng.randrange(10)
        cost = round(sum(w * x * y for w, x, y in zip(weights, context, actions[chosen])), 4)
        yield as_text(Decision({"x": anchored(context)}, [{"y": anchored(a)} for a in actions], chosen, cost, 0.1))


def embeddings(rng: random.Random, events: int) -> Iterator[str]:
    """A user and ten of 50,000 items each have an embedding of 64 numbers. A click depends on their dot product."""

    def embedding(seed: int) -> Features:
        own_rng = random.Random(seed)
        return {str(index): round(own_rng.gauss(0, 0.125), 5) or 0.1 for index in range(64)}

    for _ in range(events):
        user = embedding(rng.getrandbits(32))
        chosen = rng.randrange(10)
        items = [embedding(rng.randrange(50_000)) for _ in range(10)]
        similarity = sum(user[index] * value for index, value in items[chosen].items())
        cost = -1 if rng.random() < sigmoid(12 * similarity - 1) else 0
        yield as_text(Decision({"User": user}, [{"Item": item} for item in items], chosen, cost, 0.1))


def clicks(rng: random.Random, events: int) -> Iterator[str]:
    """Display-advertising rows: 13 counts and 26 hashed categories."""
    salt = rng.getrandbits(32)
    sizes = [int(10 ** rng.uniform(1, 6.5)) for _ in range(26)]
    for _ in range(events):
        ids = [(skewed(rng, n) * 2654435761 + salt + place * 40503) % 2**32 for place, n in enumerate(sizes)]
        counts = [skewed(rng, 500) + 1 for _ in range(13)]
        score = sum((i >> 8) % 201 - 100 for i in ids[:12]) / 200 + math.log(counts[0]) / 4 - 1.8
        label = 1 if rng.random() < sigmoid(score) else -1
        numeric = " ".join(f"n{k}:{c}" for k, c in enumerate(counts))
        yield f"{label} |i {numeric} |c {' '.join(f'h{i:08x}' for i in ids)}\n"


def fields(rng: random.Random, events: int) -> Iterator[str]:
    """One category in each of twelve one-letter namespaces; the label needs A crossed with B."""
    side = [rng.random() < 0.5 for _ in range(1000)]
    for _ in range(events):
        a = skewed(rng, 1000)
        b = skewed(rng, 1000)
        noise = " ".join(f"|{n} {n}{rng.randrange(10000)}" for n in "CDEFGHIJKL")
        yield f"{1 if side[a] == side[-b - 1] else -1} |A left-{a} |B right-{b} {noise}\n"


def documents(rng: random.Random, events: int) -> Iterator[str]:
    """Tf-idf rows of about 75 numbered terms."""
    weights = [rng.gauss(0, 1) for _ in range(47000)]
    for _ in range(events):
        distinct = {skewed(rng, 47000) for _ in range(rng.randrange(30, 170))}
        terms = {term: rng.random() / 4 + 0.01 for term in sorted(distinct)}
        label = 1 if rng.random() < sigmoid(3 * sum(weights[t] * v for t, v in terms.items())) else -1
        yield f"{label} |f {' '.join(f'{t + 1}:{v:.7e}' for t, v in terms.items())}\n"


@dataclass(frozen=True)
class Workload:
    """A generator of events, their usual number, and the flags that learn them."""

    lines: Lines
    events: int
    flags: str

    def draw(self, seed: int, events: int) -> list[str]:
        """The text of each event."""
        return list(self.lines(random.Random(seed), events))

    def write(self, path: Path, seed: int, events: int) -> None:
        with path.open("w") as file:
            file.writelines(self.lines(random.Random(seed), events))

    def scaled_events(self, scale: float) -> int:
        """The usual number of events times `scale`, and at least one."""
        return max(1, int(self.events * scale))

    def auto_flags(self) -> str | None:
        """The flags that learn the events with the default policy, if they are a bandit's."""
        if not self.flags.startswith("--cb_"):
            return None
        return "--auto --dsjson" if "--dsjson" in self.flags else "--auto"


WORKLOADS = {
    "tiny": Workload(tiny, 300_000, "--cb_explore_adf -q UA"),
    "news": Workload(news, 20_000, "--cb_explore_adf -q UA -q VA -q UM"),
    "news-live": Workload(news_live, 20_000, "--cb_explore_adf -q UA -q VA -q UM"),
    "news-all-pairs": Workload(news, 10_000, "--cb_explore_adf -q :: -b 22"),
    "news-bag": Workload(news, 5_000, "--cb_explore_adf --bag 4 --cb_type dr -q UA -q VA"),
    "news-dsjson": Workload(news_dsjson, 15_000, "--cb_explore_adf --dsjson --chain_hash -q UA -q VA -q UM"),
    "catalogue": Workload(catalogue, 1_000, "--cb_explore_adf --softmax --lambda 10 -q UA -q VA -b 20"),
    "vectors": Workload(vectors, 1_000, "--cb_adf --rank_all --interact xy"),
    "embeddings": Workload(embeddings, 6_000, "--cb_explore_adf -q UI"),
    "clicks": Workload(clicks, 300_000, "--loss_function logistic --link logistic -b 24"),
    "fields": Workload(
        fields, 1_000_000, "--loss_function logistic --link logistic --adaptive --sgd -l 0.1 -q AB -b 24"
    ),
    "documents": Workload(documents, 80_000, "--loss_function logistic"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("name", choices=WORKLOADS)
    parser.add_argument("--events", type=int, help="default: 10 to 120 MB of text")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--flags", action="store_true", help="print the learner flags that go with this workload")
    args = parser.parse_args()
    workload = WORKLOADS[args.name]
    if args.flags:
        print(workload.flags)
    else:
        sys.stdout.writelines(workload.lines(random.Random(args.seed), args.events or workload.events))


if __name__ == "__main__":
    main()
