pub(crate) use quadrille_api::{ApiError, ApiResult, Code, Refusal, require};

/// Why a server could not start, or a backup could not be made or restored. It is for the operator, and in English.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub(crate) String);

quadrille_api::refusals! {
    /// What the server is too busy for.
    pub(crate) enum Busy {
        Queue = "busy-queue" as Busy,
        Requests = "busy-requests" as Busy,
        Answers = "busy-answers" as Busy,
        Ids = "busy-ids" as Busy,
        Changes = "busy-changes" as Busy,
        Threads { why: String } = "busy-threads" as Busy,
    }
}

quadrille_api::refusals! {
    /// What is wrong with a request.
    pub(crate) enum Unfit {
        CutOff = "request-cut-off" as BadRequest,
        NoObject = "request-no-object" as BadRequest,
        NoSocket = "request-no-socket" as BadRequest,
        Query { why: String } = "request-bad-query" as BadRequest,
        Token { least: usize, most: usize } = "field-token" as BadValue,
        QrText { most: usize } = "field-qr-text" as BadValue,
    }
}
