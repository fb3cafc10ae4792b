//! The cards that sign pupils in.
//!
//! Only a code's hash is stored, yet a jammed printer or a new address must not cost a class its cards. So a code
//! follows from a stored salt and the token that issued it, and that token can print the same card again.

use std::collections::BTreeSet;

use axum::Json;
use axum::extract::State;
use axum::http::StatusCode;
use axum::response::Response;
use quadrille_api::names;
use quadrille_print::{Cards, Language, Paper};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::access::{ClubId, Organiser, PupilId};
use super::refusal::ClubRefusal;
use super::state::{Card, Club, Event, club_stream};
use crate::app::App;
use crate::error::{ApiResult, Code, require};
use crate::http::{Body, Path, Routes, download, routes_of};
use crate::limits::Client;
use crate::person::{Person, revoke_all, sign_in};
use crate::secrets::{Key, new_token};
use crate::storage::Append;
use crate::streams::{Decision, unless_gone};

/// Digits, and the letters that Latin and Cyrillic keyboards share. Eleven of them are 47 bits.
const ALPHABET: &[u8] = b"0123456789ABCEHKMPTX";
/// No other kind of code has this length.
const GROUPS: [usize; 3] = [4, 3, 4];
/// What may be typed for the second of each pair. Those before the Latin O are Cyrillic.
const LOOK_ALIKES: &str = "АAВBСCЕEНHКKМMРPТTХXО0І1З3O0I1L1S5Z2";

pub(super) fn routes() -> Routes {
    routes_of!(issue_cards, print_cards, withdraw_card, use_card)
}

fn derived(salt: &str, issuer: &Person) -> String {
    let hash = Key::of(&format!("card {salt} {}", issuer.secret())).into_hex();
    let mut number = u128::from_str_radix(&hash[..32], 16).expect("a hash is hexadecimal");
    let mut symbol = || {
        let (base, before) = (ALPHABET.len() as u128, number);
        number /= base;
        char::from(ALPHABET[(before % base) as usize])
    };
    GROUPS.map(|length| String::from_iter((0..length).map(|_| symbol()))).join("-")
}

/// The key of a code, however it was typed.
fn key_of_code(typed: &str) -> Key {
    let pairs = Vec::from_iter(LOOK_ALIKES.chars());
    let meant = |typed: char| pairs.chunks(2).find(|pair| pair[0] == typed).map_or(typed, |pair| pair[1]);
    Key::of(&String::from_iter(typed.to_uppercase().chars().filter(|symbol| symbol.is_alphanumeric()).map(meant)))
}

/// A card's code, for whoever issued it.
pub(super) fn code_of(card: &Card, asker: &Person) -> Option<String> {
    Some(derived(&card.salt, asker)).filter(|code| key_of_code(code) == card.key)
}

fn card_stream(key: &Key) -> String {
    format!("card:{}", key.clone().into_hex())
}

/// A stream that leads from a code to its club, which alone knows whether the card still works.
pub(super) fn signpost(club: &str, card: &Card) -> Append {
    let events = vec![serde_json::json!(club).to_string()];
    Append::new(&card_stream(&card.key), 0, events, Club::keeping(club))
}

#[derive(Deserialize, ToSchema)]
struct CardsWanted {
    /// Their numbers.
    pupils: Vec<usize>,
}

#[derive(Serialize, ToSchema)]
struct IssuedCards {
    cards: Vec<IssuedCard>,
}

#[derive(Serialize, ToSchema)]
struct IssuedCard {
    pupil: usize,
    name: String,
    code: String,
}

async fn issue(organiser: &Organiser, mut pupils: Vec<usize>) -> ApiResult<Vec<IssuedCard>> {
    let (issuer, mut seen) = (&organiser.0.person, BTreeSet::new());
    pupils.retain(|&pupil| seen.insert(pupil));
    let shown = |club: &Club, id: usize| -> ApiResult<Option<IssuedCard>> {
        let pupil = club.pupil(id)?;
        let Some(card) = &pupil.card else { return Ok(None) };
        let code = code_of(card, issuer).ok_or_else(|| ClubRefusal::CardElsewhere { name: pupil.name.clone() })?;
        Ok(Some(IssuedCard { pupil: id, name: pupil.name.clone(), code }))
    };
    let issue = |club: &Club| {
        let (mut events, mut beginning) = (Vec::new(), Vec::new());
        for &pupil in &pupils {
            if shown(club, pupil)?.is_none() {
                let salt = new_token();
                let card = Card { key: key_of_code(&derived(&salt, issuer)), salt };
                beginning.push(signpost(&club.id, &card));
                events.push(Event::Card { pupil, card: Some(card) });
            }
        }
        Ok(Decision { events: club.changes(events)?, beginning })
    };
    let club = organiser.change(issue).await?;
    pupils.iter().filter_map(|&pupil| shown(&club, pupil).transpose()).collect()
}

