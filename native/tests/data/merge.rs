use std::collections::BTreeMap;
use std::fs;

use leveret::data::{
    ById, ChannelWriter, Dropped, Format, Instance, Loader, MergeCounts, Place, Record, Records, Rejection,
    Spill,
};
use leveret::files::Output;

use crate::{SCHEMA, multislot};

/// What a merge gives.
#[derive(PartialEq)]
struct Merged {
    lines: String,
    /// The rejects, without the name of their file.
    rejects: String,
    counts: MergeCounts,
}

fn merge(lines: &str, size: usize, threads: usize, memory: usize) -> Merged {
    let folder = tempfile::tempdir().unwrap();
    let input = folder.path().join("in");
    let rejects_path = folder.path().join("rejects");
    fs::write(&input, lines).unwrap();
    let format = multislot(SCHEMA);
    let Format::MultiSlot(schema) = &format else { unreachable!() };
    let loader = Loader::new([&input], format.clone()).unwrap().with_threads(threads.try_into().unwrap());
    let mut instances =
        loader.preload_instances(5, Spill { memory, folder: folder.path().into() }).wait().unwrap();
    let mut text = Vec::new();
    let mut rejects = Output::create(&rejects_path).unwrap();
    let write = |instance: Instance, _| {
        schema.write(instance, &mut text);
        Ok(())
    };
    let counts = instances.merge(size, Some(&mut rejects), write).unwrap();
    rejects.commit().unwrap();
    let rejects = fs::read_to_string(rejects_path).unwrap().replace(&format!("{}\t", input.display()), "");
    Merged { lines: String::from_utf8(text).unwrap(), rejects, counts }
}

fn sorted(text: &str) -> Vec<&str> {
    let mut lines: Vec<_> = text.lines().collect();
    lines.sort_unstable();
    lines
}

#[test]
fn every_line_is_merged_or_rejected_with_its_reason() {
    let lines = "1 a 1 first 2 11 12 1 0 2 1 2 1 0\n\
                 1 b 1 x 1 5 1 0 2 0 0 1 0\n\
                 1 a 1 second 1 0 1 0.5 2 3 0 1 1\n\
                 1 b 1 x 1 5 1 0 2 0 0 1 0\n\
                 1 c 1 x 1 5 1 0 2 0 0 0\n\
                 1 d 1 x 1 5 1 0 2 1 2 0\n\
                 1 d 1 y 1 0 1 0 2 0 0 1 0\n\
                 1 e 1 x 1 0 1 0 2 0 0 1 0\n1 e 1 y 1 0 1 0 2 0 0 1 0\n1 e 1 z 1 9 1 0 2 0 0 1 0\n";
    let Merged { lines: merged, rejects, counts } = merge(lines, 2, 1, 1 << 30);
    assert_eq!(sorted(&merged), ["1 a 1 first 2 11 12 1 0.5 2 3 0 1 1", "1 d 1 x 1 5 1 0 2 1 2 1 0"]);
    let reject = |reason, line: usize| format!("{reason}\t{line}\t{}", lines.lines().nth(line - 1).unwrap());
    let conflicts = [2, 4].map(|line| reject("slot_conflict", line));
    assert_eq!(
        sorted(&rejects),
        [&conflicts[..], &[10, 5, 8, 9].map(|line| reject("wrong_size", line))].concat()
    );
    assert_eq!(counts.dropped(Rejection::WrongSize), Dropped { ids: 2, records: 4 });
    assert_eq!(counts.dropped(Rejection::SlotConflict), Dropped { ids: 1, records: 2 });
    assert_eq!((counts.records, counts.merged), (10, 2));
    assert_eq!(merge(lines, 0, 1, 1 << 30).counts.merged, 4);
}

#[test]
fn the_result_does_not_depend_on_threads_or_memory() {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |at| format!("1 e{} 1 c{at} 1 {} 1 0 2 0 {at} 1 0\n", random.u32(..10_000), random.u8(..2));
    let lines: String = (0..20_000).map(line).collect();
    let in_memory = merge(&lines, 2, 1, 1 << 30);
    assert_eq!(2 * in_memory.counts.merged + in_memory.counts.dropped_records(), 20_000);
    assert!(
        in_memory.counts.merged > 1000
            && in_memory.lines.lines().collect::<Vec<_>>() != sorted(&in_memory.lines)
    );
    assert!(merge(&lines, 2, 4, 1 << 30) == in_memory && merge(&lines, 2, 1, 0) == in_memory);
}

#[test]
fn an_id_with_endless_lines_is_not_held() {
    let Merged { lines: merged, rejects, counts } =
        merge(&"1 a 1 x 1 0 1 0 2 0 0 1 0\n".repeat(130_000), 0, 2, 1 << 30);
    assert_eq!((merged.len(), rejects.lines().count()), (0, 130_000));
    assert_eq!(counts.dropped(Rejection::TooLarge), Dropped { ids: 1, records: 130_000 });
}

#[test]
fn channels_get_even_shares() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, (0..10).map(|id| format!("1 e{id} 1 x 1 5 1 0 2 0 0 1 1\n")).collect::<String>())
        .unwrap();
    let loader = Loader::new([file.path()], multislot(SCHEMA)).unwrap();
    let split = |seed| {
        let mut instances = loader.load_instances(seed, Spill::default()).unwrap();
        instances.merge_into_datasets(1, 4.try_into().unwrap(), None).unwrap().0
    };
    assert_eq!(split(1).iter().map(|channel| channel.len()).collect::<Vec<_>>(), [3, 3, 2, 2]);
    assert!(split(1) == split(1) && split(1) != split(2));
}

#[test]
fn a_writer_of_no_channel_is_refused() {
    let Format::MultiSlot(schema) = multislot(SCHEMA) else { unreachable!() };
    let error = ChannelWriter::create(&[], &schema, &leveret::Config::default()).err().unwrap();
    assert_eq!(error.to_string(), "there is no file to write to");
}

#[test]
fn thousands_of_runs_merge_into_the_groups_of_a_map() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut expected = BTreeMap::<_, Vec<_>>::new();
    let mut store = ById::new(3, Spill { memory: 0, ..Spill::default() });
    let mut records = Records::default();
    for line in (0..1100u64).rev() {
        let id = vec![b'x'; random.usize(..50)];
        let bytes = vec![line as u8; random.usize(..300)];
        records.clear();
        records.push(Record { id: &id, place: Place { file: 0, line: line << 30 }, bytes: &bytes });
        store.add(&records).unwrap();
        expected.entry(id).or_default().insert(0, bytes);
    }
    let mut found = Vec::new();
    let collect = |record: Record| {
        found.push((record.id.to_vec(), record.bytes.to_vec()));
        Ok(())
    };
    store.for_each(collect).unwrap();
    for group in found.chunk_by(|one, next| one.0 == next.0) {
        assert_eq!(
            expected.remove(&group[0].0),
            Some(group.iter().map(|(_, bytes)| bytes.clone()).collect())
        );
    }
    assert!(expected.is_empty());
}
