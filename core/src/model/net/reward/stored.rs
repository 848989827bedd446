//! A reward net's sections of `.lvr`. `docs/models.md` specifies them.

use super::RewardNet;
use crate::model::net::lists::{get_into, put_list};
use crate::util::bytes::{ByteReader, Field};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;

const LAYERS: Tag = *b"RNET";
const FEATURES: Tag = *b"RFEA";
const REPLAY: Tag = *b"RPLY";

impl RewardNet {
    pub const TAGS: [Tag; 3] = [LAYERS, FEATURES, REPLAY];

    /// The past events hold users' features, and are left out of a model that is only to predict.
    pub fn write(&self, file: &mut SectionWriter, with_replay: bool) {
        file.section(LAYERS, &mut |out| {
            [self.events, self.steps].into_iter().for_each(|count| count.put(out));
            self.moments.into_iter().for_each(|sum| sum.put(out));
            self.units.into_iter().for_each(|unit| unit.put(out));
            for floats in [&self.net.weights, &self.adam.means, &self.adam.squares] {
                put_list(out, floats.iter().copied());
            }
        });
        self.features.write(file, FEATURES);
        if with_replay {
            self.replay.write(file, REPLAY);
        }
    }

    /// Fills a new net from a file's sections.
    pub fn read(&mut self, sections: &[(Tag, ByteReader)]) -> Result<(), FileError> {
        let all =
            |wanted: Tag| sections.iter().filter(move |(tag, _)| *tag == wanted).map(|(_, content)| *content);
        let mut layers = all(LAYERS).next().ok_or(FileError::Damaged("a section is missing"))?;
        (self.events, self.steps) = (layers.get()?, layers.get()?);
        (self.moments, self.units) = ([layers.get()?, layers.get()?], [layers.get()?, layers.get()?]);
        for floats in [&mut self.net.weights, &mut self.adam.means, &mut self.adam.squares] {
            get_into(&mut layers, floats)?;
        }
        all(FEATURES).try_for_each(|mut piece| self.features.read(&mut piece))?;
        all(REPLAY).try_for_each(|mut piece| self.replay.read(&mut piece))?;
        self.replay.check(|inputs| self.features.has(inputs))
    }
}
