"""Random flags, each with a short log of the kind that they read."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

EVENTS = 25

Features = dict[str, dict[str, float]]


@dataclass
class Trial:
    flags: str
    data: str
    # The flags that Vowpal Wabbit does not store in a model.
    run_flags: str = ""
    # Whether the outputs of `--audit` and of `-r` are compared.
    has_audit: bool = True
    has_raw: bool = False


@dataclass
class Outcome:
    """What came of a logged action."""

    cost: float
    probability: float

    def __str__(self) -> str:
        return f"{self.cost}:{self.probability}"


@dataclass
class Decision:
    context: Features
    actions: list[Features]
    chosen: int
    outcome: Outcome


def some(rng: Random, *choices: str, chance: float = 0.25) -> str:
    """Each of the flags, with this chance."""
    return " ".join(choice for choice in choices if rng.random() < chance)


def features(rng: Random, *namespaces: str, presence: float = 0.8) -> Features:
    """Real values in every namespace keep scores from tying, where rounding would pick the winner."""
    drawn: Features = {}
    for name in [namespaces[0], *(name for name in namespaces[1:] if rng.random() < presence)]:
        drawn[name] = {f"{name[0].lower()}{rng.randrange(8)}": 1.0 for _ in range(rng.randrange(3))}
        drawn[name]["x"] = round(rng.uniform(0.2, 2) * rng.choice([-1, 1]), 3)
        if rng.random() < 0.3:
            drawn[name][str(rng.randrange(50))] = round(rng.uniform(0.1, 3), 2)
    return drawn


def text(drawn: Features) -> str:
    def spell(name: str, value: float) -> str:
        return name if value == 1 else f"{name}:{value}"

    return " ".join(f"|{space} " + " ".join(spell(*pair) for pair in values.items()) for space, values in drawn.items())


def full_line(rng: Random) -> str:
    """With numbered actions, Vowpal Wabbit crosses a missing namespace's features from an earlier example."""
    return text(features(rng, "a", "b", "c", presence=1))


def feature_flags(rng: Random, a: str, b: str, c: str) -> str:
    crosses = rng.choice(["", f"-q {a}{b}", f"-q {b}{a} -q {c}{c}", "-q::", f"-q {a}:", f"--cubic {a}{b}{c}"])
    rewrite = rng.choice(["", "", "", f"--ignore {c}", f"--ignore_linear {a}", f"--keep {a} --keep {b}"])
    hashing = some(rng, f"-b {rng.randint(14, 20)}", "--hash all", "--noconstant", f"--interactions {a}{b}{b}{c}")
    return f"{crosses} {rewrite} {hashing}"


def update_flags(rng: Random, *, descent_only: bool = False) -> str:
    rules = ["", "", "", "--adaptive --invariant", "--normalized --invariant", "--adaptive --normalized", "--sgd"]
    rule = rng.choice(rules if descent_only else [*rules, "--ftrl", "--coin"])
    if rule in ("--ftrl", "--coin"):
        return rule
    # A large step that is not invariant diverges, and then no two programs agree.
    rate = rng.uniform(0.05, 0.5) if rule in ("", "--adaptive --invariant") else rng.uniform(0.002, 0.02)
    return f"{rule} -l {rate:.3f} {some(rng, f'--power_t {rng.choice([0, 0.3, 0.7])}')}"


def regression(rng: Random) -> Trial:
    loss = rng.choice(["squared", "classic", "logistic", "hinge", "quantile", "expectile", "poisson"])
    label: Callable[[], float] = {
        "logistic": lambda: rng.choice([-1, 1]),
        "hinge": lambda: rng.choice([-1, 1]),
        # The slope jumps at the label, and Vowpal Wabbit can read a fraction one bit off.
        "quantile": lambda: rng.randint(-3, 3),
        "poisson": lambda: rng.randrange(4),
    }.get(loss, lambda: round(rng.gauss(0.5, 1), 2))
    extra = {"quantile": "--quantile_tau 0.3", "expectile": "--expectile_q 0.25"}.get(loss, "")
    output = rng.choice(["", "--binary", "--link logistic", "--link glf1"]) if loss in ("logistic", "hinge") else ""
    update = update_flags(rng)
    penalty = "" if update == "--coin" else some(rng, "--l1 0.001", "--l2 0.01", chance=0.15)
    lines = []
    for number in range(EVENTS):
        head = rng.choice([f"{label()}", f"{label()}", f"{label()} {rng.uniform(0.1, 2):.2f}", f"{label()} 'e{number}"])
        lines.append(f"{head if rng.random() < 0.9 else ''} {text(features(rng, 'a', 'bee', 'c'))}\n")
    words = some(rng, "--ngram 2", "--hash_seed 7", "--affix +1a,-1a,-2c", "--redefine c:=b", "--redefine :=a")
    flags = f"{feature_flags(rng, 'a', 'b', 'c')} {update} {output} {words}"
    return Trial(flags, "".join(lines), f"--loss_function {loss} {extra} {penalty}", has_raw=True)


