//! The kinds of site. A seed draws each one's hidden tastes, so a new seed is a new site of the same kind.

mod banners;
mod catalogues;
mod embeddings;
mod money;
pub mod rows;

use std::rc::Rc;

use crate::{Object, Random, Site};

/// A kind of site.
#[derive(Debug, Clone, Copy)]
pub struct Kind {
    /// What the command line calls it.
    pub name: &'static str,
    /// Draws one site of this kind.
    pub draw: fn(&mut Random) -> Site,
    /// The sites that are played for each seed. A short one takes many to give a steady score.
    pub repeats: u64,
}

const fn kind(name: &'static str, draw: fn(&mut Random) -> Site) -> Kind {
    Kind { name, draw, repeats: 1 }
}

/// The kinds whose mean is the arena's headline figure.
pub const STANDARD: &[Kind] = &[
    kind("quiet", banners::quiet),
    kind("busy", banners::busy),
    kind("drift", banners::drift),
    kind("split", banners::split),
    kind("daily", banners::daily),
    kind("news", catalogues::news),
    kind("revenue", money::revenue),
    kind("prices", money::prices),
    kind("embeddings", embeddings::recommender),
    kind("router", embeddings::router),
    kind("members", catalogues::members),
    Kind { repeats: 20, ..kind("personal", catalogues::personal) },
];

/// More kinds to design with.
pub const FURTHER: &[Kind] = &[
    kind("rare", catalogues::rare),
    kind("shelf", catalogues::shelf),
    kind("ages", banners::ages),
    kind("email", banners::email),
    kind("refunds", money::refunds),
    kind("whales", money::whales),
];

/// Kinds that judge a finished design. Once a design has been changed for their sake, they no longer can.
pub const HELD_OUT: &[Kind] =
    &[kind("seasons", banners::seasons), kind("ratings", money::ratings), kind("search", embeddings::search)];

/// Actions that have nothing but an id.
pub fn ids(count: usize) -> Vec<Rc<Object>> {
    (0..count).map(|id| Rc::new(Object::default().category("id", id))).collect()
}

/// What a web page knows of a visitor. Only the source and the device ever matter.
struct Visitor {
    source: usize,
    device: usize,
    context: Object,
}

impl Visitor {
    const SOURCES: usize = 5;
    const DEVICES: usize = 3;

    fn draw(random: &mut Random) -> Self {
        let source = random.below(Self::SOURCES);
        let device = random.below(Self::DEVICES);
        let context = Object::default()
            .category("source", source)
            .category("device", device)
            .category("country", random.skewed(40))
            .category("browser", random.skewed(8))
            .category("page", random.skewed(300))
            .number("visits", random.skewed(60) as f64);
        Self { source, device, context }
    }
}

fn sigmoid(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(left, right)| left * right).sum()
}
