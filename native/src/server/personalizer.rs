//! Azure Personalizer's rank, reward and activate, and their forms with slots, for the bandit called `default`.
//!
//! A request is given the shape that it has in the service's own logs, so a model that has learned those serves it.

use std::collections::{HashMap, HashSet};

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use leveret_core::{Offer, check_reward};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::RawValue;

use super::access::Role;
use super::app::{Shared, parse, request_of};
use super::failure::{Failure, json};
use crate::bandit::store::Call;

const BANDIT: &str = "default";
/// The first key of a context with slots, under which it has their ids. No model reads it.
const SLOT_IDS: &str = "_slotIds";
/// The most characters of an event's id or an action's, and the most slots, by the service's specification.
const MAX_ID_LENGTH: usize = 256;
const MAX_SLOTS: usize = 50;

// Clients in .NET may write keys with a capital. Keys that are not known here are passed over.

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RankRequest<'a> {
    #[serde(borrow, alias = "ContextFeatures")]
    context_features: Option<Vec<&'a RawValue>>,
    #[serde(borrow, alias = "Actions")]
    actions: Vec<Action<'a>>,
    #[serde(alias = "ExcludedActions")]
    excluded_actions: Option<HashSet<String>>,
    #[serde(alias = "Slots")]
    slots: Option<Vec<Slot>>,
    #[serde(alias = "EventId")]
    event_id: Option<String>,
    #[serde(alias = "DeferActivation")]
    defer_activation: Option<bool>,
}

#[derive(Deserialize)]
struct Action<'a> {
    #[serde(alias = "Id")]
    id: String,
    #[serde(borrow, alias = "Features")]
    features: Option<Vec<&'a RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Slot {
    #[serde(alias = "Id")]
    id: String,
    #[serde(alias = "ExcludedActions")]
    excluded_actions: Option<HashSet<String>>,
    #[serde(alias = "BaselineAction")]
    baseline_action: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct RankResponse<'a> {
    ranking: Vec<RankedAction<'a>>,
    event_id: String,
    reward_action_id: &'a str,
}

#[derive(Serialize)]
struct RankedAction<'a> {
    id: &'a str,
    probability: f32,
}

#[derive(Deserialize)]
struct Reward {
    #[serde(alias = "Value")]
    value: f32,
}

