//! How much memory a container allows.

use std::fs;
use std::path::Path;

/// `wanted` bytes, or half of what the process's control groups allow if that is less.
pub(crate) fn memory_budget(wanted: usize) -> usize {
    let groups = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    limit(Path::new("/sys/fs/cgroup"), &groups).map_or(wanted, |limit| wanted.min(limit / 2))
}

/// The lowest limit of the `groups`, as `/proc/self/cgroup` lists them, and of those above them.
fn limit(root: &Path, groups: &str) -> Option<usize> {
    let mut files = Vec::new();
    for line in groups.lines() {
        let mut parts = line.splitn(3, ':').skip(1);
        let (folder, file) = match parts.next() {
            Some("") => ("", "memory.max"),
            Some("memory") => ("memory", "memory.limit_in_bytes"),
            _ => continue,
        };
        let group = Path::new(parts.next().unwrap_or_default().trim_start_matches('/'));
        files.extend(group.ancestors().map(|group| root.join(folder).join(group).join(file)));
    }
    files.iter().filter_map(|file| fs::read_to_string(file).ok()?.trim().parse().ok()).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lowest_limit_above_a_process_counts_in_either_version() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        for (file, text) in [
            ("a/memory.max", "5000\n"),
            ("a/b/memory.max", "max\n"),
            ("memory/memory.limit_in_bytes", "700\n"),
        ] {
            fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
            fs::write(root.join(file), text).unwrap();
        }
        assert_eq!(limit(root, "0::/a/b\n"), Some(5000));
        assert_eq!(limit(root, "5:cpu:/a\n4:memory:/docker/17\n"), Some(700));
        assert_eq!(limit(root, "0::/\n"), None);
    }
}
