"""`Bandit` and `Learner` over Python's own values."""

import collections
import dataclasses
import datetime
import enum
import io
import json
import pickle
import subprocess
import threading

import leveret
import numpy as np
import pandas as pd
from support import COMMAND, Case

ACTIONS = [{"id": "a", "topic": "sport"}, {"id": "b", "topic": "music"}]


def play(bandit, rounds=200):
    clicks = 0
    for _ in range(rounds):
        decision = bandit.choose({"plan": "pro"}, ACTIONS)
        clicks += decision.action is ACTIONS[1]
        bandit.reward(decision.id, decision.index)
    return clicks


class Bandits(Case):
    def test_it_learns_and_says_what_it_has_done(self):
        bandit = leveret.Bandit.create(seed=1)
        self.assertGreater(play(bandit), 150)
        offer = {"context": {"plan": "pro"}, "actions": ACTIONS}
        worse, better = bandit.estimate(**offer)
        self.assertLess(worse.reward, better.low)
        self.assertAlmostEqual(sum(reason.effect for reason in bandit.explain(**offer, index=1)), -better["reward"], 2)
        report = json.loads(json.dumps(bandit.report()))
        self.assertEqual((report["decisions"], bandit.report().actions[0].name), (200, "b"))
        self.assertEqual((bandit.counts.rewarded, bandit.totals.events, bandit.warnings()), (200, 200, []))
        bandit.save_to(self.folder / "m.lvr")
        self.assertEqual(leveret.Bandit.open(self.folder / "m.lvr").totals.events, 200)

    def test_the_calls_of_a_whole_product(self):
        now = [1.8e9]
        lines = []
        bandit = leveret.Bandit(
            rewards="sum", window=datetime.timedelta(minutes=1), clock=lambda: now[0], log=lines.append
        )
        catalogue = pickle.loads(pickle.dumps(bandit.prepare(np.arange(5))))
        page = bandit.choose(actions=catalogue, id=7, subject="u1", count=3, deferred=True)
        self.assertEqual((page.id, len({slot.action for slot in page.slots}), page.is_holdout), ("7", 3, False))
        self.assertEqual(
            pickle.loads(pickle.dumps(page)).slots, bandit.choose(actions=catalogue, id=7, count=3, deferred=True).slots
        )
        receipts = [
            bandit.activate(7),
            bandit.reward(7, 1, slot=2),
            bandit.reward("7", 2, slot=2),
            bandit.reward("8", 1),
        ]
        self.assertEqual(receipts, ["learned", "learned", "learned", "unknown"])
        now[0] += 61
        bandit.expire()
        bandit.expire()
        self.assertEqual([outcome["_label_cost"] for outcome in json.loads(lines[0])["_outcomes"]], [0, 0, -3])

    def test_values_of_any_usual_type_are_their_plain_forms(self):
        @dataclasses.dataclass(slots=True)
        class Visitor:
            plan: str
            vector: np.ndarray

        plan = enum.Enum("Plan", {"PRO": "pro"})
        context = {
            "visitor": Visitor(plan.PRO, np.array([[0.5], [2]], np.float32)),
            "point": collections.namedtuple("Point", "x y")(np.int64(3), np.float64(0.25)),
            "row": pd.Series({"town": np.str_("Bern"), "age": pd.NA}),
            "at": pd.Timestamp("2024-01-31T13:05+01:00"),
            "then": np.datetime64("2024-01-31T13:05:00.000000000"),
            "tags": {"b", "a"},
            "sparse": {3: np.bool_(True)},
            "huge": 2**64 + 1,
        }
        log = io.StringIO()
        bandit = leveret.Bandit(log=log)
        bandit.reward(bandit.choose(context, ("x",)).id, 1)
        self.assertEqual(
            json.loads(log.getvalue())["c"],
            {
                "visitor": {"plan": "pro", "vector": [[0.5], [2]]},
                "point": {"x": 3, "y": 0.25},
                "row": {"town": "Bern"},
                "at": "2024-01-31T13:05:00+01:00",
                "then": "2024-01-31T13:05:00",
                "tags": [{"_text": "a"}, {"_text": "b"}],
                "sparse": {"3": True},
                "huge": 2**64 + 1,
                "_multi": [{"id": "x"}],
            },
        )

    def test_the_context_may_be_a_vector_and_the_actions_a_matrix(self):
        rng = np.random.default_rng(1)
        bandit = leveret.Bandit(seed=1)
        rewards = []
        for _ in range(3000):
            taste = rng.normal(size=4)
            decision = bandit.choose(taste, rng.normal(size=(5, 4)))
            rewards.append(taste @ decision.action > 0)
            bandit.reward(decision.id, float(rewards[-1]))
        self.assertGreater(np.mean(rewards[2000:]), 0.7)

    def test_errors_name_the_place_and_leave_it_working(self):
        bandit = leveret.Bandit()
        cycle = {}
        cycle["next"] = cycle
        offers = {
            r"`actions\[1\].photo` is of the type bytes": ({}, [{}, {"photo": b""}]),
            r"`actions\[0\].rating`: .*NaN": ({}, [{"rating": float("nan")}]),
            "holds itself": (cycle, ["a"]),
            "not valid Unicode": ({"a": "\ud800"}, ["a"]),
            "a list of actions, not str": ({}, "abc"),
            "a list of actions, not DataFrame": ({}, pd.DataFrame(ACTIONS)),
            "no action": ({}, []),
            "`actions` must be given": (ACTIONS,),
        }
        for cause, offer in offers.items():
            with self.subTest(cause), self.assertRaisesRegex(leveret.InvalidInput, cause):
                bandit.choose(*offer)
        for options in [
            {"windw": 1},
            {"window": -1},
            {"rewards": "mean"},
            {"flags": "--nope"},
            {"log": 3},
            {"name": "x"},
        ]:
            with self.subTest(options), self.assertRaises(leveret.InvalidOptions):
                leveret.Bandit(**options)
        self.assertRaises(leveret.InvalidFile, leveret.Bandit.load, bandit.save()[:-9])
        self.assertRaises(leveret.InvalidInput, bandit.reward, bandit.choose(None, ["a"]).id, float("nan"))
        self.assertGreater(play(bandit), 100)

    def test_a_pickle_has_the_pending_decisions_and_draws_for_itself(self):
        bandit = leveret.Bandit("--half_life 5000", rewards="sum", seed=1)
        pending = bandit.choose(None, ACTIONS).id
        copies = [pickle.loads(pickle.dumps(bandit)) for _ in range(2)]
        self.assertEqual([copies[0].reward(pending, 1) for _ in range(2)], ["learned", "learned"])
        self.assertIn("--half_life 5000", repr(copies[1]))
        self.assertEqual(len({each.choose(None, ACTIONS).id for each in [bandit, *copies]}), 3)

    def test_threads_share_one_whose_logs_run_python(self):
        decided = []
        bandit = leveret.Bandit(decision_log=decided.append, log=self.folder / "log")
        threads = [threading.Thread(target=play, args=[bandit, 500]) for _ in range(4)]
        for call in (threading.Thread.start, threading.Thread.join):
            for thread in threads:
                call(thread)
        bandit.finish()
        self.assertEqual(
            (len(decided), len((self.folder / "log").read_text().splitlines()), bandit.totals.events), (2000,) * 3
        )

    def test_the_last_decisions_are_logged_at_exit_and_a_fork_cannot_repeat_them(self):
        printed = self.run_python("""
import leveret, os
bandit = leveret.Bandit(decision_log=lambda line: print("logged"))
if os.fork() == 0:
    try:
        bandit.choose(None, ["a"])
    except leveret.Unavailable:
        print("refused", leveret.Bandit().choose(None, ["b"]).action)
else:
    os.wait()
    bandit.choose(None, ["a"])
""")
        self.assertEqual(printed, "refused b\nlogged\n")

    def test_a_store_and_a_server_share_one_bandit(self):
        first, second = (leveret.Bandit(store=self.folder / "store", name="home") for _ in range(2))
        self.assertEqual(second.reward(first.choose(None, ACTIONS).id, 1), "learned")
        with subprocess.Popen(
            [*COMMAND, "serve", "--port", "0", "--store", "store"], cwd=self.folder, stderr=subprocess.PIPE, text=True
        ) as server:
            try:
                url = next(word for word in server.stderr.readline().split() if word.startswith("http"))
                connected = pickle.loads(pickle.dumps(leveret.Bandit.connect(f"{url.rstrip('/')}/v1/bandits/home")))
                play(connected, 20)
                connected.sync()
                del connected
            finally:
                server.terminate()
        first.sync()
        self.assertEqual(first.totals.events, 21)