#[derive(Deserialize)]
struct SlotRewards {
    #[serde(alias = "Reward")]
    reward: Vec<SlotReward>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SlotReward {
    #[serde(alias = "SlotId")]
    slot_id: String,
    #[serde(alias = "Value")]
    value: f32,
}

#[derive(Deserialize)]
pub(super) struct EventPath {
    event: String,
}

pub(super) async fn rank(State(app): Shared, body: Bytes) -> Result<Response, Failure> {
    let request: RankRequest = parse(&body)?;
    request.check()?;
    let (excluded, offered): (Vec<_>, Vec<_>) =
        request.actions.iter().partition(|action| excludes(&request.excluded_actions, action));
    if offered.is_empty() {
        return Err(Failure::invalid("every action is excluded"));
    }
    let chosen = app.choose(BANDIT, request.offer(&offered, None)?, Role::Full).await?;
    let ranked = chosen.ranking.iter().map(|ranked| (offered[ranked.action as usize], ranked.probability));
    let ranking = ranked.chain(excluded.into_iter().map(|action| (action, 0.0)));
    let ranking: Vec<_> =
        ranking.map(|(action, probability)| RankedAction { id: &action.id, probability }).collect();
    let event_id = request.own_id().map_or_else(|| chosen.id.spell(), String::from);
    let answer = RankResponse { reward_action_id: ranking[0].id, ranking, event_id };
    Ok((StatusCode::CREATED, json(&answer)).into_response())
}

pub(super) async fn rank_slots(State(app): Shared, body: Bytes) -> Result<Response, Failure> {
    let request: RankRequest = parse(&body)?;
    request.check()?;
    let slots = request.slots.as_deref().unwrap_or_default();
    let offered = order_for(slots, &request.actions)?;
    let allowed = allowed_actions(slots, &offered);
    let offer = Offer { count: slots.len(), allowed: &allowed, ..request.offer(&offered, Some(slots))? };
    let chosen = app.choose(BANDIT, offer, Role::Full).await?;
    let filled = slots.iter().zip(&chosen.slots);
    let filled = filled
        .map(|(slot, chosen)| json!({ "id": slot.id, "rewardActionId": offered[chosen.action as usize].id }));
    let event_id = request.own_id().map_or_else(|| chosen.id.spell(), String::from);
    let answer = json!({ "slots": filled.collect::<Vec<_>>(), "eventId": event_id });
    Ok((StatusCode::CREATED, json(&answer)).into_response())
}

/// As with the service, the answer does not say whether the event is known. The bandit's warnings do.
pub(super) async fn reward(
    State(app): Shared,
    Path(path): Path<EventPath>,
    body: Bytes,
) -> Result<StatusCode, Failure> {
    let Reward { value } = parse(&body)?;
    app.call(call(&body), move |turn| Ok(turn.ledger.reward(&path.event, 0, value, turn.now)?)).await?;
    Ok(StatusCode::NO_CONTENT)
}

pub(super) async fn reward_slots(
    State(app): Shared,
    Path(path): Path<EventPath>,
    body: Bytes,
) -> Result<StatusCode, Failure> {
    let SlotRewards { reward: rewards } = parse(&body)?;
    if rewards.len() > MAX_SLOTS {
        return Err(Failure::invalid(format!("there may be {MAX_SLOTS} rewards at most")));
    }
    let rewarded = app.call(call(&body), move |turn| {
        // An event that is not pending has no ids, and only its counts change.
        let ids =
            turn.ledger.pending(&path.event).map(|event| event.leading_list(SLOT_IDS).unwrap_or_default());
        let place_of = |reward: &SlotReward| {
            check_reward("reward", reward.value)?;
            let place = ids
                .as_ref()
                .map_or(Some(0), |ids| ids.iter().position(|id| *id == reward.slot_id.as_bytes()));
            place.ok_or_else(|| Failure::invalid(format!("the event has no slot `{}`", reward.slot_id)))
        };
        let places: Vec<usize> = rewards.iter().map(place_of).collect::<Result<_, _>>()?;
        for (place, reward) in places.into_iter().zip(&rewards) {
            turn.ledger.reward(&path.event, place as u32, reward.value, turn.now)?;
        }
        Ok(StatusCode::NO_CONTENT)
    });
    rewarded.await
}

pub(super) async fn activate(State(app): Shared, Path(path): Path<EventPath>) -> Result<StatusCode, Failure> {
    app.call(call(&[]), move |turn| Ok(turn.ledger.activate(&path.event, turn.now))).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// The service's code for a failure on a path of its own.
pub(super) fn error_code(path: &str, status: StatusCode) -> &'static str {
    match status {
        StatusCode::BAD_REQUEST if path.ends_with("/rank") => "InvalidRankRequest",
        StatusCode::BAD_REQUEST if path.ends_with("/reward") => "InvalidRewardRequest",
        StatusCode::BAD_REQUEST if path.ends_with("/activate") => "InvalidEventIdToActivate",
        StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => "InvalidApiAccess",
        StatusCode::NOT_FOUND => "ResourceNotFound",
        StatusCode::METHOD_NOT_ALLOWED | StatusCode::CONFLICT => "OperationNotAllowed",
        StatusCode::PAYLOAD_TOO_LARGE => "PayloadSizeExceeded",
        StatusCode::SERVICE_UNAVAILABLE => "InternalServerError",
        _ => "BadRequest",
    }
}

impl RankRequest<'_> {
    fn check(&self) -> Result<(), Failure> {
        let ids = || self.actions.iter().map(|action| &action.id);
        if self.actions.is_empty() {
            return Err(Failure::invalid("there must be at least one action"));
        }
        if ids().chain(&self.event_id).any(|id| id.chars().count() > MAX_ID_LENGTH) {
            return Err(Failure::invalid(format!("an id may have {MAX_ID_LENGTH} characters at most")));
        }
        check_distinct("action", ids())
    }

