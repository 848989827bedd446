//! Arrow's tables. An input is JSON's lines, of which each key becomes a column, typed by its first value that has a type.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use arrow_array::types::Int32Type;
use arrow_array::{
    ArrayRef, BooleanArray, Decimal128Array, DictionaryArray, Float64Array, ListArray, NullArray,
    RecordBatch, RecordBatchIterator, StringArray, StringViewArray, StructArray, TimestampMillisecondArray,
    UInt64Array,
};
use arrow_buffer::OffsetBuffer;
use arrow_schema::Field;
use leveret::data::{Role, Roles, Table};
use leveret::{FitOptions, Learner};
use serde_json::Value;

use crate::{pick, seed_per_choice};

/// A learner, the roles that it gives, and rows to start from.
#[derive(Clone, Copy)]
struct Case {
    flags: &'static str,
    roles: &'static [(Role, &'static str)],
    rows: &'static str,
}

const OUTCOME: &[(Role, &str)] = &[(Role::Action, "a"), (Role::Reward, "r"), (Role::Probability, "p")];
const NAMED: &str =
    r#"{"a":"x","r":1,"p":0.5,"u":{"at":1700000000000,"v":[1.5,null],"dk":"b c"},"money":250,"s":"1/2/24"}"#;
const LISTED: &str =
    r#"{"a":2,"r":"1","p":1,"actions":[{"id":2,"t":["q"]},{"id":7,"o":{"b":true}}],"_tag":"t"}"#;
const CASES: &[Case] = &[
    Case { flags: "--auto", roles: OUTCOME, rows: NAMED },
    Case { flags: "--cb_explore_adf -q ::", roles: OUTCOME, rows: NAMED },
    Case { flags: "--auto", roles: OUTCOME, rows: LISTED },
    Case { flags: "--cb_explore_adf --skip_malformed", roles: OUTCOME, rows: LISTED },
    Case {
        flags: "--cb_adf",
        roles: &[(Role::Group, "g")],
        rows: "{\"g\":1,\"label\":1,\"x\":2}\n{\"g\":1,\"label\":0}",
    },
    Case { flags: "--oaa 3", roles: &[(Role::Weight, "w")], rows: r#"{"label":2,"w":0.5,"n|x":"y"}"# },
    Case {
        flags: "--auto",
        roles: &[],
        rows: r#"{"_label_cost":-1,"_label_probability":0.5,"_labelIndex":0,"_multi":[{"k":1}]}"#,
    },
];

pub fn run(input: &[u8]) {
    let (case, text) = pick(CASES, input);
    let rows: Vec<Value> =
        text.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect();
    let Ok(batch) = RecordBatch::try_from_iter(fields_of(&rows.iter().collect::<Vec<_>>())) else { return };
    let pieces = [
        batch.slice(0, batch.num_rows() / 2),
        batch.slice(batch.num_rows() / 2, batch.num_rows().div_ceil(2)),
    ];
    let roles = case.roles.iter().fold(Roles::default(), |roles, (role, name)| roles.with(*role, *name));
    let table = Table::new(RecordBatchIterator::new(pieces.map(Ok), batch.schema())).with_roles(roles);
    let table = table.repeatable().unwrap();
    let mut learner = Learner::new(&format!("{} -b 6", case.flags)).unwrap();
    _ = learner.fit(table.clone(), &FitOptions::default(), &mut ());
    _ = learner.predict_all(table.clone(), 2, &AtomicBool::new(false));
    _ = learner.set_actions_from(&table, None);
}

pub fn seeds() -> Vec<Vec<u8>> {
    seed_per_choice(CASES, |case| format!("{0}\n{0}", case.rows))
}

fn fields_of(objects: &[&Value]) -> Vec<(String, ArrayRef)> {
    let mut fields: Vec<(String, ArrayRef)> = Vec::new();
    for key in objects.iter().filter_map(|value| value.as_object()).flat_map(|object| object.keys()) {
        if fields.iter().all(|(name, _)| name != key) {
            fields.push((
                key.clone(),
                column_of(key, &objects.iter().map(|object| &object[key]).collect::<Vec<_>>()),
            ));
        }
    }
    fields
}

/// The first letter of the `key` picks among the types that can hold the values.
fn column_of(key: &str, values: &[&Value]) -> ArrayRef {
    let cells = || values.iter().copied();
    match (cells().find(|value| !value.is_null()), key.as_bytes()) {
        (Some(Value::Bool(_)), _) => Arc::new(BooleanArray::from_iter(cells().map(Value::as_bool))),
        (Some(Value::Number(_)), [b'a', b't', ..]) => Arc::new(
            TimestampMillisecondArray::from_iter(cells().map(Value::as_i64)).with_timezone("Asia/Tehran"),
        ),
        (Some(Value::Number(_)), [b'm', ..]) => {
            Arc::new(Decimal128Array::from_iter(cells().map(|value| Some(value.as_i64()?.into()))))
        }
        (Some(Value::Number(number)), _) if number.is_u64() => {
            Arc::new(UInt64Array::from_iter(cells().map(Value::as_u64)))
        }
        (Some(Value::Number(_)), _) => Arc::new(Float64Array::from_iter(cells().map(Value::as_f64))),
        (Some(Value::String(_)), [b'd', ..]) => {
            Arc::new(DictionaryArray::<Int32Type>::from_iter(cells().map(Value::as_str)))
        }
        (Some(Value::String(_)), [b's', ..]) => {
            Arc::new(StringViewArray::from_iter(cells().map(Value::as_str)))
        }
        (Some(Value::String(_)), _) => Arc::new(StringArray::from_iter(cells().map(Value::as_str))),
        (Some(Value::Array(_)), _) => {
            let items = column_of(key, &cells().filter_map(Value::as_array).flatten().collect::<Vec<_>>());
            let offsets =
                OffsetBuffer::from_lengths(cells().map(|value| value.as_array().map_or(0, Vec::len)));
            let field = Field::new_list_field(items.data_type().clone(), true);
            Arc::new(ListArray::new(
                field.into(),
                offsets,
                items,
                Some(cells().map(Value::is_array).collect()),
            ))
        }
        (Some(Value::Object(_)), _) => {
            let (fields, columns): (Vec<_>, _) = fields_of(values)
                .into_iter()
                .map(|(name, column)| (Field::new(name, column.data_type().clone(), true), column))
                .unzip();
            let nulls = Some(cells().map(Value::is_object).collect());
            Arc::new(StructArray::try_new_with_length(fields.into(), columns, nulls, values.len()).unwrap())
        }
        _ => Arc::new(NullArray::new(values.len())),
    }
}
