//! CRC-32, as zlib computes it.

#[cfg(not(target_arch = "wasm32"))]
pub(crate) use crc32fast::Hasher as Crc32;

/// A checksum under way. Its tables are computed when needed, because crc32fast's are 16 KB that gzip cannot shrink.
#[cfg(target_arch = "wasm32")]
pub(crate) struct Crc32(u32);

#[cfg(target_arch = "wasm32")]
impl Crc32 {
    /// Goes on from the checksum of earlier bytes.
    pub fn new_with_initial(checksum: u32) -> Self {
        Self(checksum)
    }

    pub fn update(&mut self, bytes: &[u8]) {
        use crc::{CRC_32_ISO_HDLC, Crc, NoTable, Table};

        /// From this many bytes on, the tables repay the time that they take.
        const WORTH_TABLES: usize = 1024;
        // The crate takes the register as it is before the algorithm's reflection and final inversion.
        let register = (!self.0).reverse_bits();
        self.0 = if bytes.len() < WORTH_TABLES {
            let algorithm = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);
            let mut digest = algorithm.digest_with_initial(register);
            digest.update(bytes);
            digest.finalize()
        } else {
            let algorithm = Crc::<u32, Table<16>>::new(&CRC_32_ISO_HDLC);
            let mut digest = algorithm.digest_with_initial(register);
            digest.update(bytes);
            digest.finalize()
        };
    }

    pub fn finalize(self) -> u32 {
        self.0
    }
}
