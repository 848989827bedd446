"""`fit`, `predict` and `evaluate` on data frames."""

import datetime
import decimal
import json
import pickle
import subprocess
import uuid
import warnings
import zoneinfo

import duckdb
import leveret
import pandas as pd
import polars as pl
import pyarrow as pa
from support import CHECKOUT, FAVOURITES, ROLE_FLAGS, ROLES, Case, shop_log

LOG = shop_log(3000)
VISITORS = shop_log(30, seed=3).drop(columns=list(ROLES.values()))
ITEMS = [
    {"id": name, "price": 10.5 * number, "tags": [name[0], "new"]} for number, name in enumerate(FAVOURITES.values())
]

IN_NODE = """
import { readFileSync, writeFileSync } from "node:fs";
import { Learner } from "leveret";
import { Dataset } from "leveret/data";

const roles = { settings: "--auto", action: "item", reward: "click", probability: "p" };
const dataset = await Dataset.fromCsv(readFileSync("log.csv"), roles);
writeFileSync("node.lvr", (await dataset.train(await Learner.create("--auto"))).learner.save());
const learner = await Learner.create("--cb_explore_adf -q ::");
learner.learn(JSON.parse(readFileSync("events.json")));
writeFileSync("objects.lvr", learner.save());
"""


def scores(ranking):
    return {ranked.action: -ranked.score for ranked in ranking}


