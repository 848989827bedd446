"""Loads and merges MultiSlot files with PaddlePaddle. It needs the Python that `need_data_peers` installs."""

import os
from importlib import import_module
from pathlib import Path

from bench.workloads.datasets import Slot


class Paddle:
    """An in-memory dataset. The wheel's public way to merge needs a parameter server, so this calls private methods."""

    def __init__(self, paths: list[Path], slots: list[Slot], threads: int) -> None:
        os.environ |= {"FLAGS_enable_pir_api": "0", "GLOG_minloglevel": "2"}
        paddle = import_module("paddle")
        self.paddle = paddle
        paddle.enable_static()
        self.names = [slot["name"] for slot in slots if slot.get("used", True)]
        self.threads = threads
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
        numpy = import_module("numpy")
        records = []
        try:
            while True:
                for batch in self.reader._next():
                    arrays = (numpy.array(batch[name]).ravel() for name in self.names)
                    records.append([(array.view("u8") if array.dtype == "i8" else array).tolist() for array in arrays])
        except StopIteration:
            return records
