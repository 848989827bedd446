//! A reward net's sections of `.lvr`. `docs/formats.md` specifies them.

use super::{CostScale, CostSums, RewardNet};
use crate::model::Contents;
use crate::model::net::lists::{get_into, put_list};
use crate::util::bytes::{ByteReader, Field};
use crate::util::container::{SectionWriter, Tag};
use crate::util::error::FileError;

const LAYERS: Tag = *b"RNET";
const EMBEDDINGS: Tag = *b"RFEA";
const REPLAY: Tag = *b"RPLY";
pub(super) const TAGS: [Tag; 3] = [LAYERS, EMBEDDINGS, REPLAY];

/// Appends the model's sections. The past events hold users' features, so only a whole model has them.
pub(super) fn write(model: &RewardNet, file: &mut SectionWriter, contents: Contents) {
    file.write_section(LAYERS, |out| {
        model.events.put(out);
        model.steps.put(out);
        model.cost_sums.costs.put(out);
        model.cost_sums.squares.put(out);
        model.cost_scale.mean.put(out);
        model.cost_scale.deviation.put(out);
        for floats in [&model.net.weights, &model.adam.means, &model.adam.squares] {
            put_list(out, floats.iter().copied());
        }
    });
    model.embeddings.write(file, EMBEDDINGS);
    if contents == Contents::Whole {
        model.replay.write(file, REPLAY);
    }
}

/// Fills a new model from all the sections of a file.
pub(super) fn read(model: &mut RewardNet, sections: &[(Tag, ByteReader)]) -> Result<(), FileError> {
    let tagged =
        |wanted: Tag| sections.iter().filter(move |(tag, _)| *tag == wanted).map(|(_, content)| *content);
    let mut layers = tagged(LAYERS).next().ok_or(FileError::Damaged("a section is missing"))?;
    model.events = layers.get()?;
    model.steps = layers.get()?;
    model.cost_sums = CostSums { costs: layers.get()?, squares: layers.get()? };
    model.cost_scale = CostScale { mean: layers.get()?, deviation: layers.get()? };
    for floats in [&mut model.net.weights, &mut model.adam.means, &mut model.adam.squares] {
        get_into(&mut layers, floats)?;
    }
    for mut section in tagged(EMBEDDINGS) {
        model.embeddings.read(&mut section)?;
    }
    for mut section in tagged(REPLAY) {
        model.replay.read(&mut section)?;
    }
    model.replay.check(|inputs| model.embeddings.fits(inputs))
}
