//! The store's statements, which are the same for both databases. `schema.sql` describes the tables.

use zstd::bulk::Compressor;

use super::database::Parameter::{Bytes, Integer, Text};
use super::database::{Database, DatabaseError, Location, Row};
use super::error::StoreError;

const VERSION: u64 = 1;
/// How long a decision stays in a new bandit's log: 30 days, in milliseconds.
const DEFAULT_KEEP: u64 = 30 * 86_400_000;
/// A fast level, which still finds what the decisions of an entry share.
const COMPRESSION_LEVEL: i32 = -1;
/// The rows that one statement reads or sweeps away.
const PAGE: u64 = 32;

/// A connection to a store.
pub(super) struct Tables {
    database: Box<dyn Database>,
    compressor: Compressor<'static>,
}

/// A row of `leveret_bandits`.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Head {
    pub name: String,
    pub generation: u64,
    pub settings: String,
    pub keep: u64,
    pub newest: u64,
    pub trimmed: u64,
    pub snapshot: Snapshot,
    pub has_clients: bool,
    pub grace: u64,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Snapshot {
    /// It is 0 until the bandit's first transaction has ended.
    pub entry: u64,
    pub parts: u64,
    pub time: u64,
    pub flags: String,
}

/// One transaction's changes to one bandit, compressed.
pub(super) struct Entry {
    pub position: u64,
    pub unlogged: Vec<u8>,
    pub logged: Vec<u8>,
}

/// The changes of an entry that have a line in the log. Those that are read are compressed.
pub(super) struct LogRow<C> {
    pub position: u64,
    pub time: u64,
    pub default_reward: f32,
    pub changes: C,
}

/// What a sweep has found.
pub(super) struct Swept {
    pub has_more: bool,
    pub has_deleted: bool,
}

impl Tables {
    /// Connects, and makes the tables if they are not there.
    pub fn open(location: &Location) -> Result<Self, DatabaseError> {
        let mut database = location.connect()?;
        let read_version = |database: &mut dyn Database| {
            database.run("SELECT MAX(version) FROM leveret_store", &[]).map(first_integer)
        };
        // A store that is set up is opened without a write, so a full disk does not keep it from being read.
        let version = read_version(&mut *database).or_else(|_| {
            database.run_script(database.dialect().begin_setup)?;
            database.run_script(include_str!("schema.sql"))?;
            database
                .run("INSERT INTO leveret_store VALUES ($1) ON CONFLICT DO NOTHING", &[Integer(VERSION)])?;
            database.run_script("COMMIT")?;
            read_version(&mut *database)
        })?;
        if version != VERSION {
            return Err(DatabaseError(format!(
                "it has version {version}, and this release reads only {VERSION}"
            )));
        }
        let mut compressor = Compressor::new(COMPRESSION_LEVEL)?;
        compressor.include_checksum(true)?;
        Ok(Self { database, compressor })
    }

    pub fn begin(&mut self) -> Result<(), DatabaseError> {
        self.database.run_script(self.database.dialect().begin)
    }

    pub fn commit(&mut self) -> Result<(), DatabaseError> {
        self.database.run_script("COMMIT")
    }

    /// Overwrites what is left of deleted rows. No transaction may be under way.
    pub fn scrub(&mut self) -> Result<(), DatabaseError> {
        self.database.run_script(self.database.dialect().scrub)
    }

    pub fn heads(&mut self) -> Result<Vec<Head>, DatabaseError> {
        Ok(self.database.run("SELECT * FROM leveret_bandits", &[])?.into_iter().map(Head::of).collect())
    }

    /// A bandit's head, which no other process can change until the transaction ends.
    pub fn lock(&mut self, name: &str) -> Result<Option<Head>, DatabaseError> {
        Ok(self.database.run(self.database.dialect().lock_bandit, &[Text(name)])?.pop().map(Head::of))
    }

    /// Adds a bandit that has no snapshot yet, unless another process has.
    pub fn create(&mut self, name: &str, generation: u64) -> Result<(), DatabaseError> {
        let statement = "INSERT INTO leveret_bandits VALUES ($1, $2, '{}', $3, 0, 0, 0, 0, 0, '', 0, 0) ON CONFLICT DO NOTHING";
        self.database.run(statement, &[Text(name), Integer(generation), Integer(DEFAULT_KEEP)]).map(drop)
    }

