//! BBTools' `.bbnet`: a header, then a line of text for each cell.

use alloc::{format, string::String, vec::Vec};

use fearless_simd::Level;

use crate::model::net::tsv::lines;
use crate::model::net::{Activation, MIDDLE, Net, NetError};
use crate::util::error::{Error, excerpt};
use crate::util::number::{self, parse_integer};

/// Header keys that say nothing about how the net scores.
const NOTES: &str =
    "#version #concise #dense #sparse #density #density1 #blocksize #seed #annealseed #epochs #samples #CL";

impl Net {
    /// The net as BBTools' dense `.bbnet`.
    pub fn to_bbnet(&self) -> Result<String, Error> {
        self.check_fits_bbnet()?;
        let dims = self.dims();
        let mut text =
            format!("##bbnet\n#version 1\n#concise\n#dense\n#seed 1\n#layers {}\n#dims", dims.len());
        dims.iter().for_each(|cells| text += &format!(" {cells}"));
        text += &format!("\n##ctf {}\n#edges {}\n", decimal(self.cutoff), self.edges());
        let mut id = self.inputs();
        for (number, layer) in (1..).zip(&self.layers) {
            text += &format!("##layer {number}\n");
            for (cell, activation) in layer.activations.iter().enumerate() {
                id += 1;
                text += &format!("C{id} {}", activation.name().to_ascii_uppercase());
                layer.slots_of(cell).for_each(|slot| text.extend([" ", &decimal(self.weights[slot])]));
                text.push('\n');
            }
        }
        Ok(text)
    }

    /// The error that [`Self::to_bbnet`] would give, if any.
    pub fn check_fits_bbnet(&self) -> Result<(), Error> {
        if self.layers.iter().any(|layer| layer.kinds.contains(&Activation::Relu)) {
            return Err(NetError::NotForBbnet("relu, which BBTools lacks").into());
        }
        if !self.columns.features.is_empty() {
            return Err(NetError::NotForBbnet("inputs that have names or do not count from 0").into());
        }
        Ok(())
    }
}

/// BBTools reads no exponent, and at most 18 decimals. Those hold every float from 1e-9 up exactly.
fn decimal(value: f32) -> String {
    if value == 0.0 || value.abs() >= 1e-9 { format!("{value}") } else { format!("{value:.18}") }
}

pub(crate) fn read(text: &[u8], level: Level) -> Result<Net, NetError> {
    let mut reader = Reader { cutoff: MIDDLE, bytes: text.len(), ..Reader::default() };
    let mut line = 0;
    for text in lines(text) {
        line += 1;
        let mut words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let read = words.next().map_or(Ok(()), |key| reader.read_line(key, &mut words, level));
        read.map_err(|why| NetError::Damaged { line, why })?;
    }
    reader.finish(text).map_err(|why| NetError::Damaged { line, why })
}

type Words<'a, 'b> = &'b mut dyn Iterator<Item = &'a [u8]>;

#[derive(Default)]
struct Reader {
    bytes: usize,
    net: Option<Net>,
    layers: Option<usize>,
    cutoff: f32,
    is_a48: bool,
    /// Programs write `#edges`, and end their last line.
    is_generated: bool,
    /// Which cells have had their line, from the first that is no input.
    is_read: Vec<bool>,
    /// From an `I` or `H` line: a cell, and the inputs that it has edges from.
    sources: Option<(usize, Vec<usize>)>,
}

impl Reader {
    fn read_line(&mut self, key: &[u8], words: Words, level: Level) -> Result<(), String> {
        let mut word = || words.next().unwrap_or_default();
        match key {
            b"##ctf" | b"#ctf" => self.cutoff = expect(word(), "a cutoff", number::parse)?,
            [b'#', b'#', ..] => {}
            b"#layers" => self.layers = Some(count(word())?),
            b"#edges" => self.is_generated = true,
            b"#coding" => {
                let coding = |word: &[u8]| {
                    [&b"decimal"[..], b"A48"].iter().position(|it| word.eq_ignore_ascii_case(it))
                };
                self.is_a48 = expect(word(), "`decimal` or `A48`", coding)? == 1;
            }
            b"#dims" => self.read_dims(&words.map(count).collect::<Result<Vec<_>, _>>()?, level)?,
            _ if NOTES.split(' ').any(|note| note.as_bytes() == key) => {}
            [b'I', id @ ..] => self.sources = Some((count(id)?, words.map(count).collect::<Result<_, _>>()?)),
            [b'H', id @ ..] => self.sources = Some((count(id)?, expect(word(), "a set of edges", bitset)?)),
            [b'C' | b'W', id @ ..] => self.read_cell(count(id)?, words)?,
            _ => return Err(format!("`{}` is not a known key or a cell", excerpt(key))),
        }
        Ok(())
    }

