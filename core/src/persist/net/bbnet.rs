//! BBTools' `.bbnet`: a header, then a line of text for each cell.
//!
//! Cells are numbered from 1 through all layers, the inputs included. A `C` or `W` line has a cell's number, its
//! activation, its bias and its weights. In a sparse file, an `I` or `H` line before it says which edges exist.

use alloc::{format, string::String, vec::Vec};

use fearless_simd::Level;

use crate::model::net::tsv::lines;
use crate::model::net::{Activation, MIDDLE, Net, NetError};
use crate::util::error::{Error, excerpt};
use crate::util::number::{self, parse_integer};

/// The header keys that say nothing about how the net scores.
const IGNORED_KEYS: &str =
    "#version #concise #dense #sparse #density #density1 #blocksize #seed #annealseed #epochs #samples #CL";

impl Net {
    /// Returns the net as BBTools' dense `.bbnet`.
    pub fn to_bbnet(&self) -> Result<String, Error> {
        self.check_fits_bbnet()?;
        let dims = self.dims();
        let mut text =
            format!("##bbnet\n#version 1\n#concise\n#dense\n#seed 1\n#layers {}\n#dims", dims.len());
        for cells in dims {
            text += &format!(" {cells}");
        }
        text += &format!("\n##ctf {}\n#edges {}\n", decimal(self.cutoff), self.edges());
        let mut id = self.inputs();
        for (number, layer) in (1..).zip(&self.layers) {
            text += &format!("##layer {number}\n");
            for (cell, activation) in layer.activations().iter().enumerate() {
                id += 1;
                text += &format!("C{id} {}", activation.name().to_ascii_uppercase());
                for slot in layer.slots_of(cell) {
                    text.push(' ');
                    text += &decimal(self.weights[slot]);
                }
                text.push('\n');
            }
        }
        Ok(text)
    }

    /// Returns the error that [`Self::to_bbnet`] would give, if any.
    pub fn check_fits_bbnet(&self) -> Result<(), Error> {
        if self.layers.iter().any(|layer| layer.distinct_activations().contains(&Activation::Relu)) {
            return Err(NetError::NotForBbnet("relu, which BBTools lacks").into());
        }
        if !self.columns.features.is_empty() {
            return Err(NetError::NotForBbnet("inputs that have names or do not count from 0").into());
        }
        Ok(())
    }
}

/// Spells a number for BBTools, which reads no exponent, and at most 18 decimals. Those hold every float from 1e-9 up exactly.
fn decimal(value: f32) -> String {
    if value == 0.0 || value.abs() >= 1e-9 { format!("{value}") } else { format!("{value:.18}") }
}

pub(super) fn read(text: &[u8], level: Level) -> Result<Net, NetError> {
    let mut reader = BbnetReader::new(text, level);
    let mut line = 0;
    for content in lines(text) {
        line += 1;
        let mut words = content.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        if let Some(key) = words.next() {
            reader.read_line(key, words).map_err(|why| NetError::Damaged { line, why })?;
        }
    }
    reader.finish().map_err(|why| NetError::Damaged { line, why })
}

/// A net that is being read. Each method's error says why the file is damaged.
struct BbnetReader<'a> {
    text: &'a [u8],
    level: Level,
    /// The net, once `#dims` has come.
    net: Option<Net>,
    /// The value of `#layers`.
    layers: Option<usize>,
    cutoff: f32,
    /// How numbers are parsed, as `#coding` says.
    parse_number: fn(&[u8]) -> Option<f32>,
    /// Whether the file has `#edges`. Programs write that, and always end their last line.
    is_generated: bool,
    /// The activation of each cell that is no input, once its line has come.
    activations: Vec<Option<Activation>>,
    /// The `I` or `H` line that awaits its weights.
    edges: Option<SparseEdges>,
}

/// The edges into one cell.
struct SparseEdges {
    id: usize,
    /// The position of each edge's source in the layer before.
    sources: Vec<usize>,
}

impl<'a> BbnetReader<'a> {
    fn new(text: &'a [u8], level: Level) -> Self {
        Self {
            text,
            level,
            net: None,
            layers: None,
            cutoff: MIDDLE,
            parse_number: number::parse,
            is_generated: false,
            activations: Vec::new(),
            edges: None,
        }
    }

