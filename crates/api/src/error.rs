use std::fmt::Display;

use quadrille_games::SpecError;
use serde::Serialize;
use utoipa::ToSchema;

pub type ApiResult<T> = Result<T, ApiError>;

/// A refusal, as every route gives it.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct ApiError {
    #[serde(skip)]
    status: u16,
    /// For programs.
    code: &'static str,
    /// For people, in English.
    message: String,
}

#[derive(Serialize, ToSchema)]
pub struct ErrorBody {
    pub error: ApiError,
}

impl ApiError {
    pub fn new(status: impl Into<u16>, code: &'static str, message: impl Display) -> ApiError {
        ApiError { status: status.into(), code, message: message.to_string() }
    }

    /// The HTTP status.
    pub fn status(&self) -> u16 {
        self.status
    }

    pub fn bad_request(message: impl Display) -> ApiError {
        ApiError::new(400_u16, "bad-request", message)
    }

    pub fn bad_token() -> ApiError {
        ApiError::new(401_u16, "bad-token", "this needs a valid token in Authorization: Bearer TOKEN")
    }

    pub fn forbidden(code: &'static str, message: impl Display) -> ApiError {
        ApiError::new(403_u16, code, message)
    }

    pub fn not_found(what: &str) -> ApiError {
        ApiError::new(404_u16, "not-found", format_args!("there is no such {what}"))
    }

    pub fn conflict(code: &'static str, message: impl Display) -> ApiError {
        ApiError::new(409_u16, code, message)
    }

    pub fn game_over() -> ApiError {
        ApiError::conflict("game-over", "the game is over")
    }

    /// Input that was read and found wrong.
    pub fn invalid(code: &'static str, message: impl Display) -> ApiError {
        ApiError::new(422_u16, code, message)
    }

    pub fn bad_value(message: impl Display) -> ApiError {
        ApiError::invalid("bad-value", message)
    }

    pub fn rate_limited(what: &str) -> ApiError {
        ApiError::new(429_u16, "rate-limited", format_args!("too many {what} from your address"))
    }

    pub fn busy(message: impl Display) -> ApiError {
        ApiError::new(503_u16, "busy", message)
    }

    /// A fault of ours. On a server the cause goes to the log, not to the client.
    pub fn internal(cause: impl Display) -> ApiError {
        #[cfg(feature = "server")]
        let cause = {
            tracing::error!("{cause}");
            "the server failed; its log says why"
        };
        ApiError::new(500_u16, "internal", cause)
    }
}

impl From<SpecError> for ApiError {
    fn from(error: SpecError) -> ApiError {
        ApiError::invalid("bad-game", error)
    }
}

#[cfg(feature = "server")]
impl axum::response::IntoResponse for ApiError {
    fn into_response(self) -> axum::response::Response {
        use axum::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
        use axum::http::{HeaderValue, StatusCode};

        let status = StatusCode::from_u16(self.status).unwrap_or(StatusCode::INTERNAL_SERVER_ERROR);
        let mut response = (status, axum::Json(ErrorBody { error: self })).into_response();
        let (header, value) = match status {
            StatusCode::UNAUTHORIZED => (WWW_AUTHENTICATE, "Bearer"),
            StatusCode::TOO_MANY_REQUESTS | StatusCode::SERVICE_UNAVAILABLE => (RETRY_AFTER, "2"),
            _ => return response,
        };
        response.headers_mut().insert(header, HeaderValue::from_static(value));
        response
    }
}
