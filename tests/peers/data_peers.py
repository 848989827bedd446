#!/usr/bin/env python3
"""Runs XGBoost and PaddlePaddle, with the Python that `need_data_peers` installs.

    data_peers.py golden FOLDER [--scale N] [--seed N]    files, and what the two make of them
    data_peers.py load THREADS FILE... [SCHEMA.json]      as native/examples/load.rs does

`./dev golden` rewrites tests/golden/data with the first. native/tests/data/peers.rs reads such a folder.
"""

import argparse
import ctypes
import json
import os
import time
import warnings
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

import data_files


def main() -> None:
    warnings.simplefilter("ignore")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(dest="command", required=True)
    golden = commands.add_parser("golden")
    golden.add_argument("folder", type=Path)
    golden.add_argument("--scale", type=int, default=1)
    golden.add_argument("--seed", type=int, default=1)
    load = commands.add_parser("load")
    load.add_argument("threads", type=int)
    load.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()
    if args.command == "golden":
        args.folder.mkdir(parents=True, exist_ok=True)
        write_libsvm(args.folder, Random(args.seed), 40 * args.scale)
        write_arrays(args.folder, Random(args.seed), 11 * min(args.scale, 50))
        write_multislot(args.folder, Random(args.seed), 40 * args.scale)
    elif args.files[-1].suffix == ".json":
        paddle = Paddle(args.files[:-1], json.loads(args.files[-1].read_text())["slots"], args.threads)
        started = time.perf_counter()
        paddle.merge(2)
        print(time.perf_counter() - started, paddle.dataset.dataset.get_shuffle_data_size(), flush=True)
    else:
        time_xgboost(args.files[0], args.threads)


def time_xgboost(path: Path, threads: int) -> None:
    """Also leaves a text's binary cache beside it."""
    xgboost, is_cache = import_module("xgboost"), path.suffix == ".buffer"
    started = time.perf_counter()
    matrix = xgboost.DMatrix(str(path) if is_cache else f"{path}?format=libsvm", nthread=threads)
    print(time.perf_counter() - started, matrix.num_row())
    if not path.with_suffix(".buffer").exists():
        matrix.save_binary(path.with_suffix(".buffer"))


def csr_of(matrix: Any) -> dict[str, Any]:
    data = matrix.get_data()
    return {"offsets": data.indptr.tolist(), "indices": data.indices.tolist(), "values": data.data.tolist()}


def write_json(path: Path, cases: list[Any]) -> None:
    path.write_text("[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]\n")


def write_libsvm(folder: Path, random: Random, rows: int) -> None:
    cases = []
    for name, weights, groups in [("plain", False, False), ("weighted", True, False), ("grouped", True, True)]:
        path = folder / f"{name}.svm"
        path.write_bytes("".join(data_files.awkward_libsvm(random, rows, weights, groups)).encode())
        matrix = import_module("xgboost").DMatrix(f"{path}?format=libsvm", nthread=1)
        marks = {
            "labels": matrix.get_label(),
            "weights": matrix.get_weight(),
            "groups": matrix.get_uint_info("group_ptr"),
        }
        lists = {key: array.tolist() for key, array in marks.items()}
        cases.append({"file": path.name, "columns": matrix.num_col(), **csr_of(matrix), **lists})
    write_json(folder / "libsvm.json", cases)


