//! A `Bandit` with no options, on objects as people send them. Each form must do as well as its hand-encoded twin.

use fastrand::Rng;
use leveret_core::{Bandit, BanditOptions, Tape};
use serde_json::{Value, json};

use crate::model;

/// What a visit's context and actions are, as they are sent and as an expert would encode them.
struct Visit {
    sent: Request,
    encoded: Request,
    /// The action that is clicked far more often than the others.
    best: usize,
}

type Request = (Value, Vec<Value>);

/// The share of right choices in the last third of the visits.
fn late_share(visits: usize, seed: u64, draw: &dyn Fn(&mut Rng) -> Visit, pick: fn(Visit) -> Request) -> f64 {
    let mut bandit = Bandit::new(model(""), BanditOptions::with_seed(seed), ()).unwrap();
    let mut visitors = Rng::with_seed(seed + 100);
    let mut luck = Rng::with_seed(seed + 200);
    let mut right = 0;
    for number in 0..visits {
        let visit = draw(&mut visitors);
        let best = visit.best;
        let (context, actions) = pick(visit);
        let mut request = Tape::default();
        request.record_request(&context, &actions).unwrap();
        let chosen = bandit.choose(request.into(), 0).unwrap();
        let is_right = chosen.ranking[0].action as usize == best;
        let is_clicked = luck.f64() < if is_right { 0.6 } else { 0.1 };
        bandit.reward(&chosen.id.spell(), 0, is_clicked.into(), 0).unwrap();
        right += usize::from(is_right && number >= visits - visits / 3);
    }
    right as f64 / (visits / 3) as f64
}

#[track_caller]
fn assert_as_good_as_twin(visits: usize, draw: impl Fn(&mut Rng) -> Visit) {
    // One run's luck is about as large as the allowance.
    let mean_share = |pick| (1..=4).map(|seed| late_share(visits, seed, &draw, pick)).sum::<f64>() / 4.0;
    let sent = mean_share(|visit| visit.sent);
    let encoded = mean_share(|visit| visit.encoded);
    println!("{}: {sent:.3}, and its twin {encoded:.3}", std::thread::current().name().unwrap());
    assert!(encoded > 0.7, "the twin has only {encoded}");
    assert!(sent > encoded - 0.05, "{sent}, and its twin {encoded}");
}

/// A stand-in for a hidden taste: one of `count`, by a number.
fn taste(number: u64, count: usize) -> usize {
    Rng::with_seed(number).usize(..count)
}

/// A visit with four fixed actions, in which only the context is encoded.
fn among_four(sent: Value, encoded: Value, best: usize) -> Visit {
    let actions: Vec<Value> = ["a", "b", "c", "d"].map(Value::from).into();
    Visit { sent: (sent, actions.clone()), encoded: (encoded, actions), best }
}

/// A context in which one of `count` values decides the best action. `spell` makes it from the value's number.
fn by_value(count: u64, spell: impl Fn(u64, &mut Rng) -> Value) -> impl Fn(&mut Rng) -> Visit {
    move |rng| {
        let value = rng.u64(..count);
        let best = if count <= 4 { value as usize } else { taste(value, 4) };
        among_four(spell(value, rng), json!({ "kind": format!("k{value}") }), best)
    }
}

/// Five different items of 200, in random order.
fn five_items(rng: &mut Rng) -> Vec<u64> {
    let mut items = rng.choose_multiple(0..200, 5);
    rng.shuffle(&mut items);
    items
}

/// Five of 200 items, of which just one is among the good fifth. `spell` makes an action from an item's number.
fn by_item(spell: impl Fn(u64, &mut Rng) -> Value) -> impl Fn(&mut Rng) -> Visit {
    move |rng| {
        let is_good = |item: &u64| taste(*item, 5) == 0;
        let items = std::iter::repeat_with(|| five_items(rng))
            .find(|items| items.iter().copied().filter(is_good).count() == 1)
            .unwrap();
        Visit {
            sent: (json!({}), items.iter().map(|item| spell(*item, rng)).collect()),
            encoded: (json!({}), items.iter().map(|item| json!(format!("item{item}"))).collect()),
            best: items.iter().position(is_good).unwrap(),
        }
    }
}

/// Five of 200 items, of which the context names the best.
fn by_match(
    context: impl Fn(u64, &mut Rng) -> Value,
    action: impl Fn(u64) -> Value,
) -> impl Fn(&mut Rng) -> Visit {
    move |rng| {
        let items = five_items(rng);
        let best = rng.usize(..items.len());
        let flagged = |at: usize| json!({ "id": format!("item{}", items[at]), "is_match": at == best });
        Visit {
            sent: (context(items[best], rng), items.iter().map(|item| action(*item)).collect()),
            encoded: (json!({}), (0..items.len()).map(flagged).collect()),
            best,
        }
    }
}

