//! The routes that choose, reward and activate, one call at a time or in a client's batches.

use axum::Extension;
use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::response::Response;
use leveret_core::{ChosenSlot, EventBatch, Offer, Ranked, Receipt, RewardRule};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use tokio::task;

use super::access::Role;
use super::app::{Shared, parse, request_of};
use super::failure::{Failure, json};
use crate::bandit::engine::Ledger;
use crate::bandit::store::Call;

/// The most actions times slots that a page may ask for.
const MAX_PAGE_CHOICES: usize = 10_000;
/// The milliseconds by which a client's clock may be ahead.
const MAX_CLOCK_LEAD: u64 = 60_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChooseRequest<'a> {
    #[serde(borrow)]
    context: Option<&'a RawValue>,
    #[serde(borrow)]
    actions: Vec<&'a RawValue>,
    id: Option<Id>,
    subject: Option<Id>,
    count: Option<usize>,
    deferred: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct RewardRequest {
    id: Id,
    reward: f32,
    slot: Option<u32>,
    reward_id: Option<Id>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ActivateRequest {
    id: Id,
}

/// A string, or the digits of a whole number.
#[derive(Deserialize)]
#[serde(try_from = "serde_json::Value")]
struct Id(String);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Decision<'a> {
    id: String,
    #[serde(flatten)]
    first: Slot<'a>,
    ranking: Vec<Ranked>,
    slots: Vec<Slot<'a>>,
    is_holdout: bool,
}

#[derive(Clone, Copy, Serialize)]
struct Slot<'a> {
    action: &'a RawValue,
    index: u32,
    probability: f32,
}

#[derive(Serialize)]
struct Answer {
    receipt: Receipt,
}

pub(super) async fn choose(
    State(app): Shared,
    Path(name): Path<String>,
    Extension(role): Extension<Role>,
    body: Bytes,
) -> Result<Response, Failure> {
    let ChooseRequest { context, actions, id, subject, count, deferred } = parse(&body)?;
    let context = context.map_or("{}", RawValue::get);
    let offer = Offer {
        request: request_of(context, actions.iter().map(|action| action.get()))?,
        id: id.as_ref().map(|id| id.0.as_str()),
        subject: subject.as_ref().map(|subject| subject.0.as_str()),
        count: count.unwrap_or(1),
        allowed: &[],
        is_deferred: deferred.unwrap_or(false),
    };
    if role != Role::Full {
        check_page_offer(&offer, actions.len())?;
    }
    let chosen = app.choose(&name, offer, role).await?;
    let slot_of = |&ChosenSlot { action, probability, .. }: &ChosenSlot| Slot {
        action: actions[action as usize],
        index: action,
        probability,
    };
    Ok(json(&Decision {
        id: id.map_or_else(|| chosen.id.spell(), |id| id.0),
        first: slot_of(&chosen.slots[0]),
        slots: chosen.slots.iter().map(slot_of).collect(),
        ranking: chosen.ranking,
        is_holdout: chosen.is_holdout,
    }))
}

pub(super) async fn reward(
    State(app): Shared,
    Path(name): Path<String>,
    Extension(role): Extension<Role>,
    body: Bytes,
) -> Result<Response, Failure> {
    let request: RewardRequest = parse(&body)?;
    let receipt = app.call(Call { bytes: body.len(), ..Call::to(&name) }, move |turn| {
        let RewardRequest { id: Id(id), reward, .. } = &request;
        let slot = request.slot.unwrap_or(0);
        if let Role::Page { lowest, highest } = role {
            let total = total_with(turn.ledger, id, slot, *reward);
            if ![*reward, total].iter().all(|value| (lowest..=highest).contains(value)) {
                return Err(Failure::forbidden(format!(
                    "a page's rewards must stay from {lowest} to {highest}"
                )));
            }
        }
        Ok(match &request.reward_id {
            Some(Id(reward_id)) => turn.ledger.reward_once(id, slot, *reward, reward_id, turn.now)?,
            None => turn.ledger.reward(id, slot, *reward, turn.now)?,
        })
    });
    Ok(json(&Answer { receipt: receipt.await? }))
}

pub(super) async fn activate(
    State(app): Shared,
    Path(name): Path<String>,
    body: Bytes,
) -> Result<Response, Failure> {
    let ActivateRequest { id: Id(id) } = parse(&body)?;
    let call = Call { bytes: body.len(), ..Call::to(&name) };
    let receipt = app.call(call, move |turn| Ok(turn.ledger.activate(&id, turn.now))).await?;
    Ok(json(&Answer { receipt }))
}

pub(super) async fn events(
    State(app): Shared,
    Path(name): Path<String>,
    body: Bytes,
) -> Result<Response, Failure> {
    let batch = task::block_in_place(|| EventBatch::read(&body))?;
    let call = Call { bandit: name, creates: true, bytes: body.len() };
    // Ids never go back, so one from the future would hold up all that follow.
    if batch.latest_time() > app.bandit(&call).await?.engine.now() + MAX_CLOCK_LEAD {
        return Err(Failure::invalid("the client's clock is more than a minute ahead of the server's"));
    }
    Ok(json(&app.try_call(call, |turn| turn.receive(batch)).await?))
}

impl TryFrom<serde_json::Value> for Id {
    type Error = &'static str;

    fn try_from(value: serde_json::Value) -> Result<Self, Self::Error> {
        match value {
            serde_json::Value::String(text) => Ok(Self(text)),
            serde_json::Value::Number(number) if !number.is_f64() => Ok(Self(number.to_string())),
            _ => Err("an id must be a string or a whole number"),
        }
    }
}

/// With an id of its own, a page could take over another visitor's decision.
fn check_page_offer(offer: &Offer, actions: usize) -> Result<(), Failure> {
    if offer.id.is_some() || offer.is_deferred {
        return Err(Failure::forbidden("`id` and `deferred` need the full key"));
    }
    if offer.count.min(actions) * actions > MAX_PAGE_CHOICES {
        return Err(Failure::forbidden(format!(
            "a page's actions times its slots may be {MAX_PAGE_CHOICES} at most"
        )));
    }
    Ok(())
}

/// What a slot's rewards would come to with one more.
fn total_with(ledger: &Ledger, id: &str, slot: u32, reward: f32) -> f32 {
    let rule = ledger.waiting().rewards;
    let earlier = ledger.pending(id).and_then(|decision| decision.reward(slot as usize, rule));
    earlier.filter(|_| rule == RewardRule::Sum).map_or(reward, |earlier| rule.combine(earlier, reward))
}