    fn read_line(&mut self, key: &[u8], mut words: impl Iterator<Item = &'a [u8]>) -> Result<(), String> {
        let mut word = || words.next().unwrap_or_default();
        match key {
            b"##ctf" | b"#ctf" => self.cutoff = expect(word(), "a cutoff", number::parse)?,
            [b'#', b'#', ..] => {}
            b"#layers" => self.layers = Some(count(word())?),
            b"#edges" => self.is_generated = true,
            b"#coding" => {
                self.parse_number = match word() {
                    name if name.eq_ignore_ascii_case(b"decimal") => number::parse,
                    name if name.eq_ignore_ascii_case(b"A48") => parse_a48,
                    name => return Err(format!("`{}` is not `decimal` or `A48`", excerpt(name))),
                }
            }
            b"#dims" => self.read_dims(&counts(words)?)?,
            _ if IGNORED_KEYS.split(' ').any(|ignored| ignored.as_bytes() == key) => {}
            [b'I', id @ ..] => self.edges = Some(SparseEdges { id: count(id)?, sources: counts(words)? }),
            [b'H', id @ ..] => {
                let id = count(id)?;
                self.edges =
                    Some(SparseEdges { id, sources: expect(word(), "a set of edges", parse_bitset)? });
            }
            [b'C' | b'W', id @ ..] => self.read_cell(count(id)?, words)?,
            _ => return Err(format!("`{}` is not a known key or a cell", excerpt(key))),
        }
        Ok(())
    }

    fn read_dims(&mut self, dims: &[usize]) -> Result<(), String> {
        if self.net.is_some() || self.layers != Some(dims.len()) {
            return Err("#dims must come once, after #layers, and list that many sizes".into());
        }
        let cells = dims.iter().skip(1).fold(0usize, |sum, cells| sum.saturating_add(*cells));
        if cells > self.text.len() {
            return Err("the file is too short for the cells that #dims lists".into());
        }
        self.net = Some(Net::new(dims, self.level).map_err(|error| format!("{error}"))?);
        self.activations.resize(cells, None);
        Ok(())
    }

    fn read_cell(&mut self, id: usize, mut words: impl Iterator<Item = &'a [u8]>) -> Result<(), String> {
        let net = self.net.as_mut().ok_or("a cell comes before #dims")?;
        let mut cell = id.wrapping_sub(net.inputs() + 1);
        let Some(activation @ None) = self.activations.get_mut(cell) else {
            return Err(format!("cell {id} comes twice, or is not among those that #dims lists"));
        };
        *activation = Some(expect(words.next().unwrap_or_default(), "an activation", Activation::from_name)?);
        let mut layer_index = 0;
        while cell >= net.layers[layer_index].cells() {
            cell -= net.layers[layer_index].cells();
            layer_index += 1;
        }
        let layer = &net.layers[layer_index];

        let numbers = words.map(|word| expect(word, "a finite number", self.parse_number));
        let numbers: Vec<f32> = numbers.collect::<Result<_, _>>()?;
        let sources = match self.edges.take() {
            None => (0..layer.inputs).collect(),
            Some(edges) if edges.id == id => edges.sources,
            Some(edges) => {
                return Err(format!("the edges of cell {} are not followed by its weights", edges.id));
            }
        };
        if numbers.len() != sources.len() + 1 {
            let found = numbers.len();
            return Err(format!(
                "cell {id} has {found} numbers, and needs a bias and {} weights",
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

    fn finish(self) -> Result<Net, String> {
        let mut net = self.net.ok_or("it has no #dims")?;
        if let Some(missing) = self.activations.iter().position(Option::is_none) {
            return Err(format!("cell {} is missing, so it may be cut short", net.inputs() + missing + 1));
        }
        if self.is_generated && !self.text.last().is_some_and(u8::is_ascii_whitespace) {
            return Err("its last line has no end, so it may be cut short".into());
        }
        let mut activations = self.activations.into_iter().flatten();
        for layer in &mut net.layers {
            let own: Vec<_> = activations.by_ref().take(layer.cells()).collect();
            layer.set_activations(&own);
        }
        Ok(Net { cutoff: self.cutoff, ..net })
    }
}

/// Parses a word, or says that it is not what was `expected`.
fn expect<T>(word: &[u8], expected: &str, parse: fn(&[u8]) -> Option<T>) -> Result<T, String> {
    parse(word).ok_or_else(|| format!("`{}` is not {expected}", excerpt(word)))
}

fn count(word: &[u8]) -> Result<usize, String> {
    expect(word, "a whole number", parse_integer)
}

fn counts<'a>(words: impl Iterator<Item = &'a [u8]>) -> Result<Vec<usize>, String> {
    words.map(count).collect()
}

/// Parses a finite float's bits in base 64, whose digits are the characters from `0` up.
fn parse_a48(word: &[u8]) -> Option<f32> {
    let mut bits = 0u32;
    for character in word {
        let digit = character.checked_sub(b'0').filter(|digit| *digit < 64)?;
        bits = bits.checked_mul(64)? + u32::from(digit);
    }
    let value = f32::from_bits(bits);
    value.is_finite().then_some(value)
}

/// Returns the positions of the set bits. Each character, from `0` to `?`, has four of them, the lowest first.
fn parse_bitset(word: &[u8]) -> Option<Vec<usize>> {
    if !word.iter().all(|character| (b'0'..=b'?').contains(character)) {
        return None;
    }
    let is_set = |bit: &usize| word[bit / 4] >> (bit % 4) & 1 == 1;
    Some((0..4 * word.len()).filter(is_set).collect())
}
