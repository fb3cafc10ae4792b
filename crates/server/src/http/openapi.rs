//! What the routes' own descriptions leave unsaid.

use serde_json::{Value, json};
use utoipa::OpenApi;

use crate::error::ErrorBody;

#[derive(OpenApi)]
#[openapi(
    info(title = "Quadrille", description = "Paper soccer and Amazons. Times are milliseconds; seats count from 1."),
    components(schemas(ErrorBody))
)]
struct Head;

pub(super) fn complete(routes: utoipa::openapi::OpenApi) -> Value {
    let mut description = json!(Head::openapi().merge_from(routes));
    description["components"]["securitySchemes"] = json!({"token": {"type": "http", "scheme": "bearer"}});
    description["paths"]["/api/openapi.json"] =
        json!({"get": {"operationId": "openapi", "responses": {"200": {"description": "This description"}}}});
    let refusal = json!({
        "description": "A refusal",
        "content": {"application/json": {"schema": {"$ref": "#/components/schemas/ErrorBody"}}}
    });
    let paths = description["paths"].as_object_mut().into_iter().flat_map(|paths| paths.values_mut());
    for operation in paths.filter_map(Value::as_object_mut).flat_map(|methods| methods.values_mut()) {
        operation["responses"]["default"] = refusal.clone();
    }
    description
}