    pub fn update(&mut self, head: &Head) -> Result<(), DatabaseError> {
        let statement = "UPDATE leveret_bandits SET settings = $2, newest = $3, trimmed = $4, snapshot = $5,
            snapshot_parts = $6, snapshot_time = $7, snapshot_flags = $8, has_clients = $9, grace = $10,
            keep = $11 WHERE name = $1";
        let parameters = [
            Text(&head.name),
            Text(&head.settings),
            Integer(head.newest),
            Integer(head.trimmed),
            Integer(head.snapshot.entry),
            Integer(head.snapshot.parts),
            Integer(head.snapshot.time),
            Text(&head.snapshot.flags),
            Integer(head.has_clients.into()),
            Integer(head.grace),
            Integer(head.keep),
        ];
        self.database.run(statement, &parameters).map(drop)
    }

    pub fn delete(&mut self, name: &str) -> Result<(), DatabaseError> {
        let statements = [
            "DELETE FROM leveret_bandits WHERE name = $1",
            "DELETE FROM leveret_journal WHERE bandit = $1",
            "DELETE FROM leveret_log WHERE bandit = $1",
            "DELETE FROM leveret_snapshots WHERE bandit = $1",
            "DELETE FROM leveret_clients WHERE bandit = $1",
        ];
        statements.into_iter().try_for_each(|statement| self.database.run(statement, &[Text(name)]).map(drop))
    }

    /// Adds an entry, at the position of its `logged` changes.
    pub fn append(
        &mut self,
        name: &str,
        unlogged: &[u8],
        logged: LogRow<&[u8]>,
    ) -> Result<(), DatabaseError> {
        let LogRow { position, time, default_reward, changes } = logged;
        let unlogged = self.compressor.compress(unlogged)?;
        let parameters = [Text(name), Integer(position), Bytes(&unlogged)];
        self.database.run("INSERT INTO leveret_journal VALUES ($1, $2, $3)", &parameters)?;
        if changes.is_empty() {
            return Ok(());
        }
        let changes = self.compressor.compress(changes)?;
        let default_reward = Integer(default_reward.to_bits().into());
        let parameters = [Text(name), Integer(position), Integer(time), default_reward, Bytes(&changes)];
        self.database.run("INSERT INTO leveret_log VALUES ($1, $2, $3, $4, $5)", &parameters).map(drop)
    }

    /// Some of the entries that come after a position.
    pub fn entries(&mut self, name: &str, after: u64) -> Result<Vec<Entry>, DatabaseError> {
        let statement = "SELECT journal.entry, journal.changes,
                (SELECT changes FROM leveret_log WHERE bandit = $1 AND entry = journal.entry)
            FROM leveret_journal journal WHERE bandit = $1 AND entry > $2 ORDER BY entry LIMIT $3";
        let rows = self.database.run(statement, &[Text(name), Integer(after), Integer(PAGE)])?;
        let entry_of =
            |mut row: Row| Entry { position: row.integer(), unlogged: row.bytes(), logged: row.bytes() };
        Ok(rows.into_iter().map(entry_of).collect())
    }

    /// Some of the log's rows that come after a position, and were stored at the time `since` or later.
    pub fn log(&mut self, name: &str, after: u64, since: u64) -> Result<Vec<LogRow<Vec<u8>>>, DatabaseError> {
        let statement = "SELECT entry, stored, default_reward, changes FROM leveret_log
            WHERE bandit = $1 AND entry > $2 AND stored >= $3 ORDER BY entry LIMIT $4";
        let rows =
            self.database.run(statement, &[Text(name), Integer(after), Integer(since), Integer(PAGE)])?;
        let log_row_of = |mut row: Row| LogRow {
            position: row.integer(),
            time: row.integer(),
            default_reward: f32::from_bits(row.integer() as u32),
            changes: row.bytes(),
        };
        Ok(rows.into_iter().map(log_row_of).collect())
    }

    /// Adds the next part to a snapshot.
    pub fn add_part(
        &mut self,
        name: &str,
        snapshot: &mut Snapshot,
        bytes: &[u8],
    ) -> Result<(), DatabaseError> {
        let bytes = self.compressor.compress(bytes)?;
        let parameters = [Text(name), Integer(snapshot.entry), Integer(snapshot.parts), Bytes(&bytes)];
        snapshot.parts += 1;
        self.database.run("INSERT INTO leveret_snapshots VALUES ($1, $2, $3, $4)", &parameters).map(drop)
    }

