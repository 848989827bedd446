use leveret::Learner;
use leveret::data::Dataset;
use leveret::data::Format::Libsvm;

use crate::{assert_learns_as, assert_refused, content, parse, targets};

#[test]
fn what_misleads_xgboost_is_read_rightly() {
    let read = |text| content(&parse(text, &Libsvm).unwrap());
    assert_eq!(read("1 3 7\n0 2"), read("1 3:1 7:1\n0 2:1"));
    assert_eq!(read("1:2 3:1\n0 2:1"), read("1:2 3:1\n0:1 2:1"));
    assert_eq!(read("1 3:1\n# mid 5\n0 2:1"), read("1 3:1\n0 2:1"));
    assert_eq!(read("1 1:1 2:nan"), read("1 1:1"));
    assert_eq!(read("1\tqid:3\t1:1"), read("1 qid:3 1:1"));
}

#[test]
fn bad_rows_are_refused_by_line() {
    for (text, line, cause) in [
        ("1 qid:1 1:1\n0 2:1", 2, "all rows or on none"),
        ("1 1:1\n\n0 qid:1 2:1", 3, "all rows or on none"),
        ("1 1:1\n1 age:3", 2, "`age:3`"),
        ("1 1:1e99", 1, "`1:1e99`"),
        ("1 -1:1", 1, "`-1:1`"),
        ("1 18446744073709551616:1", 1, "2^64"),
        ("1 1:", 1, "`1:`"),
        ("1 1:1,5", 1, "decimal mark"),
        ("1:-2 1:1", 1, "weight"),
        ("nan 1:1", 1, "label"),
        ("1 qid:x", 1, "`qid:x`"),
        ("Sales 2024\n1 1:1", 1, "title"),
        ("1 |a b", 1, "needs no --libsvm"),
        ("1 1:1\r0 2:1\r", 1, "CR alone"),
    ] {
        assert_refused(text, &Libsvm, line, cause);
    }
}

#[test]
fn wide_ids_are_kept_and_told_apart() {
    let dataset = parse("1 5:1\n1 18446744073709551615:2 4294967301:3 6:4\n0 7:5", &Libsvm).unwrap();
    assert_eq!(dataset.batch().ids().collect::<Vec<_>>(), [5, 6, (1 << 32) + 5, u64::MAX, 7]);
    assert_eq!(dataset.batch().values(), [1.0, 4.0, 3.0, 2.0, 5.0]);
    assert_ne!(dataset.batch().indices()[2] % (1 << 18), 5);
    assert_eq!(content(&Dataset::load(&dataset.save()).unwrap()), content(&dataset));
}

#[test]
fn malformed_rows_can_be_skipped() {
    let text = b"1 qid:1 1:1\n2 qid:1 2:1 x\n3 qid:1 3:1\n4 4:1\n";
    let dataset = Dataset::parse(text, Libsvm, &"--skip_malformed".parse().unwrap()).unwrap();
    assert_eq!((targets(&dataset), dataset.batch().indices()), (vec![1.0, 3.0], &[1, 3][..]));
    assert_eq!((dataset.len(), dataset.parse_stats().malformed), (1, 2));
}

#[test]
fn supervised_learners_learn_as_from_text() {
    for qid in ["", "qid:4"] {
        let dataset = parse(&format!("1:2 {qid} 3:0.5 4:0 9\n2 {qid} 1:-2\n1 {qid} 4:0"), &Libsvm).unwrap();
        for flags in ["", "--oaa 2", "--cbify 2", "--ftrl --ngram 2"] {
            assert_learns_as(&dataset, flags, "1 2 | 3:0.5 9\n2 | 1:-2\n1 |");
        }
    }
    let dataset = parse("1 1:1\n0 2:1", &Libsvm).unwrap();
    assert_learns_as(&dataset, "--loss_function logistic", "1 | 1\n-1 | 2");
    assert_learns_as(&dataset, "--binary", "1 | 1\n-1 | 2");
    assert_learns_as(&dataset, "--loss_function logistic --logistic_min 0", "1 | 1\n0 | 2");
}

#[test]
fn a_label_that_does_not_suit_the_learner_leaves_it_as_it_was() {
    for (flags, text, message) in [
        ("--oaa 2", "1 1:1\n1.5 2:1", "line 2: a class must be a whole number"),
        ("--oaa 2", "1 qid:1 1:1\n3 qid:1 2:1", "line 2: class 3"),
        ("--cb 2", "1 1:1", "--cbify"),
        ("--cb_adf", "1 1:1", "no qid"),
    ] {
        let mut learner = Learner::new(flags).unwrap();
        let error = learner.learn_dataset(&parse(text, &Libsvm).unwrap()).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert!(learner.save() == Learner::new(flags).unwrap().save());
    }
}

#[test]
fn groups_are_ranked_like_actions() {
    let mut random = fastrand::Rng::with_seed(1);
    let row = |row: usize| {
        let relevance = random.usize(0..3);
        format!("{relevance} qid:{} {relevance}:1 {}:1\n", row / 4, random.usize(10..20))
    };
    let dataset = parse(&(0..800).map(row).collect::<String>(), &Libsvm).unwrap();
    for flags in
        ["--cb_adf --rank_all", "--cb_explore_adf --cb_type ips", "--cb_explore_adf --bag 2 --ngram 2"]
    {
        let mut learner = Learner::new(flags).unwrap();
        let training = learner.learn_dataset(&dataset).unwrap();
        assert_eq!(training.totals.events, 200);
        // The best of four has a mean label of 1.79, and one at random of 1.
        assert!(training.loss().unwrap() < -1.6, "{flags}: {:?}", training.loss());
        assert_eq!(learner.predict("| 1 12\n| 2 13\n| 0 14").unwrap().ranking()[0].action, 1, "{flags}");
    }
}

#[test]
fn numbers_of_every_length_are_read_as_std_reads_them() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut digits = |most| (0..random.usize(1..=most)).map(|_| random.digit(10)).collect::<String>();
    let mut text = String::new();
    let mut expected = Vec::new();
    for row in 0..20_000 {
        let index = digits(11);
        let whole = digits(9);
        let fraction = format!(".{}", digits(10));
        let sign = ["", "-", "+"][row % 3];
        let exponent = ["", "", "e-07", "E+02", "e3"][row % 5];
        let value = format!("{sign}{whole}{}{exponent}", if row % 7 < 5 { &fraction } else { "" });
        text += &format!("1 {index}:{value}{}", ["\n", " \n", "\r\n", "#\n"][row % 4]);
        expected.push((index.parse::<u64>().unwrap(), value.parse::<f64>().unwrap() as f32));
    }
    let dataset = parse(&text, &Libsvm).unwrap();
    assert!(dataset.batch().ids().zip(dataset.batch().values().iter().copied()).eq(expected));
}
