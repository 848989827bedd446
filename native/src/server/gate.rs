//! What every request passes before its route: the check of who is calling, and the limits on its body and its time.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::{MatchedPath, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use tokio::time::timeout;

use super::access::Role;
use super::app::{App, Shared};
use super::failure::Failure;
use super::personalizer;
use crate::bandit::store::StoreError;

/// The most bytes of a body: from a page, of JSON, of a client's events, and of a model.
const MAX_PAGE_BODY: usize = 64 << 10;
const MAX_JSON_BODY: usize = 4 << 20;
const MAX_EVENTS_BODY: usize = 16 << 20;
const MAX_MODEL_BODY: usize = 256 << 20;
/// How long a body may take to arrive, and then an answer to begin. A model may take ten times as long.
const TIMEOUT: Duration = Duration::from_secs(20);

/// The routes that a page's key may call.
const PAGE_ROUTES: [(Method, &str); 3] = [
    (Method::POST, "/v1/bandits/{name}/choose"),
    (Method::POST, "/v1/bandits/{name}/reward"),
    (Method::GET, "/v1/bandits/{name}/model"),
];

/// The address at the other end of a request's connection.
#[derive(Debug, Clone, Copy)]
pub(super) struct Peer(pub IpAddr);

pub(super) async fn gate(State(app): Shared, request: Request, next: Next) -> Response {
    let start = Instant::now();
    let (parts, body) = request.into_parts();
    let uri = parts.uri.clone();
    let matched = parts.extensions.get::<MatchedPath>().cloned();
    let route = matched.as_ref().map_or("other", MatchedPath::as_str);
    let origin = app.access.listed_origin(&parts);
    let mut response = match origin {
        Some(_) if parts.method == Method::OPTIONS => preflight(),
        _ => pass(&app, route, parts, body, next).await.into_response(),
    };
    if let Some(failure) = response.extensions_mut().remove::<Failure>()
        && uri.path().starts_with("/personalizer/")
    {
        let code = personalizer::error_code(uri.path(), failure.status);
        response = failure.with_code(code);
    }
    add_headers(response.headers_mut(), origin);
    app.metrics.add(route, response.status(), start.elapsed());
    response
}

async fn pass(app: &App, route: &str, mut parts: Parts, body: Body, next: Next) -> Result<Response, Failure> {
    let Some(&Peer(peer)) = parts.extensions.get() else {
        return Err(Failure::forbidden("the caller is not known"));
    };
    let role = app.access.role(&parts, peer)?;
    if role != Role::Full && !PAGE_ROUTES.contains(&(parts.method.clone(), route)) {
        return Err(Failure::forbidden("a page's key can only choose, reward and fetch the model"));
    }
    let limit = match role {
        Role::Page { .. } => MAX_PAGE_BODY,
        Role::Full if route.ends_with("/model") => MAX_MODEL_BODY,
        Role::Full if route.ends_with("/events") => MAX_EVENTS_BODY,
        Role::Full => MAX_JSON_BODY,
    };
    let time = if limit == MAX_MODEL_BODY { 10 * TIMEOUT } else { TIMEOUT };
    let too_large =
        || Failure::new(StatusCode::PAYLOAD_TOO_LARGE, format!("the body may have {limit} bytes at most"));
    let length = body.size_hint().exact().unwrap_or(limit as u64);
    if length > limit as u64 {
        return Err(too_large());
    }
    let _memory = app.body_bytes.try_acquire_many(length as u32).map_err(|_| StoreError::Busy)?;
    let body = match timeout(time, Limited::new(body, limit).collect()).await {
        Ok(Ok(body)) => body.to_bytes(),
        Ok(Err(error)) if error.is::<LengthLimitError>() => return Err(too_large()),
        Ok(Err(error)) => return Err(Failure::invalid(error)),
        Err(_) => return Err(Failure::new(StatusCode::REQUEST_TIMEOUT, "the body has not arrived in time")),
    };
    // This is known before any work is spent on the call.
    if parts.method == Method::POST && app.store.is_full() {
        return Err(StoreError::Busy.into());
    }
    parts.extensions.insert(role);
    let answer = timeout(time, next.run(Request::from_parts(parts, body.into()))).await;
    answer.map_err(|_| Failure::unavailable("the store has not answered in time, and may yet store the call"))
}

fn preflight() -> Response {
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "authorization, content-type, if-none-match"),
        (header::ACCESS_CONTROL_MAX_AGE, "7200"),
    ];
    (StatusCode::NO_CONTENT, headers).into_response()
}

fn add_headers(headers: &mut HeaderMap, listed_origin: Option<HeaderValue>) {
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if let Some(origin) = listed_origin {
        headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
        headers.insert(
            header::ACCESS_CONTROL_EXPOSE_HEADERS,
            HeaderValue::from_static("etag, leveret-key, retry-after"),
        );
    }
}
