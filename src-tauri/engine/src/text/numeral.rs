//! One spelling for each number, so that "1,000", "1000" and "一千" compare equal.

pub const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth";

/// English number words with their values.
pub fn words() -> impl Iterator<Item = (&'static str, usize)> {
    let tens = TENS.into_iter().zip((20..).step_by(10));
    SMALL.into_iter().zip(0..).chain(tens).chain(ORDINALS.split(' ').zip(1..))
}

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

/// "1.5" and "million" as "1500000", or `None` if `word` is no magnitude.
pub fn scaled(number: &str, word: &str) -> Option<String> {
    let zeros: usize = match word {
        "hundred" | "百" => 2,
        "thousand" | "千" => 3,
        "万" => 4,
        "million" => 6,
        "亿" => 8,
        "billion" => 9,
        _ => return None,
    };
    let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
    let digits = format!("{whole}{fraction}{}", "0".repeat(zeros.checked_sub(fraction.len())?));
    digits.parse::<u64>().ok().map(|value| value.to_string())
}

/// The value of the Chinese numeral at the start of `text`, and its length in bytes.
pub fn chinese(text: &str) -> Option<(u64, usize)> {
    let (mut total, mut section, mut digit, mut length) = (0_u64, 0_u64, None::<u64>, 0);
    for c in text.chars().take(16) {
        let value = "零一二三四五六七八九".chars().position(|d| d == c).map(|d| d as u64);
        match (value.or((c == '两').then_some(2)).or((c == '〇').then_some(0)), c) {
            (Some(value), _) => digit = Some(digit.unwrap_or(0) * 10 + value),
            (_, '十') => section += digit.take().unwrap_or(1) * 10,
            (_, '百') if length > 0 => section += digit.take().unwrap_or(1) * 100,
            (_, '千') if length > 0 => section += digit.take().unwrap_or(1) * 1000,
            (_, '万' | '亿') if length > 0 => {
                let scale = if c == '万' { 10_000 } else { 100_000_000 };
                let part = std::mem::take(&mut section) + digit.take().unwrap_or(0);
                total = total.checked_add(part.checked_mul(scale)?)?;
            }
            _ => break,
        }
        length += c.len_utf8();
    }
    (length > 0).then_some((total.checked_add(section + digit.unwrap_or(0))?, length))
}
