//! The files that programs write. Their checksums are mended first, or no change would get past them.

use std::sync::LazyLock;

use leveret::data::{Dataset, Format};
use leveret::engine::{
    self, BanditModel, BanditObserver, BanditOptions, Input, Learner, ModelOptions, OwnedLearner, Record,
    Workspace,
};
use leveret::net::Samples;
use leveret::{Bandit, Config, ModelFormat, Net};

use crate::learner;
use crate::logs::{Kind, Log};
use crate::texts::{LEARNERS, is_small, use_dataset};

const KINDS: [Kind; 7] =
    [Kind::Signs, Kind::Counts, Kind::Classes, Kind::Numbered, Kind::Actions, Kind::Slots, Kind::Slates];
const ROWS: &[u8] = b"0\t1\t1\n1\t0\t0\n1\t1\t1\n0\t0\t0\n";

/// The flags that models are loaded under. One with another `-b` is refused before its table is made.
static SMALL_TABLE: LazyLock<Config> = LazyLock::new(|| "-b 6".parse().unwrap());

pub fn lvr(input: &[u8]) {
    let file = with_checksums(input);
    net(&file);
    // The first section holds the flags.
    let flags = file.get(20..).and_then(|rest| rest.get(..u32_at(&file, 16)?)).unwrap_or_default();
    if String::from_utf8_lossy(flags).parse().is_ok_and(|config| is_small(&config))
        && let Ok(learner) = Learner::load(&file, &SMALL_TABLE, leveret::best_level())
    {
        use_learner(learner);
        use_checkpoint(&file);
    }
}

/// Restores the pending decisions of a checkpoint, and learns and logs each.
fn use_checkpoint(file: &[u8]) {
    let options = ModelOptions { flags: SMALL_TABLE.clone(), ..ModelOptions::default() };
    let Ok(model) = BanditModel::<OwnedLearner>::load(file, options) else { return };
    let mut bandit = engine::Bandit::new(model, BanditOptions::with_seed(1), LineWriter).unwrap();
    _ = bandit.restore(file);
    _ = bandit.report();
    bandit.finish();
    _ = bandit.checkpoint();
}

/// Writes the log line of each decision that is settled, and drops it.
struct LineWriter;

impl BanditObserver for LineWriter {
    fn settled(&mut self, record: &Record, default_reward: f32) {
        record.write_line(Some(default_reward), &mut Vec::new());
    }
}

pub fn lvr_seeds() -> Vec<Vec<u8>> {
    let bandit =
        Bandit::builder().flags("--cb_explore_adf -b 6").max_pending_bytes(9000).seed(1).build().unwrap();
    bandit.offer(&(), &["a", "b"]).id("own").count(2).choose().unwrap();
    let ids = [(); 2].map(|()| bandit.choose(&serde_json::json!({ "u": [1, "a"] }), &["a", "b"]).unwrap().id);
    bandit.reward(&ids[0], 1.0).unwrap();
    trained()
        .map(|learner| learner.save())
        .chain([bandit.checkpoint().unwrap(), trained_net().save()])
        .chain([include_bytes!("../../stored/auto-shop.lvr").into()])
        .collect()
}

pub fn lvd(input: &[u8]) {
    if let Ok(dataset) = Dataset::load(&with_checksums(input)) {
        use_dataset(
            &dataset,
            &["-q ::", "--oaa 4", "--cb 4", "--cb_explore_adf", "--auto", "--ccb_explore_adf", "--slates"],
        );
    }
}

pub fn lvd_seeds() -> Vec<Vec<u8>> {
    let logs = KINDS.map(|kind| (Log::new(kind, 1).text().into_bytes(), Format::Vw));
    let tables = crate::texts::libsvm_seeds().into_iter().map(|text| (text, Format::Libsvm));
    let store =
        |(text, format): (Vec<u8>, _)| Dataset::parse(&text, format, &Config::default()).unwrap().save();
    logs.into_iter().chain(tables).map(store).collect()
}

pub fn vw(input: &[u8]) {
    let file = with_vw_checksum(input);
    if let Ok(learner) =
        Learner::load_any(file.as_deref().unwrap_or(input), &SMALL_TABLE, leveret::best_level())
        && is_small(learner.config())
    {
        use_learner(learner);
    }
}

pub fn vw_seeds() -> Vec<Vec<u8>> {
    let save = |learner: Learner| leveret::Learner::from(learner).save_as(ModelFormat::VowpalWabbit).ok();
    trained().filter_map(save).collect()
}

