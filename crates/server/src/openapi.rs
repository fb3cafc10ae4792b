//! What the routes' own descriptions leave unsaid, and what utoipa cannot tell from a type.

use std::collections::BTreeSet;

use quadrille_api::ErrorBody;
use quadrille_games::KINDS;
use quadrille_study::JsonRecord;
use serde_json::{Value, json};
use utoipa::{OpenApi, ToSchema};

#[derive(OpenApi)]
#[openapi(
    info(title = "Quadrille", description = "Games on squared paper. Times are milliseconds; seats count from 1."),
    components(schemas(ErrorBody))
)]
struct Head;

pub(crate) fn complete(routes: utoipa::openapi::OpenApi) -> Value {
    let mut description = json!(Head::openapi().merge_from(routes));
    let mut schemas = description["components"]["schemas"].take();
    description["paths"]["/api/openapi.json"] =
        json!({"get": {"operationId": "openapi", "responses": {"200": {"description": "This description"}}}});

    // A record is also sent, and then needs less than an answer gives.
    let mut seen = BTreeSet::from([JsonRecord::name().into_owned()]);
    // These files leave out what they lack.
    for file in ["Guide", "Lesson"] {
        visit(&mut reference(file), &mut schemas, &mut seen, &never_null);
    }
    for operation in children(&mut description["paths"]).flat_map(children) {
        let responses = &mut operation["responses"];
        responses["default"] =
            json!({"description": "A refusal", "content": {"application/json": {"schema": reference("ErrorBody")}}});
        if let Some(frame) = responses.pointer_mut("/101/content/application~1json/schema") {
            *frame = json!({"oneOf": [frame.take(), reference("Pong")]});
        }
        visit(responses, &mut schemas, &mut seen, &require_nullable);
    }
    amend(&mut schemas);
    description["components"] =
        json!({"schemas": schemas, "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}});
    description
}

fn amend(schemas: &mut Value) {
    let number = json!({"type": "number"});
    schemas["Point"] = json!({"type": "array", "prefixItems": [number, number], "items": false, "minItems": 2,
        "description": "`[x, y]` in squares from the top left of a scene."});
    for name in ["Shape", "Gesture", "StepNode"] {
        walk(&mut schemas[name], &mut |schema| {
            if schema["type"] == "array" && schema["items"]["type"] == "number" {
                *schema = reference("Point");
            }
        });
    }
    walk(schemas, &mut |schema| {
        if schema["properties"]["game"]["type"] == "string" {
            schema["properties"]["game"]["examples"] = json!([KINDS[0].name()]);
        }
    });
    schemas["StepNode"]["allOf"][0] = json!({"type": "object", "properties": schemas["Gesture"]["properties"]});
    schemas["Seat"]["minimum"] = json!(1);
    schemas["Message"]["required"] = json!(["key", "args"]);
    schemas["Message"]["properties"]["text"] =
        json!({"type": "string", "description": "In English. Left out within another message or a refusal."});
    schemas["Pong"] = json!({"type": "object", "required": ["type"], "properties": {"type": {"enum": ["pong"]}},
        "description": "The answer to the text `ping`."});
}

/// An answer writes its nulls. A field that it may leave out is marked `nullable = false`.
fn require_nullable(schema: &mut Value) {
    let Some(properties) = schema["properties"].as_object() else { return };
    let is_required = |name: &str| schema["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
    let is_nullable = |field: &Value| field["type"][1] == "null" || other_than_null(field).is_some();
    let required = properties.iter().filter(|(name, field)| is_required(name) || is_nullable(field));
    schema["required"] = required.map(|(name, _)| name.as_str()).collect();
}

fn never_null(schema: &mut Value) {
    if schema["type"][1] == "null" {
        schema["type"] = schema["type"][0].take();
    } else if let Some(other) = other_than_null(schema) {
        *schema = other.clone();
    }
}

fn other_than_null(schema: &Value) -> Option<&Value> {
    match schema["oneOf"].as_array()?.as_slice() {
        [null, other] | [other, null] if null["type"] == "null" => Some(other),
        _ => None,
    }
}

/// Changes every object in `part`, and in the schemas that it leads to unless they have been `seen`.
fn visit(part: &mut Value, schemas: &mut Value, seen: &mut BTreeSet<String>, change: &impl Fn(&mut Value)) {
    walk(part, &mut |object| {
        change(object);
        let name = object["$ref"].as_str().and_then(|path| path.rsplit('/').next());
        if let Some(name) = name.filter(|&name| seen.insert(name.to_owned())) {
            let mut schema = schemas[name].take();
            visit(&mut schema, schemas, seen, change);
            schemas[name] = schema;
        }
    });
}

fn walk(part: &mut Value, change: &mut dyn FnMut(&mut Value)) {
    if part.is_object() {
        change(part);
    }
    children(part).for_each(|child| walk(child, change));
}

fn children(part: &mut Value) -> impl Iterator<Item = &mut Value> {
    match part {
        Value::Object(fields) => Vec::from_iter(fields.values_mut()),
        Value::Array(items) => Vec::from_iter(items),
        _ => Vec::new(),
    }
    .into_iter()
}

fn reference(name: &str) -> Value {
    json!({"$ref": format!("#/components/schemas/{name}")})
}
