//! A model knows its table's columns and actions, and says when later input differs.

use leveret::Bandit;
use serde_json::json;

use crate::support::Folder;

const ROLES: &str = "--action item --reward click --probability p";
const ITEMS: [&str; 3] = ["tea", "=1+1", "jam, red"];
const ZIPS: [u32; 3] = [10115, 80331, 20095];

/// A folder with `log.csv`, in which each postcode likes the item at its own position.
fn folder_with_log() -> Folder {
    let row = |number: usize| {
        let (zip, item) = (number % 3, number / 3 % 3);
        format!("{},{},\"{}\",{},0.333\n", ZIPS[zip], number % 7, ITEMS[item], u8::from(zip == item))
    };
    let folder = Folder::empty();
    folder
        .write("log.csv", String::from("zip,visits,item,click,p\n") + &(0..900).map(row).collect::<String>());
    folder
}

/// What a model predicts for a table, and then its report.
fn predict(folder: &Folder, table: &str, flags: &str) -> (String, String) {
    folder.write("new.csv", table);
    let report = folder.run(&format!("-i m.lvr -t -d new.csv -p out.csv {flags}"));
    (folder.text("out.csv"), report)
}

/// The tag and the action in the first row of each event.
fn best_actions(predictions: &str, actions: usize) -> Vec<&str> {
    let rows = predictions.lines().skip(1).step_by(actions);
    rows.map(|row| row.split_once(',').unwrap().1.rsplitn(3, ',').last().unwrap()).collect()
}

#[test]
fn actions_are_found_as_they_come_and_predicted_by_name() {
    let folder = folder_with_log();
    for learner in [
        "--auto",
        "--cb_explore_adf -q :: --categorical zip",
        "--cb_explore_adf -q :: --categorical zip --minibatch 8",
        "--cb_explore_adf -q :: --categorical zip --replicas 3",
    ] {
        assert!(
            !folder.run(&format!("{learner} {ROLES} -d log.csv -f m.lvr")).contains("warning"),
            "{learner}"
        );
        let (predictions, report) =
            predict(&folder, "_tag,zip,visits\nx,10115,1\ny,80331,1\n@z,20095,1\n", "");
        assert!(
            predictions.starts_with("line,tag,action,probability,score\n2,x,tea,0.9"),
            "{learner}: {predictions}"
        );
        assert_eq!(best_actions(&predictions, 3), ["x,tea", "y,'=1+1", "'@z,\"jam, red\""], "{learner}");
        assert!(!report.contains("warning"), "{learner}: {report}");
    }
}

#[test]
fn a_bandit_serves_a_model_of_a_table() {
    let folder = folder_with_log();
    folder.run(&format!("--auto {ROLES} -d log.csv -f m.lvr"));
    let (predictions, _) = predict(&folder, "zip,visits\n80331,4\n", "");
    let bandit = Bandit::load(&folder.read("m.lvr")).unwrap();
    let ranking = bandit.choose(&json!({ "zip": "80331", "visits": 4 }), &ITEMS).unwrap().ranking;
    let best = ranking.iter().find(|ranked| ranked.action == 1).unwrap();
    assert_eq!(predictions.lines().nth(1).unwrap(), format!("2,,'=1+1,{},{}", best.probability, -best.score));
    assert_eq!(bandit.warnings(), []);
}

#[test]
fn a_model_that_has_no_names_is_given_them() {
    let folder = folder_with_log();
    folder.run(&format!("--cb_explore_adf -q :: --categorical zip {ROLES} -d log.csv -f vw.model"));
    folder.run(&format!("-t -i vw.model --categorical zip {ROLES} -d log.csv -p out.csv"));
    assert!(folder.text("out.csv").contains("\n901,,\"jam, red\",0.9"));

    let bandit = Bandit::new().unwrap();
    for number in 0..300 {
        let decision = bandit.choose(&json!({ "zip": ZIPS[number % 2] }), &["tea", "jam"]).unwrap();
        bandit.reward(&decision.id, (decision.index == number % 2).into()).unwrap();
    }
    folder.write("m.lvr", bandit.save());
    folder.write("items.csv", "name\njam\ntea\n");
    let (predictions, _) = predict(&folder, "zip\n10115\n80331\n", "--actions items.csv");
    assert_eq!(best_actions(&predictions, 2), [",tea", ",jam"]);
}