def classes(rng: Random) -> Trial:
    count = rng.randint(2, 11)
    prefix = rng.choice(["", "", "kind"])
    names = [f"{prefix}{number}" for number in range(1, count + 1)]
    data = "".join(f"{rng.choice(names)} {full_line(rng)}\n" for _ in range(EVENTS))
    flags = f"{feature_flags(rng, 'a', 'b', 'c')} {update_flags(rng)}"
    flags += f" --named_labels {','.join(names)}" if prefix else ""
    if rng.random() < 0.4:
        costs = some(rng, "--loss0 -1 --loss1 0.5")
        return Trial(f"--cbify {count} {flags} {rng.choice(['', '--epsilon 0.3', '--first 5'])}", data, costs)
    output = rng.choice(["", "--scores", "--probabilities --loss_function logistic"])
    return Trial(f"--oaa {count} {flags}", data, output, has_raw=not output)


def outcome(rng: Random) -> Outcome:
    return Outcome(cost=round(rng.uniform(-1, 1), 2), probability=round(rng.uniform(0.15, 1), 2))


def numbered_actions(rng: Random) -> Trial:
    count = rng.randint(2, 6)
    labels = (f"{rng.randint(1, count)}:{outcome(rng)}" for _ in range(EVENTS))
    data = "".join(f"{label} {full_line(rng)}\n" for label in labels)
    policy = rng.choice(["", "--epsilon 0.2", "--first 4", "--bag 3", "--cover 3"])
    learner = rng.choice([f"--cb {count}", f"--cb_explore {count} {policy}"])
    estimator = rng.choice(["", "--cb_type ips", "--cb_type dr", "--cb_type mtr"])
    return Trial(f"{learner} {estimator} {some(rng, '-q ab', '-b 16')} {update_flags(rng)}", data)


def evaluation(rng: Random) -> Trial:
    count = rng.randint(2, 6)
    labels = (f"{rng.randint(1, count)} {rng.randint(1, count)}:{outcome(rng)}" for _ in range(EVENTS))
    data = "".join(f"{label} {full_line(rng)}\n" for label in labels)
    return Trial(f"--cb {count} --eval {some(rng, '--cb_type ips', '-q ab')}", data, has_audit=False)


def actions(rng: Random) -> Trial:
    policy = rng.choice(
        [
            f"--epsilon {rng.uniform(0, 0.5):.2f}",
            f"--softmax --lambda {rng.uniform(0.5, 8):.1f}",
            f"--squarecb {some(rng, '--gamma_scale 50', '--gamma_exponent 0.3', '--elim', chance=0.4)}",
            f"{rng.choice(['--regcb', '--regcbopt'])} --cb_min_cost -1 {some(rng, '--mellowness 0.01')}",
            f"--bag {rng.randint(2, 9)} {some(rng, '--greedify', '--epsilon 0.1')}",
            f"--cover {rng.randint(2, 5)} {some(rng, '--nounif', '--psi 0.2', '--epsilon 0.1')}",
            f"--first {rng.randint(1, 10)}",
            "",
        ]
    )
    uses_ranges = "--squarecb" in policy or "--regcb" in policy
    estimators = ["mtr", "ips", "dr"] if "--cover" in policy else ["mtr", "ips", "dr", "dm", "sm"]
    learner = f"--cb_explore_adf {policy} {some(rng, '--cb_sample')}" if policy else "--cb_adf --rank_all"
    learner += "" if uses_ranges else f" --cb_type {rng.choice(estimators)} {some(rng, '--clip_p 0.4')}"
    format_flags = rng.choice(["", "", "--json --chain_hash", "--dsjson --chain_hash"])
    events = []
    for _ in range(EVENTS):
        context = features(rng, "User", "Visit")
        offers = [features(rng, "Article", "Visit") for _ in range(rng.randint(2, 5))]
        # Vowpal Wabbit gives SquareCB and RegCB an importance weight only when the last action has the label.
        chosen = rng.randrange(len(offers) - 1 if uses_ranges else len(offers))
        events.append(spell_decision(Decision(context, offers, chosen, outcome(rng)), format_flags))
    flags = f"{learner} {feature_flags(rng, 'U', 'A', 'V')} {update_flags(rng, descent_only=uses_ranges)}"
    if uses_ranges and "--sgd" in flags:
        # Vowpal Wabbit would count the ignored features toward an example's size.
        flags = flags.replace("--ignore_linear U", "")
    return Trial(flags, "".join(events), format_flags)


