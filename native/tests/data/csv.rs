use leveret::Fault;
use leveret::data::{Csv, DecimalMark, Format, Role, Roles};

use crate::{assert_learns_as, assert_refused, content, parse, targets};

fn csv(roles: Roles) -> Format {
    Format::Csv(Box::new(roles.into()))
}

fn log() -> Roles {
    Roles::default().with(Role::Reward, "click").with(Role::Probability, "p")
}

#[test]
fn columns_mean_what_they_do_in_text() {
    let mut roles = Roles::default().with(Role::Label, "price").with(Role::Weight, "w");
    roles.categorical = vec!["zip".into()];
    roles.ignored = vec!["date".into()];
    let table = "House|rooms,price,Area|name,date,House|new,zip,w,size\n\
                 3,2.5,Old Town,2024-01-02,true,n1,2,0\n\
                 ,1,north,2024-01-03,false,,,7\n";
    let text = "2.5 2 |House rooms:3 new |Area name:Old_Town | zip:n1\n1 |Area name:north | size:7";
    assert_learns_as(&parse(table, &csv(roles)).unwrap(), "-q HA", text);
}

#[test]
fn tables_as_spreadsheets_save_them_give_the_clean_result() {
    let format = csv(Roles::default());
    let clean = content(&parse("size,label,town\n1234.5,1,a b\n-0.25,0,\n", &format).unwrap());
    for variant in [
        "\u{feff}size,label,town\r\n1234.5,1,a b\r\n-0.25,0,\r\n",
        "size,label,town\r1234.5,1,a b\r-0.25,0,",
        "size\tLABEL\ttown\n1234.5\tTRUE\ta b\n-0.25\tFALSE\tN/A\n",
        "size;label;town\n1234,5;1;a b\n-0,25;0;\n",
        "size|label|town\n1234.5|1|a b\n-0.25|0|\n",
        "sep=;\nsize;label;town\n1.234,50;1;a b\n\u{2212}0,25;0;\n",
        "\"size\",\"label\",\"town\"\n\"1,234.5\",\"1\",\"a b\"\n(0.25),0,\"\"\n",
        "Sales, by town,,,\n,,,\n\nsize,label,town,,\n1234.5,1,a b,,\n,,,,\n-25%,0,,,\n\n",
        ",size, label , town\n0, 1.2345E+03 , 1, a b\u{a0}\n1,-.25,0,\n",
        "size,label,town\n1234.5,1,a b\n\u{feff}size,label,town\n-0.25,0,\n",
    ] {
        assert_eq!(content(&parse(variant, &format).unwrap()), clean, "{variant:?}");
    }
}

#[test]
fn a_number_in_doubt_needs_its_decimal_mark() {
    let table = "label;x\n1.234;1\n";
    assert_refused(table, &csv(Roles::default()), 2, "--decimal");
    for (mark, label) in [(DecimalMark::Point, 1.234), (DecimalMark::Comma, 1234.0)] {
        let mut options = Csv::default();
        options.decimal_mark = Some(mark);
        assert_eq!(targets(&parse(table, &Format::Csv(options.into())).unwrap()), [label]);
    }
}

#[test]
fn bad_tables_are_refused_by_line() {
    let plain = csv(Roles::default());
    let numbered = csv(log().with(Role::Action, "a"));
    let grouped = csv(log().with(Role::Group, "id"));
    for (table, format, line, cause) in [
        ("1,2\n3,4\n", &plain, 1, "header"),
        ("1,red\n3,blue\n", &plain, 1, "header"),
        ("label,x,x\n1,2,3\n", &plain, 1, "`x` must be the name of only one column"),
        ("label,x\n1,2\n1\n", &plain, 3, "fewer cells"),
        ("label,x\n1,2\n1,2,5\n", &plain, 3, "more cells"),
        ("label,x\n1,\"two\nlines\"\nmany,c\n", &plain, 4, "column `label`: `many`"),
        ("town,label\nBasel,1\nTOTAL,1\n", &plain, 3, "row of totals"),
        ("label,x\n1,2\n1,about 3\n1,4\n", &plain, 3, "column `x`: `about 3`"),
        ("label,x\n1,\u{ff12}\n", &plain, 2, "column `x`"),
        ("label,x\n1,\"open\n1,2\n1,3\n", &plain, 2, "quote is never closed"),
        ("label,x\n1,2024-01-02\n", &plain, 2, "--categorical"),
        ("label,x\n1,$5\n", &plain, 2, "column `x`: `$5`"),
        ("label,x\n1,1e99\n", &plain, 2, "`x`"),
        ("label;x\n1;0.5\n1;0,5\n", &plain, 3, "--decimal"),
        ("a,click,q\n1,1,1\n", &numbered, 1, "`p` must be the name of a column"),
        ("a,click,p\n0,1,0.5\n", &numbered, 2, "--first_action 0"),
        ("a,click,p\n1,1,0\n", &numbered, 2, "probability"),
        ("a,click,p\n1,,0.5\n", &numbered, 2, "no reward"),
        ("click,p\n1,0.5\n", &csv(log()), 1, "either an action or a group"),
        ("id,click,p\n7,1,0.5\n7,0,0.5\n", &grouped, 3, "second row"),
    ] {
        assert_refused(table, format, line, cause);
    }
    assert_eq!(parse("", &plain).unwrap_err(), Fault::Empty("there is no header").into());
}

#[test]
fn bandit_logs_learn_as_from_text() {
    let text = "2:-1:0.5 | x:3\n1:0:0.25 | x:4";
    let mut roles = log().with(Role::Action, "a");
    assert_learns_as(
        &parse("x,a,click,p\n3,2,1,0.5\n4,1,0,0.25", &csv(roles.clone())).unwrap(),
        "--cb 2",
        text,
    );
    roles.actions_from_zero = true;
    assert_learns_as(
        &parse("x,a,click,p\n3,1,1,0.5\n4,0,0,25%", &csv(roles.clone())).unwrap(),
        "--cb 2",
        text,
    );
    roles.choices = vec!["red".into(), "Blue".into()];
    assert_learns_as(&parse("x,a,click,p\n3,blue,1,0.5\n4,RED,0,0.25", &csv(roles)).unwrap(), "--cb 2", text);

    let table =
        "id,U|user,A|topic,click,p\ne1,ann,art,,\ne1,ann,cars,1,0.5\ne2,bob,art,0,0.5\ne2,bob,cars,,\n";
    let text = "|U user:ann |A topic:art\n0:-1:0.5 |U user:ann |A topic:cars\n\n\
                0:0:0.5 |U user:bob |A topic:art\n|U user:bob |A topic:cars";
    assert_learns_as(
        &parse(table, &csv(log().with(Role::Group, "id"))).unwrap(),
        "--cb_explore_adf -q UA",
        text,
    );
}
