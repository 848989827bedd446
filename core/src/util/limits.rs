//! The sizes past which input is refused.

/// The largest `-b`. Hashes have 32 bits; on a 32-bit target the table must also fit in memory.
pub const MAX_BITS: u32 = if usize::BITS > 32 { 32 } else { 26 };

/// The most bytes of text in one event, over all of its lines.
pub const MAX_EVENT_BYTES: usize = 256 << 20;
/// About how many bytes at the start of an input are read a second time, with their names, for warnings.
pub(crate) const SAMPLED_BYTES: usize = 4 << 10;
/// The most that are, where events are long.
pub(crate) const MAX_SAMPLE_BYTES: usize = 1 << 20;
/// The most bytes of each name that are kept then.
pub(crate) const MAX_SAMPLE_NAME: usize = 100;
/// The most objects and arrays that may be inside one another.
pub const MAX_NESTING: usize = 64;
/// The most actions that one event may have, and the most slots.
pub const MAX_ACTIONS: usize = 1 << 20;
/// The largest product of one event's slots and its actions.
pub const MAX_SLOT_CHOICES: usize = 1 << 24;
/// The most bytes of a decision's own id, or of its subject.
pub const MAX_ID_BYTES: usize = 1 << 10;
/// The most features of one action or example, counting n-grams and crosses.
pub const MAX_TERMS: usize = 1 << 25;
/// The most namespaces in one cross.
pub const MAX_CROSS_ORDER: usize = 16;
/// The most crosses that `:` wildcards may expand to for one event.
pub const MAX_CROSSES: usize = 1 << 20;
/// The largest `--ngram` and `--skips`.
pub const MAX_GRAM: u32 = 16;
/// The most classes, fixed actions, or members of a bag or cover.
pub const MAX_MODELS: u32 = 1 << 20;

/// The most columns of a table, or slots of a MultiSlot schema.
pub const MAX_COLUMNS: usize = 1 << 20;
/// The most rows and features, counted together, in one group of a table.
pub const MAX_GROUP_SIZE: usize = 1 << 26;
/// The most actions that a learner may find by their names in tables.
pub const MAX_NAMED_ACTIONS: usize = 1 << 14;
/// The most rows above the header of a CSV file.
pub const MAX_TITLE_ROWS: usize = 32;
/// The most bytes in the records of one MultiSlot instance that are merged.
pub const MAX_INSTANCE_BYTES: usize = 4 << 20;

/// The most layers of a net, not counting its inputs.
pub const MAX_NET_LAYERS: usize = 256;
/// The most weights of a net, with each layer's cells rounded up to a multiple of 8.
pub const MAX_NET_WEIGHTS: usize = if usize::BITS > 32 { 1 << 27 } else { 1 << 24 };
/// The most distinct labels that may become a net's outputs.
pub const MAX_NET_CLASSES: usize = 1 << 10;
/// The most bytes of a net's file, once it is decompressed.
pub const MAX_NET_FILE_BYTES: usize = if usize::BITS > 32 { 1 << 32 } else { 1 << 30 };
