//! How long a server asks to be left alone, and by whom.

use std::time::Duration;

use chrono::{DateTime, TimeDelta};
use reqwest::StatusCode;
use reqwest::header::HeaderMap;
use url::Url;

use super::{Failure, Http, Response, link, lock};
use crate::base::{Time, lies_ahead, short_hash};

/// For a 429 that does not say how long.
const UNSTATED: TimeDelta = TimeDelta::minutes(5);

/// A longer wait is more likely a wrong clock than a wish.
const LONGEST: TimeDelta = TimeDelta::days(7);

/// A Unix time beyond this is in milliseconds, as OpenRouter's is.
const LATEST_SECOND: i64 = 100_000_000_000;

#[derive(Clone, Debug)]
pub struct Wait {
    /// A host, or one key's share of it.
    pub party: String,
    pub since: Time,
    pub until: Time,
}

impl Wait {
    fn lasts_at(&self, now: Time) -> bool {
        lies_ahead(self.until, now, self.until - self.since)
    }
}

/// A quota is counted for each key, and once for all who have none. The name has too little of the
/// key to give it away.
fn share_of(url: &Url, key: Option<&str>) -> String {
    format!("{}#{:04x}", link::host(url), short_hash(key) as u16)
}

impl Http {
    /// Fails while `url`'s host is to be left alone, by all or by the holder of `key`.
    pub fn check_wait(&self, url: &Url, key: Option<&str>) -> Result<(), Failure> {
        let (host, share) = (link::host(url), share_of(url, key));
        let waits = self.waits().into_iter().filter(|it| it.party == host || it.party == share);
        match waits.map(|wait| wait.until).max() {
            Some(until) => Err(Failure::Limited { host, until, shown: self.clock.show(until) }),
            None => Ok(()),
        }
    }

    /// Fails if an answer asks for a wait, which then begins.
    pub fn heed(
        &self,
        url: &Url,
        key: Option<&str>,
        status: StatusCode,
        headers: &HeaderMap,
    ) -> Result<(), Failure> {
        let since = self.clock.now();
        let Some(until) = asked_for(status, headers, since) else { return Ok(()) };
        let is_quota = headers.contains_key("x-ratelimit-remaining");
        let party = if is_quota { share_of(url, key) } else { link::host(url) };
        self.begin(Wait { party, since, until });
        self.check_wait(url, key)
    }

    /// How long the server has itself asked to be left alone.
    pub fn wait_asked_by(&self, response: &Response) -> Option<Duration> {
        let now = self.clock.now();
        let until = stated(response.status, &response.headers, now)?;
        Some((until - now).to_std().unwrap_or_default())
    }

    /// Sends nothing with `key` to `url`'s host for so long.
    pub fn rest(&self, url: &Url, key: Option<&str>, span: Duration) {
        let since = self.clock.now();
        self.begin(Wait { party: share_of(url, key), since, until: since + span });
    }

    pub fn begin(&self, wait: Wait) {
        let (now, mut waits) = (self.clock.now(), lock(&self.waits));
        waits.retain(|_, it| it.lasts_at(now));
        if wait.lasts_at(now) && waits.get(&wait.party).is_none_or(|it| it.until < wait.until) {
            waits.insert(wait.party.clone(), wait);
        }
    }

    /// Those that have not ended.
    pub fn waits(&self) -> Vec<Wait> {
        let now = self.clock.now();
        lock(&self.waits).values().filter(|wait| wait.lasts_at(now)).cloned().collect()
    }
}

fn asked_for(status: StatusCode, headers: &HeaderMap, now: Time) -> Option<Time> {
    stated(status, headers, now)
        .or((status == StatusCode::TOO_MANY_REQUESTS).then(|| now + UNSTATED))
}

fn stated(status: StatusCode, headers: &HeaderMap, now: Time) -> Option<Time> {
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
        let reset = match reset?.parse().ok()? {
            milliseconds @ LATEST_SECOND.. => milliseconds / 1000 + 1,
            seconds => seconds,
        };
        DateTime::from_timestamp(reset, 0).filter(|&reset| reset > now)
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
            (429, &[spent[0], ("x-ratelimit-reset", "2000000059500")], Some(60)),
            (503, &[], None),
            (200, &[("retry-after", "120")], None),
        ] {
            let headers = headers.iter().map(|(k, v)| (k.parse().unwrap(), v.parse().unwrap()));
            let until = asked_for(status.try_into().unwrap(), &headers.collect(), now);
            assert_eq!(until.map(|until| (until - now).num_seconds()), seconds, "{status}");
        }
    }
}
