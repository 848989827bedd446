//! `.bbnet`, `.lvr` and BBTools' TSV.

use leveret::Net;
use leveret::net::{ReadFor, SampleFile, Samples, TsvReader};

use crate::{TINY_NET, TINY_ROWS, ring, ring_text, tiny_net, tiny_rows};

const HEAD: &str = "##bbnet\n#version 1\n#layers 3\n#dims 2 2 1\n";

#[test]
fn every_form_of_bbnet_gives_the_same_net() {
    let forms = [
        format!(
            "{HEAD}#sparse\nI3 0 1\nW3 TANH 0.1 1 -1\nI4 0\nW4 SIG 0 0.5\nI5 1 0\nW5 RSLOG -0.2 1.5 0.8\n"
        ),
        format!(
            "{HEAD}#sparse\nH3 30\nW3 TANH 0.1 1 -1\nH4 10\nW4 SIG 0 0.5\nH5 30\nW5 RSLOG -0.2 0.8 1.5\n"
        ),
        format!(
            "{HEAD}#coding A48\nC3 TANH mc<c= oP000 2oP000\nC4 SIG 0 o0000 0\nC5 RSLOG 2nC<c= oC<c= o`000\n"
        ),
        format!("\u{feff}{}", TINY_NET.trim_end().replace('\n', "\r\n")),
        tiny_net().to_bbnet().unwrap(),
    ];
    for form in forms {
        assert!(Net::load(form.as_bytes()).unwrap().save() == tiny_net().save(), "{form}");
    }
}

#[test]
fn a_trained_net_scores_alike_from_both_formats_and_row_by_row() {
    let rows = ring(150, 1);
    let (net, _) =
        Net::train(&rows, "--dims 3,20,9,1 --activation swish+msig+emsig+esig --batches 30").unwrap();
    let scores = net.score(&rows).unwrap();
    for file in [net.save(), net.to_bbnet().unwrap().into_bytes()] {
        let copy = Net::load(&file).unwrap();
        let singly: Vec<f32> =
            crate::ring_rows(150, 1).flat_map(|(row, _)| copy.predict(&row).unwrap()).collect();
        assert_eq!(singly, scores);
        assert_eq!(copy.cutoff(), net.cutoff());
    }
}

#[test]
fn a_damaged_bbnet_is_refused_with_its_line_and_cause() {
    let cases = [
        ("1 -1", "1", "line 9: the net file is damaged: cell 3 has 2 numbers"),
        ("1 -1", "1 NaN", "`NaN` is not a finite number"),
        ("SIG", "SOFT", "`SOFT` is not an activation"),
        ("C4", "C3", "cell 3 comes twice"),
        ("C5 RSLOG -0.2 0.8 1.5\n", "", "cell 5 is missing"),
        ("C4 SIG 0 0.5 0", "I4 2\nW4 SIG 0 0.5", "an edge from position 2"),
        ("#seed", "#weightbits", "`#weightbits` is not a known key"),
        ("#layers 3", "#layers 4", "#dims must come once, after #layers"),
        ("#dims 2 2 1", "#dims 2 99999999999 1", "too short"),
        ("#dims 2 2 1", "#dims 99999999999 2 1", "over the limit"),
    ];
    for (old, new, cause) in cases {
        let error = Net::load(TINY_NET.replace(old, new).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(cause) && error.code() == "invalid_file", "{error}");
    }
}

#[test]
fn no_cut_or_changed_file_loads_wrongly_or_panics() {
    let (net, _) = tiny_net().train_further(&tiny_rows(), "--batches 3").unwrap();
    let lvr = net.save();
    let bbnet = net.to_bbnet().unwrap().into_bytes();
    for file in [&lvr, &bbnet] {
        for at in 0..file.len() {
            assert!(Net::load(&file[..at]).is_err(), "{at}");
            let mut changed = file.clone();
            changed[at] ^= 1 << (at % 8);
            // Text has no checksum, so another digit is another net.
            assert!(Net::load(&changed).is_err() || *file == bbnet);
        }
    }
}

#[test]
fn a_table_as_people_save_it_gives_the_same_rows_in_pieces_of_any_size() {
    let forms = [
        format!("\u{feff}{}", TINY_ROWS.replace('\n', "\r\n")),
        TINY_ROWS.replace('\n', "\r"),
        TINY_ROWS.replace('\t', ",").replace('\n', ",\n,,,\n"),
        TINY_ROWS.replace('\t', "  ").trim_end().into(),
        TINY_ROWS
            .replace("#dims\t2\t1", "#inputs 2\n#outputs 1\n##x\ty\tlabel\n# a note")
            .replace("0.5", "\"5e-1\""),
        TINY_ROWS.replace("#dims\t2\t1\n", ""),
    ];
    for (form, size) in forms.iter().flat_map(|form| [1, 2, 7, 1000].map(|size| (form, size))) {
        let mut reader = TsvReader::default();
        for piece in form.as_bytes().chunks(size) {
            reader.push(piece).unwrap();
        }
        assert_eq!(reader.finish().unwrap().0, tiny_rows(), "{form:?}");
    }
}

#[test]
fn arrays_are_checked_as_text_is() {
    let net = tiny_net();
    let errors = [
        (net.predict(&[1.0, 2.0, 3.0]).unwrap_err(), "line 2: wrong number of columns: the row has 1, and 2"),
        (net.predict(&[1.0, 2.0, 3.0, f32::NAN]).unwrap_err(), "line 2: column `input 2`: `NaN`"),
        (
            Samples::new(vec![1.0; 4], 2).unwrap().with_targets(vec![1.0; 3]).unwrap_err(),
            "same number of targets",
        ),
        (Samples::new(vec![1.0; 2], 2).unwrap().with_weights(vec![-1.0]).unwrap_err(), "weight must be"),
        (Net::train(&Samples::default(), "").unwrap_err(), "no row"),
        (Net::new(&[usize::MAX, usize::MAX]).unwrap_err(), "over the limit"),
    ];
    for (error, cause) in errors {
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_file_is_scored_in_pieces_as_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows.tsv");
    let text = ring_text(60_000, 1);
    std::fs::write(&path, &text).unwrap();
    let file = SampleFile::new(&path);
    let (net, _) = Net::train(&ring(200, 2), "--dims 3,4,1 --batches 5").unwrap();

    let (rows, stats) = file.read(ReadFor::Net(&net)).unwrap();
    assert_eq!(stats.lines, 60_000);
    let mut pieces = Vec::new();
    file.score(&net, |_, scores| {
        pieces.push(scores.to_vec());
        Ok(())
    })
    .unwrap();
    assert!(pieces.iter().all(|scores| scores.len() < 60_000));
    assert!(pieces.concat() == net.score(&rows).unwrap());

    std::fs::write(&path, text + "1\t2\n").unwrap();
    let error = file.score(&net, |_, _| Ok(())).unwrap_err().to_string();
    assert!(error.contains("rows.tsv: line 60001: wrong number of columns"), "{error}");
}
