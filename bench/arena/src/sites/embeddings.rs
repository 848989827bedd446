//! Contexts and actions that are known by dense vectors.

use std::rc::Rc;

use super::{dot, ids, sigmoid};
use crate::{Object, Random, Site, Traffic, Value, Visit};

/// Twenty candidates of 3,000, with 96-wide embeddings of visitor and item.
pub fn recommender(random: &mut Random) -> Site {
    let embedder = Embedder::draw(random, 96, 12);
    let catalogue = Catalogue::draw(random, &embedder, 3000);
    Site::new(Traffic::new(15_000, 0.2, 10.0), move |_, random| {
        let hidden = random.normals(12, 1.0);
        let context = Object::default().with("user", embedder.embed(&hidden, random));
        catalogue.offer(random, context, 20, |item| sigmoid(-2.5 + 0.3 * dot(&hidden, item)))
    })
}

/// Eight results of 500, with 1,536-wide embeddings of query and result. Some topics are clicked more for any query.
pub fn search(random: &mut Random) -> Site {
    const RANK: usize = 20;
    let embedder = Embedder::draw(random, 1536, RANK);
    let catalogue = Catalogue::draw(random, &embedder, 500);
    let appeal = random.normals(RANK, 0.1);
    Site::new(Traffic::new(6000, 0.1, 6.0), move |_, random| {
        let hidden = random.normals(RANK, 1.0);
        let context = Object::default().with("query", embedder.embed(&hidden, random));
        catalogue
            .offer(random, context, 8, |item| sigmoid(-2.0 + 0.2 * dot(&hidden, item) + dot(&appeal, item)))
    })
}

/// Four language models and a prompt's 384-wide embedding. The reward is a graded answer less its price.
pub fn router(random: &mut Random) -> Site {
    const PRICES: [f64; 4] = [0.02, 0.08, 0.15, 0.3];
    const RANK: usize = 16;
    let embedder = Embedder::draw(random, 384, RANK);
    let actions = ids(PRICES.len());
    let hardness = random.normals(RANK, 0.3);
    let strengths = random.matrix(PRICES.len(), RANK, 0.25);
    let site = Site::new(Traffic::new(6000, 0.5, 5.0), move |_, random| {
        let hidden = random.normals(RANK, 1.0);
        let is_right = |model: usize| {
            sigmoid(0.5 * model as f64 - 0.3 - dot(&hardness, &hidden) + dot(&strengths[model], &hidden))
        };
        Visit {
            context: Object::default().with("prompt", embedder.embed(&hidden, random)),
            actions: actions.clone(),
            means: (0..PRICES.len()).map(|model| is_right(model) - PRICES[model]).collect(),
        }
    });
    let reward = |visit: &Visit, model: usize, luck: &mut Random| {
        Some(f64::from(luck.chance(visit.means[model] + PRICES[model])) - PRICES[model])
    };
    Site { reward, ..site }
}

/// Makes unit vectors that vary mostly along a few hidden directions, as text embeddings do.
struct Embedder {
    /// For each dimension, its part in each hidden direction.
    axes: Vec<Vec<f64>>,
    centre: Vec<f64>,
}

impl Embedder {
    fn draw(random: &mut Random, width: usize, rank: usize) -> Self {
        Self { axes: random.matrix(width, rank, 1.0), centre: random.normals(width, 2.0) }
    }

    fn embed(&self, hidden: &[f64], random: &mut Random) -> Value {
        let dimensions = self.axes.iter().zip(&self.centre);
        let vector: Vec<f64> =
            dimensions.map(|(axis, centre)| centre + dot(axis, hidden) + random.normal(1.5)).collect();
        let length = dot(&vector, &vector).sqrt();
        Value::Vector(vector.iter().map(|value| (value / length) as f32).collect())
    }
}

/// Items that are known only by their embeddings.
struct Catalogue {
    hidden: Vec<Vec<f64>>,
    actions: Vec<Rc<Object>>,
}

impl Catalogue {
    fn draw(random: &mut Random, embedder: &Embedder, size: usize) -> Self {
        let hidden = random.matrix(size, embedder.axes[0].len(), 1.0);
        let action =
            |hidden: &Vec<f64>| Rc::new(Object::default().with("item", embedder.embed(hidden, random)));
        Self { actions: hidden.iter().map(action).collect(), hidden }
    }

    /// A visit that is offered `count` items. `mean` is given an item's hidden vector.
    fn offer(
        &self,
        random: &mut Random,
        context: Object,
        count: usize,
        mean: impl Fn(&[f64]) -> f64,
    ) -> Visit {
        let offered = random.sample(self.actions.len(), count);
        Visit {
            context,
            actions: offered.iter().map(|&item| Rc::clone(&self.actions[item])).collect(),
            means: offered.iter().map(|&item| mean(&self.hidden[item])).collect(),
        }
    }
}
