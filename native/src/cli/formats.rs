//! The flags that say how a file of events is read, wherever one is.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{Args, ValueEnum};
use leveret::data::{self, Csv, DecimalMark, Format, Role};
use leveret::{Config, Learner, files};

/// The heading in `--help` of the flags that only a table takes.
const CSV: &str = "Columns of CSV, Parquet and Arrow";

#[derive(Args, Clone)]
#[command(rename_all = "snake_case")]
pub struct FormatFlags {
    /// Read libsvm: label[:weight] [qid:N] index:value ...
    #[arg(long, group = "source_format", help_heading = "Input")]
    libsvm: bool,
    /// Read CSV or TSV under a header; any flag that names a column implies it
    #[arg(long, group = "source_format", help_heading = "Input")]
    csv: bool,
    /// Read PaddlePaddle's MultiSlot text, whose slots this JSON file lists
    #[arg(long, group = "source_format", value_name = "SCHEMA", help_heading = "Input")]
    multislot: Option<PathBuf>,

    #[command(flatten)]
    columns: ColumnFlags,
}

/// The flag that says what is on offer.
#[derive(Args, Clone)]
pub struct ActionsFlag {
    /// A table with the features of the actions that --action names, all of which are on offer; or in Parquet and Arrow, the column that lists each row's actions
    #[arg(long, value_name = "FILE|COLUMN", help_heading = "Input")]
    actions: Option<PathBuf>,
}

/// What `--actions` names.
pub enum Offered<'a> {
    Table(&'a Path),
    Column(String),
    Nothing,
}

impl ActionsFlag {
    /// A name that is no file's is a column's, if the `data` may have lists. For a pipe, the name itself must show that.
    pub fn offered(&self, data: Option<&Path>) -> Offered<'_> {
        let may_be_column = |name: &Path| match data.filter(|data| data.is_file() || data.is_dir()) {
            Some(data) => files::is_typed_table(data),
            None => name.extension().is_none(),
        };
        match &self.actions {
            Some(name) if name.exists() || !may_be_column(name) => Offered::Table(name),
            Some(name) => Offered::Column(name.to_string_lossy().into_owned()),
            None => Offered::Nothing,
        }
    }

    /// The name, which may be a file's.
    pub fn path(&self) -> Option<&Path> {
        self.actions.as_deref()
    }
}

impl Offered<'_> {
    /// Gives a learner the actions of the table. `key` is the column that `--action` names.
    pub fn give_to(&self, learner: &mut Learner, key: Option<&str>) -> Result<()> {
        let Self::Table(path) = self else { return Ok(()) };
        Ok(learner
            .set_actions_from(&*files::open_actions(path)?, key)
            .map_err(|error| error.in_file(path))?)
    }

    /// Gives the column its role.
    pub fn add_to(&self, format: Format) -> Format {
        let Self::Column(name) = self else { return format };
        let mut csv = if let Format::Csv(csv) = format { csv } else { Box::default() };
        csv.roles.columns.push((Role::Actions, name.clone()));
        Format::Csv(csv)
    }
}

