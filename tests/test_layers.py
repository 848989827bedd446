"""The check of the layers, on small made-up crates."""

import unittest

from bench.support.process import scratch_folder
from tests.layers import check

NATIVE_ROOT = """
    mod sync;
    pub mod files;
    #[cfg(feature = "page")]
    pub mod page;
    pub use files::Output;
    pub use leveret_core as engine;
    pub use leveret_core::{Config, data::Fault as Cause};
"""


def faults(files: dict[str, str]) -> list[str]:
    with scratch_folder() as folder:
        for name, code in {"core/src/lib.rs": "pub use train::Fit;", "native/src/lib.rs": NATIVE_ROOT, **files}.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(code)
        return check(folder)


class Layers(unittest.TestCase):
    def assert_allowed(self, name: str, code: str) -> None:
        self.assertEqual(faults({name: code}), [], code)

    def assert_refused(self, name: str, code: str, cause: str) -> None:
        found = faults({name: code})
        self.assertEqual(len(found), 1, f"{code}: {found}")
        self.assertIn(cause, found[0])

    def test_a_layer_may_import_itself_and_those_before_it(self) -> None:
        for code in [
            "use crate::{util, config::{self, Config}, data::model::train as other};",
            "use super::super::kernel::dot; use super::train; use self::model::Row;",
            "pub(crate) fn f() -> u8 { crate::util::parse::<u8>(self.train) }",
            "mod inner { use super::super::Batch; }",
        ]:
            self.assert_allowed("core/src/data/batch.rs", code)

    def test_a_later_layer_is_refused_however_it_is_named(self) -> None:
        for code in [
            "use crate::model;",
            "use crate::{util::bytes, model};",
            "use crate::{\n    util::{a, b},\n    model::{Model},\n};",
            "fn f() { crate::model::make() }",
            "macro_rules! m { () => { $crate::model::make() } }",
            "use super::super::model::Model;",
            "use super::{Row, super::model};",
            "mod inner { fn f() {} } use super::super::model;",
            "const QUOTE: char = '\"'; fn f<'a>(_: &'a str) { g(\"//\", crate::model::X) }",
            "#[cfg(test)] mod tests { fn f() { '}'; } } use crate::model;",
            "#[cfg(not(test))] use crate::model;",
        ]:
            self.assert_refused("core/src/data/batch.rs", code, "`data` imports `model`")
        self.assert_refused("core/src/data/mod.rs", "\n\nuse super::model;", "core/src/data/mod.rs:3:")

    def test_the_crate_root_is_refused(self) -> None:
        for code in ["use crate::Batch;", "use crate::{util, Batch};", "use crate::*;", "use super::Batch;"]:
            self.assert_refused("core/src/offline.rs", code, "from the crate root")

    def test_comments_literals_and_tests_are_ignored(self) -> None:
        for code in [
            "/// See [`crate::model`].\n/* crate::Batch */",
            'const A: &str = "\\" crate::model"; const B: &str = r#"" crate::model"#;',
            "#[cfg(test)]\nmod tests {\n    use crate::Batch;\n    fn f() { crate::model::make(); }\n}",
            '#[cfg(all(test, feature = "net"))]\nuse crate::{model, Batch};',
        ]:
            self.assert_allowed("core/src/util/mod.rs", code)
        files = {"core/src/util/mod.rs": "#[cfg(test)]\nmod tests;", "core/src/util/tests.rs": "use crate::Batch;"}
        self.assertEqual(faults(files), [])

    def test_no_other_module_may_be_at_the_top(self) -> None:
        self.assert_refused("core/src/error.rs", "", "`error` is not one of the layers")
        self.assert_refused("native/src/extra/mod.rs", "", "`extra` is not one of the layers")

    def test_the_native_order_is_that_of_its_root(self) -> None:
        self.assert_allowed("native/src/page.rs", "use crate::{Cause, Config, engine::Batch, files, sync::lock};")
        self.assert_allowed("native/src/main.rs", "use crate::Arguments;")
        self.assert_refused("native/src/sync.rs", "use crate::files::Output;", "`sync` imports `files`")
        self.assert_refused("native/src/page.rs", "use crate::Output;", "from the crate root")

    def test_the_users_of_a_model_may_not_ask_which_it_is(self) -> None:
        for code in [
            "if config.auto {}",
            "if self.config()\n.net.is_some() {}",
            "match kind { ModelKind::Linear => {} }",
            "use crate::model::{Model, auto::Policy};",
            "use crate::model::net::Net;",
            "fn f(_: RewardNet) {}",
            '#[cfg(feature = "net")]\nfn f() {}',
            "model.downcast_ref::<Linear>()",
        ]:
            for layer in ["explore", "learner", "train", "bandit"]:
                self.assert_refused(f"core/src/{layer}/mod.rs", code, "asks which model")
            self.assert_allowed("core/src/persist/mod.rs", code)

    def test_the_dense_nets_job_may_use_the_dense_net(self) -> None:
        self.assert_allowed("core/src/train/mod.rs", '#[cfg(feature = "net")]\npub mod net;')
        self.assert_allowed("core/src/train/net/adam.rs", "use crate::model::net::Net;")
        self.assert_refused("core/src/train/net/adam.rs", "use crate::model::net::reward;", "asks which model")
