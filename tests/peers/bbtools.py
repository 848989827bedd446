"""Checks the net against BBTools, run live: python3 -m tests.peers.bbtools LEVERET BBTOOLS_FOLDER SEED."""

import random
import re
import sys
from pathlib import Path

from bench.support.bbtools import Trainers
from bench.support.process import scratch_folder
from bench.workloads.nets import Row, teacher, write_tsv

TOLERANCE = 1e-5
# BBTools 39.91 has no `linear`, and no version has `relu`.
ACTIVATIONS = ["sig", "tanh", "rslog", "msig", "swish", "esig", "emsig", "bell"]
BOTH_FILES = "t=1 in=rows.tsv validate=rows.tsv balance=0"


def agree(name: str, ours: list[float], theirs: list[float]) -> bool:
    gap = max(abs(one - other) / max(1, abs(other)) for one, other in zip(ours, theirs, strict=True))
    print(f"{'ok  ' if gap <= TOLERANCE else 'FAIL'} {name}: {len(ours)} numbers, within {gap:.1e}")
    return gap <= TOLERANCE


def score_alike(trainers: Trainers, name: str, rows: str, nets: list[str]) -> bool:
    ours = "".join(trainers.ours(f"net predict -i {net} -d {rows}").output for net in nets)
    theirs = trainers.java(Path(__file__).resolve().with_name("NetScores.java"), rows, *nets).output
    return agree(name, [float(word) for word in ours.split()], [float(word) for word in theirs.split()])


def our_nets(trainers: Trainers) -> bool:
    shapes = [f"--activation {name}" for name in ACTIVATIONS]
    shapes += [f"--activation {'+'.join(ACTIVATIONS)} --density 0.5 --output_activation sig", "--optimizer sgd"]
    for number, flags in enumerate(shapes):
        trainers.ours(f"net train -d rows.tsv --dims 6,13,9,1 --batches 200 {flags} -f our{number}.bbnet")
    nets = [f"our{number}.bbnet" for number in range(len(shapes))]
    return score_alike(trainers, "BBTools scores our nets", "rows.tsv", nets)


def several_outputs(trainers: Trainers, rng: random.Random) -> bool:
    """Inputs in the millions make weights that are too small for BBTools' usual six decimals."""
    rows = [[rng.randrange(10**7), rng.randrange(100)] for _ in range(300)]
    lines = [f"{large}\t{small}\t{int(large > 5e6)}\t{int(small > 30)}\n" for large, small in rows]
    (trainers.folder / "wide.tsv").write_text("#dims\t2\t2\n" + "".join(lines))
    trainers.ours("net train -d wide.tsv --dims 2,8,2 --batches 50 -f wide.bbnet")
    return score_alike(trainers, "BBTools scores our net of two outputs", "wide.tsv", ["wide.bbnet"])


def their_nets(trainers: Trainers, seed: int) -> bool:
    mixed = " ".join(f"{name}=1" for name in ACTIVATIONS)
    shapes = {"dense": mixed, "thin": "density=0.5", "sparse": "sparse density=0.3"}
    for name, flags in shapes.items():
        trainers.theirs(f"{BOTH_FILES} dims=6,24,9,1 batches=100 seed={seed} {flags} out={name}.bbnet")
    # One run each, since BBTools keeps in a global whether nets are sparse.
    return all([score_alike(trainers, f"we score its {name} net", "rows.tsv", [f"{name}.bbnet"]) for name in shapes])


def shipped_net(trainers: Trainers, rng: random.Random) -> bool:
    write_tsv(trainers.folder / "merge.tsv", [Row([rng.random() for _ in range(23)], 0) for _ in range(300)])
    return score_alike(
        trainers, "we score its bbmerge net", "merge.tsv", [str(trainers.bbtools / "resources/bbmerge.bbnet")]
    )


def errors_and_rates(trainers: Trainers) -> bool:
    evaluation = trainers.theirs(f"evaluate {BOTH_FILES} netin=dense.bbnet cutoffeval=0.55")
    report = evaluation.output or evaluation.log
    final = report[report.rindex("Final:") :]
    theirs = [float(number) for number in re.findall(r"(?:ERR|WER|FPR|FNR)= (\S+)", final)]
    figures = trainers.figures("eval -i dense.bbnet -d rows.tsv --cutoff 0.55")
    ours = [figures[name] for name in ["error", "weighted_error", "per_row_fpr", "per_row_fnr"]]
    return agree("ERR, WER, FPR and FNR", ours, theirs)


def one_step(trainers: Trainers) -> bool:
    def weights(net: str) -> list[float]:
        cells = re.findall(r"^C\d+ \w+ (.*)", (trainers.folder / net).read_text(), re.MULTILINE)
        return [float(word) for cell in cells for word in cell.split()]

    # BBTools' derivatives of msig and emsig are not the true ones.
    mix = "+".join(name for name in ACTIVATIONS if "msig" not in name)
    trainers.ours(f"net train -d rows.tsv --dims 6,13,9,1 --activation {mix} --density 0.7 --batches 9 -f start.bbnet")
    trainers.theirs(f"{BOTH_FILES} netin=start.bbnet batches=1 dump=0 anneal=0 triage=0 out=their_step.bbnet")
    flags = "--optimizer sgd --batches 1 --balance 0 --keep_last"
    trainers.ours(f"net train -d rows.tsv --validate rows.tsv -i start.bbnet {flags} -f our_step.bbnet")
    moved = max(abs(new - old) for new, old in zip(weights("our_step.bbnet"), weights("start.bbnet")))
    return agree("one training step", weights("our_step.bbnet"), weights("their_step.bbnet")) and moved > 1e-3


def main() -> None:
    seed = int(sys.argv[3])
    rng = random.Random(seed)
    with scratch_folder() as folder:
        trainers = Trainers(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve(), folder)
        task = teacher(rng, 6, 0.3)
        write_tsv(trainers.folder / "rows.tsv", [task() for _ in range(1000)])
        results = [
            our_nets(trainers),
            several_outputs(trainers, rng),
            their_nets(trainers, seed + 1),
            shipped_net(trainers, rng),
            errors_and_rates(trainers),
            one_step(trainers),
        ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    main()
