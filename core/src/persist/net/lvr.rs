//! A net in `.lvr`. `docs/formats.md` specifies the sections.

use alloc::vec::Vec;

use fearless_simd::Level;

use crate::data::FeatureHasher;
use crate::model::net::columns::Columns;
use crate::model::net::lists::{MISFIT, get_list, put_list};
use crate::model::net::{Activation, Net};
use crate::persist::lvr::{MAGIC as LVR_MAGIC, read_sections};
use crate::util::bytes::{ByteReader, Field};
use crate::util::container::{SectionWriter, Tag, skip_unknown};
use crate::util::error::{Error, FileError};

pub(super) const NET: Tag = *b"NNET";
const COLUMNS: Tag = *b"NCOL";
const RUN: Tag = *b"nrun";

/// A run's state is cut into sections of this many bytes.
const PIECE: usize = 1 << 30;

impl Net {
    /// Returns the net as `.lvr`, with the state of its run if that can go on.
    pub fn save(&self) -> Vec<u8> {
        let mut file = SectionWriter::new(LVR_MAGIC);
        file.write_section(NET, |out| write_cells(self, out));
        if self.columns != Columns::default() {
            file.write_section(COLUMNS, |out| write_columns(&self.columns, out));
        }
        for piece in self.run.chunks(PIECE) {
            file.write_section(RUN, |out| out.extend_from_slice(piece));
        }
        file.finish();
        file.bytes
    }
}

pub(super) fn read(bytes: &[u8], level: Level) -> Result<Net, Error> {
    let mut sections = read_sections(bytes)?.into_iter();
    let Some((NET, mut section)) = sections.next() else {
        return Err(FileError::OtherKind("a net, but a learner's model").into());
    };
    let mut net = read_cells(&mut section, level)?;
    for (tag, mut section) in sections {
        match tag {
            COLUMNS => net.columns = read_columns(&mut section, &net)?,
            RUN => net.run.extend_from_slice(section.rest),
            _ => skip_unknown(tag)?,
        }
    }
    Ok(net)
}

fn write_cells(net: &Net, out: &mut Vec<u8>) {
    net.cutoff.put(out);
    put_list(out, net.dims().into_iter().map(|cells| cells as u32));
    for layer in &net.layers {
        for (cell, activation) in layer.activations().iter().enumerate() {
            (*activation as u8).put(out);
            for slot in layer.slots_of(cell) {
                net.weights[slot].put(out);
            }
        }
    }
}

fn read_cells(section: &mut ByteReader, level: Level) -> Result<Net, Error> {
    let cutoff = get_finite(section)?;
    let dims: Vec<usize> = get_list::<u32>(section)?.into_iter().map(|cells| cells as usize).collect();
    // The sizes are checked before anything is allocated for them. A cell is a byte, a bias and its weights.
    let layer_bytes = |pair: &[usize]| (1 + 4 + 4 * pair[0] as u128) * pair[1] as u128;
    if dims.windows(2).map(layer_bytes).sum::<u128>() != section.rest.len() as u128 {
        return Err(MISFIT.into());
    }
    let mut net = Net { cutoff, ..Net::new(&dims, level)? };
    for layer in &mut net.layers {
        let mut activations = Vec::new();
        for cell in 0..layer.cells() {
            let number = usize::from(section.get::<u8>()?);
            activations.push(*Activation::ALL.get(number).ok_or(FileError::TooNew)?);
            for slot in layer.slots_of(cell) {
                net.weights[slot] = get_finite(section)?;
            }
        }
        layer.set_activations(&activations);
    }
    Ok(net)
}

fn write_columns(columns: &Columns, out: &mut Vec<u8>) {
    put_list(out, columns.features.iter().copied());
    put_list(
        out,
        columns.hashing.iter().flat_map(|hashing| [hashing.seed, u32::from(hashing.hashes_numbers)]),
    );
    put_list(out, columns.numeric.iter().copied());
    put_list(out, columns.classes.iter().copied());
}

fn read_columns(section: &mut ByteReader, net: &Net) -> Result<Columns, FileError> {
    let features = get_list(section)?;
    let hashing = match get_list::<u32>(section)?[..] {
        [seed, hashes_numbers, ..] => Some(FeatureHasher { seed, hashes_numbers: hashes_numbers != 0 }),
        _ => None,
    };
    let numeric = get_list(section)?;
    let classes = get_list(section)?;
    let features_fit = features.is_empty() || features.len() == net.inputs();
    // A single output parts two classes.
    let classes_fit = classes.is_empty() || classes.len() == net.outputs().max(2);
    if features_fit && classes_fit {
        Ok(Columns { features, hashing, numeric, classes })
    } else {
        Err(MISFIT)
    }
}

fn get_finite(section: &mut ByteReader) -> Result<f32, FileError> {
    let value: f32 = section.get()?;
    if value.is_finite() { Ok(value) } else { Err(FileError::Damaged("a weight is not finite")) }
}
