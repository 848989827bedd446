//! Fields that mean nothing, as an app's objects have them beside the few that matter.

use crate::{Object, Random, START, Site, Value};

/// The keys of the ten fields of a kind. They are inside an object that is named after the kind.
const KEYS: [&str; 10] = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j"];

/// A kind of field that has no bearing on any reward.
#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub enum Clutter {
    /// A string with 2 to 1,024 values
    Category,
    /// A fraction
    Number,
    /// A whole number below 2 to 1,024
    Count,
    /// True or false
    Flag,
    /// A string that never repeats
    Id,
    /// Milliseconds since 1970, in the last year
    Time,
    /// Five words of 2,000
    Text,
    /// Three ids of 1,000
    List,
}

impl Clutter {
    fn name(self) -> &'static str {
        ["categories", "numbers", "counts", "flags", "tokens", "times", "texts", "lists"][self as usize]
    }

    /// A value of the field at this `position` among the ten.
    fn draw(self, position: usize, random: &mut Random) -> Value {
        const YEAR: usize = 31_536_000;
        let word = |random: &mut Random| format!("w{}", random.skewed(2000));
        match self {
            Self::Category => Value::Text(format!("k{}", random.skewed(2 << position))),
            Self::Number => Value::Number(random.normal(1.0)),
            Self::Count => Value::Number(random.skewed(2 << position) as f64),
            Self::Flag => Value::Flag(random.chance(0.05 * (1 + position) as f64)),
            Self::Id => Value::Text(format!("t{:x}", random.below(usize::MAX))),
            Self::Time => Value::Number((START - 1000 * random.below(YEAR) as u64) as f64),
            Self::Text => Value::Text([(); 5].map(|()| word(random)).join(" ")),
            Self::List => Value::Vector([(); 3].map(|()| random.skewed(1000) as f32).into()),
        }
    }
}

impl Site {
    /// The same site, with ten more fields of each of these kinds in every context.
    #[must_use]
    pub fn cluttered(mut self, kinds: &[Clutter], seed: u64) -> Self {
        let kinds = kinds.to_vec();
        // Apart, so that the visits are those of the site without clutter.
        let mut noise = Random::new(seed ^ 3 << 40);
        let mut make_visit = self.visit;
        self.visit = Box::new(move |number, random| {
            let mut visit = make_visit(number, random);
            for kind in &kinds {
                let fields = (0..).zip(KEYS).map(|(position, key)| (key, kind.draw(position, &mut noise)));
                visit.context.0.push((kind.name(), Value::Object(Object(fields.collect()))));
            }
            visit
        });
        self
    }
}
