"""The command lines on which two builds are compared."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from bench.comparison.inputs import INPUTS
from bench.support.process import CHECKOUT
from bench.workloads.logs import WORKLOADS
from bench.workloads.shapes import CASES
from bench.workloads.tasks import TASKS

SUITE = CHECKOUT / "core/tests/engine/suite.rs"


@dataclass
class Case:
    """Command lines that run in turn in one folder. One that has `{rank}` runs as two nodes."""

    name: str
    steps: list[str]
    # Whether the old build may refuse the flags. There is then nothing to compare.
    may_be_refused: bool = False


def case(name: str, *steps: str) -> Case:
    """In a step, `@NAME` stands for the path of the input NAME."""
    return Case(name, [step.replace("@", f"{INPUTS}/") for step in steps])


def output_cases() -> list[Case]:
    """The cases whose outputs are compared."""
    groups = [workloads(), learners(), auto(), passes(), parallel(), models(), formats(), offline(), nets()]
    return list(chain(*groups, combinations()))


def cost_cases() -> Iterator[Case]:
    """The cases whose last step's instructions are counted."""
    yield case("start-up", "--cb_explore_adf -q UA --no_stdin")
    for name, workload in WORKLOADS.items():
        for group, flags in [("workload", workload.flags), ("auto", workload.auto_flags())]:
            # The workloads that differ from `news` only in their flags are one case under --auto.
            if flags and not (group == "auto" and name in ("news-all-pairs", "news-bag")):
                yield case(f"{group}/{name}", f"{flags} -d @{name}.workload")
                yield case(f"{group}/{name} -p", f"{flags} -d @{name}.workload -p predictions")
    for name, shape in CASES.items():
        data = f"-d @{name}.shape.gz" if "--compressed" in shape.flags else f"-d @{name}.shape"
        setup = [f"{shape.setup_flags} {data}"] if shape.setup_flags else []
        yield case(f"feature/{name}", *setup, f"{shape.flags} {data}")
    yield case("job/net-bandit", "--cb_explore_adf --net 64,32 -d @tiny.workload")
    yield case("job/auto-cbify", "--auto --cbify 10 -d @cbify.shape")
    yield case("job/replicas", f"{WORKLOADS['news'].flags} --replicas 2 --sync_every 200 -d @news.workload")
    yield case("job/minibatch", "--loss_function logistic --minibatch 256 --passes 2 -d @clicks.workload")
    yield case("job/net-train", "net train -d @rows.tsv --batches 2000 --patience 0")
    yield case("job/convert", "convert -d @clicks.workload -o clicks.lvd")
    training = f"{WORKLOADS['news'].flags} -d @news.workload -f model.lvr"
    yield case("job/eval", training, "eval -i model.lvr -d @news.workload")


def learn_and_test(name: str, flags: str, data: str) -> Case:
    """Learns with and without predictions, which take different paths, then tests the model and trains it further."""
    return case(
        name,
        f"{flags} {data} -f unobserved.lvr",
        f"{flags} {data} -f model.lvr -p predictions",
        f"-t -i model.lvr {data} -p tested",
        f"-i model.lvr {data} -f continued.lvr --threads 1",
    )


def workloads() -> Iterator[Case]:
    for name, workload in WORKLOADS.items():
        data = f"-d @{name}.workload" + (" --dsjson" if "--dsjson" in workload.flags else "")
        yield learn_and_test(f"workload/{name}", workload.flags.replace(" --dsjson", ""), data)
        if workload.auto_flags():
            yield learn_and_test(f"auto/{name}", "--auto", data)


def learners() -> Iterator[Case]:
    """A case for each entry of the engine's `LEARNERS`, with the flags that its tests add."""
    table = re.search(r"const LEARNERS\b.*?= &?\[(.*?)\n\];", SUITE.read_text(), re.DOTALL)
    entries = re.findall(r'::(\w+),[^"]*"([^"]*)"', table[1]) if table else []
    if not table or not entries or len(entries) != table[1].count('"') // 2:
        raise ValueError(f"cannot read LEARNERS in {SUITE}")
    for kind, flags in entries:
        if kind.lower() not in TASKS:
            raise ValueError(f"bench/workloads/tasks.py has no log of the kind {kind}")
        cross = "" if "--auto" in flags else "-q UA"
        name = f"learner/{kind.lower()} {flags}".strip()
        yield learn_and_test(name, f"{flags} {cross} -b 12 --chain_hash", f"-d @{kind.lower()}.vw")


