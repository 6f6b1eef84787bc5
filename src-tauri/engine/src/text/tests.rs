use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::*;

fn read(source: &str) -> Vec<String> {
    let claims = statements(source).into_iter().filter(|s| s.form != Form::Heading);
    claims.map(|s| in_context(&s.context(), &s.text)).collect()
}

fn quotes(source: &str) -> Vec<String> {
    statements(source).iter().map(|s| s.quote().to_owned()).collect()
}

#[test]
fn a_quote_nested_deeper_than_anyone_writes_is_read() {
    assert_eq!(read(&format!("{}Tea is hot.", "> ".repeat(200_000))), ["Tea is hot."]);
}

#[test]
fn the_fingerprint_ignores_how_a_text_was_saved() {
    for (one, other) in [
        ("a b\nc\n", "a  b\r\n\r\n\tc"),
        ("caf\u{e9}", "cafe\u{301}"),
        ("|a|b|", "| a | b |"),
        ("每月68元，按年付费", "每月 68 元，按年\n付费"),
        ("a\u{a0}b", "\u{feff}a b"),
    ] {
        assert_eq!(fingerprint(one), fingerprint(other), "{one:?}");
    }
}

#[test]
fn the_fingerprint_keeps_spaces_that_carry_meaning() {
    for (one, other) in [("1 5", "15"), ("now here", "nowhere"), ("1. 5", "1.5"), ("- 5", "-5")] {
        assert_ne!(fingerprint(one), fingerprint(other), "{one:?}");
    }
}

#[test]
fn sentences_are_read_under_their_headings_across_line_ends() {
    let note = "# Acme\n\n## Pricing\n\nDr. Lee says Pro costs\n$20.50 a month. Team is **free**.\n\n\
                ## 支持\n\n会员卡每月\n68 元。企业版不\n限量！\n";
    assert_eq!(
        read(note),
        [
            "Acme › Pricing › Dr. Lee says Pro costs $20.50 a month.",
            "Acme › Pricing › Team is free.",
            "Acme › 支持 › 会员卡每月 68 元。",
            "Acme › 支持 › 企业版不限量！",
        ]
    );
}

#[test]
fn a_quote_is_the_source_itself_with_its_markup_and_line_ends() {
    assert_eq!(
        quotes("**Pro** costs\r\n[$20](https://a.example). Caf\u{65}\u{301} &amp; *tea*."),
        ["**Pro** costs\r\n[$20](https://a.example).", "Caf\u{65}\u{301} &amp; *tea*."]
    );
}

#[test]
fn lines_without_full_stops_are_separate_facts() {
    assert_eq!(read("Owner: Maria\nBudget: 5k\n"), ["Owner: Maria", "Budget: 5k"]);
    assert_eq!(
        read("Pro is $20\nTeam is $45 and\nincludes SSO"),
        ["Pro is $20", "Team is $45 and includes SSO"]
    );
}

#[test]
fn nested_items_tasks_and_struck_text_read_as_they_are_meant() {
    let note =
        "- Pro:\n  - Costs ~~$20~~ $35\n- [x] Sign\n\n<p>Ends <b>soon</b>.</p>\n<!-- x -->\n";
    assert_eq!(read(note), ["Pro:", "Pro › Costs $35", "☑ Sign", "Ends soon."]);
}

#[test]
fn a_cell_is_named_by_row_and_column() {
    let note = "| Vendor | Plan | Price | SSO |\n|-|-|-|-|\n| Acme | Pro | $20 | ❌ |\n| Acme | Team | $45 | |\n";
    assert_eq!(
        read(note),
        ["Acme Pro › Price: $20", "Acme Pro › SSO: ❌", "Acme Team › Price: $45"]
    );
    assert_eq!(quotes(note)[0], "| Acme | Pro | $20 | ❌ |");
}

#[test]
fn front_matter_values_are_named_by_their_record() {
    let note = "\n---\r\ntitle: 灯塔\r\ntags: [db]\r\nreleases:\r\n- eol: 2031-04-30 # soon\r\n  version: '16'\r\n---\r\nText.";
    assert_eq!(
        read(note),
        [
            "灯塔 › title: 灯塔",
            "灯塔 › tags › db",
            "灯塔 › release 16 › eol: 2031-04-30",
            "灯塔 › release 16 › version: 16",
            "灯塔 › Text.",
        ]
    );
    assert_eq!(quotes(note)[2..4], ["eol: 2031-04-30", "version: '16'"]);
}

