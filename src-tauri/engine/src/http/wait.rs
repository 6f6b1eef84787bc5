//! How long a server asks to be left alone.

use chrono::{DateTime, TimeDelta};
use reqwest::StatusCode;
use reqwest::header::HeaderMap;

use crate::clock::Time;

/// For a 429 that does not say how long.
const UNSTATED: TimeDelta = TimeDelta::minutes(5);

/// A longer wait is more likely a wrong clock than a wish.
const LONGEST: TimeDelta = TimeDelta::days(7);

pub fn asked_for(status: StatusCode, headers: &HeaderMap, now: Time) -> Option<Time> {
    stated(status, headers, now)
        .or((status == StatusCode::TOO_MANY_REQUESTS).then(|| now + UNSTATED))
}

pub fn stated(status: StatusCode, headers: &HeaderMap, now: Time) -> Option<Time> {
    if !matches!(status.as_u16(), 403 | 429 | 503 | 529) {
        return None;
    }
    let header = |name| Some(headers.get(name)?.to_str().ok()?.trim());
    let after = |seconds: f64| now + TimeDelta::seconds(seconds.clamp(0.0, 1e9).ceil() as i64);
    let retry_after = |value: &str| match value.parse() {
        Ok(seconds) => Some(after(seconds)),
        Err(_) => Some(DateTime::parse_from_rfc2822(value).ok()?.to_utc()),
    };
    // GitHub's way of saying it: a Unix time, which counts once nothing remains.
    let reset = || {
        let reset =
            header("x-ratelimit-reset").filter(|_| header("x-ratelimit-remaining") == Some("0"));
        DateTime::from_timestamp(reset?.parse().ok()?, 0).filter(|&reset| reset > now)
    };
    let until = header("retry-after-ms")
        .and_then(|value| Some(after(value.parse::<f64>().ok()? / 1000.0)))
        .or_else(|| retry_after(header("retry-after")?))
        .or_else(reset);
    until.map(|until| until.min(now + LONGEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_read_in_each_of_its_forms() {
        let now = DateTime::from_timestamp(2_000_000_000, 0).unwrap();
        let spent = [("x-ratelimit-remaining", "0"), ("x-ratelimit-reset", "2000000090")];
        for (status, headers, seconds) in [
            (429, &[("retry-after", "120")][..], Some(120)),
            (503, &[("retry-after", "Wed, 18 May 2033 03:34:20 GMT")], Some(60)),
            (429, &[("retry-after-ms", "1500"), ("retry-after", "9")], Some(2)),
            (429, &[("retry-after", "99999999999999")], Some(7 * 86_400)),
            (429, &[("retry-after", "soon")], Some(300)),
            (403, &spent, Some(90)),
            (403, &spent[1..], None),
            (503, &[], None),
            (200, &[("retry-after", "120")], None),
        ] {
            let headers = headers.iter().map(|(k, v)| (k.parse().unwrap(), v.parse().unwrap()));
            let until = asked_for(status.try_into().unwrap(), &headers.collect(), now);
            assert_eq!(until.map(|until| (until - now).num_seconds()), seconds, "{status}");
        }
    }
}