def auto() -> Iterator[Case]:
    """The default policy with each flag and kind of log that it takes."""
    for name, flags, task in [
        ("cbify", "--cbify 4 --loss0 -1 --loss1 0.5", "classes"),
        ("cbify-half-life", "--cbify 4 --half_life 100 --random_seed 3", "classes"),
        ("cb-explore", "--cb_explore 4 --epsilon 0.1", "numbered"),
        ("half-life", "--half_life 100", "actions"),
        ("cb-sample", "--cb_sample --random_seed 5", "actions"),
        ("no-shared-line", "", "actions_without_shared"),
    ]:
        yield learn_and_test(f"auto/{name}", f"--auto {flags}", f"-d @{task}.vw")
    yield learn_and_test("auto/json", "--auto", "--json -d @actions.json")
    yield case("auto/raw", "--auto -d @actions.vw -r raw -p predictions")
    yield case(
        "auto/predict-only",
        "--auto -d @actions.vw --predict_only_model -f model.lvr",
        "-t -i model.lvr -d @actions-0.vw -p predictions",
        "inspect model.lvr --format json",
    )


# A learner of each task, with its log, for the jobs that take any of them.
REGRESSION = "--loss_function logistic -q UA -b 12 -d @signs.vw"
CLASSES = "--oaa 4 -q UA -b 12 -d @classes.vw"
BANDIT = "--cb_explore_adf -q UA -b 12 -d @actions.vw"
LINEAR_LEARNERS = {
    "regression": REGRESSION,
    "classes": CLASSES,
    "bandit": BANDIT,
    "squarecb": f"{BANDIT} --squarecb",
    "bag": f"{BANDIT} --bag 3 --cb_type dr",
    "cover": f"{BANDIT} --cover 3",
    "numbered": "--cb_explore 4 -q UA -b 12 -d @numbered.vw",
    "cbify": "--cbify 4 -q UA -b 12 -d @classes.vw",
    "slots": "--ccb_explore_adf -q UA -b 12 -d @slots.vw",
    "slates": "--slates -q UA -b 12 -d @slates.vw",
    "ftrl": f"{REGRESSION} --ftrl",
    "coin": f"{REGRESSION} --coin",
    "sgd": f"{REGRESSION} --sgd -l 0.001 --l2 0.0001",
}


def passes() -> Iterator[Case]:
    for name, flags in LINEAR_LEARNERS.items():
        yield case(f"passes/{name}", f"{flags} --passes 8 -f model.lvr -p predictions", f"{flags} --passes 8 -f b.lvr")
    for name, flags in {
        "holdout-off": "--holdout_off --decay_learning_rate 0.8 --save_per_pass",
        "holdout-after": "--holdout_after 300 --early_terminate 1 --save_per_pass",
        "holdout-period": "--holdout_period 3 -P 100",
    }.items():
        yield case(f"passes/{name}", f"{REGRESSION} --passes 5 {flags} -f model.lvr")
    cached = f"{BANDIT} --passes 3 --cache_file cache"
    yield case("passes/cache", f"{cached} -f first.lvr", f"{cached} -f second.lvr -p predictions")
    for name, flags in {
        "holdout": f"{REGRESSION} --passes 10 --l2 1",
        "holdout-off": f"{REGRESSION} --passes 10 --holdout_off --mem 3 --termination 0 --save_per_pass",
        "squared": "-q UA -b 12 -d @counts.vw --passes 6 -p predictions",
        "classes": f"{CLASSES} --passes 6 --loss_function logistic",
        "replicas": f"{REGRESSION} --passes 6 --replicas 3",
    }.items():
        yield case(f"bfgs/{name}", f"--bfgs {flags} -f model.lvr")
    yield case("bfgs/from-model", f"{REGRESSION} -f start.lvr", "--bfgs -i start.lvr -d @signs.vw --passes 5 -f b.lvr")
    for name, flags in {
        "one-pass": REGRESSION,
        "holdout": f"{REGRESSION} --passes 6",
        "sgd": f"{REGRESSION} --sgd -l 0.001 --passes 2 --holdout_off",
        "ftrl": f"{REGRESSION} --ftrl --l1 0.01 --passes 2",
        "bandit": f"{BANDIT} --passes 3",
    }.items():
        yield case(f"minibatch/{name}", f"--minibatch 32 {flags} -f model.lvr")


