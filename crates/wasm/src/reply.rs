//! What goes into a call and comes out of it.

use quadrille_api::print::File;
use quadrille_api::{ApiError, ApiResult, ErrorBody, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub struct Reply {
    pub status: u16,
    pub content_type: &'static str,
    pub content: Vec<u8>,
}

impl Reply {
    pub fn file(content_type: &'static str, content: impl Into<Vec<u8>>) -> Reply {
        Reply { status: 200, content_type, content: content.into() }
    }

    pub fn json(answer: impl Serialize) -> ApiResult<Reply> {
        Ok(Reply::file("application/json", serde_json::to_vec(&answer).map_err(ApiError::internal)?))
    }
}

impl From<File> for Reply {
    fn from(file: File) -> Reply {
        Reply::file(file.content_type, file.bytes)
    }
}

impl From<ApiError> for Reply {
    fn from(error: ApiError) -> Reply {
        Reply { status: error.status(), ..Reply::json(ErrorBody { error }).expect("an error is plain data") }
    }
}

pub fn parse<T: DeserializeOwned>(body: &str) -> ApiResult<T> {
    Ok(serde_json::from_str(body).map_err(|error| Refusal::BadJson { why: format!("{:.300}", error.to_string()) })?)
}
