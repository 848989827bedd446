"""A job that an earlier release left unfinished, in tests/stored, ends as it would have without the stop."""

import random
import shutil

from bench.support.cluster import start_coordinator
from tests.reliability.workbench import PROGRAM, STORED, Workbench

COMMON_FLAGS = "--loss_function logistic -q ab -b 6"
CLUSTER_JOBS = {
    "averaging": f"{COMMON_FLAGS} --passes 6 --sync_every 16 --early_terminate 6 --decay_learning_rate 0.9",
    "bfgs": f"{COMMON_FLAGS} --passes 8 --bfgs --l2 0.1 --termination 0 --holdout_off",
}
NODES = 2
# The stored jobs were stopped in this pass.
STOPPED_PASS = 4


class ClusterCheckpoints(Workbench):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(STORED / "cluster", self.folder, dirs_exist_ok=True)

    def test_a_stored_checkpoint_is_resumed(self) -> None:
        for job in CLUSTER_JOBS:
            with self.subTest(job):
                self.finish(job)
                # A job that ignored its checkpoint would end with the same model, but would save every pass.
                passes = [int(path.suffix[1:]) for path in self.folder.glob(f"{job}-0.lvr.*")]
                self.assertEqual(min(passes), STOPPED_PASS)

    def test_a_damaged_checkpoint_only_costs_the_work_that_it_held(self) -> None:
        rng = random.Random(1)
        for job in CLUSTER_JOBS:
            for stored in sorted((STORED / "cluster" / job).iterdir()):
                with self.subTest(stored.name):
                    shutil.rmtree(self.folder / job)
                    shutil.copytree(stored.parent, self.folder / job)
                    content = bytearray(stored.read_bytes())
                    content[rng.randrange(len(content))] ^= 1 << rng.randrange(8)
                    self.write(f"{job}/{stored.name}", bytes(content))
                    self.finish(job)

    def finish(self, job: str) -> None:
        """Runs the job from its checkpoint, and checks that each node ends with the stored final model."""
        files = f"-d part-{{rank}}.vw -f {job}-{{rank}}.lvr --save_per_pass --checkpoint {job}"
        flags = f"{CLUSTER_JOBS[job]} {files} --timeout 60".split()
        with start_coordinator([PROGRAM]) as coordinator:
            nodes = coordinator.run_job([PROGRAM, *flags], NODES, self.folder)
        for rank, node in enumerate(nodes):
            self.assertEqual(node.status, 0, node.log)
            self.assertEqual(self.read(f"{job}-{rank}.lvr"), self.read(f"{job}-final.lvr"))


class PausedNets(Workbench):
    def test_a_paused_run_is_resumed(self) -> None:
        shutil.copytree(STORED / "paused", self.folder, dirs_exist_ok=True)
        for optimizer in ["adam", "sgd"]:
            with self.subTest(optimizer):
                report = self.succeed(f"leveret net train -d rows.tsv -i {optimizer}.lvr -f resumed.lvr")
                self.assertIn("resuming the net's run", report)
                self.assertEqual(self.read("resumed.lvr"), self.read(f"{optimizer}-final.lvr"))
