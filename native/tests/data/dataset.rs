use leveret::data::{Dataset, Format, Roles, Shape, TextWriter};
use leveret::engine::Batch;
use leveret::{Config, Learner};

use crate::{SCHEMA, assert_learns_as, content, multislot, parse, targets};

/// A text of each shape, with flags that can learn it.
const LOGS: [(Shape, &str, &str); 5] = [
    (Shape::Examples, "-q ab", "1 2 0.5 'tag |a x:0.25 y:word |b 7\n-1 | z\n|about this\n"),
    (Shape::Numbered, "--cb 3", "3:-1:0.5 |a x\n1:0.5:0.25 |a y\n"),
    (Shape::Decisions, "--cb_explore_adf -q UA", "shared |U u\n|A a\n0:-1:0.5 |A b\n\n0:1:0.5 |A a\n|A c\n"),
    (
        Shape::Slots,
        "--ccb_explore_adf",
        "ccb shared |U u\nccb action |A a\nccb action |A b\nccb action |A c\n\
         ccb slot 2:-1:0.5 0,2 |S s\nccb slot 1:0:0.5 |S t\n",
    ),
    (
        Shape::Slates,
        "--slates",
        "slates shared -1 |U u\nslates action 0 |A a\nslates action 1 |A b\nslates action 1 |A c\n\
         slates slot 0:1 |S s\nslates slot 1:0.5 |S t\n",
    ),
];

/// Groups of one to three rows, whose labels and values count the rows.
fn groups(count: usize) -> Dataset {
    let qids = (0..count).flat_map(|group| [group; 3].into_iter().take(1 + group % 3));
    let rows = qids.enumerate().map(|(row, qid)| format!("{row} qid:{qid} {}:{row}\n", row << (row % 40)));
    parse(&rows.collect::<String>(), &Format::Libsvm).unwrap()
}

#[test]
fn every_kind_of_log_survives_storing_copying_and_writing() {
    for (shape, flags, text) in LOGS {
        let dataset = parse(text, &Format::Vw).unwrap();
        assert_eq!(dataset.source_info().shape, shape);
        assert_learns_as(&Dataset::load(&dataset.save()).unwrap(), flags, text);

        let mut twice = dataset.clone();
        twice.append(&dataset).unwrap();
        assert_learns_as(&twice.slice(dataset.len()..), flags, text);

        let mut written = Vec::new();
        TextWriter::new(dataset.source_info(), &Config::default())
            .write(dataset.batch(), &mut written)
            .unwrap();
        assert_learns_as(&dataset, flags, std::str::from_utf8(&written).unwrap());
    }
}

#[test]
fn parts_and_batches_add_up_to_the_whole() {
    let dataset = groups(5000);
    let mut joined = Dataset::default();
    for part in dataset.partition(7) {
        assert!((714..=715).contains(&part.len()));
        joined.append(&part).unwrap();
    }
    assert_eq!(content(&joined), content(&dataset));
    assert_eq!(content(&Dataset::load(&dataset.save()).unwrap()), content(&dataset));

    assert_eq!(dataset.batches(2048).map(|batch| batch.len()).collect::<Vec<_>>(), [2048, 2048, 904]);
    let mut batches = dataset.batches(3);
    let mut batch = Batch::default();
    assert!(batches.next_into(&mut batch) && batches.next_into(&mut batch));
    assert_eq!(&batch, dataset.slice(3..=5).batch());
    assert_eq!((dataset.slice(4998..9999).len(), dataset.slice(9999..).len()), (2, 0));
}

#[test]
fn a_shuffle_moves_whole_groups_by_its_seed() {
    let dataset = groups(300);
    let each_group =
        |dataset: &Dataset| dataset.partition(300).map(|group| content(&group)).collect::<Vec<_>>();
    let mut shuffled = each_group(&dataset.shuffled(1));
    assert_eq!(shuffled, each_group(&dataset.shuffled(1)));
    assert_ne!(shuffled, each_group(&dataset.shuffled(2)));
    shuffled.sort_by_key(|group| group.values[0] as u32);
    assert_eq!(shuffled, each_group(&dataset));

    let three = parse("0\n1\n2", &Format::Libsvm).unwrap();
    let mut orders = std::collections::HashMap::new();
    for seed in 0..6000 {
        *orders.entry(format!("{:?}", targets(&three.shuffled(seed)))).or_insert(0) += 1;
    }
    // 1000 each, give or take five standard deviations.
    assert!(orders.len() == 6 && orders.values().all(|count| (855..1145).contains(count)), "{orders:?}");
}

