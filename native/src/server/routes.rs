//! Which function answers which path. `openapi.json` describes the same routes.

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Router, middleware};
use serde_json::json;
use tokio::task;

use super::app::{App, Shared};
use super::failure::{Failure, json};
use super::{bandits, dashboard, decisions, files, gate, personalizer};

pub(super) fn router(app: Arc<App>) -> Router {
    let service = Router::new()
        .route("/rank", post(personalizer::rank))
        .route("/events/{event}/reward", post(personalizer::reward))
        .route("/events/{event}/activate", post(personalizer::activate))
        .route("/multislot/rank", post(personalizer::rank_slots))
        .route("/multislot/events/{event}/reward", post(personalizer::reward_slots))
        .route("/multislot/events/{event}/activate", post(personalizer::activate));
    Router::new()
        .route("/", get(dashboard::page))
        .route("/metrics", get(metrics))
        .route(
            "/openapi.json",
            get(([(header::CONTENT_TYPE, "application/json")], include_str!("openapi.json"))),
        )
        .route("/v1/bandits", get(bandits::list))
        .route("/v1/bandits/{name}", get(bandits::describe).put(bandits::configure).delete(bandits::delete))
        .route("/v1/bandits/{name}/choose", post(decisions::choose))
        .route("/v1/bandits/{name}/reward", post(decisions::reward))
        .route("/v1/bandits/{name}/activate", post(decisions::activate))
        .route("/v1/bandits/{name}/events", post(decisions::events))
        .route("/v1/bandits/{name}/model", get(files::model).put(files::swap))
        .route("/v1/bandits/{name}/report", get(bandits::report))
        .route("/v1/bandits/{name}/log", get(files::log))
        // The service's last version has its number in the query.
        .nest("/personalizer/v{version}", service.clone())
        .nest("/personalizer", service)
        .fallback(Failure::new(StatusCode::NOT_FOUND, "there is no such route; /openapi.json lists them"))
        .method_not_allowed_fallback(Failure::new(
            StatusCode::METHOD_NOT_ALLOWED,
            "the route takes another method",
        ))
        // The gate has its own limits.
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(Arc::clone(&app), gate::gate))
        .route("/healthz", get(health))
        .with_state(app)
}

/// It needs no key, so it does not say what is wrong.
async fn health(State(app): Shared) -> impl IntoResponse {
    match app.store.failure() {
        None => (StatusCode::OK, json(&json!({ "status": "ok" }))),
        Some(_) => (StatusCode::SERVICE_UNAVAILABLE, json(&json!({ "status": "unavailable" }))),
    }
}

async fn metrics(State(app): Shared) -> impl IntoResponse {
    let content_type = [(header::CONTENT_TYPE, "application/openmetrics-text; version=1.0.0; charset=utf-8")];
    (content_type, task::block_in_place(|| app.metrics.text(&app.store)))
}