/// A time in the four weeks from Monday, 4 March 2024.
#[derive(Clone, Copy)]
struct Moment {
    day: u64,
    hour: u64,
    minute: u64,
}

impl Moment {
    fn draw(rng: &mut Rng) -> Self {
        Self { day: rng.u64(4..32), hour: rng.u64(..24), minute: rng.u64(..60) }
    }

    fn seconds(self) -> u64 {
        const END_OF_FEBRUARY: u64 = 1_709_164_800;
        END_OF_FEBRUARY + ((self.day * 24 + self.hour) * 60 + self.minute) * 60
    }
}

/// A context with a time, whose hour decides the best action.
fn by_hour(spell: impl Fn(Moment, &mut Rng) -> Value) -> impl Fn(&mut Rng) -> Visit {
    move |rng| {
        let moment = Moment::draw(rng);
        let encoded = json!({ "hour": format!("h{}", moment.hour) });
        among_four(json!({ "time": spell(moment, rng) }), encoded, (moment.hour as usize + 1) / 5 % 4)
    }
}

/// A context with a time, whose weekday decides the best action.
fn by_weekday(spell: impl Fn(Moment) -> Value) -> impl Fn(&mut Rng) -> Visit {
    move |rng| {
        let moment = Moment::draw(rng);
        let encoded = json!({ "weekday": format!("d{}", moment.day % 7) });
        among_four(json!({ "time": spell(moment) }), encoded, moment.day as usize % 7 % 4)
    }
}

/// A context with a number from 0.5 to 5,000, whose power of ten decides the best action.
fn by_band(spell: impl Fn(f64) -> Value) -> impl Fn(&mut Rng) -> Visit {
    move |rng| {
        let exponent = 4.0 * rng.f64();
        // Someone who does not know where the bands are would make a bucket for each doubling.
        let bucket = (exponent * 10f64.log2()) as usize;
        among_four(
            spell(0.5 * 10f64.powf(exponent)),
            json!({ "price": format!("b{bucket}") }),
            exponent as usize,
        )
    }
}

macro_rules! forms {
    ($($name:ident, $visits:literal: $draw:expr;)*) => {$(
        #[test]
        fn $name() {
            assert_as_good_as_twin($visits, $draw);
        }
    )*};
}

const THINGS: [&str; 4] = ["boots", "scarf", "Lamp", "kettle"];