    /// The checkpoint in a bandit's snapshot.
    pub fn checkpoint(&mut self, head: &Head) -> Result<Vec<u8>, StoreError> {
        let statement = "SELECT bytes FROM leveret_snapshots WHERE bandit = $1 AND entry = $2 AND part = $3";
        let mut checkpoint = Vec::new();
        for part in 0..head.snapshot.parts {
            let mut rows = self
                .database
                .run(statement, &[Text(&head.name), Integer(head.snapshot.entry), Integer(part)])?;
            let mut row = rows.pop().ok_or(StoreError::unreadable("a part of its snapshot is missing"))?;
            checkpoint.append(&mut decompress(&row.bytes())?);
        }
        Ok(checkpoint)
    }

    /// The mark of a client, or 0.
    pub fn mark(&mut self, name: &str, client: u64) -> Result<u64, DatabaseError> {
        let statement = "SELECT mark FROM leveret_clients WHERE bandit = $1 AND client = $2";
        self.database.run(statement, &[Text(name), Integer(client)]).map(first_integer)
    }

    pub fn set_mark(&mut self, name: &str, client: u64, mark: u64, now: u64) -> Result<(), DatabaseError> {
        let statement = "INSERT INTO leveret_clients VALUES ($1, $2, $3, $4)
            ON CONFLICT (bandit, client) DO UPDATE SET mark = $3, stored = $4";
        self.database.run(statement, &[Text(name), Integer(client), Integer(mark), Integer(now)]).map(drop)
    }

    /// Deletes a few of the rows that the snapshot has replaced, and of the log's rows from before `log_start`. It forgets
    /// the clients that have been silent since `clients_start`.
    pub fn sweep(&mut self, head: &Head, log_start: u64, clients_start: u64) -> Result<Swept, DatabaseError> {
        let name = Text(&head.name);
        let journal = "DELETE FROM leveret_journal WHERE bandit = $1 AND entry IN
            (SELECT entry FROM leveret_journal WHERE bandit = $1 AND entry <= $2 ORDER BY entry LIMIT $3) RETURNING entry";
        let log = "DELETE FROM leveret_log WHERE bandit = $1 AND stored < $4 AND entry IN
            (SELECT entry FROM leveret_log WHERE bandit = $1 AND entry <= $2 ORDER BY entry LIMIT $3) RETURNING entry";
        let snapshots = "DELETE FROM leveret_snapshots WHERE bandit = $1 AND (entry, part) IN
            (SELECT entry, part FROM leveret_snapshots WHERE bandit = $1 AND entry < $2 LIMIT 1) RETURNING entry";
        let clients = "DELETE FROM leveret_clients WHERE bandit = $1 AND stored < $2";
        let trimmed = Integer(head.trimmed);
        // The journal's rows go first, since an entry that had lost only its row of the log would look whole.
        if !self.database.run(journal, &[name, trimmed, Integer(PAGE)])?.is_empty()
            || !self.database.run(snapshots, &[name, Integer(head.snapshot.entry)])?.is_empty()
        {
            return Ok(Swept { has_more: true, has_deleted: true });
        }
        let lines = self.database.run(log, &[name, trimmed, Integer(PAGE), Integer(log_start)])?;
        self.database.run(clients, &[name, Integer(clients_start)])?;
        Ok(Swept { has_more: lines.len() as u64 == PAGE, has_deleted: !lines.is_empty() })
    }
}

impl Head {
    fn of(mut row: Row) -> Self {
        Self {
            name: row.text(),
            generation: row.integer(),
            settings: row.text(),
            keep: row.integer(),
            newest: row.integer(),
            trimmed: row.integer(),
            snapshot: Snapshot {
                entry: row.integer(),
                parts: row.integer(),
                time: row.integer(),
                flags: row.text(),
            },
            has_clients: row.integer() != 0,
            grace: row.integer(),
        }
    }
}

/// Calls `take` with each of a row's compressed changes, and returns their size.
pub(super) fn for_each_change(
    compressed: &[u8],
    mut take: impl FnMut(&[u8]) -> Result<(), leveret_core::Error>,
) -> Result<usize, StoreError> {
    let changes = decompress(compressed)?;
    let mut rest = &changes[..];
    while let Some((length, after)) = rest.split_first_chunk() {
        let split = after.split_at_checked(u32::from_le_bytes(*length) as usize);
        let (change, after) = split.ok_or(StoreError::unreadable("a change is cut off"))?;
        take(change).map_err(StoreError::unreadable)?;
        rest = after;
    }
    Ok(changes.len())
}

fn decompress(frame: &[u8]) -> Result<Vec<u8>, StoreError> {
    if frame.is_empty() { Ok(Vec::new()) } else { zstd::decode_all(frame).map_err(StoreError::unreadable) }
}

fn first_integer(rows: Vec<Row>) -> u64 {
    rows.into_iter().next().map_or(0, |mut row| row.integer())
}
