//! What stands between joined messages.

super::catalogue! {
    Joint {
        Nothing => "" | "",
        Line => "\n" | "\n",
        /// Between names or numbers.
        Item => ", " | "、",
        /// Between clauses.
        Comma => ", " | "，",
        Semicolon => "; " | "；",
        And => " and " | "，以及 ",
        AndFor => ", and for " | " 以及 ",
    }
}
