"""`Workspace` prints what Vowpal Wabbit's does, with only the import changed."""

import json
import sys

import leveret
from support import CHECKOUT, Case

sys.path.append(str(CHECKOUT))
from bench.support.vw import vw_python  # noqa: E402

PROGRAM = """
import json, random
import MODULE as vowpalwabbit
from MODULE import pyvw

rng = random.Random(1)
seen = []

def play(flags, event, rounds=60, **keywords):
    with vowpalwabbit.Workspace(flags, quiet=True, **keywords) as vw:
        for _ in range(rounds):
            vw.learn(event(True))
            seen.append(vw.predict(event(False)))

def features():
    return f"|a x:{rng.random():.2f} w{rng.randrange(4)} |b v{rng.randrange(3)}"

def labelled(label):
    return lambda is_labelled: (label() if is_labelled else "") + " " + features()

def decision(is_labelled):
    lines = [f"|Action item{item}" for item in range(3)]
    if is_labelled:
        taken = rng.randrange(3)
        lines[taken] = f"0:{-rng.random():.2f}:0.33 {lines[taken]}"
    return [f"shared |User u{rng.randrange(2)}", *lines]

def slate(is_labelled):
    actions = [f"slates action {slot} |Action i{slot}{item}" for slot in range(2) for item in range(2)]
    slots = [f"slates slot {f'{rng.randrange(2)}:0.5' if is_labelled else ''} |Slot s{slot}" for slot in range(2)]
    return [f"slates shared {-round(rng.random(), 2) if is_labelled else ''} |User u", *actions, *slots]

outcome = labelled(lambda: f"{rng.randrange(1, 5)}:{rng.random():.2f}:0.25")
play(None, labelled(lambda: str(rng.randrange(5))), q="ab", l2=0.0001, P=1)
play("--loss_function poisson -b 4 -l 0.1", labelled(lambda: str(rng.randrange(5))))
play("--oaa 3", labelled(lambda: str(rng.randrange(1, 4))))
play("--oaa 3 --probabilities --loss_function logistic", labelled(lambda: str(rng.randrange(1, 4))))
play("--cb 4", outcome)
play("--cb_explore 4 --epsilon 0.2", outcome)
play("--cb_adf -q UA", decision)
play("--cb_explore_adf -q UA --epsilon 0.2", lambda is_labelled: "\\n".join(decision(is_labelled)))
play("--slates --interactions SA UA", slate)

vw = pyvw.Workspace("--cb_explore_adf -q UA --quiet --softmax")
for _ in range(20):
    examples = vw.parse("\\n".join(decision(True)), vowpalwabbit.LabelType.CONTEXTUAL_BANDIT)
    vw.learn(examples)
    vw.finish_example(examples)
vw.save("saved")
seen.append(vowpalwabbit.Workspace("-i saved -t --quiet").predict(decision(False)))

vw = vowpalwabbit.Workspace("--quiet -f final --readable_model readable")
first = vw.example("1 mine|a two features:2")
second = vw.example({"a": ["features"], "b": [("more", 0.5)]})
second.set_label_string("-2")
for example in [first, second] * 3:
    vw.learn(example)
    seen.append([example.get_simplelabel_prediction(), example.get_updated_prediction(), example.get_loss()])
seen.append([first.get_tag(), vw.get_weight_from_name("features", "a"), vw.hash_feature("x", vw.hash_space("a"))])
seen.append(sum(vw.get_weight(index) * value for index, value in first.iter_features()))
vw.finish()
seen.append([vowpalwabbit.Workspace("-i final --quiet").predict("|a two"), "Checksum" in open("readable").read()])

open("data", "w").write("1 | a\\n0 | b\\n" * 10)
vw = vowpalwabbit.Workspace("-d data --passes 3 -c -k --holdout_off --quiet")
seen.append([vw.get_sum_loss(), vw.get_weighted_examples(), vw.predict("| a")])
print(json.dumps(seen))
"""


class Workspaces(Case):
    def test_a_program_gets_the_same_results_from_both(self):
        theirs = json.loads(self.run_python(PROGRAM.replace("MODULE", "vowpalwabbit"), vw_python()))
        ours = json.loads(self.run_python(PROGRAM.replace("MODULE", "leveret")))
        self.assertGreater(len(ours), 500)
        self.assert_close(ours, theirs, "seen")

    def assert_close(self, ours, theirs, place):
        self.assertIs(type(ours), type(theirs), place)
        if isinstance(theirs, list):
            self.assertEqual(len(ours), len(theirs), place)
            for position, pair in enumerate(zip(ours, theirs)):
                self.assert_close(*pair, f"{place}[{position}]")
        elif isinstance(theirs, float):
            # Vowpal Wabbit's square roots are approximate.
            self.assertAlmostEqual(ours, theirs, delta=0.005 * max(1, abs(theirs)), msg=place)
        else:
            self.assertEqual(ours, theirs, place)

    def test_what_is_not_built_is_refused_by_name(self):
        with self.assertRaisesRegex(leveret.InvalidOptions, "--cats"):
            leveret.Workspace("--cats 32")
        with self.assertRaisesRegex(leveret.InvalidInput, "two words"):
            leveret.Workspace().example({"a": ["two words"]})