def parallel() -> Iterator[Case]:
    for name, flags in LINEAR_LEARNERS.items():
        yield case(f"replicas/{name}", f"{flags} --replicas 3 --sync_every 100 --passes 2 -f model.lvr -p predictions")
        second = flags.replace(".vw", "-1.vw")
        yield case(
            f"merge/{name}",
            f"{flags} -f base.lvr",
            f"{flags.replace('.vw', '-0.vw')} -i base.lvr -f a.lvr",
            f"{second} -i base.lvr -f b.lvr",
            "merge a.lvr b.lvr -f merged.lvr",
            "merge a.lvr b.lvr --base base.lvr -f based.lvr",
            f"{second} -i merged.lvr -f continued.lvr -p predictions",
        )
    yield case("replicas/random", f"{BANDIT} --replicas 2 --distribute random --random_seed 4 -f model.lvr -r raw")
    yield case("replicas/test", f"{BANDIT} -f model.lvr", f"{BANDIT} -t -i model.lvr --replicas 2 -p predictions")
    for name, flags in {
        "bandit": f"{BANDIT} --squarecb --sync_every 150 -p predictions-{{rank}}",
        "passes": f"{REGRESSION} --passes 4",
        "bfgs": f"{REGRESSION} --bfgs --passes 6 --l2 1",
        "checkpoint": f"{REGRESSION} --passes 3 --sync_every 300 --checkpoint checkpoints",
        "bfgs-checkpoint": f"{REGRESSION} --bfgs --passes 4 --checkpoint checkpoints",
    }.items():
        yield case(f"nodes/{name}", flags.replace(".vw", "-{rank}.vw") + " -f model-{rank}.lvr")


def models() -> Iterator[Case]:
    for name, flags in LINEAR_LEARNERS.items():
        yield case(
            f"vw-model/{name}",
            f"{flags} -f model.vw",
            f"{flags} -i model.vw -f continued.vw -p predictions",
            "convert -i model.vw -f converted.lvr",
            "convert -i converted.lvr --predict_only_model -f small.vw",
            "convert -i converted.lvr --predict_only_model -f small.lvr",
            "inspect model.vw --format json",
            "inspect converted.lvr",
        )
        yield case(f"audit/{name}", f"{flags} --audit -p predictions -f model.lvr")
        yield case(f"invert-hash/{name}", f"{flags} --invert_hash names --readable_model weights")
        yield case(f"raw/{name}", f"{flags} -r raw")
    yield case(
        "models/counters",
        f"{BANDIT} --id first -f model.lvr",
        "-i model.lvr -d @actions-0.vw --preserve_performance_counters --epsilon 0.3 -p predictions -f next.lvr",
    )


def formats() -> Iterator[Case]:
    bandit_columns = "--action action --reward reward --probability probability --ignore_columns class,price"
    for name, (flags, data) in {
        "csv": ("", "--csv --label price --categorical action -d @table.csv"),
        "csv-bandit": ("--cb_explore 4", f"--csv {bandit_columns} -d @table.csv"),
        "csv-auto": ("--auto --cb_explore 4", f"--csv {bandit_columns} -d @table.csv"),
        "libsvm": ("--loss_function logistic", "--libsvm -d @plain.svm"),
        "libsvm-groups": ("", "--libsvm -d @grouped.svm"),
        "multislot": ("", "--multislot @schema.json -d @multislot.txt"),
        "json": ("", "--json -d @counts.json"),
        "json-bandit": ("--cb_explore_adf -q UA", "--json -d @actions.json"),
        "dsjson": ("--cb_explore_adf -q UA", "--dsjson -d @news-dsjson.workload"),
        "gzip": ("--cb_explore_adf -q UA", "-d @actions.vw.gz"),
        "slots": ("--ccb_explore_adf -q UA", "-d @slots.vw"),
    }.items():
        yield case(
            f"format/{name}",
            f"{flags} {data} -f model.lvr -p predictions",
            f"convert {data} -o data.lvd",
            f"convert {data} -o data.vw",
            f"{flags} -d data.lvd -f from-lvd.lvr -p from-lvd",
            "inspect data.lvd --format json",
        )
    yield case("format/malformed", "--skip_malformed -d @malformed.txt -f model.lvr -p predictions")


