//! The input files of online judges.

super::catalogue! {
    JudgeText {
    }
}
