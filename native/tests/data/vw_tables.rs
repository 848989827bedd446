//! CSV as Vowpal Wabbit takes it: with its labels in a cell, and with a header that is given apart.

use crate::moving::model;
use crate::support::Folder;

#[test]
fn a_cell_holds_any_of_vowpal_wabbits_labels() {
    let cases = [
        ("", "_label,a|x\n1 2 0.5,3\n2,4\n", "1 2 0.5 |a x:3\n2 |a x:4\n"),
        ("--oaa 3", "_label,a|x\n1 2,3\n3,4\n", "1 2 |a x:3\n3 |a x:4\n"),
        ("--cb 3", "_label,a|x\n1:2:0.5,3\n,1\n2:1:0.5 3,4\n", "1:2:0.5 |a x:3\n|a x:1\n2:1:0.5 3 |a x:4\n"),
        (
            "--cb_explore_adf -q ua",
            "_label,u|x,a|y\nshared,1,\n0:1:0.5,,2\n,,3\n,,\n,,4\n0:2:0.5,,5\n\n0:3:0.5,,6\nshared,2,\n0:1:0.5,,7\n",
            "shared |u x:1\n0:1:0.5 |a y:2\n|a y:3\n\n|a y:4\n0:2:0.5 |a y:5\n\n0:3:0.5 |a y:6\n\nshared |u x:2\n0:1:0.5 |a y:7\n",
        ),
        (
            "--ccb_explore_adf",
            "_label,a|y\nccb shared,1\nccb action,2\nccb action,3\n\"ccb slot 1:1:0.5 0,1\",4\n",
            "ccb shared |a y:1\nccb action |a y:2\nccb action |a y:3\nccb slot 1:1:0.5 0,1 |a y:4\n",
        ),
    ];
    for (flags, table, text) in cases {
        // Enough copies that the file is read in many pieces.
        let (header, rows) = table.split_once('\n').unwrap();
        let table = format!("{header}\n{}", format!("{rows}\n").repeat(10_000));
        let expected = model(flags, format!("{text}\n").repeat(10_000));
        for table in [table.replace('\n', "\r\n"), table] {
            assert!(model(&format!("{flags} --csv"), table) == expected, "{flags}");
        }
    }
}

#[test]
fn a_bad_row_takes_its_whole_event_with_it() {
    let good = "shared,1\n0:1:0.5,2\n,3\n,\n";
    let table = format!("_label,x\n{good}shared,1\n0:1:7,2\n,3\n,\n{good}");
    assert!(
        model("--cb_adf --csv --skip_malformed", &table)
            == model("--cb_adf --csv", format!("_label,x\n{good}{good}"))
    );
    let folder = Folder::empty();
    folder.write("data", table);
    assert!(folder.fail("--cb_adf --csv -d data").contains("line 7: the probability"));
}

#[test]
fn a_header_can_be_given_apart_or_be_missing() {
    let rows = "1,2,3\n0,,5\n1,7,2\n";
    let expected = model("--csv", format!("_label,x,y\n{rows}"));
    assert!(model("--csv_header _label,x,y --csv_no_file_header", rows) == expected);
    assert!(
        model("--csv_header _label,x,y --csv_no_file_header", format!("\u{feff}{}", rows.replace(',', ";")))
            == expected
    );
    assert!(model("--csv_header _label,x,y", format!("Sales\nclass,first,second\n{rows}")) == expected);
    assert!(model("--label 1 --csv_no_file_header", rows) == model("--csv", format!("label,2,3\n{rows}")));

    let folder = Folder::empty();
    for data in ["1,0.5,red\n0,0.2,blue\n", "1,5,3\n0,2,2\n"] {
        folder.write("data", data);
        assert!(folder.fail("--label 1 -d data").contains("--csv_no_file_header"), "{data}");
    }
    assert!(
        folder.fail("--csv_header _label,x --csv_no_file_header -d data").contains("the row has 3, and 2")
    );
    for data in ["0,1,2\n5,1,7\n", "size,1,2019\n5,1,7\n"] {
        folder.write("data", data);
        assert!(folder.run("--label 1 -d data").contains("number of examples = 1"), "{data}");
    }
}
