//! A net in `.lvr`. `docs/models.md` specifies the sections.

use alloc::vec::Vec;

use fearless_simd::Level;

use crate::model::net::columns::Columns;
use crate::model::net::lists::{MISFIT, get_list, put_list};
use crate::model::net::{Activation, Net};
use crate::persist::lvr::{MAGIC as LVR_MAGIC, read_sections};
use crate::util::bytes::{Field, Reader};
use crate::util::container::{SectionWriter, Tag, pass_over};
use crate::util::error::{Error, FileError};

const NET: Tag = *b"NNET";
const COLUMNS: Tag = *b"NCOL";
const RUN: Tag = *b"nrun";

/// A run's state is cut into sections of this many bytes.
const PIECE: usize = 1 << 30;

impl Net {
    /// The net as `.lvr`, with the state of its run if that can go on.
    pub fn save(&self) -> Vec<u8> {
        let mut file = SectionWriter::new(LVR_MAGIC);
        file.section(NET, &mut |out| {
            self.cutoff.put(out);
            put_list(out, self.dims().into_iter().map(|cells| cells as u32));
            for layer in &self.layers {
                for (cell, activation) in layer.activations.iter().enumerate() {
                    (*activation as u8).put(out);
                    layer.slots_of(cell).for_each(|slot| self.weights[slot].put(out));
                }
            }
        });
        let Columns { features, hashing, numeric, classes } = &self.columns;
        if self.columns != Columns::default() {
            file.section(COLUMNS, &mut |out| {
                put_list(out, features.iter().copied());
                put_list(out, hashing.iter().flat_map(|(seed, all)| [*seed, u32::from(*all)]));
                put_list(out, numeric.iter().copied());
                put_list(out, classes.iter().copied());
            });
        }
        self.run.chunks(PIECE).for_each(|piece| file.section(RUN, &mut |out| out.extend_from_slice(piece)));
        file.finish();
        file.bytes
    }

    /// Whether a file that starts with these 16 bytes is a net.
    pub fn is_start_of_file(start: &[u8]) -> bool {
        start.starts_with(b"##bbnet") || start.starts_with(LVR_MAGIC) && start.get(12..16) == Some(&NET)
    }
}

pub(crate) fn read(bytes: &[u8], level: Level) -> Result<Net, Error> {
    let mut sections = read_sections(bytes)?.into_iter();
    let Some((NET, mut section)) = sections.next() else {
        return Err(FileError::OtherKind("a net, but a learner's model").into());
    };
    let cutoff = get_finite(&mut section)?;
    let dims: Vec<usize> = get_list::<u32>(&mut section)?.into_iter().map(|cells| cells as usize).collect();
    let size = |pair: &[usize]| (u128::from(pair[0] as u32) * 4 + 5) * pair[1] as u128;
    if dims.windows(2).map(size).sum::<u128>() != section.rest.len() as u128 {
        return Err(MISFIT.into());
    }
    let mut net = Net { cutoff, ..Net::new(&dims, level)? };
    for layer in &mut net.layers {
        for cell in 0..layer.cells() {
            layer.activations[cell] =
                *Activation::ALL.get(usize::from(section.get::<u8>()?)).ok_or(FileError::TooNew)?;
            for slot in layer.slots_of(cell) {
                net.weights[slot] = get_finite(&mut section)?;
            }
        }
        layer.find_kinds();
    }
    for (tag, mut section) in sections {
        match tag {
            COLUMNS => net.columns = read_columns(&mut section, &net)?,
            RUN => net.run.extend_from_slice(section.rest),
            _ => pass_over(tag)?,
        }
    }
    Ok(net)
}

fn read_columns(section: &mut Reader, net: &Net) -> Result<Columns, FileError> {
    let (features, hashing) = (get_list(section)?, get_list::<u32>(section)?);
    let hashing = hashing.first_chunk().map(|[seed, all]| (*seed, *all != 0));
    let columns = Columns { features, hashing, numeric: get_list(section)?, classes: get_list(section)? };
    let fits = [0, net.inputs()].contains(&columns.features.len())
        && [0, net.outputs().max(2)].contains(&columns.classes.len());
    if fits { Ok(columns) } else { Err(MISFIT) }
}

fn get_finite(section: &mut Reader) -> Result<f32, FileError> {
    Some(section.get::<f32>()?)
        .filter(|value| value.is_finite())
        .ok_or(FileError::Damaged("a weight is not finite"))
}
