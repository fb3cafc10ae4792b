use std::fmt::Display;

use axum::Json;
use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use quadrille_games::SpecError;
use serde::Serialize;
use utoipa::ToSchema;

use crate::storage::StorageError;

/// Why a server could not start, or a backup could not be made.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

pub(crate) type ApiResult<T> = Result<T, ApiError>;

/// A refusal, as every route gives it.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub(crate) struct ApiError {
    #[serde(skip)]
    status: StatusCode,
    /// For programs.
    code: &'static str,
    /// For people, in English.
    message: String,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct ErrorBody {
    error: ApiError,
}

impl ApiError {
    pub fn new(status: StatusCode, code: &'static str, message: impl Display) -> ApiError {
        ApiError { status, code, message: message.to_string() }
    }

    pub fn bad_request(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::BAD_REQUEST, "bad-request", message)
    }

    pub fn bad_token() -> ApiError {
        ApiError::new(StatusCode::UNAUTHORIZED, "bad-token", "this needs a valid token in Authorization: Bearer TOKEN")
    }

    pub fn forbidden(code: &'static str, message: impl Display) -> ApiError {
        ApiError::new(StatusCode::FORBIDDEN, code, message)
    }

    pub fn not_found(what: &str) -> ApiError {
        ApiError::new(StatusCode::NOT_FOUND, "not-found", format_args!("there is no such {what}"))
    }

    pub fn conflict(code: &'static str, message: impl Display) -> ApiError {
        ApiError::new(StatusCode::CONFLICT, code, message)
    }

    pub fn game_over() -> ApiError {
        ApiError::conflict("game-over", "the game is over")
    }

    /// Input that was read and found wrong.
    pub fn invalid(code: &'static str, message: impl Display) -> ApiError {
        ApiError::new(StatusCode::UNPROCESSABLE_ENTITY, code, message)
    }

    pub fn bad_value(message: impl Display) -> ApiError {
        ApiError::invalid("bad-value", message)
    }

    pub fn rate_limited(what: &str) -> ApiError {
        ApiError::new(StatusCode::TOO_MANY_REQUESTS, "rate-limited", format_args!("too many {what} from your address"))
    }

    pub fn busy(message: impl Display) -> ApiError {
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, "busy", message)
    }

    /// A fault of ours. The cause goes to the log, not to the client.
    pub fn internal(cause: impl Display) -> ApiError {
        tracing::error!("{cause}");
        ApiError::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", "the server failed; its log says why")
    }
}

impl From<SpecError> for ApiError {
    fn from(error: SpecError) -> ApiError {
        ApiError::invalid("bad-game", error)
    }
}

impl From<StorageError> for ApiError {
    fn from(error: StorageError) -> ApiError {
        tracing::warn!("storage: {error}");
        let (code, message) = match error {
            StorageError::Full => ("storage-full", "the server's disk is full, so nothing was saved"),
            _ => ("storage-unavailable", "the database did not answer; send the same request again"),
        };
        ApiError::new(StatusCode::SERVICE_UNAVAILABLE, code, message)
    }
}

impl IntoResponse for ApiError {
    fn into_response(self) -> Response {
        let status = self.status;
        let mut response = (status, Json(ErrorBody { error: self })).into_response();
        let (header, value) = match status {
            StatusCode::UNAUTHORIZED => (WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => (RETRY_AFTER, "2"),
            _ => return response,
        };
        response.headers_mut().insert(header, HeaderValue::from_static(value));
        response
    }
}