/// The codes of pupils' cards, which are issued to those who have none
///
/// The same token gets the same codes again. A card that another token issued must be withdrawn first.
#[utoipa::path(post, path = "/api/clubs/{club}/cards", tag = "clubs", params(ClubId), security(("token" = [])),
    request_body = CardsWanted, responses((status = 200, description = "The cards, in the order asked for", body = IssuedCards)))]
async fn issue_cards(
    organiser: Organiser,
    Body(CardsWanted { pupils }): Body<CardsWanted>,
) -> ApiResult<Json<IssuedCards>> {
    Ok(Json(IssuedCards { cards: issue(&organiser, pupils).await? }))
}

#[derive(Deserialize, ToSchema)]
struct CardSheet {
    /// Their numbers.
    pupils: Vec<usize>,
    /// Where pupils reach this server, such as `http://192.168.1.20:7341`.
    address: String,
    #[serde(default)]
    paper: Paper,
    #[serde(default)]
    #[schema(value_type = String)]
    language: Language,
}

/// The same cards as a sheet to cut up
#[utoipa::path(post, path = "/api/clubs/{club}/cards.pdf", tag = "clubs", params(ClubId), security(("token" = [])),
    request_body = CardSheet, responses((status = 200, description = "Ten to a page", content_type = "application/pdf")))]
async fn print_cards(organiser: Organiser, Body(request): Body<CardSheet>) -> ApiResult<Response> {
    let CardSheet { pupils, address, paper, language } = request;
    let mut cards = Cards { club: organiser.club().name.clone(), address, pupils: Vec::new(), paper, language };
    // With no pupils yet, this only checks the address.
    cards.sheet()?;
    cards.pupils = issue(&organiser, pupils).await?.into_iter().map(|card| (card.name, card.code)).collect();
    require(!cards.pupils.is_empty(), ClubRefusal::NoSuchPupil)?;
    let pdf = organiser.app().compute(move || cards.sheet().map(|sheet| sheet.pdf())).await??;
    Ok(download("application/pdf", "cards.pdf", pdf))
}

/// Withdraw a pupil's card, and sign them out on every device
///
/// Their results and progress stay, for the next card.
#[utoipa::path(delete, path = "/api/clubs/{club}/pupils/{pupil}/card", tag = "clubs", params(ClubId, PupilId),
    security(("token" = [])), responses((status = 204, description = "It no longer works")))]
async fn withdraw_card(organiser: Organiser, Path(PupilId { pupil }): Path<PupilId>) -> ApiResult<StatusCode> {
    let withdraw =
        |club: &Club| Ok(Vec::from_iter(club.pupil(pupil)?.card.as_ref().map(|_| Event::Card { pupil, card: None })));
    let club = organiser.change(withdraw).await?;
    revoke_all(organiser.app(), &club.pupil(pupil)?.person).await?;
    Ok(StatusCode::NO_CONTENT)
}

#[derive(Deserialize, ToSchema)]
struct CardCode {
    /// In either case, with or without its dashes.
    code: String,
    /// What the device is to be called among the pupil's keys.
    label: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct SignedInPupil {
    /// The person's.
    id: String,
    name: String,
    /// A person's token, for this device.
    token: String,
    club: String,
    pupil: usize,
}

/// Sign in with a pupil's card
#[utoipa::path(post, path = "/api/cards", tag = "clubs", request_body = CardCode,
    responses((status = 200, description = "The pupil", body = SignedInPupil)))]
async fn use_card(
    State(app): State<App>,
    client: Client,
    Body(request): Body<CardCode>,
) -> ApiResult<Json<SignedInPupil>> {
    app.new_keys.charge(client)?;
    let (key, label) = (key_of_code(&request.code), names::name(request.label.as_deref())?);
    let signpost = app.storage.read(&card_stream(&key), 0).await?;
    let club: String = signpost.first().and_then(|it| serde_json::from_str(&it.body).ok()).ok_or(Code::BadCard)?;
    let holder = async || -> ApiResult<_> {
        let club = unless_gone(app.clubs.fresh(&club_stream(&club)).await)?.ok_or(Code::BadCard)?.state();
        let found = club.pupils.iter().find(|(_, pupil)| pupil.card.as_ref().is_some_and(|card| card.key == key));
        Ok(found.map(|(&id, pupil)| (id, pupil.clone())).ok_or(Code::BadCard)?)
    };
    let token = sign_in(&app, &holder().await?.1.person, label.as_deref()).await?;
    // If the card was withdrawn meanwhile, that may have missed the new token, which is then never told.
    let (pupil, holder) = holder().await?;
    Ok(Json(SignedInPupil { id: holder.person, name: holder.name, token, club, pupil }))
}