def spell_decision(decision: Decision, format_flags: str) -> str:
    """The event in the format that the flags name."""
    chosen = decision.chosen
    probability = decision.outcome.probability
    label = {
        "_label_cost": decision.outcome.cost,
        "_label_probability": probability,
        "_label_Action": chosen + 1,
        "_labelIndex": chosen,
    }
    context = {**decision.context, "_multi": decision.actions}
    if format_flags.startswith("--json"):
        return json.dumps(label | context) + "\n"
    if format_flags.startswith("--dsjson"):
        others = [number for number in range(1, len(decision.actions) + 1) if number != chosen + 1]
        probabilities = [probability] + [(1 - probability) / len(others)] * len(others)
        return json.dumps({**label, "a": [chosen + 1, *others], "c": context, "p": probabilities}) + "\n"
    lines = [text(action) for action in decision.actions]
    lines[chosen] = f"0:{decision.outcome} {lines[chosen]}"
    return "\n".join([f"shared {text(decision.context)}", *lines]) + "\n\n"


def slots(rng: Random) -> Trial:
    kind = rng.choice(["ccb", "slates"])
    lines = []
    for _ in range(EVENTS):
        count = rng.randint(1, 3)
        context = text(features(rng, "User", "Visit"))
        if kind == "ccb":
            lines.append(f"ccb shared {context}")
            lines += [f"ccb action {text(features(rng, 'Article'))}" for _ in range(count + 2)]
            labels = [f"{action}:{outcome(rng)}" for action in rng.sample(range(count + 2), count)]
        else:
            lines.append(f"slates shared {outcome(rng).cost} {context}")
            lines += [f"slates action {at // 3} {text(features(rng, 'Article'))}" for at in range(count * 3)]
            labels = [f"{rng.randrange(3)}:{outcome(rng).probability}" for _ in range(count)]
        lines += [f"{kind} slot {label} {text(features(rng, 'Slot'))}" for label in labels] + [""]
    learner = "--ccb_explore_adf" if kind == "ccb" else "--slates"
    policy = rng.choice(["", "--epsilon 0.3", "--softmax --lambda 3", "--cb_type ips", "--cb_type dr"])
    crosses = rng.choice(["", "-q UA", "-q UA -q SA", "-q::"])
    return Trial(f"{learner} {policy} {crosses} {update_flags(rng)}", "\n".join(lines) + "\n")


def draw(rng: Random) -> Trial:
    kinds = [regression, classes, numbered_actions, evaluation, actions, slots]
    trial = rng.choices(kinds, weights=[6, 3, 3, 1, 9, 3])[0](rng)
    trial.flags = " ".join(trial.flags.split())
    # Vowpal Wabbit's audit lists the features that this flag takes out of the score.
    trial.has_audit &= "--ignore_linear" not in trial.flags
    # A bag may learn one target twice. Whether the second step counts then hangs on the last bit of a prediction.
    trial.has_audit &= not ("--bag" in trial.flags and "--cb_type dr" in trial.flags)
    if "--ftrl" in trial.flags:
        trial.run_flags += " --ftrl_alpha 0.05"
    return trial