pub fn net(input: &[u8]) {
    let Ok(net) = Net::load(input) else { return };
    assert!(Net::load(&net.save()).is_ok());
    _ = net.to_bbnet();
    _ = net.predict(&vec![0.5; net.inputs()]);
    if net.edges() < 100 && !input.starts_with(b"#") {
        _ = net.train_further(&Samples::from_tsv(ROWS, None).unwrap(), "--batches 4");
    }
}

pub fn bbnet_seeds() -> Vec<Vec<u8>> {
    let sparse =
        "##bbnet\n#sparse\n#coding A48\n#layers 2\n#dims 2 2\nI3 1\nW3 SIG 0 o`000\nH4 3\nW4 TANH 0 0 0\n";
    vec![trained_net().to_bbnet().unwrap().into(), sparse.into()]
}

/// Learns an event of each kind, and saves in each format.
pub fn use_learner(mut learner: Learner) {
    static LOGS: LazyLock<[String; 7]> = LazyLock::new(|| KINDS.map(|kind| Log::new(kind, 1).text()));
    // Long crosses and n-grams are slow on whole logs, so they get one short example.
    let config = learner.config();
    if config.interactions.iter().chain(&config.cubic).next().is_some()
        || config.skips.iter().any(|it| it.count > 2)
    {
        _ = Workspace::new(&learner).learn(&mut learner, Input::Text(b"1 |a x y |U z"));
    } else {
        let mut workspace = Workspace::new(&learner);
        for log in &*LOGS {
            _ = workspace.learn(&mut learner, Input::Text(log.as_bytes()));
        }
    }
    Learner::load(&learner.save(), &Config::default(), leveret::best_level()).unwrap();
    _ = learner.save_as(ModelFormat::VowpalWabbit, &learner.predict_state(), &mut |_| {});
    _ = learner.warnings();
}

/// Each of [`LEARNERS`], after it has learned a short log.
fn trained() -> impl Iterator<Item = Learner> {
    LEARNERS.iter().map(|(kind, flags)| {
        let mut learner = learner(flags);
        Workspace::new(&learner)
            .learn(&mut learner, Input::Text(Log::new(*kind, 1).text().as_bytes()))
            .unwrap();
        learner
    })
}

fn trained_net() -> Net {
    Net::train(&Samples::from_tsv(ROWS, None).unwrap(), "--dims 2,3,1 --batches 2").unwrap().0
}

fn u32_at(file: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?) as usize)
}

/// A `.lvr` or `.lvd` file with the checksums that its content calls for.
fn with_checksums(input: &[u8]) -> Vec<u8> {
    let mut file = input.to_vec();
    let mut checksum = crc32fast::Hasher::new();
    // The first checksum also covers the magic number and the version, which come before the first section.
    let mut unsummed = 0;
    let mut section = 12;
    while let Some(length) = u32_at(&file, section + 4) {
        let end = section + 8 + length;
        if end + 4 > file.len() {
            break;
        }
        checksum.update(&file[unsummed..end]);
        file[end..end + 4].copy_from_slice(&checksum.clone().finalize().to_le_bytes());
        section = end + 4;
        unsummed = section;
    }
    file
}

/// A model of Vowpal Wabbit with the checksum that its header calls for, or `None` if the header is cut short.
fn with_vw_checksum(input: &[u8]) -> Option<Vec<u8>> {
    // The version comes first, and is not summed.
    let mut header = VwHeader { file: input, at: 4 + u32_at(input, 0)?, checksum: 0 };
    let id_length = header.count()?;
    // The id, a marker, the least and greatest label, `-b` and `--lda`.
    for length in [id_length, 1, 4, 4, 4, 4] {
        header.field(length)?;
    }
    // The lists of `--ngram` and `--skips`.
    for _ in 0..2 {
        for _ in 0..header.count()? {
            header.field(3)?;
        }
    }
    let flags_length = header.count()?;
    header.field(flags_length)?;
    let mut file = input.to_vec();
    file.get_mut(header.at + 4..header.at + 8)?.copy_from_slice(&header.checksum.to_le_bytes());
    Some(file)
}

/// Reads the header of a model of Vowpal Wabbit, and sums it as that does: a field at a time.
struct VwHeader<'a> {
    file: &'a [u8],
    at: usize,
    checksum: u32,
}

impl VwHeader<'_> {
    fn field(&mut self, length: usize) -> Option<&[u8]> {
        let bytes = self.file.get(self.at..self.at + length)?;
        self.at += length;
        if length > 0 {
            self.checksum = murmur3::murmur3_32_of_slice(bytes, self.checksum);
        }
        Some(bytes)
    }

    /// Reads a field that is a count or a length.
    fn count(&mut self) -> Option<usize> {
        u32_at(self.field(4)?, 0)
    }
}