#[derive(Args, Clone, Default, PartialEq)]
#[command(rename_all = "snake_case")]
struct ColumnFlags {
    /// The value or class to learn (default: the column called `label`)
    #[arg(long, value_name = "COLUMN", help_heading = CSV)]
    label: Option<String>,
    /// The importance weight
    #[arg(long, value_name = "COLUMN", help_heading = CSV)]
    weight: Option<String>,
    /// Consecutive rows that agree in it are ranked together, as one decision's actions
    #[arg(long, value_name = "COLUMN", help_heading = CSV)]
    group: Option<String>,
    /// In a bandit log, the name or the number of the action that was taken
    #[arg(long, value_name = "COLUMN", help_heading = CSV)]
    action: Option<String>,
    /// In a bandit log, what came of the action; higher is better
    #[arg(long, value_name = "COLUMN", help_heading = CSV)]
    reward: Option<String>,
    /// In a bandit log, how likely the action was
    #[arg(long, value_name = "COLUMN", help_heading = CSV)]
    probability: Option<String>,
    /// Text to copy to each prediction
    #[arg(long, value_name = "COLUMN", help_heading = CSV)]
    tag: Option<String>,
    /// Columns whose cells are categories even where they look like numbers
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', help_heading = CSV)]
    categorical: Vec<String>,
    /// Columns to leave out
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', help_heading = CSV)]
    ignore_columns: Vec<String>,
    /// The words that the label or action column has for 1, 2 and so on
    #[arg(long, value_name = "WORD,...", value_delimiter = ',', help_heading = CSV)]
    choices: Vec<String>,
    /// The number of the first action, 0 or 1 (default 1)
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(0..=1), help_heading = CSV)]
    first_action: Option<u8>,
    /// What parts the cells (default: what the header shows)
    #[arg(long, value_name = "CHARACTER", value_parser = parse_separator, help_heading = CSV)]
    csv_separator: Option<u8>,
    /// The columns' names, in place of the header's
    #[arg(long, value_name = "COLUMN,...", value_delimiter = ',', help_heading = CSV)]
    csv_header: Vec<String>,
    /// The first row is data; without --csv_header, the columns are called 1, 2 and so on
    #[arg(long, help_heading = CSV)]
    csv_no_file_header: bool,
    /// The decimal mark (default: what the first rows show)
    #[arg(long, value_enum, value_name = "MARK", help_heading = CSV)]
    decimal: Option<DecimalFlag>,
}

/// The values of `--decimal`.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum DecimalFlag {
    Point,
    Comma,
}

impl From<DecimalFlag> for DecimalMark {
    fn from(mark: DecimalFlag) -> Self {
        match mark {
            DecimalFlag::Point => Self::Point,
            DecimalFlag::Comma => Self::Comma,
        }
    }
}

impl FormatFlags {
    /// The format that the flags ask for. It reads the schema of `--multislot`.
    pub fn format(&self, config: &Config) -> Result<Format> {
        let names_columns = self.columns != ColumnFlags::default();
        if names_columns && (self.libsvm || self.multislot.is_some() || config.json || config.dsjson) {
            bail!("flags that name columns, such as --label, are for tables alone");
        }
        let format = match &self.multislot {
            Some(schema) => Format::MultiSlot(data::load_schema(schema)?.into()),
            None if self.libsvm => Format::Libsvm,
            None if self.csv || names_columns => Format::Csv(Box::new(self.columns.csv())),
            None => return Ok(Format::Vw),
        };
        if config.json || config.dsjson {
            bail!("--json and --dsjson cannot be used with --libsvm, --csv or --multislot");
        }
        Ok(format)
    }

    /// The column that `--action` names.
    pub fn action_column(&self) -> Option<&str> {
        self.columns.action.as_deref()
    }

    /// The file that `--multislot` names.
    pub fn schema_path(&self) -> Option<&Path> {
        self.multislot.as_deref()
    }
}

impl ColumnFlags {
    fn csv(&self) -> Csv {
        let named = [
            (Role::Label, &self.label),
            (Role::Weight, &self.weight),
            (Role::Group, &self.group),
            (Role::Action, &self.action),
            (Role::Reward, &self.reward),
            (Role::Probability, &self.probability),
            (Role::Tag, &self.tag),
        ];
        let mut csv = Csv::default();
        csv.roles.columns =
            named.into_iter().filter_map(|(role, name)| Some((role, name.clone()?))).collect();
        csv.roles.categorical.clone_from(&self.categorical);
        csv.roles.ignored.clone_from(&self.ignore_columns);
        csv.roles.choices.clone_from(&self.choices);
        csv.roles.actions_from_zero = self.first_action == Some(0);
        csv.names.clone_from(&self.csv_header);
        csv.is_headerless = self.csv_no_file_header;
        csv.separator = self.csv_separator;
        csv.decimal_mark = self.decimal.map(Into::into);
        csv
    }
}

fn parse_separator(text: &str) -> Result<u8, &'static str> {
    match text.as_bytes() {
        b"\\t" | b"tab" => Ok(b'\t'),
        [separator] if !b"\"\r\n".contains(separator) => Ok(*separator),
        _ => Err("expected one ASCII character that is not a quote, or `tab`"),
    }
}
