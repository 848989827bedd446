"""Compares `leveret eval` with the Open Bandit Pipeline (obp), on the sample of real logs in its wheel.

The Open Bandit Dataset is by ZOZO, Inc. (Saito, Aihara, Matsutani and Narita, 2020). Run this with the Python that
`need_open_bandit` installs. Each campaign has two logs: a model learns one, and is evaluated on the other.
"""

import json
import sys
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

from bench.support.process import capture, scratch_folder

# Leveret keeps probabilities as 32-bit floats.
TOLERANCE = 1e-6
COLUMNS = "--csv --action item_id --first_action 0 --reward click --probability propensity_score"
FEATURES = "--ignore_columns timestamp --categorical position," + ",".join(f"user_feature_{at}" for at in range(4))

# obp imports these for its plots and neural policies, of which none is used here.
for unused in ("torch", "matplotlib", "matplotlib.pyplot", "seaborn", "obp.policy"):
    sys.modules[unused] = MagicMock(Tensor=type("Tensor", (), {}))
numpy = import_module("numpy")
pandas = import_module("pandas")
ope = import_module("obp.ope")


@dataclass
class Comparison:
    """What both make of one policy."""

    # The policy's entry in the JSON of `leveret eval`.
    findings: Any
    # IPS and SNIPS, as obp estimates them.
    their_estimates: list[float]


def main() -> None:
    leveret = Path(sys.argv[1]).resolve()
    worst = 0.0
    sample = Path(str(ope.__file__)).parent.parent / "dataset/obd"
    print(f"{'log':14}{'policy':10}{'IPS':>11}{'obp':>11}{'SNIPS':>11}{'obp':>11}  verdict")
    for campaign in ("all", "men", "women"):
        logs = {policy: sample / policy / campaign / f"{campaign}.csv" for policy in ("bts", "random")}
        for logged, other in (("bts", "random"), ("random", "bts")):
            with scratch_folder() as folder:
                for comparison in compare(leveret, folder, logs[other], logs[logged]):
                    policy = comparison.findings
                    pairs = list(zip((policy["ips"]["value"], policy["snips"]["value"]), comparison.their_estimates))
                    worst = max(worst, *(abs(ours / peer - 1) for ours, peer in pairs))
                    figures = "".join(f"{figure:11.7f}" for pair in pairs for figure in pair)
                    print(f"{logged + '/' + campaign:14}{policy['name']:10}{figures}  {policy['verdict']}")
    with scratch_folder() as folder:
        report(leveret, folder, sample)
    print(f"The largest relative difference is {worst:.1e}.")
    sys.exit(0 if worst < TOLERANCE else 1)


def report(leveret: Path, folder: Path, sample: Path) -> None:
    """Goes from the sample's own files to a report, by the two commands of the manual."""
    (folder / "obd").symlink_to(sample)
    commands = [
        "--auto -d obd/bts/all/all.csv --action item_id --reward click --probability propensity_score"
        " --actions obd/bts/all/item_context.csv -f model.lvr",
        "eval -d obd/random/all/all.csv -i model.lvr --by position --report report.html",
    ]
    for command in commands:
        print(capture([str(leveret), *command.split()], folder).checked().output)
    page = (folder / "report.html").read_text()
    assert all(part in page for part in ("10000 events", "position: 3", "The mix of actions", "Importance"))


def compare(leveret: Path, folder: Path, training: Path, log: Path) -> list[Comparison]:
    """Evaluates a model that has learned `training`, and the uniform policy, on `log`."""

    def run(data: Path, flags: str) -> str:
        command = [str(leveret), *flags.split(), "-d", str(data), *COLUMNS.split(), *FEATURES.split()]
        return capture(command, folder).checked().output

    table = pandas.read_csv(log)
    actions = int(table["item_id"].max()) + 1
    # -p prints six decimals, in which this epsilon's shares are exact.
    run(training, f"--cb_explore {actions} --first_only --epsilon {actions / 200} -f model.lvr --quiet")
    lines = run(log, "-t -i model.lvr -p /dev/stdout --quiet").splitlines()
    rankings = (dict(pair.split(":") for pair in line.split(",")) for line in lines if line)
    model = numpy.array([[ranking[str(action)] for action in range(actions)] for ranking in rankings], dtype=float)
    uniform = numpy.full_like(model, 1 / actions)
    of_model, _of_logging, of_uniform = json.loads(run(log, "eval -i model.lvr --format json"))["policies"]
    return [Comparison(of_model, estimates(table, model)), Comparison(of_uniform, estimates(table, uniform))]


def estimates(table: Any, probabilities: Any) -> list[float]:
    log = {
        "reward": table["click"].to_numpy(),
        "action": table["item_id"].to_numpy(),
        "pscore": table["propensity_score"].to_numpy(),
        "action_dist": probabilities[:, :, None],
    }
    estimators = ope.InverseProbabilityWeighting(), ope.SelfNormalizedInverseProbabilityWeighting()
    return [estimator.estimate_policy_value(**log) for estimator in estimators]


if __name__ == "__main__":
    main()
