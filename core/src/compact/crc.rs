//! CRC-32, eight bytes a step, from tables that are worked out when they are needed.

pub(crate) struct Crc {
    state: u32,
    /// Table `n` has the effect of a byte that `n` more bytes follow.
    tables: [[u32; 256]; 8],
}

impl Crc {
    #[inline(never)]
    pub fn new_with_initial(checksum: u32) -> Self {
        let mut tables = [[0; 256]; 8];
        for byte in 0..256 {
            let mut effect = byte as u32;
            for table in &mut tables {
                for _ in 0..8 {
                    effect = (effect >> 1) ^ ((effect & 1) * 0xedb8_8320);
                }
                table[byte] = effect;
            }
        }
        Self { state: !checksum, tables }
    }

    pub fn update(&mut self, bytes: &[u8]) {
        let (words, tail) = bytes.as_chunks::<8>();
        for word in words {
            let mut word = u64::from_be_bytes(*word) ^ u64::from(self.state).swap_bytes();
            self.state = 0;
            for table in &self.tables {
                self.state ^= table[usize::from(word as u8)];
                word >>= 8;
            }
        }
        for byte in tail {
            self.state = self.state >> 8 ^ self.tables[0][usize::from(self.state as u8 ^ byte)];
        }
    }

    pub fn finalize(self) -> u32 {
        !self.state
    }
}

#[test]
fn checksums_are_the_librarys() {
    let mut random = fastrand::Rng::with_seed(1);
    for length in 0..100 {
        let (initial, bytes) = (random.u32(..), (0..length).map(|_| random.u8(..)).collect::<Vec<_>>());
        let (mut ours, mut theirs) =
            (Crc::new_with_initial(initial), crc32fast::Hasher::new_with_initial(initial));
        let (first, second) = bytes.split_at(random.usize(0..=length));
        ours.update(first);
        ours.update(second);
        theirs.update(&bytes);
        assert_eq!(ours.finalize(), theirs.finalize());
    }
}