class Tables(Case):
    def test_each_library_and_the_command_line_give_one_model(self):
        LOG.to_csv(self.folder / "log.csv", index=False)
        arrow = pa.Table.from_pandas(LOG)
        for flags in ["--auto", "--cb_explore_adf -q ::", "--cb_explore_adf --passes 2"]:
            expected = self.model(f"{flags} {ROLE_FLAGS} -d log.csv")
            tables = {
                "pandas": LOG,
                "an index": LOG.set_axis(LOG.index[::-1] * 3),
                "other types": LOG.astype({"plan": "category", "visits": "Int8", "click": bool, "town": object}),
                "polars": pl.from_pandas(LOG),
                "duckdb": duckdb.from_df(LOG),
                "slices": pa.concat_tables([arrow[:7], arrow[7:7], arrow[7:]]),
                "a stream": arrow.to_reader(max_chunksize=11),
                "a path": self.folder / "log.csv",
            }
            for name, table in tables.items():
                with self.subTest(flags=flags, table=name), warnings.catch_warnings(action="ignore"):
                    self.assert_same(leveret.fit(table, flags=flags, **ROLES).save(), expected)

    def test_node_gives_the_same_models(self):
        LOG.to_csv(self.folder / "log.csv", index=False)
        events = [
            {
                "z": {"b": row.plan, "a": row.visits},
                "_multi": ITEMS,
                "_label_cost": -row.click,
                "_label_probability": 0.5,
                "_labelIndex": 1,
            }
            for row in LOG[:200].itertuples()
        ]
        (self.folder / "events.json").write_text(json.dumps(events))
        (self.folder / "node_modules").mkdir()
        (self.folder / "node_modules/leveret").symlink_to(CHECKOUT / "target/npm/package")
        subprocess.run(["node", "--input-type=module", "-e", IN_NODE], cwd=self.folder, check=True)
        self.assert_same(leveret.fit(LOG, **ROLES).save(), (self.folder / "node.lvr").read_bytes())
        learner = leveret.Learner("--cb_explore_adf -q ::")
        learner.learn(events)
        self.assert_same(learner.save(), (self.folder / "objects.lvr").read_bytes())

    def test_predict_gives_each_row_its_best_action(self):
        model = leveret.fit(LOG, **ROLES)
        before = model.save()
        self.assert_same(pickle.loads(pickle.dumps(model)).save(), before)
        best = model.predict(VISITORS)
        self.assertEqual(best.columns, ["row", "action", "probability", "score"])
        self.assertEqual(best["row"], list(range(30)))
        self.assertEqual(best["action"], [FAVOURITES[plan] for plan in VISITORS.plan])
        self.assertEqual(best.to_pandas().action.tolist(), best.to_polars()["action"].to_list())
        self.assertEqual(
            model.predict(VISITORS, top=None).to_pandas().groupby("row").probability.sum().round(4).tolist(), [1] * 30
        )
        self.assertIn("(30 rows)", repr(best))
        self.assertEqual(len(model.predict(VISITORS[:0])), 0)
        self.assertAlmostEqual(
            leveret.fit(LOG[["plan", "click"]], label="click").predict(LOG.iloc[0][["plan"]]), 0.27, delta=0.15
        )
        self.assert_same(model.save(), before)
        with self.assertWarnsRegex(leveret.LeveretWarning, "`plan`"):
            model.predict(VISITORS.drop(columns="plan"))
        boots, tent = leveret.Bandit.load(model).estimate({"plan": "pro"}, ["boots", "tent"])
        self.assertLess(boots.high, tent.low)

    def test_actions_that_are_numbers_come_back_as_numbers(self):
        numbered = LOG.assign(item=LOG.item.map({"boots": 0, "tent": 17, "kayak": 4}))
        self.assertEqual(
            leveret.fit(numbered, **ROLES).predict(VISITORS)["action"],
            [{"free": 0, "pro": 17, "team": 4}[plan] for plan in VISITORS.plan],
        )

    def test_a_label_is_learned_by_regression(self):
        sales = pd.DataFrame({"town": ["Bern", "Sion"] * 200, "price": [3.0, 1.0] * 200})
        prices = leveret.fit(sales, label="price").predict(sales[["town"]][:2])["prediction"]
        self.assertEqual([round(price, 1) for price in prices], [3, 1])

    def test_a_table_of_actions_gives_their_features(self):
        items = pd.DataFrame(ITEMS).drop(columns="tags")
        items.to_csv(self.folder / "items.csv", index=False)
        items.to_parquet(self.folder / "items.parquet")
        LOG.to_parquet(self.folder / "log")
        expected = self.model(f"--auto {ROLE_FLAGS} -d log --actions items.csv")
        self.assert_same(self.model(f"--auto {ROLE_FLAGS} -d log --actions items.parquet"), expected)
        model = leveret.fit(LOG, actions=items, **ROLES)
        self.assert_same(model.save(), expected)
        self.assertEqual(set(model.predict(VISITORS, actions=items[1:], top=None)["action"]), {"tent", "kayak"})

    def test_a_list_of_structs_is_the_actions_of_its_row(self):
        offers = [ITEMS[row % 3 :] + ITEMS[: row % 3] for row in range(len(LOG))]
        positions = [[item["id"] for item in offer].index(name) for offer, name in zip(offers, LOG.item)]
        log = LOG[["plan", "item", "click", "p"]].assign(offer=offers)
        by_id = leveret.fit(log, actions="offer", **ROLES)
        others = [
            leveret.fit(log.assign(item=positions), actions="offer", first_action=0, **ROLES),
            leveret.fit(log.assign(item=[position + 1 for position in positions]), actions="offer", **ROLES),
            leveret.fit(log.rename(columns={"offer": "actions"}), **ROLES),
            leveret.Learner("--auto"),
        ]
        for row, position in zip(log.itertuples(), positions):
            outcome = {"_labelIndex": position, "_label_cost": -row.click, "_label_probability": row.p}
            others[-1].learn({"plan": row.plan, "_multi": row.offer, **outcome})
        event = {"plan": "pro", "_multi": ITEMS}
        for other in others:
            self.assertEqual(other.predict(event), by_id.predict(event))
        self.assertEqual(
            by_id.predict(log[["plan", "offer"]][:9])["action"], [FAVOURITES[plan] for plan in log.plan[:9]]
        )
        log.to_parquet(self.folder / "log")
        self.assert_same(self.model(f"--auto {ROLE_FLAGS} --actions offer -d log"), by_id.save())

        names = leveret.fit(
            log.assign(offer=[[item["id"] for item in offer] for offer in offers]), actions="offer", **ROLES
        )
        self.assertEqual(
            names.predict(pa.table({"plan": ["pro", "pro"], "offer": [["kayak", "tent"], ["boots"]]}))["action"],
            ["tent", "boots"],
        )
        with self.assertRaisesRegex(leveret.InvalidInput, "line 2: column `item`: `sled` is not the id of one of"):
            leveret.fit(log[:2].assign(item=["tent", "sled"]), actions="offer", **ROLES)
        with self.assertRaisesRegex(leveret.InvalidInput, "--first_action 0"):
            leveret.fit(log.assign(item=positions), actions="offer", **ROLES)

    def test_each_type_means_what_it_does_in_an_object(self):
        zone = zoneinfo.ZoneInfo("Asia/Kolkata")
        rows = [
            {
                "flag": number % 2 == 0,
                "at": datetime.datetime(2024, 3, 1, tzinfo=zone)
                + datetime.timedelta(hours=5 * number, microseconds=number % 2),
                "naive": datetime.datetime(1969, 12, 31, number % 24),
                "day": datetime.date(2024, 1, 1 + number % 28),
                "clock": datetime.time(number % 24, 5),
                "wait": datetime.timedelta(seconds=number / 4),
                "price": decimal.Decimal(number) / 8,
                "session": uuid.UUID(int=number % 5),
                "user": {"plan": "ab"[number % 2], "home": {"zip": 10115 + number % 3}, "viewed": [1, 5, number]}
                if number % 7
                else None,
                "tags": ["x", "yz"[number % 2]],
                "vector": [0.5, number / 3],
                "cart": [{"sku": "abc"[number % 3]}],
                "counts": {"k": number, "lm"[number % 2]: 1},
            }
            for number in range(60)
        ]
        table = pa.Table.from_pylist([{**row, "counts": None, "vector": None} for row in rows])
        table = table.set_column(
            12, "counts", pa.array([row["counts"] for row in rows], pa.map_(pa.string(), pa.int64()))
        )
        table = table.set_column(10, "vector", pa.array([row["vector"] for row in rows], pa.list_(pa.float64(), 2)))
        offer = [{"id": "a"}, {"id": "b"}]
        outcomes = {"offer": [offer] * 60, "item": ["b", "a", "b"] * 20, "click": [0, 1, 1, 0] * 15, "p": [0.5] * 60}
        log = pa.table({**dict(zip(table.column_names, table.columns)), **outcomes})
        for flags in ["--auto", "--cb_explore_adf -q ::"]:
            with warnings.catch_warnings(action="ignore"):
                model = leveret.fit(log, flags=flags, actions="offer", **ROLES)
                # A slice has offsets into its arrays.
                predicted = (
                    model.predict(log[3:], top=None).to_pandas().pivot(index="row", columns="action", values="score")
                )
            self.assertGreater(predicted.a.nunique(), 20)
            for row, (_, expected) in zip(rows[3:], predicted.iterrows()):
                found = scores(model.predict({**row, "_multi": offer}))
                self.assertAlmostEqual(found[0], expected.a, 5, flags)
                self.assertAlmostEqual(found[1], expected.b, 5, flags)

    def test_a_field_of_a_struct_is_a_column(self):
        nested = pl.from_pandas(LOG).select(
            user=pl.struct("plan", "town"), outcome=pl.struct("item", "click", "p"), secret=pl.struct("user_id")
        )
        roles = {role: f"outcome.{column}" for role, column in ROLES.items()}
        model = leveret.fit(nested[:2000], ignore_columns=["secret", "user.town"], **roles)
        flat = LOG[["plan", *ROLES.values()]].rename(columns={"plan": "user.plan"})
        event = {"user": {"plan": "pro", "town": "Bern"}, "_multi": ITEMS}
        self.assertEqual(model.predict(event), leveret.fit(flat[:2000], **ROLES).predict(event))
        self.assertEqual(
            sorted(leveret.evaluate(nested[2000:], model, by="user.plan").segments["value"]), list(FAVOURITES)
        )

    def test_evaluate_says_what_the_command_line_does(self):
        model = leveret.fit(LOG, **ROLES)
        later = shop_log(4000, seed=2).replace({"plan": {"team": "<b>team"}})
        later.to_csv(self.folder / "later.csv", index=False)
        model.save_to(self.folder / "m.lvr")
        with warnings.catch_warnings(action="ignore"):
            findings = leveret.evaluate(later, {"m.lvr": model}, by="plan")
        self.assertEqual(f"{findings}\n", self.succeed("eval -i m.lvr -d later.csv --by plan"))
        self.assertEqual(
            json.loads(json.dumps(findings.to_dict())),
            json.loads(self.succeed("eval -i m.lvr -d later.csv --by plan --format json")),
        )
        self.assertEqual((findings.verdict, findings.events), ("better", 4000))
        table = findings.to_pandas().set_index("policy")
        self.assertEqual(list(table.index), ["m.lvr", "logging", "uniform"])
        self.assertEqual(table.dr_low["m.lvr"], findings.policies[0].dr.low)
        self.assertEqual(findings.segments.to_polars()["events"].sum(), 4000)
        self.assertIn("<svg", findings.to_html())
        for page in (findings.to_html(), findings._repr_html_(), findings.segments._repr_html_()):
            self.assertNotIn("<b>", page)
        self.assertEqual(leveret.evaluate(LOG, model).verdict, "withheld")
        ranked = leveret.evaluate(later, [leveret.Bandit.load(model), "--cb_explore_adf"], **ROLES)
        self.assertEqual((ranked.best, ranked["policy"][:2]), ("model 1", ["model 1", "--cb_explore_adf"]))

    def test_errors_are_typed_and_name_the_cause(self):
        cases = [
            (leveret.InvalidInput, "`clicks` must be the name of a column", LOG, {**ROLES, "reward": "clicks"}),
            (leveret.InvalidOptions, "`rewad`: there is no such option", LOG, {"rewad": "click"}),
            (leveret.InvalidInput, "not list", [1, 2], ROLES),
            (leveret.InvalidInput, "is no table", pl.Series([1, 2]), ROLES),
            (leveret.InvalidInput, "line 1: column `plan`: `.*` is not a number", LOG, {**ROLES, "reward": "plan"}),
            (leveret.InvalidInput, "the value of `spend`", LOG.assign(spend=float("inf")), ROLES),
            (FileNotFoundError, "absent.parquet", "absent.parquet", ROLES),
        ]
        for kind, cause, table, roles in cases:
            with self.subTest(cause), self.assertRaisesRegex(kind, cause):
                leveret.fit(table, **roles)
        with self.assertRaises(leveret.InvalidInput) as caught:
            leveret.fit(LOG.assign(click=LOG.click.where(LOG.index != 2500)), **ROLES)
        copy = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((copy.code, copy.line), ("invalid_input", 2501))

    def test_a_cell_past_the_limit_is_refused_before_it_is_spelled_out(self):
        words = pa.DictionaryArray.from_arrays([0] * 1_000_000, ["x" * 1_000_000])
        with self.assertRaisesRegex(leveret.InvalidInput, "line 1: the event's size in bytes is over the limit"):
            leveret.fit(pa.table({"y": [1], "words": pa.ListArray.from_arrays([0, len(words)], words)}), label="y")

    def test_a_stream_that_fails_gives_its_own_cause(self):
        table = pa.Table.from_pandas(LOG)

        def batches():
            yield from table.to_batches(100)
            raise ConnectionError("the warehouse is away")

        with self.assertRaisesRegex(leveret.LeveretError, "the warehouse is away"):
            leveret.fit(pa.RecordBatchReader.from_batches(table.schema, batches()), **ROLES)