#[test]
fn a_second_table_gives_the_actions_features_and_puts_new_ones_on_offer() {
    let folder = Folder::empty();
    let row = |number: usize| {
        format!(
            "{},{},{},0.05\n",
            ["hot", "cold"][number / 20 % 2],
            number % 20,
            u8::from(number / 20 % 2 == number % 2)
        )
    };
    folder.write("log.csv", String::from("day,item,click,p\n") + &(0..2000).map(row).collect::<String>());
    let items: String = (0..20).map(|item| format!("{};{item}\n", ["ice", "soup"][item % 2])).collect();
    folder.write("items.csv", format!("\u{feff}Our menu\nlabel;Item\n{items}"));
    folder.write("menu.csv", "id,label\nnew soup,soup\nnew ice,ice\n");
    for learner in ["--auto", "--cb_explore_adf -q ::"] {
        folder.run(&format!("{learner} {ROLES} -d log.csv --actions items.csv -f m.lvr"));
        assert_eq!(predict(&folder, "day\nhot\n", "").0.lines().count(), 21);
        let (predictions, _) = predict(&folder, "day\nhot\ncold\n", "--actions menu.csv");
        assert_eq!(best_actions(&predictions, 2), [",new ice", ",new soup"], "{learner}");
    }
    folder.write("keyless.csv", "price,product\n3,tea\n");
    let said = folder.fail(&format!("--auto {ROLES} -d log.csv --actions keyless.csv"));
    assert!(said.contains("keyless.csv: line 1: `item` must be the name of the column"), "{said}");
    folder.write("twice.csv", "item,size\ntea,1\ntea,2\n");
    let said = folder.fail(&format!("--auto {ROLES} -d log.csv --actions twice.csv"));
    assert!(
        said.contains("twice.csv") && said.contains("3: `tea` must be the name of only one action"),
        "{said}"
    );
}

#[test]
fn a_model_reads_columns_as_it_learned_them() {
    let folder = Folder::empty();
    let row = |number: usize| {
        format!(
            "{},2,{},{},0.5\n",
            ZIPS[number % 2],
            ["a", "b"][number / 2 % 2],
            u8::from(number % 2 == number / 2 % 2)
        )
    };
    folder.write("log.csv", String::from("zip,size,item,click,p\n") + &(0..400).map(row).collect::<String>());
    for learner in ["--cb_explore 2", "--auto --cb_explore 2"] {
        folder.run(&format!("{learner} {ROLES} --categorical zip --choices a,b -d log.csv -f m.lvr"));
        let (expected, _) =
            predict(&folder, "zip,size\n10115,2\n80331,2\n", "--categorical zip --choices a,b");
        assert_eq!(best_actions(&expected, 2), [",a", ",b"]);
        for (table, flags) in [
            ("zip,size\n10115,2\n80331,2\n", ""),
            ("zip,size\n10115.0,2\n80331.0,2\n", ""),
            ("Size;ZIP\r\n2;10115\r\n2;80331\r\n", ""),
            ("zip,size,item\n10115,2,b\n80331,2,a\n", ""),
            ("zip,size\n10115,2\n80331,2\n", "--choices b,a --categorical size"),
        ] {
            let (predictions, report) = predict(&folder, table, flags);
            assert!(
                predictions == expected && !report.contains("warning"),
                "{learner} {flags}: {table} {report}"
            );
        }
        for table in ["postcode,size\n10115,2\n", "size\n2\n"] {
            assert!(
                predict(&folder, table, "").1.contains("lacks columns that the model has learned: `zip`")
            );
        }
        let findings = folder.run("eval -i m.lvr -d log.csv --format json");
        assert_eq!(
            findings,
            folder.run(&format!("eval -i m.lvr -d log.csv --format json {ROLES} --choices b,a"))
        );
    }
}

