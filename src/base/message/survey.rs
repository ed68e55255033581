//! Surveys and their files.

super::catalogue! {
    SurveyText {
    }
}
