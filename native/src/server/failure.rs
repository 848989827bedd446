//! Why a request is refused, and how that is answered.

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use leveret_core::Error;
use serde::Serialize;
use serde_json::json;

use crate::bandit::store::StoreError;

#[derive(Debug, Clone)]
pub(super) struct Failure {
    pub status: StatusCode,
    pub message: String,
}

impl Failure {
    pub fn new(status: StatusCode, message: impl ToString) -> Self {
        Self { status, message: message.to_string() }
    }

    pub fn invalid(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn forbidden(message: impl ToString) -> Self {
        Self::new(StatusCode::FORBIDDEN, message)
    }

    pub fn unavailable(message: impl ToString) -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    /// The answer, in which the failure has this `code`.
    pub fn with_code(self, code: &str) -> Response {
        let mut response = json(&json!({ "error": { "code": code, "message": self.message } }));
        *response.status_mut() = self.status;
        let headers = response.headers_mut();
        match self.status {
            // This makes a browser ask for the key, as a password.
            StatusCode::UNAUTHORIZED => {
                headers.insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Basic realm=\"Leveret\""));
            }
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => {
                headers.insert(header::RETRY_AFTER, 1.into());
            }
            _ => {}
        }
        response.extensions_mut().insert(self);
        response
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let code = match self.status {
            StatusCode::UNAUTHORIZED => "unauthorized",
            StatusCode::FORBIDDEN => "forbidden",
            StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED => "not_found",
            StatusCode::CONFLICT => "too_many_bandits",
            StatusCode::PAYLOAD_TOO_LARGE => "too_large",
            StatusCode::TOO_MANY_REQUESTS => "too_many_requests",
            StatusCode::SERVICE_UNAVAILABLE => "unavailable",
            _ => "invalid_input",
        };
        self.with_code(code)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::invalid(error)
    }
}

impl From<StoreError> for Failure {
    fn from(error: StoreError) -> Self {
        let status = match error {
            StoreError::NoBandit => StatusCode::NOT_FOUND,
            StoreError::BadName => StatusCode::BAD_REQUEST,
            StoreError::TooManyBandits(_) => StatusCode::CONFLICT,
            StoreError::Busy | StoreError::Failed(_) | StoreError::Unreadable(_) => {
                StatusCode::SERVICE_UNAVAILABLE
            }
        };
        Self::new(status, error)
    }
}

/// An answer with status 200.
pub(super) fn json(value: &impl Serialize) -> Response {
    let mut body = Vec::with_capacity(2048);
    // Only a map whose keys are not strings could fail.
    _ = serde_json::to_writer(&mut body, value);
    ([(header::CONTENT_TYPE, HeaderValue::from_static("application/json"))], body).into_response()
}
