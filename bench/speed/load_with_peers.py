"""Loads files with XGBoost or PaddlePaddle, and prints the seconds and the rows, as native/examples/load.rs does.

    python -m bench.speed.load_with_peers THREADS FILE... [SCHEMA.json]

It needs the Python that `need_data_peers` installs.
"""

import json
import time
import warnings
from importlib import import_module
from pathlib import Path

from bench.support.paddle import Paddle
from bench.support.script import argument_parser


def main() -> None:
    warnings.simplefilter("ignore")
    parser = argument_parser(__doc__)
    parser.add_argument("threads", type=int)
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()
    if args.files[-1].suffix == ".json":
        time_paddle(args.files[:-1], args.files[-1], args.threads)
    else:
        time_xgboost(args.files[0], args.threads)


def time_paddle(paths: list[Path], schema: Path, threads: int) -> None:
    paddle = Paddle(paths, json.loads(schema.read_text())["slots"], threads)
    started = time.perf_counter()
    paddle.merge(2)
    print(time.perf_counter() - started, paddle.dataset.dataset.get_shuffle_data_size(), flush=True)


def time_xgboost(path: Path, threads: int) -> None:
    """Also leaves a text's binary cache beside it."""
    xgboost = import_module("xgboost")
    cache = path.with_suffix(".buffer")
    started = time.perf_counter()
    matrix = xgboost.DMatrix(str(path) if path == cache else f"{path}?format=libsvm", nthread=threads)
    print(time.perf_counter() - started, matrix.num_row())
    if not cache.exists():
        matrix.save_binary(cache)


if __name__ == "__main__":
    main()
