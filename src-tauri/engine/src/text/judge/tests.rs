use super::*;
use crate::text::tokens;

fn assert_all(verdict: Verdict, pairs: &[(&str, &str)]) {
    for (old, new) in pairs {
        assert_eq!(judge(&tokens(old), &tokens(new)), verdict, "{old} → {new}");
    }
}

#[test]
fn grammar_typos_punctuation_and_links_are_the_same_statement() {
    assert_all(
        Verdict::Same,
        &[
            ("The expoter retry a upload.", "The exporter retries an upload."),
            ("Ships on March 12, 2031.", "Ships on 2031-03-12."),
            ("It doesn't need a data base.", "It does not need a database."),
            ("Runs on Linux, macOS and BSD.", "Runs on BSD, macOS and Linux."),
            (
                "See https://a.example/v1 for 5 tips.",
                "See http://a.example/v1/?utm_source=x for five tips.",
            ),
            ("Theses sites made thirty-one sales.", "These sites make 31 sales."),
            ("年费10000元。", "年费1万元。"),
            ("Keep teh 1,500,000 rows.", "Keep the 1.5 million rows."),
            ("每月68元,含税.", "每月 68 元，含税。"),
            ("A seperate room in Edinbrugh.", "A separate room in Edinburgh."),
            ("Copy it from A1 to B2.", "Copy it to B2 from A1."),
            ("$75/mo for 10k calls", "75 USD a month for 10,000 calls"),
            ("Open 9am to 5:30 p.m.", "Open 09:00 to 17:30"),
            ("5 hundred for 24 hrs", "500 for 1 day"),
            ("It isn't billed.", "It is free."),
            ("68元/月", "每月¥68"),
            ("请先核对帐号。", "请先核对账号。"),
        ],
    );
}

#[test]
fn dates_numbers_units_statuses_and_negations_are_values() {
    assert_all(
        Verdict::Overturns(Stake::Value),
        &[
            ("Take 5 mg.", "Take 5 g."),
            ("Size 1 5", "Size 15"),
            ("SSO ✅", "SSO ❌"),
            ("Costs $20.", "Costs €20."),
            ("2031-12-02", "2031-12-12"),
            ("Due 03/12/2031.", "Due 12/03/2031."),
            ("Due in June.", "Due in July."),
            ("Raised 2 million.", "Raised 2 billion."),
            ("Backups are encrypted.", "Backups are no longer encrypted."),
            ("Backups are encrypted.", "Backups are unencrypted."),
            ("Use the v1 API.", "Use the v1 API (deprecated)."),
            ("$20 per month", "$20 per year"),
            ("每月 20 元", "每年 20 元"),
            ("Prices include VAT.", "Prices exclude VAT."),
            ("Sync is on.", "Sync is off."),
            ("Costs $20.", "Costs $35, up from $20."),
            ("试用期一个月。", "试用期两个月。"),
            ("支持导出。", "不再支持导出。"),
            ("In stock", "Sold out"),
            ("Hotel ⭐⭐", "Hotel ⭐⭐⭐"),
            ("Opens at 9am.", "Opens at 9pm."),
            ("true", "2031-05-18"),
        ],
    );
}

#[test]
fn other_replacements_overturn_the_wording() {
    assert_all(
        Verdict::Overturns(Stake::Wording),
        &[
            ("Hosted in Iran.", "Hosted in Iraq."),
            ("Hosted in Austria.", "Hosted in Australia."),
            ("Fees increase.", "Fees decrease."),
            ("It has a minority stake.", "It has a majority stake."),
            ("We lost the bid, having lost before.", "We won the bid, having lost before."),
            ("Acme buys Globex.", "Globex buys Acme."),
            ("Ann is on call and Bo is on leave.", "Bo is on call and Ann is on leave."),
            ("We chose plan A.", "We chose plan B."),
            ("We pay the postage.", "You pay the postage."),
            ("Copy it from the disk.", "Copy it to the disk."),
            ("Bring tea and milk.", "Bring tea or milk."),
            ("The employer signs.", "The employee signs."),
            ("A universal credit.", "A university credit."),
            ("The trial is open.", "The trail is open."),
            ("Use https://a.example/v1.", "Use https://a.example/v2."),
            ("Logs are in /var/log/app.", "Logs are in /var/logs/app."),
            ("先付定金。", "先付订金。"),
            ("建议买入。", "建议卖入。"),
        ],
    );
}

#[test]
fn added_detail_overturns_nothing() {
    assert_all(
        Verdict::Extends,
        &[
            ("Pro costs $20.", "Pro costs $20, or $200 a year."),
            ("Acme buys Globex.", "Acme buys Globex, and no jobs will go."),
            ("See the map.", "See the map at https://a.example/map."),
            (
                "He scored his first goal for the club in a 3-2 loss.",
                "He scored his first goal for Leeds in a 3-2 loss.",
            ),
            ("可以商用。", "可以商用，无需登记。"),
        ],
    );
}
