quadrille_api::refusals! {
    pub(super) enum RoomRefusal {
        NotForTwo = "room-not-for-two" as BadGame,
        NoChange = "request-no-player-change" as BadRequest,
        Roster { most: usize } = "field-names" as BadValue,
        WrongRound { next: usize, asked: usize } = "room-wrong-round" as BadValue,
        NoSuchPlayer = "no-such-player" as NotFound,
        Full { most: usize } = "room-holds" as RoomFull,
        AddressFull { most: usize } = "room-address-holds" as AddressFull,
        NameTaken { name: String } = "room-has-name" as NameTaken,
    }
}
