use std::fs;
use std::io::Write;
use std::path::Path;

use leveret::Error;
use leveret::data::{Dataset, Format, Loader, Role, Roles, save_dataset};

use crate::{content, parse};

fn load(pattern: &Path, format: &Format, threads: usize) -> Result<Dataset, Error> {
    Loader::new([pattern], format.clone())?.with_threads(threads.try_into().unwrap()).preload().wait()
}

/// Some chunks' worth of rows. The first group is longer than a chunk.
fn rows(row: impl Fn(usize, usize) -> String) -> String {
    (0..30_000).map(|at| row(at, if at < 12_000 { 0 } else { at / 7 })).collect()
}

#[test]
fn the_order_of_rows_does_not_depend_on_threads_or_compression() {
    let folder = tempfile::tempdir().unwrap();
    let part = |part: usize| rows(|at, group| format!("{part} qid:{group} {at}:0.5 77777777777:1\n"));
    fs::write(folder.path().join("0"), part(0)).unwrap();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(part(1).as_bytes()).unwrap();
    fs::write(folder.path().join("1.gz"), gzip.finish().unwrap()).unwrap();
    fs::write(folder.path().join("1a"), "").unwrap();
    fs::write(folder.path().join("2.zst"), zstd::encode_all(part(2).as_bytes(), 1).unwrap()).unwrap();
    save_dataset(&parse(&part(3), &Format::Libsvm).unwrap(), folder.path().join("3.lvd")).unwrap();
    let utf16 = "\u{feff}"
        .encode_utf16()
        .chain(part(4).encode_utf16())
        .flat_map(u16::to_le_bytes)
        .collect::<Vec<_>>();
    fs::write(folder.path().join("4"), utf16).unwrap();

    let whole = content(&parse(&(0..5).map(part).collect::<String>(), &Format::Libsvm).unwrap());
    for threads in [1, 2, 7] {
        assert!(content(&load(&folder.path().join("*"), &Format::Libsvm, threads).unwrap()) == whole);
    }
}

#[test]
fn chunks_split_no_quoted_cell_and_no_group() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let cell = |at| ["\"two\r\nlines, \"\"quoted\"\"\"", "a 5\" pipe", ""][at % 3];
    let table = "Title\r\nquery,label,note\r\n".to_owned()
        + &rows(|at, group| format!("q{group},{at},{}\r\n", cell(at)));
    fs::write(&file, &table).unwrap();
    for roles in [Roles::default(), Roles::default().with(Role::Group, "query")] {
        let format = Format::Csv(Box::new(roles.into()));
        assert!(load(file.path(), &format, 3).unwrap().batch() == parse(&table, &format).unwrap().batch());
    }
}

#[test]
fn the_first_error_is_reported_with_its_file_and_line() {
    let folder = tempfile::tempdir().unwrap();
    let bad_at = |line| rows(move |at, _| format!("1 {at}:{}\n", if at + 1 >= line { "x" } else { "0.25" }));
    fs::write(folder.path().join("a"), bad_at(25_000)).unwrap();
    fs::write(folder.path().join("b"), bad_at(1)).unwrap();
    for threads in [1, 2, 7] {
        let error = load(&folder.path().join("?"), &Format::Libsvm, threads).unwrap_err().to_string();
        assert!(error.contains("a: line 25000: `24999:x`"), "{error}");
    }
}

#[test]
fn a_missing_or_cut_file_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["absent.svm", "absent-*"] {
        assert!(load(&folder.path().join(name), &Format::Libsvm, 2).unwrap_err().to_string().contains(name));
    }
    let compressed = zstd::encode_all(rows(|at, _| format!("1 {at}\n")).as_bytes(), 1).unwrap();
    fs::write(folder.path().join("cut.zst"), &compressed[..compressed.len() - 9]).unwrap();
    assert!(matches!(load(&folder.path().join("cut.zst"), &Format::Libsvm, 2), Err(Error::Io { .. })));
}
