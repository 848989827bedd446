"""Writes seeded files, and what XGBoost and PaddlePaddle make of them.

    python -m tests.peers.golden FOLDER [--scale N] [--seed N]

It needs the Python that `need_data_peers` installs. `./dev golden` rewrites tests/golden/data with it, and
native/tests/data/peers.rs reads such a folder.
"""

import ctypes
import json
import math
import warnings
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

from bench.support.paddle import Paddle
from bench.support.script import argument_parser
from bench.workloads import datasets

LIBSVM_FILES = {
    "plain": {"weights": False, "groups": False},
    "weighted": {"weights": True, "groups": False},
    "grouped": {"weights": True, "groups": True},
}


def main() -> None:
    warnings.simplefilter("ignore")
    parser = argument_parser(__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    write_libsvm(args.folder, Random(args.seed), 40 * args.scale)
    write_arrays(args.folder, Random(args.seed), 11 * min(args.scale, 50))
    write_multislot(args.folder, Random(args.seed), 40 * args.scale)


def write_libsvm(folder: Path, rng: Random, rows: int) -> None:
    cases = []
    for name, options in LIBSVM_FILES.items():
        path = folder / f"{name}.svm"
        path.write_bytes("".join(datasets.awkward_libsvm(rng, rows, **options)).encode())
        matrix = import_module("xgboost").DMatrix(f"{path}?format=libsvm", nthread=1)
        metadata = {
            "labels": matrix.get_label(),
            "weights": matrix.get_weight(),
            "groups": matrix.get_uint_info("group_ptr"),
        }
        lists = {key: array.tolist() for key, array in metadata.items()}
        cases.append({"file": path.name, "columns": matrix.num_col(), **csr_of(matrix), **lists})
    write_json(folder / "libsvm.json", cases)


def write_arrays(folder: Path, rng: Random, rows: int) -> None:
    """Each case is a buffer, and columns in it with their strides and masks."""
    numpy = import_module("numpy")
    xgboost = import_module("xgboost")
    cases = []
    for missing in [float("nan"), 0.0, 3.0]:
        buffer = b""
        columns = []
        for typestr in ["<f4", "<f8", "|i1", "<i2", "<i4", "<i8", "|u1", "<u2", "<u4", "<u8"]:
            kind = numpy.dtype(typestr)
            step = rng.choice([1, 2, 3, -1])
            ends = [float("nan"), -0.1] if "f" in typestr else [numpy.iinfo(kind).min, numpy.iinfo(kind).max * 7 // 8]
            cells = numpy.array([rng.choice([*ends, 0, 3, 77]) for _ in range(rows * abs(step))], kind).tobytes()
            first = len(buffer) + (len(cells) - kind.itemsize if step < 0 else 0)
            mask = rng.choice([None, list(rng.randbytes((rows + 7) // 8))])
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
        handle = ctypes.c_void_p()
        options = {"missing": missing, "nthread": 1, "data_split_mode": 0}
        arguments = (json.dumps(interfaces).encode(), json.dumps(options).encode(), ctypes.byref(handle))
        xgboost.core._check_call(xgboost.core._LIB.XGDMatrixCreateFromColumnar(*arguments))
        given = {"rows": rows, "missing": None if math.isnan(missing) else missing, "buffer": buffer.hex()}
        cases.append({**given, "columns": columns, **csr_of(xgboost.DMatrix(handle))})
    write_json(folder / "arrays.json", cases)


def write_multislot(folder: Path, rng: Random, ids: int) -> None:
    lines = datasets.awkward_multislot(rng, ids)
    paths = [folder / "part-0.txt", folder / "part-1.txt"]
    for half, path in enumerate(paths):
        path.write_text("".join(lines[half::2]))
    (folder / "schema.json").write_text(datasets.schema(datasets.AWKWARD_SLOTS))
    cases = []
    for size in [2, 3, 0]:
        paddle = Paddle(paths, datasets.AWKWARD_SLOTS, threads=1)
        paddle.merge(size)
        cases.append({"merge_size": size, "records": sorted(paddle.records())})
    write_json(folder / "multislot.json", cases)


def csr_of(matrix: Any) -> dict[str, Any]:
    data = matrix.get_data()
    return {"offsets": data.indptr.tolist(), "indices": data.indices.tolist(), "values": data.data.tolist()}


def write_json(path: Path, cases: list[Any]) -> None:
    path.write_text("[\n" + ",\n".join(json.dumps(case, separators=(",", ":")) for case in cases) + "\n]\n")


if __name__ == "__main__":
    main()
