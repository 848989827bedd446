//! Many actions, which come and go.

use std::collections::VecDeque;
use std::rc::Rc;

use super::{Visitor, ids, sigmoid};
use crate::{Object, Random, Site, Traffic, Visit};

/// An item with a hidden quality, in log odds.
struct Item {
    kind: usize,
    quality: f64,
    action: Rc<Object>,
}

impl Item {
    fn draw(random: &mut Random, id: usize, kinds: usize, quality_deviation: f64) -> Self {
        let kind = random.below(kinds);
        let action = Rc::new(Object::default().category("id", id).category("kind", kind));
        Self { kind, quality: random.normal(quality_deviation), action }
    }
}

/// Twenty live articles. Each has its own quality, fades, and is replaced.
pub fn news(random: &mut Random) -> Site {
    const LIVE: usize = 20;
    const TOPICS: usize = 8;
    const VISITS_AN_ARTICLE: usize = 400;
    const VISITS_AN_HOUR: f64 = 1800.0;
    let taste = random.matrix(Visitor::SOURCES, TOPICS, 0.5);
    let mut live: VecDeque<Item> = (0..LIVE).map(|id| Item::draw(random, id, TOPICS, 0.6)).collect();
    Site::new(Traffic::new(60_000, 0.5, 10.0), move |number, random| {
        if number % VISITS_AN_ARTICLE == 0 {
            live.pop_front();
            live.push_back(Item::draw(random, LIVE + number / VISITS_AN_ARTICLE, TOPICS, 0.6));
        }
        let Visitor { source, context, .. } = Visitor::draw(random);
        let mut visit = Visit { context, actions: Vec::new(), means: Vec::new() };
        for (newer_articles, article) in live.iter().rev().enumerate() {
            let hours =
                (newer_articles * VISITS_AN_ARTICLE + number % VISITS_AN_ARTICLE) as f64 / VISITS_AN_HOUR;
            visit.actions.push(Rc::new(Object::clone(&article.action).number("hours", hours)));
            visit.means.push(sigmoid(-2.6 + taste[source][article.kind] + article.quality - hours / 5.0));
        }
        visit
    })
}

/// Fifty of 400 products, for 3,000 members who come back and have tastes of their own.
pub fn members(random: &mut Random) -> Site {
    const MEMBERS: usize = 3000;
    const KINDS: usize = 10;
    const AGE_GROUPS: usize = 4;
    let products: Vec<Item> = (0..400).map(|id| Item::draw(random, id, KINDS, 0.5)).collect();
    let ages: Vec<usize> = (0..MEMBERS).map(|_| random.below(AGE_GROUPS)).collect();
    let by_member = random.matrix(MEMBERS, KINDS, 0.7);
    let by_age = random.matrix(AGE_GROUPS, KINDS, 0.4);
    Site::new(Traffic::new(40_000, 0.3, 15.0), move |_, random| {
        let member = random.skewed(MEMBERS);
        let context = Object::default().category("member", member).category("age", ages[member]);
        let taste = |kind: usize| by_member[member][kind] + by_age[ages[member]][kind];
        offer(random, context, &products, 50, |item| sigmoid(-2.8 + item.quality + taste(item.kind)))
    })
}

/// Four of 2,000 items, each of which is seldom on offer.
pub fn shelf(random: &mut Random) -> Site {
    const KINDS: usize = 12;
    let items: Vec<Item> = (0..2000).map(|id| Item::draw(random, id, KINDS, 0.7)).collect();
    let taste = random.matrix(Visitor::DEVICES, KINDS, 0.3);
    Site::new(Traffic::new(150_000, 5.0, 8.0), move |_, random| {
        let Visitor { device, context, .. } = Visitor::draw(random);
        offer(random, context, &items, 4, |item| sigmoid(-2.0 + item.quality + taste[device][item.kind]))
    })
}

/// Forty items that are clicked about 0.3% of the time, and a context that does not matter.
pub fn rare(random: &mut Random) -> Site {
    let actions = ids(40);
    let means: Vec<f64> = random.normals(40, 0.6).iter().map(|quality| sigmoid(-6.0 + quality)).collect();
    Site::new(Traffic::new(150_000, 10.0, 15.0), move |_, random| Visit {
        context: Visitor::draw(random).context,
        actions: actions.clone(),
        means: means.clone(),
    })
}

/// One person's browser: 300 visits in a sitting or two, with new cards that are known by topic and length.
pub fn personal(random: &mut Random) -> Site {
    const CARDS: usize = 10;
    let by_topic = random.normals(8, 1.2);
    let by_length = random.normals(2, 0.5);
    Site::new(Traffic::new(300, 0.1, 3.0), move |number, random| {
        let context = Object::default().category("part", number % 100 / 50);
        let mut visit = Visit { context, actions: Vec::new(), means: Vec::new() };
        for id in number * CARDS..(number + 1) * CARDS {
            let topic = random.below(by_topic.len());
            let length = random.below(by_length.len());
            let card =
                Object::default().category("id", id).category("topic", topic).category("length", length);
            visit.actions.push(Rc::new(card));
            visit.means.push(sigmoid(-1.5 + by_topic[topic] + by_length[length]));
        }
        visit
    })
}

/// A visit that is offered `count` of the items.
fn offer(
    random: &mut Random,
    context: Object,
    items: &[Item],
    count: usize,
    mean: impl Fn(&Item) -> f64,
) -> Visit {
    let offered = random.sample(items.len(), count);
    Visit {
        context,
        actions: offered.iter().map(|&item| Rc::clone(&items[item].action)).collect(),
        means: offered.iter().map(|&item| mean(&items[item])).collect(),
    }
}