#[test]
fn a_key_a_cell_and_a_labelled_line_each_have_their_field() {
    let field = |source| statements(source).remove(0).field;
    let owner = |quoted| Some(Field { name: "Owner".into(), value: "Li: CTO".into(), quoted });
    assert_eq!(field(r#"{"Owner": "Li: CTO"}"#), owner(true));
    assert_eq!(field("|Plan|Owner|\n|-|-|\n|Pro|Li: CTO|"), owner(false));
    assert_eq!(field("**Owner:** Li: CTO"), owner(false));
    assert_eq!(field("Doors open at 9:30."), None);
}

#[test]
fn ids_links_flags_and_repeated_names_are_technical() {
    let text = r#"{"id": 7, "html_url": "https://a.example", "draft": false, "name": "Outage",
        "code": "not yet known", "impact": "major", "parts": [{"name": "API", "state": "down"}]}"#;
    let record = Document::new(ItemKind::Record, "Outage".into(), text.into());
    let is_telling = |it: &Statement| !it.field.as_ref().unwrap().is_technical(&it.context());
    let content = record.statements().into_iter().filter(is_telling);
    assert_eq!(
        Vec::from_iter(content.map(|it| it.text)),
        ["code: not yet known", "impact: major", "state: down"]
    );
}

#[test]
fn every_kind_of_line_end_reads_the_same() {
    let note = "---\ntitle: T\nn: 5\n---\n# A\nOne\ntwo.\n\n# B\n|k|v|\n|-|-|\n|x|1|\n\n- y\n";
    for line_end in ["\r\n", "\r"] {
        assert_eq!(read(&note.replace('\n', line_end)), read(note), "{line_end:?}");
    }
}

#[test]
fn json_is_read_whole_or_fenced() {
    let json = "{\n\t\"plans\": [{\"price\": 20, \"name\": \"Pro\"}]\n}";
    let expected = ["plan Pro › price: 20", "plan Pro › name: Pro"];
    assert_eq!(read(json), expected);
    assert_eq!(read(&format!("```json\n{json}\n```")), expected);
}

#[test]
fn broken_or_bottomless_data_is_kept_as_lines() {
    assert_eq!(read("---\nprice: [20\nowner: Li\n---\n"), ["price: [20", "owner: Li"]);
    let deep = format!("---\na: {}1{}\n---\n", "[".repeat(5000), "]".repeat(5000));
    assert_eq!(read(&deep).len(), 1);
}

#[test]
fn a_note_of_headings_alone_still_says_something() {
    assert_eq!(read("# Launch moved to May"), ["Launch moved to May"]);
}

#[test]
fn numbers_and_dates_have_one_spelling() {
    for (one, other) in [
        ("1,000 calls", "1000 calls"),
        ("$20.00", "$20"),
        ("twenty seats", "20 seats"),
        ("每天一千二百次", "每天 １２００ 次"),
        ("2031年3月12日", "2031-03-12"),
    ] {
        assert_eq!(gist(&tokens(one)), gist(&tokens(other)), "{one}");
    }
    for (one, other) in [("3.1", "3.10"), ("5 Mb", "5 MB"), ("-5", "5"), ("1,5", "15")] {
        assert_ne!(gist(&tokens(one)), gist(&tokens(other)), "{one}");
    }
}

#[test]
fn scopes_clash_only_when_both_name_something_else() {
    let clash =
        |a: (&str, &str), b: (&str, &str)| Scope::new(a.0, a.1).clashes(&Scope::new(b.0, b.1), &[]);
    assert!(clash(("acme/pricing.md", "Pricing"), ("globex/pricing.md", "Pricing")));
    assert!(clash(("a.md", "青云价格"), ("b.md", "星河价格")));
    assert!(!clash(("acme.md", "Acme › Plans"), ("2031-03-04.md", "Meeting notes")));
    assert!(!clash(("青云.md", "青云"), ("周报.md", "价格更新")));
}

/// Scraps of markup and text in any order.
fn jumble() -> impl Strategy<Value = String> {
    let blocks = ["# ", "- ", "> ", "|", "|-|\n", "```json\n", "---\n", "a: ", "{", "\""];
    let inline = ["**", "`", "[", "](x)", "&amp;", "<b>", "~~", "[[", "]]"];
    let spaces = ["\n", "\n\n", "\r\n", " ", "\t", "\0"];
    let words = ["Dr. ", "青云。", "é", "1.5", "Word. "];
    let scraps = [&blocks[..], &inline, &spaces, &words].concat();
    vec(select(scraps), 0..40).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_yields_quotes_that_occur_in_it(source in jumble()) {
        for statement in statements(&source) {
            prop_assert!(source.contains(statement.quote()));
            tokens(&statement.text);
        }
    }
}
