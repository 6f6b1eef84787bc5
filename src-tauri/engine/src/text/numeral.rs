//! One spelling for each number, so that "1,000", "1000" and "一千" compare equal.

use super::LEXICON;

/// Digits without grouping, padding or empty cents. Unless it is a price, "3.10" stays as it is: it
/// may be a version.
pub fn digits(number: &str, is_price: bool) -> String {
    let pointed = with_a_decimal_point(number);
    let number = pointed.as_deref().unwrap_or(number);
    let whole = number.split('.').next().unwrap_or(number);
    let grouped = whole.split(',').skip(1).all(|group| group.len() == 3);
    let mut number = if grouped { number.replace(',', "") } else { number.to_owned() };
    // Three decimals may be a thousand, as in "€1.500".
    let decimals = number.split_once('.').map(|(_, decimals)| decimals);
    if decimals.is_some_and(|it| it == "00" || (is_price && it.len() != 3 && !it.contains('.'))) {
        number.truncate(number.trim_end_matches('0').trim_end_matches('.').len());
    }
    if number.starts_with('0') && number.find(':').unwrap_or(number.len()) == 2 {
        number.remove(0);
    }
    number
}

/// "1.200,75" as "1200.75". With three digits after it, a comma is taken to mark thousands.
fn with_a_decimal_point(number: &str) -> Option<String> {
    let (whole, decimals) = number.split_once(',')?;
    let is_decimal = (1..=2).contains(&decimals.len())
        && decimals.bytes().all(|it| it.is_ascii_digit())
        && whole.split('.').skip(1).all(|group| group.len() == 3);
    is_decimal.then(|| format!("{}.{decimals}", whole.replace('.', "")))
}

/// "1.5" and "million" as "1500000", or `None` if `term` is no magnitude.
pub fn scaled(number: &str, term: &str) -> Option<String> {
    let zeros = LEXICON.numbers.magnitudes.get(term)?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = format!("{whole}{fraction}{}", "0".repeat(zeros.checked_sub(fraction.len())?));
    digits.parse::<u64>().ok().map(|value| value.to_string())
}

/// A quantity in the smallest unit of its kind, which is named with it: 2 hours are 7200 seconds.
pub fn measure(number: &str, unit: &str) -> Option<(&'static str, f64)> {
    let mut scales = LEXICON.numbers.scales.iter();
    let (kind, size) = scales.find_map(|(kind, units)| Some((kind, units.get(unit)?)))?;
    Some((kind, number.parse::<f64>().ok()? * size))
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
