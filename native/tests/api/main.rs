//! A snapshot of the items that a user of the crate `leveret` can see, so that none comes or goes by accident.
//!
//! After a change that is meant, `UPDATE_API=1 cargo test -p leveret --test api` rewrites `public.txt`.

mod listing;
mod modules;

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use listing::public_items;
use modules::Modules;

#[test]
fn the_public_items_are_those_of_the_snapshot() {
    let native = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut modules = Modules::default();
    modules.load_crate("leveret", &native.join("src"));
    modules.load_crate("leveret_core", &native.join("../core/src"));
    modules.load_crate("leveret_gpu", &native.join("../shaders/src"));
    let found = public_items(&modules, "leveret");

    let snapshot = native.join("tests/api/public.txt");
    if std::env::var_os("UPDATE_API").is_some() {
        fs::write(&snapshot, found.iter().map(|line| format!("{line}\n")).collect::<String>()).unwrap();
    }
    let expected: BTreeSet<String> =
        fs::read_to_string(snapshot).unwrap().lines().map(String::from).collect();
    let added = found.difference(&expected).map(|line| format!("+ {line}\n"));
    let removed = expected.difference(&found).map(|line| format!("- {line}\n"));
    let changes: String = added.chain(removed).collect();
    assert!(
        changes.is_empty(),
        "the API has changed; if that is meant, run this with UPDATE_API=1:\n{changes}"
    );
}

#[test]
fn the_listing_follows_re_exports_and_leaves_out_what_is_private_or_hidden() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("top/lib.rs", "mod own; pub use own::*; pub use below::{self as engine, Kind as Sort};"),
        (
            "top/own.rs",
            "use below::Kind; pub fn make(kind: Kind) -> u8 { 0 } fn private() {} #[doc(hidden)] pub fn hidden() {}
             #[cfg(test)] pub fn tested() {} pub struct Pair { pub left: u8, right: u8 }",
        ),
        ("below/lib.rs", "mod kind; mod more; pub use kind::Kind; #[doc(hidden)] pub use kind::Secret;"),
        ("below/kind.rs", "pub enum Kind { One, Many(u8) } pub struct Secret;"),
        (
            "below/more/mod.rs",
            "use crate::Kind; impl Kind { pub fn count(&self) -> u8 { 0 } pub(crate) fn inner() {} }
             #[doc(hidden)] impl Kind { pub fn hidden() {} } impl Drop for super::kind::Kind { fn drop(&mut self) {} }",
        ),
    ];
    for (name, source) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, source).unwrap();
    }
    let mut modules = Modules::default();
    for name in ["top", "below"] {
        modules.load_crate(name, &folder.path().join(name));
    }
    let expected = [
        "top::Pair  struct",
        "top::Pair::left  field u8",
        "top::Sort  enum",
        "top::Sort  impl Drop",
        "top::Sort::Many  variant(u8)",
        "top::Sort::One  variant",
        "top::Sort::count  fn(&self) -> u8",
        "top::engine  mod",
        "top::engine::Kind  = top::Sort",
        "top::make  fn(kind: Kind) -> u8",
    ];
    assert_eq!(Vec::from_iter(public_items(&modules, "top")), expected);
}
