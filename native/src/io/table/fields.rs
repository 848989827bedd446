//! Arrow's fields as the columns that the engine reads. Each field of a struct is one.

use arrow_array::cast::AsArray;
use arrow_array::{Array, RecordBatch};
use arrow_buffer::NullBuffer;
use arrow_schema::{DataType, Field, Schema};
use leveret_core::format::{ColumnReader, Heading};
use leveret_core::limits::MAX_NESTING;
use leveret_core::{Error, Fault};

use super::column::ArrowColumn;
use super::part::Partition;

/// How a data frame's index is called in Arrow if it has no name.
const UNNAMED_INDEX: &str = "__index_level_";

/// The columns of one part.
pub(super) struct Columns {
    pub headings: Vec<Heading>,
    /// For each heading, where its cells are.
    places: Vec<Place>,
    /// The positions of the schema's fields that are read, which rise.
    pub projection: Vec<usize>,
    /// Whether each row is read as one object.
    are_objects: bool,
}

enum Place {
    /// Its position in the schema, and then in each struct.
    Field(Vec<usize>),
    /// It has one value for the whole part.
    Constant(ArrowColumn),
    Unused,
}

impl Columns {
    pub fn new(schema: &Schema, partitions: &[Partition]) -> Result<Self, Error> {
        let mut columns =
            Self { headings: Vec::new(), places: Vec::new(), projection: Vec::new(), are_objects: false };
        for (position, field) in schema.fields().iter().enumerate() {
            if !field.name().starts_with(UNNAMED_INDEX) {
                columns.add(field, vec![field.name().clone()], vec![position])?;
            }
        }
        for Partition { name, value } in
            partitions.iter().filter(|partition| schema.index_of(&partition.name).is_err())
        {
            columns.headings.push(Heading { path: vec![name.clone()], ..Heading::default() });
            columns.places.push(Place::Constant(ArrowColumn::constant(value.as_deref())));
        }
        if columns.headings.is_empty() {
            return Err(Fault::Empty("there is no column").into());
        }
        Ok(columns)
    }

    fn add(&mut self, field: &Field, path: Vec<String>, positions: Vec<usize>) -> Result<(), Error> {
        // Keys that start with `_` mean something else than a column's name would.
        let is_plain = |field: &Field| !field.name().starts_with('_') || field.name() == "_id";
        match field.data_type() {
            _ if path.len() > MAX_NESTING => {
                return Err(Fault::TooLarge { what: "the nesting", limit: MAX_NESTING }.into());
            }
            DataType::Struct(fields) if is_plain(field) && fields.iter().all(|field| is_plain(field)) => {
                for (position, field) in fields.iter().enumerate() {
                    self.add(
                        field,
                        [&path[..], &[field.name().clone()]].concat(),
                        [&positions[..], &[position]].concat(),
                    )?;
                }
            }
            kind => {
                self.headings.push(Heading {
                    path,
                    is_nested: kind.is_nested(),
                    item_fields: item_fields(kind),
                });
                self.places.push(Place::Field(positions));
            }
        }
        Ok(())
    }

    /// Leaves out the columns that `reader` does not use, so that they are not decoded, and may have any type.
    pub fn keep_those_of(&mut self, reader: &ColumnReader) {
        self.are_objects = reader.reads_objects();
        for (place, is_used) in self.places.iter_mut().zip(reader.used_columns(self.headings.len())) {
            match place {
                _ if !is_used => *place = Place::Unused,
                Place::Field(positions) => self.projection.push(positions[0]),
                _ => {}
            }
        }
        self.projection.dedup();
    }

    /// The columns of a batch that has the fields of the projection.
    pub fn of(&self, batch: &RecordBatch) -> Result<Vec<ArrowColumn>, Error> {
        if self.are_objects {
            let fields = batch.schema_ref().fields().iter().zip(batch.columns());
            let fields = fields.map(|(field, array)| {
                Ok((field.name().clone(), ArrowColumn::new(field.name(), array, None)?))
            });
            return Ok(vec![ArrowColumn::of_fields(fields.collect::<Result<_, Error>>()?)]);
        }
        let column_at = |(place, heading): (&Place, &Heading)| match place {
            Place::Field(positions) => {
                let mut array = batch.column(self.projection.partition_point(|other| *other < positions[0]));
                let mut nulls = None;
                for position in &positions[1..] {
                    nulls = NullBuffer::union(nulls.as_ref(), array.nulls());
                    array = array.as_struct().column(*position);
                }
                ArrowColumn::new(&heading.path.join("."), array, nulls.as_ref())
            }
            Place::Constant(column) => Ok(column.clone()),
            Place::Unused => Ok(ArrowColumn::constant(None)),
        };
        self.places.iter().zip(&self.headings).map(column_at).collect()
    }
}

fn item_fields(kind: &DataType) -> Option<Vec<String>> {
    let (DataType::List(item) | DataType::LargeList(item) | DataType::FixedSizeList(item, _)) = kind else {
        return None;
    };
    let DataType::Struct(fields) = item.data_type() else { return Some(Vec::new()) };
    Some(fields.iter().map(|field| field.name().clone()).collect())
}
