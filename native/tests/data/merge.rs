use std::collections::BTreeMap;
use std::fs;

use leveret::data::{ById, Format, Instance, Loader, MergeCounts, Place, Record, Records, Rejection, Spill};
use leveret::files::Output;

use crate::{SCHEMA, multislot};

/// The merged lines, the rejects without their file, and the counts.
fn merge(lines: &str, size: usize, threads: usize, memory: usize) -> (String, String, MergeCounts) {
    let folder = tempfile::tempdir().unwrap();
    let (input, rejects_path) = (folder.path().join("in"), folder.path().join("rejects"));
    fs::write(&input, lines).unwrap();
    let format = multislot(SCHEMA);
    let Format::MultiSlot(schema) = &format else { unreachable!() };
    let loader = Loader::new([&input], format.clone()).unwrap().with_threads(threads.try_into().unwrap());
    let mut instances =
        loader.preload_instances(5, Spill { memory, folder: folder.path().into() }).wait().unwrap();
    let (mut text, mut rejects) = (Vec::new(), Output::create(&rejects_path).unwrap());
    let write = |instance: Instance, _| {
        schema.write(instance, &mut text);
        Ok(())
    };
    let counts = instances.merge(size, Some(&mut rejects), write).unwrap();
    rejects.commit().unwrap();
    let rejects = fs::read_to_string(rejects_path).unwrap().replace(&format!("{}\t", input.display()), "");
    (String::from_utf8(text).unwrap(), rejects, counts)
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
    let (merged, rejects, counts) = merge(lines, 2, 1, 1 << 30);
    assert_eq!(sorted(&merged), ["1 a 1 first 2 11 12 1 0.5 2 3 0 1 1", "1 d 1 x 1 5 1 0 2 1 2 1 0"]);
    let reject = |reason, line: usize| format!("{reason}\t{line}\t{}", lines.lines().nth(line - 1).unwrap());
    let conflicts = [2, 4].map(|line| reject("slot_conflict", line));
    assert_eq!(
        sorted(&rejects),
        [&conflicts[..], &[10, 5, 8, 9].map(|line| reject("wrong_size", line))].concat()
    );
    assert_eq!(
        (counts.dropped(Rejection::WrongSize), counts.dropped(Rejection::SlotConflict)),
        ((2, 4), (1, 2))
    );
    assert_eq!((counts.records, counts.merged), (10, 2));
    assert_eq!(merge(lines, 0, 1, 1 << 30).2.merged, 4);
}

#[test]
fn the_result_does_not_depend_on_threads_or_memory() {
    let mut random = fastrand::Rng::with_seed(1);
    let line = |at| format!("1 e{} 1 c{at} 1 {} 1 0 2 0 {at} 1 0\n", random.u32(..10_000), random.u8(..2));
    let lines: String = (0..20_000).map(line).collect();
    let in_memory = merge(&lines, 2, 1, 1 << 30);
    assert_eq!(2 * in_memory.2.merged + in_memory.2.dropped_records(), 20_000);
    assert!(in_memory.2.merged > 1000 && in_memory.0.lines().collect::<Vec<_>>() != sorted(&in_memory.0));
    assert!(merge(&lines, 2, 4, 1 << 30) == in_memory && merge(&lines, 2, 1, 0) == in_memory);
}

#[test]
fn an_id_with_endless_lines_is_not_held() {
    let (merged, rejects, counts) = merge(&"1 a 1 x 1 0 1 0 2 0 0 1 0\n".repeat(130_000), 0, 2, 1 << 30);
    assert_eq!((merged.len(), rejects.lines().count()), (0, 130_000));
    assert_eq!(counts.dropped(Rejection::TooLarge), (1, 130_000));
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
fn thousands_of_runs_merge_into_the_groups_of_a_map() {
    let (mut random, mut expected) = (fastrand::Rng::with_seed(1), BTreeMap::<_, Vec<_>>::new());
    let (mut store, mut records) =
        (ById::new(3, Spill { memory: 0, ..Spill::default() }), Records::default());
    for line in (0..1100u64).rev() {
        let (id, bytes) = (vec![b'x'; random.usize(..50)], vec![line as u8; random.usize(..300)]);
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
