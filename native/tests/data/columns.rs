use leveret::data::{ArrayInterface, Column, Dataset, Format, Role, Roles};
use leveret::{Config, Error};

use crate::{content, parse};

fn read(columns: &[Column], missing: Option<f32>) -> Result<Dataset, Error> {
    Dataset::from_columns(columns, &Roles::default(), missing, &Config::default())
}

fn array(
    typestr: &str,
    shape: &[usize],
    strides: Option<&[isize]>,
    offset: usize,
    buffer: &[u8],
) -> Result<Vec<f32>, Error> {
    let columns = Column::of_array(&ArrayInterface { shape, strides, typestr, offset }, buffer)?;
    Ok(read(&columns, None)?.batch().values().to_vec())
}

#[test]
fn arrays_of_any_order_are_read_rightly() {
    let cells = [0, 1, 0, 2, 0xff, 0xfd, 0, 4];
    assert_eq!(array(">i2", &[2, 2], None, 0, &cells).unwrap(), [1.0, 2.0, -3.0, 4.0]);
    assert_eq!(array(">i2", &[2, 2], Some(&[2, 4]), 0, &cells).unwrap(), [1.0, -3.0, 2.0, 4.0]);
    assert_eq!(array("<u2", &[2], Some(&[-2]), 3, &cells).unwrap(), [65282.0, 1.0]);
    assert_eq!(array(">f8", &[2], Some(&[0]), 0, &1.5f64.to_be_bytes()).unwrap(), [1.5, 1.5]);
    assert_eq!(array("<f2", &[3], None, 0, &[0, 0xc1, 1, 0, 0, 0x7e]).unwrap(), [-2.5, 2f32.powi(-24)]);
    assert_eq!(array("|b1", &[2], None, 0, &[1, 0]).unwrap(), [1.0, 0.0]);
    let matrix = [1i64, 2, 3, 4, 5, 6];
    assert_eq!(
        read(&[Column::strided(&matrix, 4, -3, 2).unwrap()], None).unwrap().batch().values(),
        [5.0, 2.0]
    );
}

#[test]
fn no_description_reaches_outside_its_buffer() {
    let mut random = fastrand::Rng::with_seed(1);
    let buffer = [1; 24];
    let mut accepted = 0;
    for _ in 0..20_000 {
        let sizes = [0, 1, 2, 3, 8, 24, usize::MAX, usize::MAX - 3, 1 << 63];
        let [rows, columns, stride, across, offset] = [(); 5].map(|()| random.choice(sizes).unwrap());
        let dimensions = random.usize(0..=2);
        let strides = [stride as isize, across as isize];
        let strides = random.bool().then_some(&strides[..dimensions]);
        let typestr = random.choice(["|u1", "<i4", ">f8", "<c8", "f4", ""]).unwrap();
        if let Ok(values) = array(typestr, &[rows, columns][..dimensions], strides, offset, &buffer) {
            assert_eq!(values.len(), if dimensions == 1 { rows } else { rows * columns });
            accepted += 1;
        }
    }
    assert!(accepted > 500);
}

#[test]
fn bad_columns_are_refused() {
    let message = |columns: &[Column]| read(columns, None).unwrap_err().to_string();
    assert!(message(&[]).contains("no column"));
    assert!(message(&[Column::new(&[1u8]), Column::new(&[1u8, 2])]).contains("length"));
    assert!(message(&[Column::new(&[1.0, f32::INFINITY])]).starts_with("line 2"));
    assert!(message(&[Column::new(&[1u8]).with_dictionary(&["only"])]).contains("dictionary"));
    assert!(Column::new(&[0u8; 7]).with_validity(&[0], 2).is_err());
    assert_eq!(
        read(&[Column::new(&[1.0, f32::INFINITY])], Some(f32::INFINITY)).unwrap().batch().values(),
        [1.0]
    );
}

#[test]
fn named_columns_are_the_same_table_as_csv() {
    let mut roles = Roles::default().with(Role::Group, "query").with(Role::Weight, "w");
    roles.categorical = vec!["zip".into()];
    let columns = [
        Column::new(&[u64::MAX, u64::MAX, u64::MAX - 1]).named("query"),
        Column::new(&[2i8, 0, 1]).named("label"),
        Column::new(&[0.5f32, 1.0, 2.0]).named("w"),
        Column::new(&[1010.0, f64::NAN, 2020.0]).named("zip"),
        Column::new(&[1u16, 0, 9])
            .with_dictionary(&["red", "dark blue"])
            .with_validity(&[0b0110], 1)
            .unwrap()
            .named("A|hue"),
    ];
    let table = "query,label,w,zip,A|hue\na,2,0.5,1010,dark blue\na,0,1,,red\nb,1,2,2020,\n";
    let dataset = Dataset::from_columns(&columns, &roles, None, &Config::default()).unwrap();
    assert_eq!(content(&dataset), content(&parse(table, &Format::Csv(Box::new(roles.into()))).unwrap()));
    assert_eq!(dataset.len(), 2);
}