def offline() -> Iterator[Case]:
    for name, flags in {
        "linear": "--cb_explore_adf -q UA",
        "auto": "--auto",
        "net": "--cb_explore_adf --net 8",
    }.items():
        yield case(
            f"eval/{name}",
            f"{flags} -d @actions-0.vw -f model.lvr",
            "eval -i model.lvr -d @actions.vw --format json --report report.html",
            "eval -i model.lvr -d @actions.vw --epsilon 0.02",
        )
    yield case("eval/policy", "eval --policy=--auto --policy=--cb_explore_adf -d @tiny.workload --format json")
    yield case("eval/dsjson", "eval --policy=--auto --dsjson -d @news-dsjson.workload --format json")
    yield case(
        "eval/numbered",
        "--cb_explore 4 -d @numbered-0.vw -f model.lvr",
        "eval -i model.lvr -d @numbered.vw --format json",
    )
    yield case("join/rewards", "join --decisions @decisions.dsjson --rewards @rewards.json -o joined.dsjson")
    merge = "join --multislot @schema.json @multislot.txt"
    yield case("join/multislot", f"{merge} -o merged.txt", f"{merge} --merge_size 0 --channels 2 -o merged.lvd")


def nets() -> Iterator[Case]:
    for name, flags in {
        "adam": "--dims 6,12,5,1 --fpr 0.05",
        "sgd": "--dims 6,9,1 --optimizer sgd --activation sig+tanh+msig --density 0.7",
        "uniform": "--sampling uniform --balance 0 --raw_inputs --keep_last",
    }.items():
        yield case(
            f"net/{name}",
            f"net train -d @rows.tsv {flags} --batches 200 --pause_after 90 -f paused.lvr --quiet",
            "net train -d @rows.tsv -i paused.lvr -f net.lvr --quiet",
            "net predict -i net.lvr -d @rows.tsv -p scores",
            "net eval -i net.lvr -d @rows.tsv --format json",
            "convert -i net.lvr -f net.bbnet",
            "net predict -i net.bbnet -d @rows.tsv --decisions",
        )
    for name, data in {"csv": "--csv --label class -d @table.csv", "sparse": "--vw -d @classes.vw"}.items():
        yield case(f"net/{name}", f"net train {data} --batches 60 -f net.lvr --quiet", f"net predict -i net.lvr {data}")
    for name, flags, task in [
        ("softmax", "--cb_explore_adf --softmax --cb_sample", "actions"),
        ("no-shared-line", "--cb_explore_adf --first 50", "actions_without_shared"),
        ("numbered", "--cb_explore 4", "numbered"),
        ("slates", "--slates", "slates"),
    ]:
        yield learn_and_test(f"net-bandit/{name}", f"{flags} --net 8,4", f"-d @{task}.vw")
    yield case("net-bandit/passes", f"{BANDIT} --net 8 --passes 3 --predict_only_model -f model.lvr -r raw")


def combinations() -> Iterator[Case]:
    """Each kind of model with each flag that not every model takes. What the old build accepts, the new one must."""
    learners = {
        "regression": REGRESSION,
        "classes": CLASSES,
        "bandit": BANDIT,
        "rank": "--cb_adf -q UA -b 12 -d @actions.vw",
        "legacy": "--cb_explore 4 --cb_force_legacy -b 12 -d @numbered.vw",
        "cbify": LINEAR_LEARNERS["cbify"],
        "slots": LINEAR_LEARNERS["slots"],
        "auto": "--auto -b 12 -d @actions.vw",
        "auto-cbify": "--auto --cbify 4 -b 12 -d @classes.vw",
        "net": "--cb_explore_adf --net 4 -b 12 -d @actions.vw",
    }
    extras = """
        --passes=2 --bfgs --minibatch=16 --replicas=2 --audit --invert_hash=names --readable_model=weights
        --final_regressor=model.vw --predict_only_model --testonly --softmax --squarecb --regcb --bag=2 --cover=2
        --first=20 --first_only --cb_sample --cb_type=dr --clip_p=0.3 --ftrl --coin --sgd --l1=0.0001 --l2=0.0001
        --learning_rate=0.01 --ngram=2 --ignore=U --ignore_linear=A --cubic=UUA --noconstant --hash_seed=1
        --half_life=100 --loss_function=quantile --link=logistic --initial_weight=0.01
    """
    for name, flags in learners.items():
        for extra in extras.split():
            model = "" if extra.startswith("--final_regressor") else "-f model.lvr"
            yield replace(case(f"combination/{name} {extra}", f"{flags} {extra} {model}"), may_be_refused=True)
