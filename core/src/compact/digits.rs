//! A whole number in decimal, a digit at a time.

pub(crate) struct Digits([u8; 20]);

impl Digits {
    pub fn new() -> Self {
        Self([0; 20])
    }

    pub fn format(&mut self, mut number: u64) -> &str {
        let mut start = self.0.len();
        while start == self.0.len() || number > 0 {
            start -= 1;
            self.0[start] = b'0' + (number % 10) as u8;
            number /= 10;
        }
        self.0[start..].utf8_chunks().next().map_or("", |chunk| chunk.valid())
    }
}

#[test]
fn digits_are_the_librarys() {
    for number in (0..64).flat_map(|shift| [u64::MAX >> shift, (1 << shift) - 1]) {
        assert_eq!(Digits::new().format(number), itoa::Buffer::new().format(number));
    }
}
