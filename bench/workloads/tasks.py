"""Small seeded logs for each kind of task, with the namespaces `User` and `Article` and four classes or actions."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from bench.workloads.logs import sigmoid

ACTIONS = 4


@dataclass
class Entity:
    """A user or an article."""

    namespace: str
    category: int
    size: float
    flags: int

    @staticmethod
    def draw(namespace: str, rng: Random) -> "Entity":
        """Up to 19 flags make its length vary around that of a SIMD vector."""
        return Entity(namespace, rng.randrange(ACTIONS), round(rng.uniform(0.1, 5), 2), rng.randrange(20))

    def __str__(self) -> str:
        flags = "".join(f" has{flag}" for flag in range(self.flags))
        return f"|{self.namespace} kind=k{self.category} size:{self.size}{flags}"


def score(user: Entity, article: Entity, rng: Random) -> float:
    """The hidden model behind every label, with noise."""
    return 2 * (user.category == article.category) + 0.3 * (user.size - article.size) - 1 + rng.gauss(0, 0.5)


def cost(user: Entity, article: Entity, rng: Random) -> float:
    """A cost from 0 to 1 in steps of 0.25. It is sometimes 0, which takes a path of its own."""
    return round(4 * sigmoid(-2 * score(user, article, rng))) / 4


def probability(rng: Random) -> float:
    return rng.choice([0.1, 0.25, 0.25, 0.7])


def example(label: Callable[[float], int], rng: Random) -> str:
    """One row, whose label is a function of its score. Some rows have an importance weight or a tag."""
    user = Entity.draw("User", rng)
    article = Entity.draw("Article", rng)
    extra = rng.choice(["", "", "", "", " 0.5", " 2", " 'tagged"])
    return f"{label(score(user, article, rng))}{extra} {article} {user}\n"


def signs(rng: Random) -> str:
    return example(lambda value: 1 if value > 0 else -1, rng)


def counts(rng: Random) -> str:
    return example(lambda value: min(round(math.exp(value)), 6), rng)


def classes(rng: Random) -> str:
    return example(lambda value: 1 + math.floor(value) % ACTIONS, rng)


def numbered(rng: Random) -> str:
    user = Entity.draw("User", rng)
    article = Entity.draw("Article", rng)
    action = rng.randrange(ACTIONS)
    outcome = cost(user, Entity("Article", action, article.size, 0), rng)
    return f"{action + 1}:{outcome}:{probability(rng)} {article} {user}\n"


def actions(rng: Random) -> str:
    user = Entity.draw("User", rng)
    return "\n".join([f"shared {user}", *action_lines(user, rng)]) + "\n\n"


def actions_without_shared(rng: Random) -> str:
    """A decision with no shared line, whose actions each repeat the user."""
    user = Entity.draw("User", rng)
    return "".join(f"{line} {user}\n" for line in action_lines(user, rng)) + "\n"


def action_lines(user: Entity, rng: Random) -> list[str]:
    """Two to seven actions. One has the label, except in one event of twenty."""
    articles = [Entity.draw("Article", rng) for _ in range(rng.randint(2, 7))]
    lines = [str(article) for article in articles]
    if rng.random() >= 0.05:
        chosen = rng.randrange(len(articles))
        lines[chosen] = f"0:{cost(user, articles[chosen], rng)}:{probability(rng)} {lines[chosen]}"
    return lines


def slots(rng: Random) -> str:
    user = Entity.draw("User", rng)
    articles = [Entity.draw("Article", rng) for _ in range(ACTIONS)]
    lines = [f"ccb shared {user}", *(f"ccb action {article}" for article in articles)]
    for slot, chosen in enumerate(rng.sample(range(ACTIONS), rng.randint(1, 3))):
        lines.append(f"ccb slot {chosen}:{cost(user, articles[chosen], rng)}:{probability(rng)} |Slot s{slot}")
    return "\n".join(lines) + "\n\n"


def slates(rng: Random) -> str:
    """Two slots, each with two actions of its own."""
    user = Entity.draw("User", rng)
    articles = [Entity.draw("Article", rng) for _ in range(4)]
    choices = [rng.randrange(2) for _ in range(2)]
    total = sum(cost(user, articles[2 * slot + chosen], rng) for slot, chosen in enumerate(choices))
    lines = [f"slates shared {total} {user}"]
    lines += [f"slates action {index // 2} {article}" for index, article in enumerate(articles)]
    lines += [f"slates slot {chosen}:0.5 |Slot s{slot}" for slot, chosen in enumerate(choices)]
    return "\n".join(lines) + "\n\n"


def table(rng: Random, rows: int) -> str:
    """A CSV with a class, a price, and a logged action with its reward. Some of its cells are empty."""
    lines = ["class,price,action,reward,probability,kind,size,age\n"]
    for _ in range(rows):
        user = Entity.draw("User", rng)
        article = Entity.draw("Article", rng)
        value = score(user, article, rng)
        age = rng.choice(["", rng.randrange(90), rng.randrange(90)])
        outcome = f"{article.category + 1},{int(value > 0)},0.25"
        lines.append(f"{int(user.size > 2)},{value:.3f},{outcome},k{user.category},{user.size},{age}\n")
    return "".join(lines)


def without_cost(dsjson_line: str) -> str:
    """A decision as it was logged before its reward came."""
    fields = json.loads(dsjson_line)
    del fields["_label_cost"]
    return json.dumps(fields, separators=(",", ":")) + "\n"


# The function that draws one event of each task.
TASKS: dict[str, Callable[[Random], str]] = {
    task.__name__: task for task in [signs, counts, classes, numbered, actions, actions_without_shared, slots, slates]
}
