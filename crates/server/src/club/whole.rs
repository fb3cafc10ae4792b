use crate::storage::Append;
use crate::streams::Folded;

/// A new stream that has all these events from the start: its state, and what to store.
pub(super) fn whole<State: Folded>(
    stream: &str,
    at_ms: i64,
    events: impl IntoIterator<Item = Result<State::Event, String>>,
) -> Result<(State, Append), String> {
    let (mut state, mut bodies) = (None::<State>, Vec::new());
    for event in events {
        let event = event?;
        bodies.push(serde_json::to_string(&event).map_err(|error| error.to_string())?);
        match &mut state {
            None => state = Some(State::begin(stream, event, at_ms)?),
            Some(state) => state.apply(event)?,
        }
    }
    let state = state.ok_or("there are no events")?;
    let append = Append { at_ms, ..Append::new(stream, 0, bodies, state.agenda()) };
    Ok((state, append))
}
