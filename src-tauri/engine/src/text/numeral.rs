//! One spelling for each number, so that "1,000", "1000" and "一千" compare equal.

use super::LEXICON;

/// Digits without grouping, padding or empty cents. "3.10" stays as it is: it may be a version.
pub fn digits(number: &str) -> String {
    let whole = number.split('.').next().unwrap_or(number);
    let grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
    let mut number = if grouped { number.replace(',', "") } else { number.to_owned() };
    if number.matches('.').count() == 1 && number.ends_with(".00") {
        number.truncate(number.len() - 3);
    }
    if number.len() == 2 && number.starts_with('0') {
        number.remove(0);
    }
    number
}

/// "1.5" and "million" as "1500000", or `None` if `term` is no magnitude.
pub fn scaled(number: &str, term: &str) -> Option<String> {
    let zeros = LEXICON.numbers.magnitudes.get(term)?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = format!("{whole}{fraction}{}", "0".repeat(zeros.checked_sub(fraction.len())?));
    digits.parse::<u64>().ok().map(|value| value.to_string())
}

/// The value of the Chinese numeral at the start of `text`, and its length in bytes.
pub fn chinese(text: &str) -> Option<(u64, usize)> {
    let (mut total, mut section, mut digit, mut length) = (0_u64, 0_u64, None::<u64>, 0);
    for c in text.chars().take(16) {
        match LEXICON.numbers.characters.get(&c).copied() {
            Some(value @ 0..10) => digit = Some(digit.unwrap_or(0) * 10 + value),
            Some(10) => section += digit.take().unwrap_or(1) * 10,
            Some(scale @ ..10_000) if length > 0 => section += digit.take().unwrap_or(1) * scale,
            Some(scale) if length > 0 => {
                let part = std::mem::take(&mut section) + digit.take().unwrap_or(0);
                total = total.checked_add(part.checked_mul(scale)?)?;
            }
            _ => break,
        }
        length += c.len_utf8();
    }
    (length > 0).then_some((total.checked_add(section + digit.unwrap_or(0))?, length))
}