#[test]
fn each_model_of_an_evaluation_reads_the_log_in_its_own_way() {
    let folder = folder_with_log();
    folder.run(&format!("--auto {ROLES} -d log.csv -f auto.lvr"));
    folder.run(&format!("--cb_explore_adf -q :: --categorical zip {ROLES} -d log.csv -f linear.lvr"));
    let estimates = |models: &str| -> Vec<f64> {
        let findings: serde_json::Value =
            serde_json::from_str(&folder.run(&format!("eval -i {models} -d log.csv --format json"))).unwrap();
        findings["policies"]
            .as_array()
            .unwrap()
            .iter()
            .map(|policy| policy["ips"]["value"].as_f64().unwrap())
            .collect()
    };
    let together = estimates("auto.lvr linear.lvr");
    assert_eq!(together[..2], [estimates("auto.lvr")[0], estimates("linear.lvr")[0]]);
    assert!(together[0] > 0.95 && together[1] > 0.9, "{together:?}");
}

#[test]
fn a_stored_dataset_keeps_how_it_was_read() {
    let folder = folder_with_log();
    folder.run(&format!("--auto {ROLES} -d log.csv -f direct.lvr"));
    folder.run(&format!("convert --auto {ROLES} -d log.csv -o auto.lvd"));
    folder.run("--auto -d auto.lvd -f stored.lvr");
    assert!(folder.read("direct.lvr") == folder.read("stored.lvr"));
    assert!(folder.fail("--cb_explore_adf -d auto.lvd").contains("other setting of --auto"));

    folder.run(&format!("convert --cb_adf {ROLES} -d log.csv -o plain.lvd"));
    assert!(folder.run("--auto -d plain.lvd -f stored.lvr").contains("this model infers no types"));
    folder.run(&format!("--auto --vw_features {ROLES} -d log.csv -f direct.lvr"));
    assert!(folder.read("direct.lvr") == folder.read("stored.lvr"));
    folder.run("--auto --day_first -d plain.lvd -f stored.lvr");
    assert!(folder.read("direct.lvr") == folder.read("stored.lvr"));
}

#[test]
fn a_dataset_of_other_kinds_does_not_change_how_later_tables_are_read() {
    let folder = folder_with_log();
    folder.run(&format!("--cb_explore_adf -q :: --categorical zip {ROLES} -d log.csv -f m.lvr"));
    folder.run(&format!("convert --cb_adf --categorical zip,visits {ROLES} -d log.csv -o other.lvd"));
    assert!(folder.run("-i m.lvr -d other.lvd -f m.lvr").contains("reads `visits` in another way"));
    // Neither is a category that it has seen, so they differ only as quantities.
    let scores =
        ["100", "200"].map(|visits| predict(&folder, &format!("zip,visits\n10115,{visits}\n"), "").0);
    assert_ne!(scores[0], scores[1]);
}

#[test]
fn other_spellings_of_a_value_are_named() {
    let folder = Folder::empty();
    let table = |plan: &dyn Fn(usize) -> &'static str, day: &dyn Fn(usize) -> String| {
        let row =
            |number: usize| format!("{},{},x,y,z,tea,{},0.5\n", plan(number), day(number % 28), number % 2);
        String::from("plan,when,a,b,c,item,click,p\n") + &(0..200).map(row).collect::<String>()
    };
    let date = |day: usize| format!("2024-03-{:02}", day + 1);
    for (other, is_alike) in [("GRÜN", true), ("gru\u{308}n", true), ("grün.", true), ("rot", false)] {
        folder.write("log.csv", table(&|number| if number == 150 { other } else { "grün" }, &date));
        let report = folder.run(&format!("--auto {ROLES} -d log.csv -f m.lvr"));
        assert_eq!(
            report.contains("some values of `plan` differ only in case"),
            is_alike,
            "{other}: {report}"
        );
    }

    let said = |table: String| predict(&folder, &table, "").1;
    assert!(!said(table(&|_| "grün", &|day| format!("2024-07-{:02}", day + 1))).contains("warning"));
    assert!(said(table(&|_| "GRÜN", &date)).contains("none of the first values of `plan`;"));
    let serial = |day: usize| (45352 + day).to_string();
    assert!(said(table(&|_| "grün", &serial)).contains("none of the first values of `when`;"));
    assert!(said(table(&|_| "grün", &date).replacen("tea", "Tea", 1)).contains("`Tea` is not on offer"));
}

