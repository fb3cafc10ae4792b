use serde::Serialize;

use crate::Gesture;

/// Every way to make the next turn, for a client that knows no rules.
///
/// A turn is a walk from node 0 that crosses between any two nodes at most once, in either
/// direction. It ends on a node that `ends`, or where no edge is left. Its notation is the texts of
/// its edges, joined. All `&'static str` fields are message keys. A finished game has no nodes.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct StepGraph {
    /// The places that a turn can pass.
    pub nodes: Vec<StepNode>,
    /// What to ask for before the first step.
    pub prompt: Option<&'static str>,
    /// The warning for a walk that ends because no edge is left.
    pub dead_end: Option<&'static str>,
}

/// A place that a turn can pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct StepNode {
    /// What stepping here draws. Node 0 has none where a turn starts from no particular place.
    #[serde(flatten)]
    pub gesture: Option<Gesture>,
    /// The next nodes, each with the text that the step adds to the turn.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub edges: Vec<(u32, String)>,
    /// Whether the turn is complete here.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ends: bool,
    /// What is still owed here.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub prompt: Option<&'static str>,
    /// What to warn of before a turn that ends here is sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub warning: Option<&'static str>,
    /// Why particular points cannot come next.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub refusals: Vec<([f32; 2], &'static str)>,
    /// Why any other place without an edge cannot come next.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub refusal: Option<&'static str>,
}

impl StepNode {
    /// A node that leads nowhere yet.
    pub fn new(gesture: Gesture) -> StepNode {
        StepNode { gesture: Some(gesture), ..StepNode::default() }
    }
}
