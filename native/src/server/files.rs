//! The routes that move a bandit's model and its log.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Extension;
use axum::body::{Body, Bytes};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use futures_util::stream;
use serde::Deserialize;
use tokio::runtime;
use tokio::sync::{mpsc, oneshot};
use tokio::task;
use xxhash_rust::xxh3::xxh3_64;

use super::access::Role;
use super::app::{App, SavedModel, Shared};
use super::failure::Failure;
use crate::bandit::store::{Call, Handle, LogReader};
use crate::join::RewardJoin;
use crate::util::sync::lock;

/// How old a model may be that a page is given, so that pages cannot keep the server saving.
const PAGE_MODEL_AGE: Duration = Duration::from_secs(10);
/// The bytes of lines that are sent together, and how long a reader may take over them.
const CHUNK_BYTES: usize = 256 << 10;
const CHUNK_TIMEOUT: Duration = Duration::from_secs(120);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct LogQuery {
    since: Option<String>,
    until: Option<String>,
}

pub(super) async fn model(
    State(app): Shared,
    Path(name): Path<String>,
    Extension(role): Extension<Role>,
    headers: HeaderMap,
) -> Result<Response, Failure> {
    let is_page = role != Role::Full;
    let bandit = if is_page { app.bandit(&Call::to(&name)).await } else { app.current_bandit(&name).await }?;
    let mentions = |name, text: &str| {
        headers.get(name).and_then(|it| it.to_str().ok()).is_some_and(|it| it.contains(text))
    };
    let wants_gzip = is_page && mentions(header::ACCEPT_ENCODING, "gzip");
    let max_age = if is_page { PAGE_MODEL_AGE } else { Duration::ZERO };
    let saved = task::block_in_place(|| save(&app, name, bandit, max_age, wants_gzip));
    let key = if is_page { "page" } else { "full" };
    let etag = [("etag", format!("W/{}", saved.etag)), ("leveret-key", key.into())];
    let content_type = [(header::CONTENT_TYPE, "application/octet-stream")];
    Ok(match saved.gzipped.filter(|_| wants_gzip) {
        _ if mentions(header::IF_NONE_MATCH, &saved.etag) => (StatusCode::NOT_MODIFIED, etag).into_response(),
        Some(gzipped) => (etag, content_type, [(header::CONTENT_ENCODING, "gzip")], gzipped).into_response(),
        None => (etag, content_type, saved.file).into_response(),
    })
}

pub(super) async fn swap(
    State(app): Shared,
    Path(name): Path<String>,
    body: Bytes,
) -> Result<StatusCode, Failure> {
    let replacement = task::block_in_place(|| app.blank.model.load_replacement(&body))?;
    let swapped = app.call(Call { bandit: name, creates: true, bytes: body.len() }, |turn| {
        turn.ledger.swap(replacement);
        Ok(StatusCode::NO_CONTENT)
    });
    swapped.await
}

pub(super) async fn log(
    State(app): Shared,
    Path(name): Path<String>,
    query: Result<Query<LogQuery>, QueryRejection>,
) -> Result<Response, Failure> {
    let Query(LogQuery { since, until }) =
        query.map_err(|rejection| Failure::invalid(rejection.body_text()))?;
    let times = milliseconds("since", since, 0)?..milliseconds("until", until, u64::MAX)?;
    app.current_bandit(&name).await?;
    let permit = Arc::clone(&app.log_readers).try_acquire_owned();
    let permit = permit.map_err(|_| Failure::unavailable("too many logs are being read; try again"))?;
    let (sender, chunks) = mpsc::channel(2);
    let (report, opened) = oneshot::channel();
    let location = app.location.clone();
    task::spawn_blocking(move || {
        let _permit = permit;
        match LogReader::open(&location, &name, times) {
            Ok(reader) => {
                _ = report.send(Ok(()));
                send_lines(reader, &sender);
            }
            Err(error) => _ = report.send(Err(error)),
        }
    });
    opened.await.map_err(Failure::unavailable)??;
    Ok(([(header::CONTENT_TYPE, "application/x-ndjson")], body_of(chunks)).into_response())
}

/// The model's file. It is made anew if the model has been replaced, or has learned and the last is older than `max_age`.
fn save(app: &App, name: String, bandit: Arc<Handle>, max_age: Duration, wants_gzip: bool) -> SavedModel {
    let shared = bandit.engine.model.holder();
    let writes = shared.writes();
    let replacements = shared.replacements();
    let is_recent = |saved: &SavedModel| {
        saved.bandit.as_ptr() == Arc::as_ptr(&bandit)
            && saved.replacements == replacements
            && (saved.writes == writes || saved.time.elapsed() < max_age)
    };
    let mut saved_models = lock(&app.saved_models);
    saved_models.retain(|_, saved| saved.bandit.strong_count() > 0);
    let mut saved = saved_models.remove(&name).filter(is_recent).unwrap_or_else(|| {
        let file = Bytes::from(bandit.engine.save());
        let etag = format!("\"{:016x}\"", xxh3_64(&file));
        SavedModel {
            bandit: Arc::downgrade(&bandit),
            writes,
            replacements,
            time: Instant::now(),
            etag,
            file,
            gzipped: None,
        }
    });
    if wants_gzip && saved.gzipped.is_none() {
        saved.gzipped = gzip(&saved.file).ok().map(Bytes::from);
    }
    saved_models.insert(name, saved.clone());
    saved
}

fn gzip(file: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(file)?;
    encoder.finish()
}

/// Sends all lines, and then an empty chunk. It gives up if the store fails, or the caller does not read.
fn send_lines(mut reader: LogReader, sender: &mpsc::Sender<Vec<u8>>) {
    while let Ok(lines) = reader.read(CHUNK_BYTES) {
        let is_last = lines.is_empty();
        if runtime::Handle::current().block_on(sender.send_timeout(lines, CHUNK_TIMEOUT)).is_err() || is_last
        {
            return;
        }
    }
}

/// Without the empty chunk, the connection is broken off, so that no part of a log passes for the whole.
fn body_of(chunks: mpsc::Receiver<Vec<u8>>) -> Body {
    Body::from_stream(stream::try_unfold(chunks, async |mut chunks| match chunks.recv().await {
        Some(lines) => Ok((!lines.is_empty()).then_some((lines, chunks))),
        None => Err(io::Error::from(io::ErrorKind::UnexpectedEof)),
    }))
}

/// A time of the query, in milliseconds since 1970.
fn milliseconds(name: &str, text: Option<String>, default: u64) -> Result<u64, Failure> {
    let Some(text) = text else { return Ok(default) };
    let seconds = RewardJoin::parse_time(&text);
    let seconds = seconds
        .ok_or_else(|| Failure::invalid(format!("`{name}` must be a time such as 2027-01-31T09:30:00Z")))?;
    Ok((1000.0 * seconds).round().min(i64::MAX as f64) as u64)
}
