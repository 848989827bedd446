//! What the name of an output leads to, and whether that can be replaced.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;
/// The longest name that leaves room for the dot and the suffix of a temporary file's.
const MAX_NAME_BYTES: usize = 247;

/// The one spelling of the file that a name leads to, even if that is yet to be made. A link to an open descriptor,
/// such as `/dev/stdout`, is not followed.
pub(super) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        if let (Some(folder), Some(name)) = (path.parent(), path.file_name()) {
            path = folder.canonicalize()?.join(name);
        }
        match fs::read_link(&path) {
            Ok(target) if !is_descriptor(&path) => path.set_file_name(target),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("too many levels of symbolic links"))
}

/// Whether a path that has been [resolved](resolve) stands for a file that a process has open.
pub(super) fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd")
        || path.starts_with("/proc") && path.parent().is_some_and(|folder| folder.ends_with("fd"))
}

/// Fails if the file at a resolved `path` must not, or could not, be replaced by `new`.
pub(super) fn check_replaceable(path: &Path, new: &File) -> io::Result<()> {
    let refuse = |cause: &str| Err(io::Error::other(cause));
    if path.file_name().is_some_and(|name| name.len() > MAX_NAME_BYTES) {
        return refuse(&format!("the name is too long; it may have {MAX_NAME_BYTES} bytes"));
    }
    let Ok(metadata) = path.metadata() else { return Ok(()) };
    if metadata.permissions().readonly() {
        return refuse("the file is read-only");
    }
    OpenOptions::new().write(true).open(path)?;
    if is_mounted(path) {
        return refuse("a mounted file cannot be replaced; mount its folder instead");
    }
    if is_kept_by_sticky_folder(path, new)? {
        return refuse("the file is another user's, in a folder where only its owner can replace it");
    }
    Ok(())
}

/// Takes from `file` any permission for other users that `source` does not give them.
#[cfg(unix)]
pub(super) fn restrict(file: &File, source: &Path) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    const OWNER: u32 = 0o700;
    const GROUP: u32 = 0o070;
    let own = file.metadata()?;
    let source = source.metadata()?;
    let mut allowed = source.mode();
    if own.gid() != source.gid() {
        // To the source, this file's group are others.
        allowed = allowed & !GROUP | allowed << 3 & GROUP;
    }
    let mode = own.mode() & (allowed | OWNER) & 0o777;
    // Some file systems refuse any change of mode.
    if mode == own.mode() & 0o777 { Ok(()) } else { file.set_permissions(fs::Permissions::from_mode(mode)) }
}

#[cfg(not(unix))]
pub(super) fn restrict(_file: &File, _source: &Path) -> io::Result<()> {
    Ok(())
}

/// Whether the file is a mount point of its own, as a container's `-v file:file` makes it.
fn is_mounted(path: &Path) -> bool {
    let spelled = path.to_string_lossy().replace(' ', "\\040");
    let mounts = fs::read_to_string("/proc/self/mounts").unwrap_or_default();
    mounts.lines().any(|mount| mount.split(' ').nth(1) == Some(&spelled))
}

/// Whether the file cannot be replaced by the user who owns `new`. Only root can have given that to another user.
#[cfg(unix)]
fn is_kept_by_sticky_folder(path: &Path, new: &File) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    const STICKY: u32 = 0o1000;
    let folder = path.parent().unwrap_or(path).metadata()?;
    let user = new.metadata()?.uid();
    Ok(folder.mode() & STICKY != 0 && ![0, folder.uid(), path.metadata()?.uid()].contains(&user))
}

#[cfg(not(unix))]
fn is_kept_by_sticky_folder(_path: &Path, _new: &File) -> io::Result<bool> {
    Ok(false)
}