def write_arrays(folder: Path, random: Random, rows: int) -> None:
    """Each case is a buffer, and columns in it with their strides and masks."""
    numpy, xgboost = import_module("numpy"), import_module("xgboost")
    cases = []
    for missing in [float("nan"), 0.0, 3.0]:
        buffer, columns = b"", []
        for typestr in ["<f4", "<f8", "|i1", "<i2", "<i4", "<i8", "|u1", "<u2", "<u4", "<u8"]:
            kind, step = numpy.dtype(typestr), random.choice([1, 2, 3, -1])
            ends = [float("nan"), -0.1] if "f" in typestr else [numpy.iinfo(kind).min, numpy.iinfo(kind).max * 7 // 8]
            cells = numpy.array([random.choice([*ends, 0, 3, 77]) for _ in range(rows * abs(step))], kind).tobytes()
            first = len(buffer) + (len(cells) - kind.itemsize if step < 0 else 0)
            mask = random.choice([None, list(random.randbytes((rows + 7) // 8))])
            columns.append({"typestr": typestr, "offset": first, "stride": step * kind.itemsize, "mask": mask})
            buffer += cells + bytes(-len(cells) % 8)
        memory = numpy.frombuffer(buffer, "u8").copy()
        masks = [numpy.array(column["mask"] or [], "u1") for column in columns]

        def describe(typestr: str, address: int) -> dict[str, Any]:
            return {"shape": [rows], "typestr": typestr, "version": 3, "data": [address, True]}

        interfaces = [
            describe(column["typestr"], memory.ctypes.data + column["offset"])
            | {"strides": [column["stride"]]}
            | ({"mask": describe("|t1", mask.ctypes.data)} if column["mask"] else {})
            for column, mask in zip(columns, masks)
        ]
        handle, options = ctypes.c_void_p(), {"missing": missing, "nthread": 1, "data_split_mode": 0}
        arguments = (json.dumps(interfaces).encode(), json.dumps(options).encode(), ctypes.byref(handle))
        xgboost.core._check_call(xgboost.core._LIB.XGDMatrixCreateFromColumnar(*arguments))
        given = {"rows": rows, "missing": None if missing != missing else missing, "buffer": buffer.hex()}
        cases.append({**given, "columns": columns, **csr_of(xgboost.DMatrix(handle))})
    write_json(folder / "arrays.json", cases)


def write_multislot(folder: Path, random: Random, ids: int) -> None:
    lines, paths = data_files.awkward_multislot(random, ids), [folder / "part-0.txt", folder / "part-1.txt"]
    for half, path in enumerate(paths):
        path.write_text("".join(lines[half::2]))
    data_files.write_schema(folder / "schema.json", data_files.AWKWARD_SLOTS)
    cases = []
    for size in [2, 3, 0]:
        paddle = Paddle(paths, data_files.AWKWARD_SLOTS, threads=1)
        paddle.merge(size)
        cases.append({"merge_size": size, "records": sorted(paddle.records())})
    write_json(folder / "multislot.json", cases)


class Paddle:
    """The wheel's one public way to merge needs a parameter server, so this takes private ones."""

    def __init__(self, paths: list[Path], slots: list[data_files.Slot], threads: int) -> None:
        os.environ |= {"FLAGS_enable_pir_api": "0", "GLOG_minloglevel": "2"}
        self.paddle = paddle = import_module("paddle")
        paddle.enable_static()
        self.names, self.threads = [slot["name"] for slot in slots if slot.get("used", True)], threads
        with paddle.static.program_guard(paddle.static.Program()):
            variables = [
                paddle.static.data(
                    slot["name"],
                    [-1, *slot.get("shape", [1])],
                    "float32" if slot["type"] == "float" else "int64",
                    lod_level=0 if slot.get("dense") else 1,
                )
                for slot in slots
            ]
        self.dataset = paddle.distributed.InMemoryDataset()
        self.dataset.init(batch_size=1, thread_num=threads, use_var=variables)
        self.dataset.update_settings(parse_ins_id=True, parse_content=True)
        for slot in self.dataset.proto_desc.multi_slot_desc.slots:
            slot.is_used = slot.name in self.names
        self.dataset.set_filelist([str(path) for path in paths])

    def merge(self, size: int) -> None:
        self.dataset._set_merge_by_lineid(size)
        self.dataset.load_into_memory()
        core = self.paddle.base.core
        places = [core.Place() for _ in range(self.threads)]
        for place in places:
            place.set_place(core.CPUPlace())
        self.reader = core.IterableDatasetWrapper(self.dataset.dataset, self.names, places, 1, False)
        self.reader._start()
        self.dataset.dataset.merge_by_lineid()

    def records(self) -> list[list[list[float]]]:
        """For each record, the values of each used slot. An empty slot is a single 0."""
        numpy, records = import_module("numpy"), []
        try:
            while True:
                for batch in self.reader._next():
                    arrays = (numpy.array(batch[name]).ravel() for name in self.names)
                    records.append([(a.view("u8") if a.dtype == "i8" else a).tolist() for a in arrays])
        except StopIteration:
            return records


if __name__ == "__main__":
    main()