#[test]
fn traps_do_not_crowd_out_other_warnings() {
    let folder = Folder::empty();
    let names: String = (0..9).map(|number| format!(",n{number}_id")).collect();
    let cells = ",17".repeat(9);
    let table = |item: &str| format!("item,click,p{names}\n{item},1,0.5{cells}\n");
    folder.write("log.csv", table("tea"));
    folder.run(&format!("--cb_explore_adf -q :: {ROLES} -d log.csv -f m.lvr"));
    let (_, report) = predict(&folder, &table("jam"), "");
    assert!(
        report.contains("`n0_id` is read as a quantity") && report.contains("`jam` is not on offer"),
        "{report}"
    );
}

#[test]
fn a_table_that_would_mislead_draws_a_warning_or_an_error() {
    let folder = Folder::empty();
    let said = |table: &[u8], flags: &str, succeeds| {
        folder.write("t.csv", table);
        crate::support::run(folder.0.path(), &format!("-d t.csv --csv {flags}"), succeeds)
    };
    let grouped = "--cb_explore_adf --group event --reward click --probability p";
    let row = |event: usize, item: usize| {
        format!("{event},p{},i{item},{}\n", event % 3, if item == 0 { "1,0.5" } else { "," })
    };
    let header = "event,User|plan,Item|name,click,p\n";
    let together = String::from(header) + &(0..60).map(|at| row(at / 2, at % 2)).collect::<String>();
    assert!(
        said(together.as_bytes(), grouped, true)
            .contains("the shared features in `U` are crossed with no action's")
    );
    assert!(!said(together.as_bytes(), &format!("{grouped} -q UI"), true).contains("warning"));
    let by_item = String::from(header) + &(0..60).map(|at| row(at % 30, at / 30)).collect::<String>();
    let one_apart = together + &row(3, 2) + &row(30, 0);
    for table in [by_item, one_apart] {
        assert!(said(table.as_bytes(), grouped, false).contains("sort the table by its group column"));
    }

    assert!(said(b"label,town\n,(name)\n1,Bern\n,Sion\n", "", true).contains("2 of the table's rows"));
    assert!(
        said(b"item,click,p,size\n,,,cm\ntea,1,0.5,3\n", &format!("--auto {ROLES}"), true)
            .contains("1 of the table's rows")
    );
    assert!(said(b"label,zip\n1,01234\n0,1234\n", "--categorical zip", true).contains("`zip` has digits"));
    assert!(
        said(b"item,click,p\nRed,1,0.5\nred,0,0.5\n", &format!("--auto {ROLES}"), true)
            .contains("differ only in case")
    );
    for (table, flags) in [
        (&b"item,click,p\ngr\xfcn,1,0.5\n"[..], format!("--auto {ROLES}")),
        (b"item,click,p\ngr\xfcn,1,0.5\n", format!("--cb_explore 2 --choices grün,rot {ROLES}")),
        (b"label,Gr\xf6\xdfe\n1,2\n", "--categorical Größe".into()),
    ] {
        assert!(said(table, &flags, false).contains("Windows-1252"), "{flags}");
    }
}

#[test]
fn the_default_policy_finds_the_context_among_a_groups_columns() {
    let folder = Folder::empty();
    let row = |at: usize| {
        let (event, item) = (at / 2, at % 2);
        let outcome =
            if item == event / 2 % 2 { format!("{},0.5", u8::from(item == event % 2)) } else { ",".into() };
        format!("{event},p{},i{item},{outcome}\n", event % 2)
    };
    folder
        .write("log.csv", String::from("event,plan,name,click,p\n") + &(0..800).map(row).collect::<String>());
    folder.run("--auto --group event --reward click --probability p -d log.csv -f m.lvr");
    let table = "event,plan,name,_tag\n1,p0,i0,a\n1,p0,i1,b\n2,p1,i0,c\n2,p1,i1,d\n";
    assert_eq!(best_actions(&predict(&folder, table, "").0, 2), ["a,1", "d,2"]);
}
