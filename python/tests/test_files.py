"""Parquet and Arrow's files, as pandas, Polars, DuckDB and PyArrow write them, on the command line."""

import gzip
import json
import random
import subprocess

import duckdb
import leveret
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
from support import COMMAND, ROLE_FLAGS, ROLES, Case, shop_log

LOG = shop_log(3000)
AUTO = f"--auto {ROLE_FLAGS}"


class Files(Case):
    def setUp(self):
        super().setUp()
        LOG.to_csv(self.folder / "log.csv", index=False)
        LOG.to_parquet(self.folder / "log.parquet", row_group_size=500)

    def test_each_writer_and_compression_gives_the_model_of_the_csv(self):
        expected = self.model(f"{AUTO} -d log.csv")
        path = self.folder / "data"
        writers = {
            "pandas": lambda codec: LOG.to_parquet(path, compression=codec.replace("uncompressed", "none")),
            "polars": lambda codec: pl.from_pandas(LOG).write_parquet(path, compression=codec, row_group_size=700),
            "duckdb": lambda codec: duckdb.from_df(LOG).write_parquet(str(path), compression=codec),
        }
        for name, write in writers.items():
            for codec in ["uncompressed", "snappy", "gzip", "zstd", "lz4", "brotli"]:
                write(codec)
                self.assert_same(self.model(f"{AUTO} -d data"), expected, f"{name} {codec}")
        for codec in ["uncompressed", "lz4", "zstd"]:
            for write in (LOG.to_feather, pl.from_pandas(LOG).write_ipc, pl.from_pandas(LOG).write_ipc_stream):
                write(path, compression=codec)
                self.assert_same(self.model(f"{AUTO} -d data"), expected, f"{write.__name__} {codec}")

    def test_pipes_threads_caches_and_datasets_change_nothing(self):
        expected = self.model(f"{AUTO} -d log.csv")
        parquet = (self.folder / "log.parquet").read_bytes()
        stream = pl.from_pandas(LOG).write_ipc_stream(None).getvalue()
        for piped in (parquet, gzip.compress(parquet), stream):
            self.assert_same(self.model(AUTO, piped), expected)
        self.succeed(f"convert {AUTO} -d log.parquet -o log.lvd")
        for flags in ["--threads 1", "--threads 5", "-c", "-c"]:
            self.assert_same(self.model(f"{AUTO} -d log.parquet {flags}"), expected, flags)
        self.assert_same(self.model("--auto -d log.lvd"), expected)
        for flags in [
            f"{AUTO} --replicas 3",
            f"--cb_explore_adf {ROLE_FLAGS} --passes 3",
            "--label click --bfgs --passes 4",
        ]:
            self.assert_same(self.model(f"{flags} -d log.parquet"), self.model(f"{flags} -d log.csv"), flags)
        self.assertEqual(*(self.succeed(f"inspect {name} --label click") for name in ("log.parquet", "log.csv")))

    def test_eval_and_explain_say_what_they_do_of_the_csv(self):
        shop_log(2000, seed=2).to_parquet(self.folder / "past.parquet")
        self.model(f"{AUTO} -d past.parquet")
        for command in ["eval -i model.lvr --by plan,visits --policy=--cb_explore_adf", "explain -i model.lvr"]:
            self.assertEqual(self.succeed(f"{command} -d log.parquet"), self.succeed(f"{command} -d log.csv"))

    def test_a_folder_is_one_log_in_the_order_of_its_numbers(self):
        parts = self.folder / "parts"
        parts.mkdir()
        for number in range(12):
            part = LOG[250 * number : 250 * (number + 1)]
            # One part has its categories in a dictionary, and each has an index that is no column.
            part.astype({"plan": "category"} if number == 3 else {}).to_parquet(
                parts / f"part-{number}.parquet", index=True
            )
        LOG[:0].to_parquet(parts / "part-5-empty.parquet")
        (parts / "_SUCCESS").touch()
        (parts / ".part-0.parquet.crc").write_bytes(b"crc")
        expected = self.model(f"{AUTO} -d log.csv")
        for flags in ["", "-c", "-c"]:
            self.assert_same(self.model(f"{AUTO} -d parts {flags}"), expected)
        (parts / "part-11.parquet").unlink()
        self.assertEqual(leveret.Learner.load(self.model(f"{AUTO} -d parts -c")).totals.events, 2750)

        (parts / "part-7.parquet").write_text("plan,item\n")
        self.refuse(f"{AUTO} -d parts", "part-7.parquet", "not a Parquet or Arrow file")
        (parts / "_delta_log").mkdir()
        self.refuse(f"{AUTO} -d parts", "Delta Lake")

    def test_the_names_of_partitions_are_columns(self):
        log = LOG.assign(shop=["a b/c"] * 1000 + ["north"] * 2000, hour=[9] * 2000 + [10] * 1000)
        pq.write_to_dataset(pa.Table.from_pandas(log), self.folder / "parts", partition_cols=["shop", "hour"])
        log.to_csv(self.folder / "whole.csv", index=False)
        for flags in [AUTO, "--label click"]:
            self.assert_same(self.model(f"{flags} -d parts"), self.model(f"{flags} -d whole.csv"), flags)

    def test_groups_may_reach_across_row_groups(self):
        log = LOG.assign(query=[row // 7 for row in range(len(LOG))])
        log.to_parquet(self.folder / "groups.parquet", row_group_size=3)
        log.to_csv(self.folder / "groups.csv", index=False)
        flags = "--cb_explore_adf --group query --label click"
        self.assert_same(self.model(f"{flags} -d groups.parquet"), self.model(f"{flags} -d groups.csv"))
        log.sample(frac=1, random_state=1).to_parquet(self.folder / "groups.parquet")
        self.refuse(f"{flags} -d groups.parquet", "not next to each other")

    def test_nodes_that_name_one_table_share_its_row_groups(self):
        for rank in range(2):
            LOG[LOG.index // 500 % 2 == rank].to_csv(self.folder / f"own{rank}.csv", index=False)
        LOG.to_parquet(self.folder / "single.parquet")
        with subprocess.Popen([*COMMAND, "spanning-tree", "--port", "0"], stdout=subprocess.PIPE) as coordinator:
            try:
                port = int(coordinator.stdout.readline().split(b":")[-1])
                shared, own, single = (
                    self.on_two_nodes(f"--span_server_port {port} --unique_id {job} -d {data}")
                    for job, data in enumerate(["log.parquet -p {rank}.parquet", "own{rank}.csv", "single.parquet"])
                )
            finally:
                coordinator.kill()
        self.assert_same(shared, own)
        self.assertEqual(pd.read_parquet(self.folder / "1.parquet").line.agg(["min", "max"]).tolist(), [501, 3000])
        self.assert_same(single, self.model(f"{AUTO} -d log.csv --replicas 2"))

    def on_two_nodes(self, flags):
        words = f"{AUTO} --quiet --span_server 127.0.0.1 --total 2 -f {{rank}}.lvr {flags} --node".split()
        nodes = [subprocess.Popen([*COMMAND, *words, str(rank)], cwd=self.folder) for rank in range(2)]
        self.assertEqual([node.wait(120) for node in nodes], [0, 0])
        return (self.folder / "0.lvr").read_bytes()

    def test_predictions_as_parquet_have_the_rows_of_the_csv(self):
        # That is more rows than one row group has.
        pd.concat([LOG] * 20).to_parquet(self.folder / "long.parquet")
        for name in ("p.parquet", "p.csv"):
            self.succeed(f"{AUTO} -d long.parquet --tag plan --replicas 2 --quiet -p {name}")
        table = pd.read_parquet(self.folder / "p.parquet")
        self.assertEqual(pq.ParquetFile(self.folder / "p.parquet").num_row_groups, 2)
        pd.testing.assert_frame_equal(table, pd.read_csv(self.folder / "p.csv"), check_dtype=False, atol=1e-6)

        self.succeed("--label click -d log.parquet --quiet -p p.parquet -r raw.txt")
        values = pd.read_parquet(self.folder / "p.parquet")
        self.assertEqual((list(values), len(values)), (["line", "tag", "prediction"], 3000))
        self.succeed("--oaa 3 --label plan --choices free,pro,team -d log.parquet --quiet -p p.parquet")
        classes = pd.read_parquet(self.folder / "p.parquet")
        self.assertLessEqual(set(classes["class"]), {"free", "pro", "team"})
        self.assertEqual(len(classes.scores[0]), 3)

    def test_dsjson_that_was_converted_is_the_same_log(self):
        lines = []
        bandit = leveret.Bandit(log=lines.append, seed=1)
        for row in LOG[:500].itertuples():
            decision = bandit.choose(
                {"user": {"plan": row.plan}}, [{"id": "boots", "size": 1.5}, {"id": "tent", "size": 2}]
            )
            bandit.reward(decision.id, row.click)
        (self.folder / "log.dsjson").write_text("\n".join(lines))
        pq.write_table(pa.Table.from_pylist([json.loads(line) for line in lines]), self.folder / "converted")
        for flags in ["--auto --dsjson", "--cb_explore_adf --dsjson", "--cb_explore_adf --dsjson --chain_hash"]:
            self.assert_same(self.model(f"{flags} -d converted"), self.model(f"{flags} -d log.dsjson"), flags)
        self.assertEqual(leveret.fit(self.folder / "converted").totals.events, 500)
        self.assertEqual(self.succeed("eval --auto -d converted"), self.succeed("eval --auto --dsjson -d log.dsjson"))

    def test_errors_name_the_file_the_column_and_the_row(self):
        self.model(f"{AUTO} -d log.parquet")
        before = (self.folder / "model.lvr").read_bytes()
        LOG.to_feather(self.folder / "log.arrow")
        pl.from_pandas(LOG).write_ipc_stream(self.folder / "log.arrows")
        for name in ("log.parquet", "log.arrow", "log.arrows"):
            whole = (self.folder / name).read_bytes()
            (self.folder / "cut").write_bytes(whole[: len(whole) // 2])
            self.refuse(f"{AUTO} -d cut -f model.lvr", "cut: the table is damaged or cut short")
        LOG.assign(photo=b"\x00").to_parquet(self.folder / "photos")
        self.refuse(f"{AUTO} -d photos -f model.lvr", "photos: column `photo` has the type Binary", "--ignore_columns")
        LOG.assign(p=LOG.p.where(LOG.index != 2345, 0)).to_parquet(self.folder / "bad", row_group_size=100)
        self.refuse(f"{AUTO} -d bad -f model.lvr", "bad: line 2346: the probability must be above 0")
        LOG[:0].to_parquet(self.folder / "empty")
        self.refuse(f"{AUTO} -d empty -f model.lvr", "the table has no row")
        self.refuse(f"{AUTO} -d log.parquet --weight mass -f model.lvr", "`mass` must be the name of a column")
        self.assert_same((self.folder / "model.lvr").read_bytes(), before)
        self.assertEqual(
            leveret.Learner.load(self.model(f"{AUTO} -d photos --ignore_columns photo")).totals.events, 3000
        )
        self.assertEqual(leveret.Learner.load(self.model(f"{AUTO} -d bad --skip_malformed")).totals.events, 2999)

    def test_a_net_learns_a_table(self):
        LOG[["visits", "plan", "click"]].rename(columns={"click": "label"}).to_parquet(self.folder / "rows")
        LOG[["visits", "plan", "click"]].to_csv(self.folder / "rows.csv", index=False)
        train = "net train --batches 20"
        self.assert_same(self.model(f"{train} -d rows"), self.model(f"{train} -d rows.csv --label click"))

    def test_a_text_that_starts_as_parquet_does_is_text(self):
        (self.folder / "genes.csv").write_text("PAR1,label\n2,1\n")
        self.succeed("--csv -d genes.csv")

    def test_damage_is_an_error_or_goes_unnoticed_but_never_crashes(self):
        rng = random.Random(1)
        small = LOG[:200].assign(tags=[["a", "b"]] * 200)
        small.to_parquet(self.folder / "a", compression=None)
        small.to_feather(self.folder / "b", compression="uncompressed")
        refused = 0
        for trial in range(300):
            damaged = bytearray((self.folder / "ab"[trial % 2]).read_bytes())
            for _ in range(4):
                damaged[rng.randrange(8, len(damaged))] = rng.randrange(256)
            (self.folder / "damaged").write_bytes(damaged)
            try:
                leveret.fit(self.folder / "damaged", **ROLES)
            except (leveret.LeveretError, leveret.LeveretWarning):
                refused += 1
        self.assertGreater(refused, 100)