    fn read_dims(&mut self, dims: &[usize], level: Level) -> Result<(), String> {
        if self.net.is_some() || self.layers != Some(dims.len()) {
            return Err("#dims must come once, after #layers, and list that many sizes".into());
        }
        let cells = dims.iter().skip(1).fold(0usize, |sum, cells| sum.saturating_add(*cells));
        if cells > self.bytes {
            return Err("the file is too short for the cells that #dims lists".into());
        }
        self.net = Some(Net::new(dims, level).map_err(|error| format!("{error}"))?);
        self.is_read.resize(cells, false);
        Ok(())
    }

    fn read_cell(&mut self, id: usize, words: Words) -> Result<(), String> {
        let net = self.net.as_mut().ok_or("a cell comes before #dims")?;
        let mut cell = id.wrapping_sub(net.inputs() + 1);
        match self.is_read.get_mut(cell) {
            Some(is_read @ false) => *is_read = true,
            _ => return Err(format!("cell {id} comes twice, or is not among those that #dims lists")),
        }
        let mut at = 0;
        while cell >= net.layers[at].cells() {
            (cell, at) = (cell - net.layers[at].cells(), at + 1);
        }
        let layer = &mut net.layers[at];
        layer.activations[cell] =
            expect(words.next().unwrap_or_default(), "an activation", Activation::from_name)?;
        let parse = if self.is_a48 { a48 } else { number::parse };
        let numbers: Vec<f32> =
            words.map(|word| expect(word, "a finite number", parse)).collect::<Result<_, _>>()?;
        let sources = match self.sources.take() {
            None => (0..layer.inputs).collect(),
            Some((other, sources)) if other == id => sources,
            Some((other, _)) => {
                return Err(format!("the edges of cell {other} are not followed by its weights"));
            }
        };
        if numbers.len() != sources.len() + 1 {
            return Err(format!(
                "cell {id} has {} numbers, and needs a bias and {} weights",
                numbers.len(),
                sources.len()
            ));
        }
        net.weights[layer.start + cell] = numbers[0];
        for (source, weight) in sources.into_iter().zip(&numbers[1..]) {
            if source >= layer.inputs {
                return Err(format!(
                    "cell {id} has an edge from position {source}, past the layer before it"
                ));
            }
            net.weights[layer.edges().start + source * layer.stride + cell] += weight;
        }
        Ok(())
    }

    fn finish(self, text: &[u8]) -> Result<Net, String> {
        let mut net = self.net.ok_or("it has no #dims")?;
        if let Some(missing) = self.is_read.iter().position(|is_read| !is_read) {
            return Err(format!("cell {} is missing, so it may be cut short", net.inputs() + missing + 1));
        }
        if self.is_generated && !text.last().is_some_and(u8::is_ascii_whitespace) {
            return Err("its last line has no end, so it may be cut short".into());
        }
        net.layers.iter_mut().for_each(|layer| layer.find_kinds());
        Ok(Net { cutoff: self.cutoff, ..net })
    }
}

fn expect<T>(word: &[u8], expected: &str, parse: fn(&[u8]) -> Option<T>) -> Result<T, String> {
    parse(word).ok_or_else(|| format!("`{}` is not {expected}", excerpt(word)))
}

fn count(word: &[u8]) -> Result<usize, String> {
    expect(word, "a whole number", parse_integer)
}

/// A float's bits in base 64, with the characters from `0` up for digits.
fn a48(word: &[u8]) -> Option<f32> {
    let push = |bits: u32, digit: &u8| {
        bits.checked_mul(64)?.checked_add(digit.checked_sub(b'0').filter(|it| *it < 64)?.into())
    };
    word.iter().try_fold(0, push).map(f32::from_bits).filter(|value| value.is_finite())
}

/// The positions of the set bits, four to a character from `0` up, the lowest first.
fn bitset(word: &[u8]) -> Option<Vec<usize>> {
    let is_set = |bit: &usize| word[bit / 4] >> (bit % 4) & 1 == 1;
    word.iter().all(|nibble| nibble >> 4 == 3).then(|| (0..4 * word.len()).filter(is_set).collect())
}
