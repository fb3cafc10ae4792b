//! The JSON that goes into a call and comes out of it.

use quadrille_api::print::File;
use quadrille_api::{ApiError, ApiResult, Refusal};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn json(answer: impl Serialize) -> ApiResult<File> {
    let bytes = serde_json::to_vec(&answer).map_err(ApiError::internal)?;
    Ok(File { content_type: "application/json", name: String::new(), bytes })
}

pub fn parse<T: DeserializeOwned>(body: &str) -> ApiResult<T> {
    Ok(serde_json::from_str(body).map_err(|error| Refusal::BadJson { why: format!("{:.300}", error.to_string()) })?)
}
