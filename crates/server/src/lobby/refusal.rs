quadrille_api::refusals! {
    pub(crate) enum LobbyRefusal {
        NoChallenge = "lobby-no-challenge" as NotFound,
        NoPerson = "lobby-no-person" as NotFound,
        Yourself = "lobby-yourself" as BadValue,
        PairTo = "lobby-pair-to" as BadValue,
        Id { least: usize, most: usize } = "lobby-id" as BadValue,
        Challenges { most: i64 } = "lobby-challenges" as PersonFull,
        Blocks { most: i64 } = "lobby-blocks" as PersonFull,
        Full = "lobby-full" as Busy,
        /// The same for a block, a bar and a pupil, so that it tells none of them.
        Apart = "error.not-available" as NotAvailable,
    }
}
