//! Typed moves in Chinese words.

/// The move that wins at once.
pub(super) const WIN: &str = "获胜";

/// A move such as `从第1堆取2个` as it would follow `take`. `None` unless it is one that takes.
pub(super) fn take(text: &str) -> Option<String> {
    let (before, after) = text.split_once(['取', '拿'])?;
    let (amount, places) = match before.trim() {
        "" => after.split_once('从').unwrap_or((after, "")),
        before => {
            (after, before.strip_prefix(['从', '在']).or(before.strip_prefix('第')).or(before.strip_suffix('各'))?)
        }
    };
    let amount =
        amount.trim_start_matches(['走', '出']).trim_end_matches(['个', '颗', '枚', '石', '子', ',', '.', ' ']);
    let places = places.trim_end_matches(['中', '里', '各', ' ']).trim();
    let places = match places {
        "两堆" | "每堆" | "每一堆" | "各堆" | "所有堆" => "all".to_owned(),
        _ => {
            let numbers = places.split(['第', '堆', '和', '与', ',', ' ']).filter(|word| !word.is_empty());
            numbers.map(in_digits).collect::<Vec<_>>().join(" ")
        }
    };
    let amount = in_digits(amount.trim());
    Some(if places.is_empty() { amount } else { format!("{amount} from {places}") })
}

/// Any word but a numeral up to ten stays as it is.
fn in_digits(word: &str) -> String {
    const NUMERALS: [&str; 10] = ["一", "二", "三", "四", "五", "六", "七", "八", "九", "十"];
    let place = NUMERALS.iter().position(|&numeral| numeral == if word == "两" { "二" } else { word });
    place.map_or_else(|| word.to_owned(), |place| (place + 1).to_string())
}
