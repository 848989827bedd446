//! Seeded logs of each kind, with every event spelled both as text and as an object.

use fastrand::Rng;
use serde_json::{Value, json};

/// The kind of a log's labels.
#[derive(Clone, Copy)]
pub enum Kind {
    /// Labels of -1 and 1.
    Signs,
    /// Labels from 1 to 4, for a regression.
    Counts,
    /// Classes from 1 to 4.
    Classes,
    /// The cost of one of four numbered actions.
    Numbered,
    /// The cost of one of four actions that have features.
    Actions,
    /// A cost for each of two slots, which share four actions.
    Slots,
    /// One cost for two slots, which have two actions each.
    Slates,
}

/// The same events in both spellings.
pub struct Log {
    pub texts: Vec<String>,
    pub objects: Vec<Value>,
}

impl Log {
    pub fn new(kind: Kind, events: usize) -> Self {
        let mut random = Rng::with_seed(7);
        let (texts, objects) = (0..events)
            .map(|_| Round::new(&mut random).event(kind))
            .map(|event| (event.text, event.object))
            .unzip();
        Self { texts, objects }
    }

    pub fn text(&self) -> String {
        self.texts.concat()
    }

    pub fn json(&self) -> String {
        self.objects.iter().map(|object| format!("{object}\n")).collect()
    }
}

/// The probability that each action is logged with.
const PROBABILITY: f64 = 0.25;
const SLOT_TEXT: &str = "|Slot top";

/// A namespace or an event, in both spellings.
struct Spelled {
    text: String,
    object: Value,
}

/// The random parts of an event.
struct Round {
    user: Spelled,
    articles: Vec<Spelled>,
    /// The position of the article that was shown.
    chosen: usize,
    cost: f64,
}

impl Round {
    fn new(random: &mut Rng) -> Self {
        Self {
            user: namespace("User", random),
            articles: (0..4).map(|_| namespace("Article", random)).collect(),
            chosen: random.usize(0..4),
            cost: f64::from(random.i32(0..5)) / 4.0,
        }
    }

    fn event(self, kind: Kind) -> Spelled {
        let number = self.chosen as i32 + 1;
        match kind {
            Kind::Signs => {
                let sign = self.chosen as i32 % 2 * 2 - 1;
                self.single_line(&sign.to_string(), json!(sign))
            }
            Kind::Counts | Kind::Classes => self.single_line(&number.to_string(), json!(number)),
            Kind::Numbered => {
                let label = json!({ "Action": number, "Cost": self.cost, "Probability": PROBABILITY });
                self.single_line(&format!("{number}:{}:{PROBABILITY}", self.cost), label)
            }
            Kind::Actions => self.actions(),
            Kind::Slots => self.slots(),
            Kind::Slates => self.slate(),
        }
    }

    /// An example of the user and the first article.
    fn single_line(&self, label_text: &str, label: Value) -> Spelled {
        let article = &self.articles[0];
        let object =
            merged(merged(json!({ "_label": label }), article.object.clone()), self.user.object.clone());
        Spelled { text: format!("{label_text} {} {}\n", article.text, self.user.text), object }
    }

    fn actions(self) -> Spelled {
        let Self { user, articles, chosen, cost } = self;
        let mut text = format!("shared {}\n", user.text);
        for (position, article) in articles.iter().enumerate() {
            if position == chosen {
                text += &format!("0:{cost}:{PROBABILITY} ");
            }
            text += &format!("{}\n", article.text);
        }
        let label = json!({ "_labelIndex": chosen, "_label_cost": cost, "_label_probability": PROBABILITY });
        let object = merged(merged(label, user.object), json!({ "_multi": objects(articles) }));
        Spelled { text: text + "\n", object }
    }

    fn slots(self) -> Spelled {
        let Self { user, articles, chosen, cost } = self;
        let mut text = format!("ccb shared {}\n", user.text);
        for article in &articles {
            text += &format!("ccb action {}\n", article.text);
        }
        let mut outcomes = Vec::new();
        for action in [chosen, (chosen + 1) % 4] {
            text += &format!("ccb slot {action}:{cost}:{PROBABILITY} {SLOT_TEXT}\n");
            outcomes.push(json!({ "_label_cost": cost, "_a": [action], "_p": [PROBABILITY] }));
        }
        let object = json!({ "c": context_with_slots(user, articles), "_outcomes": outcomes });
        Spelled { text: text + "\n", object }
    }

    fn slate(self) -> Spelled {
        let Self { user, mut articles, chosen, cost } = self;
        let mut text = format!("slates shared {cost} {}\n", user.text);
        for (position, article) in articles.iter_mut().enumerate() {
            text += &format!("slates action {} {}\n", position / 2, article.text);
            article.object["_slot_id"] = json!(position / 2);
        }
        let mut outcomes = Vec::new();
        for action in [chosen / 2, chosen % 2] {
            text += &format!("slates slot {action}:{PROBABILITY} {SLOT_TEXT}\n");
            outcomes.push(json!({ "_a": [action], "_p": [PROBABILITY] }));
        }
        let object =
            json!({ "_label_cost": cost, "c": context_with_slots(user, articles), "_outcomes": outcomes });
        Spelled { text: text + "\n", object }
    }
}

/// A namespace of up to 19 flags, so that its length varies around a vector's, then a category and a number. A map's
/// keys are read in sorted order, so the text has them so.
fn namespace(name: &str, random: &mut Rng) -> Spelled {
    let mut text = format!("|{name}");
    let mut fields = json!({});
    for flag in 0..random.u32(0..20) {
        text += &format!(" has{flag:02}");
        fields[format!("has{flag:02}")] = true.into();
    }
    let kind = format!("k{}", random.u32(0..5));
    let size = f64::from(random.i32(1..40)) / 8.0;
    text += &format!(" kind:{kind} size:{size}");
    Spelled { text, object: json!({ name: merged(fields, json!({ "kind": kind, "size": size })) }) }
}

/// The context of an event that has two slots, as an object.
fn context_with_slots(user: Spelled, articles: Vec<Spelled>) -> Value {
    let slot = json!({ "Slot": { "top": true } });
    merged(user.object, json!({ "_multi": objects(articles), "_slots": [slot, slot] }))
}

fn objects(articles: Vec<Spelled>) -> Vec<Value> {
    articles.into_iter().map(|article| article.object).collect()
}

/// An object with the fields of both.
fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}
