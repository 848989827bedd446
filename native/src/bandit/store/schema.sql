-- Version 1 of a store. Times are milliseconds since 1970, and each BYTEA is one zstd frame.

CREATE TABLE IF NOT EXISTS leveret_store (version BIGINT PRIMARY KEY);

-- Whoever changes a bandit holds the lock on its row.
CREATE TABLE IF NOT EXISTS leveret_bandits (
  name TEXT PRIMARY KEY,
  generation BIGINT NOT NULL, -- Random, to tell it from a deleted bandit of the same name.
  settings TEXT NOT NULL, -- JSON, with what takes the place of the server's settings.
  keep BIGINT NOT NULL, -- How long a decision stays in the log.
  newest BIGINT NOT NULL, -- The position of the journal's last entry. Positions count from 1, without gaps.
  trimmed BIGINT NOT NULL, -- The entries up to this position may be gone.
  snapshot BIGINT NOT NULL, -- The position of the last entry that the snapshot includes.
  snapshot_parts BIGINT NOT NULL,
  snapshot_time BIGINT NOT NULL,
  snapshot_flags TEXT NOT NULL, -- The flags that were laid over its model.
  has_clients BIGINT NOT NULL, -- 1 once a connected bandit has sent events.
  grace BIGINT NOT NULL -- No window ends before this time.
);

-- An entry's changes are in two rows. This has those that have no line in the log. Each change is its length, as a
-- little-endian u32, and the bytes that docs/formats.md specifies.
CREATE TABLE IF NOT EXISTS leveret_journal (
  bandit TEXT NOT NULL,
  entry BIGINT NOT NULL,
  changes BYTEA NOT NULL,
  PRIMARY KEY (bandit, entry)
);

-- This has the decisions that the entry settled, if there are any. It outlives the entry.
CREATE TABLE IF NOT EXISTS leveret_log (
  bandit TEXT NOT NULL,
  entry BIGINT NOT NULL,
  stored BIGINT NOT NULL,
  default_reward BIGINT NOT NULL, -- The bits of an f32.
  changes BYTEA NOT NULL,
  PRIMARY KEY (bandit, entry)
);

-- The parts of a snapshot make a checkpoint, which is a .lvr file.
CREATE TABLE IF NOT EXISTS leveret_snapshots (
  bandit TEXT NOT NULL,
  entry BIGINT NOT NULL,
  part BIGINT NOT NULL,
  bytes BYTEA NOT NULL,
  PRIMARY KEY (bandit, entry, part)
);

-- How far each connected bandit's decisions have been taken.
CREATE TABLE IF NOT EXISTS leveret_clients (
  bandit TEXT NOT NULL,
  client BIGINT NOT NULL,
  mark BIGINT NOT NULL,
  stored BIGINT NOT NULL,
  PRIMARY KEY (bandit, client)
);
