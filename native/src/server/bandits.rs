//! The routes that list, describe, set up and delete bandits.

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::Response;
use leveret_core::BanditOptions;
use serde_json::json;
use tokio::task;

use super::app::{Shared, parse};
use super::failure::{Failure, json};
use crate::bandit::settings::Settings;
use crate::bandit::store::Call;

pub(super) async fn list(State(app): Shared) -> Response {
    json(&json!({ "bandits": app.store.bandits().keys().collect::<Vec<_>>() }))
}

pub(super) async fn describe(State(app): Shared, Path(name): Path<String>) -> Result<Response, Failure> {
    let call = Call::to(&name);
    let (settings, counts) =
        app.call(call.clone(), |turn| Ok((turn.settings(), turn.ledger.counts()))).await?;
    let bandit = app.bandit(&call).await?;
    let warnings = task::block_in_place(|| bandit.warnings());
    let learned = bandit.engine.model.totals().events;
    Ok(json(&json!({ "settings": settings, "learned": learned, "counts": counts, "warnings": warnings })))
}

pub(super) async fn configure(
    State(app): Shared,
    Path(name): Path<String>,
    body: Bytes,
) -> Result<Response, Failure> {
    let settings: Settings = parse(&body)?;
    // Settings that are refused must not make a bandit.
    settings.laid_over(BanditOptions::with_seed(0)).check()?;
    let in_force = app.call(Call { creates: true, ..Call::to(&name) }, move |turn| {
        turn.configure(settings)?;
        Ok(turn.settings())
    });
    Ok(json(&in_force.await?))
}

pub(super) async fn delete(State(app): Shared, Path(name): Path<String>) -> Result<StatusCode, Failure> {
    let deleted = app.call(Call::to(&name), |turn| {
        turn.delete();
        Ok(StatusCode::NO_CONTENT)
    });
    deleted.await
}

pub(super) async fn report(State(app): Shared, Path(name): Path<String>) -> Result<Response, Failure> {
    let bandit = app.current_bandit(&name).await?;
    Ok(json(&task::block_in_place(|| bandit.engine.with_ledger(|ledger, _| ledger.report()))))
}
