quadrille_api::refusals! {
    pub(super) enum RatingRefusal {
        Board { boards: String } = "rated-board" as BadValue,
        ComputerBoard { board: String } = "rated-computer-board" as BadValue,
        Never = "rated-never" as BadValue,
        NoPerson = "rated-no-person" as BadToken,
        Seats = "rated-seats" as BadValue,
        Unlisted = "rated-unlisted" as NotFound,
    }
}