    fn own_id(&self) -> Option<&str> {
        self.event_id.as_deref().filter(|id| !id.is_empty())
    }

    /// The offer of some of its actions for one slot.
    fn offer(&self, actions: &[&Action], slots: Option<&[Slot]>) -> Result<Offer<'_>, Failure> {
        let slot_ids = slots.map(|slots| json!(slots.iter().map(|slot| &slot.id).collect::<Vec<_>>()));
        let slot_ids = slot_ids.map(|ids| format!(r#""{SLOT_IDS}":{ids},"#)).unwrap_or_default();
        let context = format!(r#"{{{slot_ids}"FromUrl":{}}}"#, json_list(&self.context_features));
        let json_of = |action: &&Action| {
            let id = json!(action.id);
            format!(r#"{{"_tag":{id},"i":{{"constant":1,"id":{id}}},"j":{}}}"#, json_list(&action.features))
        };
        let actions: Vec<String> = actions.iter().map(json_of).collect();
        let request = request_of(&context, actions.iter().map(String::as_str))?;
        Ok(Offer { id: self.own_id(), is_deferred: self.defer_activation.unwrap_or(false), ..request.into() })
    }
}

/// The actions that some slot allows, with each slot's baseline at its own position, where the holdout gets it.
fn order_for<'a>(slots: &[Slot], actions: &'a [Action<'a>]) -> Result<Vec<&'a Action<'a>>, Failure> {
    if !(1..=MAX_SLOTS).contains(&slots.len()) {
        return Err(Failure::invalid(format!("there must be 1 to {MAX_SLOTS} slots")));
    }
    check_distinct("slot", slots.iter().map(|slot| &slot.id))?;
    check_distinct("baseline action", slots.iter().map(|slot| &slot.baseline_action))?;
    let mut others: HashMap<&String, &Action> = actions.iter().map(|action| (&action.id, action)).collect();
    let mut ordered = Vec::new();
    for slot in slots {
        let baseline =
            others.remove(&slot.baseline_action).filter(|action| !excludes(&slot.excluded_actions, action));
        ordered.push(baseline.ok_or_else(|| {
            Failure::invalid(format!(
                "the baseline action of the slot `{}` is not an action that it allows",
                slot.id
            ))
        })?);
    }
    let is_allowed = |action: &Action| slots.iter().any(|slot| !excludes(&slot.excluded_actions, action));
    ordered.extend(actions.iter().filter(|action| others.contains_key(&action.id) && is_allowed(action)));
    Ok(ordered)
}

/// For each slot, the positions of the actions that it allows, or none for all. A slot that the earlier ones could leave
/// without any has its baseline kept for it.
fn allowed_actions(slots: &[Slot], actions: &[&Action]) -> Vec<Vec<u32>> {
    let mut kept = Vec::new();
    let mut allowed = vec![Vec::new(); slots.len()];
    for (place, slot) in slots.iter().enumerate().rev() {
        let is_allowed = |at: &usize| !kept.contains(at) && !excludes(&slot.excluded_actions, actions[*at]);
        let positions: Vec<u32> = (0..actions.len()).filter(is_allowed).map(|at| at as u32).collect();
        if positions.len() <= place {
            kept.push(place);
        }
        if positions.len() < actions.len() {
            allowed[place] = positions;
        }
    }
    allowed
}

fn excludes(excluded: &Option<HashSet<String>>, action: &Action) -> bool {
    excluded.as_ref().is_some_and(|excluded| excluded.contains(&action.id))
}

fn check_distinct<'a>(kind: &str, mut ids: impl Iterator<Item = &'a String>) -> Result<(), Failure> {
    let mut seen = HashSet::new();
    ids.find(|id| !seen.insert(*id))
        .map_or(Ok(()), |id| Err(Failure::invalid(format!("the {kind} `{id}` comes twice"))))
}

fn json_list(items: &Option<Vec<&RawValue>>) -> String {
    format!("[{}]", items.iter().flatten().map(|item| item.get()).collect::<Vec<_>>().join(","))
}

fn call(body: &[u8]) -> Call {
    Call { bandit: BANDIT.into(), creates: true, bytes: body.len() }
}
