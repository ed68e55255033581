//! Misère quotients.

use super::{Message, Setting};

super::catalogue! {
    QuotientText {
        // What an answer rests on.
        Checked => "checked against every move, apart from the search that found it",
        CheckedWithPeriod { period: Message } => "checked against every move; the elements have {period}",
        ByQuotient { games: Message, order: usize } => "a misère quotient of order {order}, of {games}",
        Heaps { game: String, last: usize } => "{game} up to heap {last}",
        HeapOf { size: usize, game: String } => "heap {size} of {game}",
        HeapsWithPeriod { game: String, period: Message } => "{game} ({period})",
        AllReached => "the positions that play reaches",
        NimHeaps { last: usize } => "Nim heaps up to {last}",
        ByQuotientWithValues { games: Message, order: usize } =>
            "a misère quotient of order {order} that allows for one Nim heap, of {games}",
        Statement { order: usize, lost: usize } => "the quotient has {order} elements, of which {lost} are lost",
        StatementUpTo { statement: Message, axis: String, last: usize } => "for {axis} up to {last}, {statement}",
        StatementWithPeriod { statement: Message, length: usize, start: usize } =>
            "{statement}, and the heaps' elements have period {length} from heap {start} on",

        // Why one is not found.
        TooManyAxes => "a quotient is of a position with one free variable, or with none",
        GiveLargestPosition => "give the largest position, as in `wythoff(5, 8)`: all that play reaches from it is included",
        UptoNeedsAxis { upto: Setting } => "{upto} needs a position with a free variable, as in `kayles(n)`",
        TooManyElements { most: usize } => "the quotient has more than {most} elements",
        TooManyKinds { most: usize } => "more than {most} of the positions each play in a way of their own",
        TooManyValues { most: usize } => "the sums have more than {most} misère values",
        NimHeapsTooLarge { most: usize } => "beside a quotient, only one Nim heap may be above {most}",
        NoFurther => "no misère quotient was found that includes all these positions",
        StoppedAt { position: Message } => "no misère quotient was found that includes {position}",
        StoppedWithValues { position: Message } =>
            "no misère quotient was found that includes {position} and allows for a Nim heap beside it, as values need",
        NoSearchEither => "the sum is too large to search",
        StoppedGrowing { position: Message, least: usize } =>
            "with {position} the misère quotient has at least {least} elements, and may be infinite",
        TuplesNeedHeapGame => "in misère play, tuples are counted only for a take-and-break game on one heap",

        // Why a claimed one does not hold.
        NoMonoid => "the products are not those of a commutative monoid",
        NoElement { position: String } => "{position} is given no element",
        EndIsLost => "the identity must be won, with the misère value 1",
        EndIsNotIdentity => "a position without a move is not the identity",
        LostIsNotZero => "the lost elements are not those of value 0",
        NotReduced => "two elements are lost beside the same ones",
        NotGenerated => "some element is that of no sum",
        MoveStaysLost => "a move leads from a lost element to another",
        NoWinningMove => "some sum is not lost, and yet has no move to a lost one",
        NoPeriod => "the quotient does not give this of all heaps",
    }
}
