//! The files that a run keeps: models, predictions and the cache.

use std::fs;

use crate::{BANDIT, Folder, SAMPLE};

#[test]
fn a_failed_run_leaves_every_file_as_it_was() {
    let folder = Folder::new();
    folder.run(&format!("{BANDIT} -d log -f model.lvr -p predictions"));
    folder.write("bad", format!("{SAMPLE}0:1:0.5 |Article a:nan\n"));
    let state =
        || (folder.read("model.lvr"), folder.read("predictions"), fs::read_dir(&folder.0).unwrap().count());
    let before = state();
    folder.fail("-i model.lvr -d bad -f model.lvr -p predictions -c");
    assert!(state() == before);
}

#[test]
fn an_output_may_not_replace_the_data() {
    let folder = Folder::new();
    assert!(folder.fail(&format!("{BANDIT} -d log -p ./log")).contains("same file"));
    assert_eq!(folder.text("log"), SAMPLE);
}

#[test]
fn a_cache_is_rebuilt_when_its_data_or_the_hashing_changes() {
    let folder = Folder::new();
    let same_with_cache = |flags: &str| {
        let flags = format!("{BANDIT} -d log --passes 2 {flags}");
        assert!(folder.model(&format!("{flags} -c")) == folder.model(&flags), "{flags}");
    };
    same_with_cache("");
    let cache = folder.read("log.cache");
    same_with_cache("");

    // The same length and the same time, so only the content tells.
    let modified = fs::metadata(folder.path("log")).unwrap().modified().unwrap();
    folder.write("log", SAMPLE.replace("topic", "TOPIC"));
    fs::File::options().write(true).open(folder.path("log")).unwrap().set_modified(modified).unwrap();
    same_with_cache("");
    assert!(folder.read("log.cache") != cache);
    same_with_cache("--hash_seed 1");

    folder.write("log.cache", &folder.read("log.cache")[..cache.len() / 2]);
    same_with_cache("--hash_seed 1");
}

#[test]
fn a_model_converts_to_vowpal_wabbit_s_format_and_back() {
    let folder = Folder::new();
    folder.run(&format!("{BANDIT} -d log -f model.lvr"));
    folder.run("convert -i model.lvr -f model.vw");
    folder.run("convert -i model.vw -f back.lvr");
    let [expected, there, back] = ["model.lvr", "model.vw", "back.lvr"].map(|model| {
        folder.run(&format!("-i {model} -d log -p predictions"));
        folder.text("predictions")
    });
    assert!(there == expected && back == expected);

    let facts: serde_json::Value =
        serde_json::from_str(&folder.run("inspect model.vw --format json")).unwrap();
    assert_eq!(facts["format"], "vw");
    assert!(facts["options"].as_str().unwrap().contains("--quadratic UA"), "{facts}");
}