#[test]
fn other_shapes_and_hashes_do_not_mix() {
    let mut plain = parse("1 |a x", &Format::Vw).unwrap();
    assert!(plain.append(&groups(1)).unwrap_err().to_string().contains("another kind"));
    let seeded = Dataset::parse(b"1 |a x", Format::Vw, &"--hash_seed 1".parse().unwrap()).unwrap();
    assert!(plain.append(&seeded).unwrap_err().to_string().contains("--hash_seed"));
    assert_eq!(plain.len(), 1);
    assert!(
        Learner::new("").unwrap().learn_dataset(&seeded).unwrap_err().to_string().contains("--hash_seed")
    );
    assert!(Learner::new("--hash_seed 1").unwrap().learn_dataset(&groups(2)).is_ok());
}

#[test]
fn a_damaged_file_is_refused() {
    let file = groups(4).save();
    for at in 0..file.len() {
        let mut flipped = file.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(Dataset::load(&flipped).is_err() && Dataset::load(&file[..at]).is_err(), "byte {at}");
    }
    assert!(Dataset::load(&file.repeat(2)).is_err());
}

/// Changes bytes in a file's sections, and puts its checksums right.
fn forge(file: &mut [u8], random: &mut fastrand::Rng) {
    // The sections follow the magic number and the version.
    let mut start = 12;
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(&file[..start]);
    while start < file.len() {
        let end = start + 8 + u32::from_le_bytes(*file[start + 4..].first_chunk().unwrap()) as usize;
        let changes = if end > start + 8 { random.usize(0..3) } else { 0 };
        for _ in 0..changes {
            file[random.usize(start + 8..end)] = random.choice([0, 1, 2, 3, 0x7f, 0xff]).unwrap();
        }
        checksum.update(&file[start..end]);
        file[end..end + 4].copy_from_slice(&checksum.clone().finalize().to_le_bytes());
        start = end + 4;
    }
}

#[test]
fn no_file_with_right_checksums_makes_a_learner_or_a_writer_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut learned = 0;
    let logs = LOGS.map(|(_, flags, text)| (flags, parse(text, &Format::Vw).unwrap()));
    for (flags, dataset) in logs.into_iter().chain([("--cb_adf", groups(3)), ("", groups(3))]) {
        for _ in 0..3000 {
            let mut file = dataset.save();
            forge(&mut file, &mut random);
            let Ok(forged) = Dataset::load(&file) else { continue };
            let _ = TextWriter::new(forged.source_info(), &Config::default())
                .write(forged.batch(), &mut Vec::new());
            learned +=
                usize::from(Learner::new(&format!("{flags} -b 6")).unwrap().learn_dataset(&forged).is_ok());
        }
    }
    assert!(learned > 3000);
}

#[test]
fn no_text_makes_a_reader_panic() {
    let grouped = Roles::default().with(leveret::data::Role::Group, "q");
    let samples = [
        (Format::Libsvm, "1:2 qid:7 0:1.5 3:0\n0 qid:7 99999999999:-1 2 # note\n1 qid:9\n"),
        (
            Format::Csv(Box::new(grouped.into())),
            "q;label;A|x;y\n1;1,5;\"a\"\"\nb\";(2%)\n1;0;1.234,5;\n2;1;c;3\n",
        ),
        (multislot(SCHEMA), "1 e1 1 x 3 11 0 12 2 0 0.5 2 0 2 1 1\n1 e2 1 x 1 0 0 2 0 0 0\n"),
    ];
    let mut random = fastrand::Rng::with_seed(1);
    let mut read = 0;
    for (format, sample) in samples.iter().cycle().take(9000) {
        let mut text = sample.as_bytes().to_vec();
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..text.len());
            let byte = *random.choice(b"019 \t\r\n\",;:|#.-e%(\xc2\xff\0").unwrap();
            text.splice(at..at + random.usize(0..2), [byte].into_iter().take(random.usize(0..2)));
        }
        let config = if random.bool() { "--skip_malformed" } else { "" }.parse().unwrap();
        if let Ok(dataset) = Dataset::parse(&text, format.clone(), &config) {
            assert_eq!(content(&Dataset::load(&dataset.save()).unwrap()), content(&dataset));
            read += 1;
        }
    }
    assert!(read > 3000);
}
