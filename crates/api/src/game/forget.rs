//! Taking a person's name out of a game.

use quadrille_games::Seat;

use super::event::{Event, Occupant};
use crate::Key;

/// Takes the names of these keys' seats out of a game's events. Gives the events that do the same to a table which
/// was folded before: none if there was no name.
pub fn forget(events: &mut [Event], keys: &[Key]) -> Vec<Event> {
    let (mut theirs, mut named) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::Created(setup) => {
                for (index, occupant) in setup.seats.iter_mut().enumerate() {
                    if let Occupant::Human { key, name, .. } = occupant
                        && keys.contains(key)
                    {
                        theirs.push(Seat::from_index(index));
                        named.extend(name.take().map(|_| Seat::from_index(index)));
                    }
                }
            }
            Event::Join { seat, name, key, .. } if keys.contains(key) => {
                theirs.push(*seat);
                named.extend(name.take().map(|_| *seat));
            }
            &mut Event::Rename { seat, .. } if theirs.contains(&seat) => {
                named.push(seat);
                *event = Event::Forget { seat };
            }
            _ => {}
        }
    }
    theirs.into_iter().filter(|seat| named.contains(seat)).map(|seat| Event::Forget { seat }).collect()
}

impl Event {
    /// What [`forget`] makes of an event that names a seat.
    pub(super) fn nameless(&self) -> Option<(Seat, Event)> {
        match *self {
            Event::Join { seat, name: Some(_), ref key, bot, now } => {
                Some((seat, Event::Join { seat, name: None, key: key.clone(), bot, now }))
            }
            Event::Rename { seat, .. } => Some((seat, Event::Forget { seat })),
            _ => None,
        }
    }
}
