//! Nets and BBTools' TSV as files.

use std::io::Read;
use std::path::Path;

use leveret_core::limits::MAX_NET_FILE_BYTES;
use leveret_core::net::{Net, Samples, TsvReader};
use leveret_core::{Fault, ModelFormat, ParseStats};

use crate::Error;
use crate::io::source::{CHUNK, Source};

pub(crate) fn load(path: &Path) -> Result<Net, Error> {
    let text = Source::text_of(Some(path)).map_err(Error::io(path))?.take(MAX_NET_FILE_BYTES as u64 + 1);
    let wanted =
        |start: &[u8]| start.trim_ascii_start().starts_with(b"#") || ModelFormat::of(start).is_some();
    let bytes = crate::io::models::read_if(text, wanted).map_err(Error::io(path))?;
    let net = match bytes.len() > MAX_NET_FILE_BYTES {
        true => Err(Fault::TooLarge { what: "the file's size in bytes", limit: MAX_NET_FILE_BYTES }.at(1)),
        false => Net::load(&bytes, crate::best_level()),
    };
    net.map_err(|error| Error::content(path, error))
}

/// Reads BBTools' TSV from a file or from standard input, plain, gzipped or in zstd. Also returns what was skipped.
pub fn read_tsv(path: Option<&Path>, reader: TsvReader) -> Result<(Samples, ParseStats), Error> {
    stream_tsv(path, reader, |_| Ok(()))
}

/// As [`read_tsv`], and `each` may [take](TsvReader::take) the rows as they come, so that memory does not grow.
pub fn stream_tsv(
    path: Option<&Path>,
    mut reader: TsvReader,
    mut each: impl FnMut(&mut TsvReader) -> Result<(), Error>,
) -> Result<(Samples, ParseStats), Error> {
    let name = crate::io::name_of(path);
    let blame = |error| Error::content(name, error);
    let (mut text, mut chunk) = (Source::text_of(path).map_err(Error::io(name))?, vec![0; CHUNK]);
    loop {
        match text.read(&mut chunk) {
            Ok(0) => return reader.finish().map_err(blame),
            Ok(count) => reader.push(&chunk[..count]).map_err(blame)?,
            Err(error) if error.kind() == std::io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(Error::io(name)(error)),
        }
        each(&mut reader)?;
    }
}
