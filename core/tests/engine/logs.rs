//! Seeded logs of each kind, with every event spelled both as text and as an object.

use fastrand::Rng;
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub enum Kind {
    /// Labels of -1 and 1.
    Signs,
    Counts,
    Classes,
    Numbered,
    Actions,
    Slots,
    Slates,
}

pub struct Log {
    pub texts: Vec<String>,
    pub objects: Vec<Value>,
}

impl Log {
    pub fn new(kind: Kind, events: usize) -> Self {
        let mut random = Rng::with_seed(7);
        let (texts, objects) = (0..events).map(|_| event(kind, &mut random)).unzip();
        Self { texts, objects }
    }

    pub fn text(&self) -> String {
        self.texts.concat()
    }

    pub fn json(&self) -> String {
        self.objects.iter().map(|object| format!("{object}\n")).collect()
    }
}

/// Up to 19 flags, so that the length varies around a vector's, then a category and a number. A map's keys are
/// read in sorted order, so the text has them so.
fn namespace(name: &str, random: &mut Rng) -> (String, Value) {
    let (mut text, mut fields) = (format!("|{name}"), json!({}));
    for flag in 0..random.u32(0..20) {
        text += &format!(" has{flag:02}");
        fields[format!("has{flag:02}")] = true.into();
    }
    let (kind, size) = (format!("k{}", random.u32(0..5)), f64::from(random.i32(1..40)) / 8.0);
    text += &format!(" kind:{kind} size:{size}");
    (text, json!({ name: merged(fields, json!({ "kind": kind, "size": size })) }))
}

fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

fn event(kind: Kind, random: &mut Rng) -> (String, Value) {
    let (user, context) = namespace("User", random);
    let (mut lines, mut actions): (Vec<String>, Vec<Value>) =
        (0..4).map(|_| namespace("Article", random)).unzip();
    let (chosen, cost, probability) = (random.usize(0..4), f64::from(random.i32(0..5)) / 4.0, 0.25);
    let mut single = |label: String, fields: Value| {
        (format!("{label} {} {user}\n", lines[0]), merged(merged(fields, actions[0].take()), context.clone()))
    };
    let (slot_text, slot) = ("|Slot top", json!({ "Slot": { "top": true } }));
    match kind {
        Kind::Signs | Kind::Counts | Kind::Classes => {
            let label = match kind {
                Kind::Signs => chosen as i32 % 2 * 2 - 1,
                _ => chosen as i32 + 1,
            };
            single(label.to_string(), json!({ "_label": label }))
        }
        Kind::Numbered => {
            let label = json!({ "Action": chosen + 1, "Cost": cost, "Probability": probability });
            single(format!("{}:{cost}:{probability}", chosen + 1), json!({ "_label": label }))
        }
        Kind::Actions => {
            lines[chosen] = format!("0:{cost}:{probability} {}", lines[chosen]);
            let label =
                json!({ "_labelIndex": chosen, "_label_cost": cost, "_label_probability": probability });
            (
                format!("shared {user}\n{}\n\n", lines.join("\n")),
                merged(merged(label, context), json!({ "_multi": actions })),
            )
        }
        Kind::Slots => {
            let offered: String = lines.iter().map(|line| format!("ccb action {line}\n")).collect();
            let slots = [chosen, (chosen + 1) % 4]
                .map(|action| format!("ccb slot {action}:{cost}:{probability} {slot_text}\n"));
            let outcomes = [chosen, (chosen + 1) % 4]
                .map(|action| json!({ "_label_cost": cost, "_a": [action], "_p": [probability] }));
            let context = merged(context, json!({ "_multi": actions, "_slots": [slot, slot] }));
            (
                format!("ccb shared {user}\n{offered}{}\n", slots.concat()),
                json!({ "c": context, "_outcomes": outcomes }),
            )
        }
        Kind::Slates => {
            let offered: String =
                (0..4).map(|at| format!("slates action {} {}\n", at / 2, lines[at])).collect();
            (0..4).for_each(|at| actions[at]["_slot_id"] = json!(at / 2));
            let slots = [chosen / 2, chosen % 2]
                .map(|action| format!("slates slot {action}:{probability} {slot_text}\n"));
            let outcomes =
                [chosen / 2, chosen % 2].map(|action| json!({ "_a": [action], "_p": [probability] }));
            let context = merged(context, json!({ "_multi": actions, "_slots": [slot, slot] }));
            (
                format!("slates shared {cost} {user}\n{offered}{}\n", slots.concat()),
                json!({ "_label_cost": cost, "c": context, "_outcomes": outcomes }),
            )
        }
    }
}