forms! {
    actions_that_are_long_numbers, 4000: by_item(|item, _| json!(100_000_001 + item));
    actions_with_a_number_for_an_id, 4000: by_item(|item, _| json!({ "id": item + 1 }));
    actions_with_a_sku_and_a_stock, 4000: by_item(|item, rng| json!({ "sku": 1001 + item, "stock": rng.u32(..500) }));
    actions_with_an_underscore_id, 4000: by_item(|item, _| json!({ "_id": format!("{item:024x}"), "_rev": 1 }));
    actions_with_a_number_under_any_name, 4000: by_item(|item, _| json!({ "article": 7000 + item }));
    actions_with_ids_that_a_double_would_round, 4000: by_item(|item, _| json!({ "post": (1u64 << 60) + item }));
    actions_as_graphql_has_them, 4000: by_item(|item, rng| {
        json!({ "cursor": format!("c{}", rng.u64(..)), "node": { "__typename": "Product", "id": format!("gid://shop/Product/{item}") } })
    });

    strings_that_differ_in_leading_zeros, 1000: by_value(3, |value, _| json!({ "agent": (["7", "007", "07"][value as usize]) }));
    strings_of_digits_that_are_equal_in_32_bits, 1000: by_value(4, |value, _| json!({ "shop": (value << 32 | 5).to_string() }));
    a_postcode_as_a_number, 4000: by_value(40, |value, _| json!({ "zip": 94_110 + value }));
    a_user_id_as_a_number, 6000: by_value(100, |value, _| json!({ "user_id": 48_213 + value }));
    a_code_under_any_name, 4000: by_value(40, |value, _| json!({ "store": 300 + value }));
    a_code_that_is_sometimes_a_string, 4000: by_value(40, |value, rng| {
        if rng.bool() { json!({ "store": value }) } else { json!({ "store": value.to_string() }) }
    });
    a_list_of_ids, 6000: |rng| {
        let wanted = rng.u64(..20);
        let mut viewed = [100 + wanted, rng.u64(200..230)];
        rng.shuffle(&mut viewed);
        let strings = viewed.map(|item| format!("item{item}"));
        among_four(json!({ "viewed": viewed }), json!({ "viewed": strings }), taste(wanted, 4))
    };
    fields_that_differ_only_high_in_their_paths, 2000: by_value(4, |value, rng| {
        let address = |country: u64| json!({ "address": { "country": format!("c{country}") } });
        json!({ "billing": address(value), "shipping": address(rng.u64(..4)) })
    });
    a_title, 2000: by_value(4, |value, rng| json!({ "title": format!("red wool {} {}", THINGS[value as usize], rng.u32(..1_000_000)) }));
    a_url, 2000: by_value(4, |value, rng| {
        json!({ "referrer": format!("https://shop.example/{}/{}?session={}", THINGS[value as usize], rng.u32(..50), rng.u64(..)) })
    });
    tags_between_commas, 2000: by_value(4, |value, rng| json!({ "tags": format!("t{},{},u{}", rng.u8(..20), THINGS[value as usize], rng.u8(..20)) }));
    an_email_address, 2000: by_value(4, |value, rng| json!({ "email": format!("user{}@{}.example", rng.u32(..), THINGS[value as usize]) }));
    a_version, 2000: by_value(4, |value, _| json!({ "version": (["1.1", "1.10", "1.100", "1.1.0"][value as usize]) }));
    false_zero_null_and_true, 1000: by_value(4, |value, _| json!({ "opted": json!([false, 0, null, true])[value as usize] }));
    objects_in_an_array, 3000: by_value(12, |value, rng| {
        json!({ "cart": { "lines": [{ "productId": value, "quantity": rng.u8(1..4) }, { "productId": 99, "quantity": 1 }] } })
    });
    a_map_of_flags, 2000: by_value(4, |value, rng| {
        json!({ "flags": { "beta": value % 2 == 0, "dark": rng.bool(), "paid": false }, "tier": value / 2 })
    });
    arrays_in_an_array, 2000: by_value(4, |value, rng| {
        json!({ "box": [[0.5 + rng.f64(), 1.5 + (value % 2) as f64], [2.5 + (value / 2) as f64, rng.f64()]] })
    });

    an_iso_time, 5000: by_hour(|Moment { day, hour, minute }, _| json!(format!("2024-03-{day:02}T{hour:02}:{minute:02}:07.250Z")));
    a_time_at_its_own_offset, 5000: by_hour(|Moment { day, hour, minute }, rng| {
        json!(format!("2024-03-{day:02}T{hour:02}:{minute:02}:00{:+03}:00", rng.i32(-11..12)))
    });
    milliseconds_since_1970, 5000: by_hour(|moment, rng| json!(1000 * moment.seconds() + rng.u64(..1000)));
    seconds_with_a_fraction, 5000: by_hour(|moment, rng| json!(moment.seconds() as f64 + rng.f64()));
    a_time_of_day_alone, 5000: by_hour(|Moment { hour, minute, .. }, _| json!(format!("{hour}:{minute:02}")));
    a_date, 2000: by_weekday(|moment| json!(format!("2024-03-{:02}", moment.day)));
    the_weekday_of_an_http_date, 2000: by_weekday(|Moment { day, hour, minute }| json!(format!("{day} Mar 2024 {hour:02}:{minute:02}:00 GMT")));

    a_band_of_prices, 6000: by_band(|price| json!({ "price": price }));
    a_price_as_a_string, 6000: by_band(|price| json!({ "price": { "amount": format!("{price:.2}"), "currency": "EUR" } }));
    a_price_in_cents, 6000: by_band(|price| json!({ "amount": (100.0 * price) as u64 }));

    the_brand_that_the_context_has, 2000: by_match(
        |item, _| json!({ "brand": format!("brand{item}") }),
        |item| json!({ "id": format!("item{item}"), "brand": format!("Brand{item}") }),
    );
    an_item_that_was_viewed, 2000: by_match(
        |item, rng| json!({ "history": { "viewed": [rng.u64(200..900), item, rng.u64(200..900)] } }),
        |item| json!(item),
    );
    a_word_of_the_query_in_the_title, 2000: by_match(
        |item, _| json!({ "query": format!("cheap w{item}") }),
        |item| json!({ "title": format!("The new W{item}, in stock") }),
    );
    one_of_the_interests_among_the_tags, 2000: by_match(
        |item, rng| json!({ "interests": [format!("topic{item}"), format!("other{}", rng.u8(..))] }),
        |item| json!({ "id": item, "tags": ["new", format!("topic{item}")] }),
    );
}