class Learners(Case):
    def test_each_kind_of_input_and_prediction(self):
        regression = leveret.Learner()
        self.assertEqual(regression.learn(b"3 | rooms:4\n" * 99).events, 99)
        regression.learn([{"_label": 3, "rooms": 4}])
        self.assertAlmostEqual(regression.predict({"rooms": 4}), 3, 2)
        self.assertEqual(regression.explain("| rooms:4")[0].name, "rooms")
        classes = leveret.Learner("--oaa 3")
        classes.learn(["2 | a\n", "3 | b\n"])
        self.assertEqual((classes.predict("| a").label, len(classes.predict("| a").scores)), (2, 3))

        bandit = leveret.Learner.create("--cb_explore_adf -q UA")
        articles = bandit.prepare([{"Article": {"topic": topic}} for topic in ("music", "sport")])
        bandit.learn_outcome({"User": {"plan": "pro"}}, articles, action=1, cost=-1, probability=0.5)
        ranking = bandit.rank({"User": {"plan": "pro"}}, articles)
        self.assertEqual((len(articles), ranking[0].action, round(ranking[0]["probability"], 3)), (2, 1, 0.975))
        self.assertEqual(
            bandit.predict(["shared |User plan:pro", "|Article topic:music", "|Article topic:sport"]), ranking
        )
        self.assertEqual(pickle.loads(pickle.dumps(ranking)), ranking)
        slots = leveret.Learner("--ccb_explore_adf").predict("ccb action | a\nccb action | b\nccb slot |\nccb slot |")
        self.assertEqual([len(slot) for slot in slots], [2, 1])

    def test_after_an_error_nothing_is_learned(self):
        learner = leveret.Learner()
        with self.assertRaises(leveret.InvalidInput) as caught:
            learner.learn("1 | a\n1 | b:nan")
        self.assertEqual((caught.exception.line, learner.totals.events), (2, 0))

    def test_a_pickle_goes_on_as_the_original_does(self):
        learner = leveret.Learner("--loss_function logistic --link logistic -q ab -t")
        self.assertEqual(pickle.loads(pickle.dumps(learner)).flags, learner.flags)
        learner = leveret.Learner("--loss_function logistic -q ab")
        learner.learn("1 |a x |b y")
        copy = pickle.loads(pickle.dumps(learner))
        for each in (learner, copy):
            each.learn("-1 |a x |b z")
        self.assert_same(copy.save(), learner.save())
        self.assertEqual(leveret.Learner.load(copy.save(format="vw")).predict("|a x"), copy.predict("|a x"))

    def test_ctrl_c_stops_a_call_that_would_never_end_and_other_threads_run_meanwhile(self):
        printed = self.run_python("""
import itertools, os, signal, threading, leveret, pyarrow as pa
signal.signal(signal.SIGINT, signal.default_int_handler)
roles = {"action": "item", "reward": "click", "probability": "p"}
rows = pa.record_batch({"item": ["a", "b"] * 500, "click": [0, 1] * 500, "p": [0.5] * 1000})
endless = lambda: pa.RecordBatchReader.from_batches(rows.schema, itertools.repeat(rows))
model = leveret.fit(rows, **roles)
calls = [
    lambda: leveret.fit(endless(), **roles),
    lambda: leveret.fit(endless(), replicas=2, **roles),
    lambda: leveret.evaluate(endless(), model),
    lambda: model.predict(endless()),
    lambda: leveret.Learner("--passes 1000000000 --holdout_off").learn("1 | a"),
]
for call in calls:
    try:
        threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
        call()
    except KeyboardInterrupt:
        print("stopped")
""")
        self.assertEqual(printed, "stopped\n" * 5)
