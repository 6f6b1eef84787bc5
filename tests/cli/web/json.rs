use serde_json::{Value, json};

use super::Watching;
use crate::support::pluck;
use crate::support::site::Reply;

fn status(minute: u32, api: &str, incidents: Value) -> String {
    json!({
        "page": {"name": "Harbor", "updated_at": format!("2031-01-02T10:{minute:02}:00Z")},
        "generated": 1_925_000_000 + minute,
        "request_id": minute.to_string(),
        "parts": [{"id": "p1", "name": "API", "status": api}, {"id": "p2", "name": "Web", "status": "operational"}],
        "incidents": incidents,
    })
    .to_string()
}

#[test]
fn records_are_found_unaided_and_only_their_facts_are_news() {
    let it = Watching::new(status(0, "operational", json!([])));
    let reordered = r#"{"incidents": [], "parts": [{"status": "operational", "name": "Web", "id": "p2"},
        {"name": "API", "id": "p1", "status": "operational"}], "request_id": "x", "generated": 1925000099,
        "page": {"updated_at": "2031-01-03T00:00:00Z", "name": "Harbor"}}"#;
    it.is_unchanged_by(reordered);

    let incident =
        |ends| json!([{"id": "i7", "name": "Slow API", "impact": "critical", "ends_at": ends}]);
    let run = it.serve(status(1, "degraded", incident("2031-01-02T12:00:00Z")));
    assert_eq!(
        (&run["sources"][0]["new"], &run["sources"][0]["changed"]),
        (&json!(["i7"]), &json!(["p1"]))
    );
    assert!(it.last_entry().contains("API › status: operational → degraded"));
    assert!(it.last_entry().contains("Slow API — impact: critical [i7]"));

    let run = it.serve(status(2, "degraded", incident("2031-01-02T15:00:00Z")));
    assert_eq!(
        pluck(&run["brief"]["corrected"], "/quote"),
        [r#""ends_at": "2031-01-02T15:00:00Z""#]
    );
    assert_eq!(it.serve(status(3, "degraded", json!([])))["delivery"], "digest");
    assert!(it.last_entry().contains("Slow API is no longer listed"));

    let lists = &it.home.json(&format!("preview {}", it.site.url("/s")))["lists"];
    assert_eq!(lists[1], json!({"records": "$.parts[*]", "id_field": "id", "count": 2}));
}

#[test]
fn a_path_an_id_field_and_ignored_fields_choose_what_counts() {
    let shop =
        |rows: Value| json!({"data": {"rows": rows}, "banner": fastrand::u32(..)}).to_string();
    let row = |price, views| json!({"ref": {"no": 4}, "price": price, "stats": {"views": views}});
    let options =
        ["--records", "$.data.rows[*]", "--id-field", "ref.no", "--ignore-field", "stats.views"];
    let it = Watching::with(&options, Reply::ok(shop(json!([row(20, 1)]))));
    it.is_unchanged_by(shop(json!([row(20, 2)])));
    assert_eq!(it.serve(shop(json!([row(35, 2)])))["sources"][0]["changed"], json!(["4"]));

    assert!(it.refuses(Reply::ok(r#"{"data": {}, "banner": 1}"#)).contains("matches nothing"));
    assert!(it.refuses(Reply::ok(shop(json!([{"price": 1}])))).contains("id field"));
    assert_eq!(it.serve(shop(json!([])))["sources"][0]["gone"], json!(["4"]));
}

#[test]
fn an_error_in_place_of_the_data_is_unseen() {
    let whole = status(0, "operational", json!([]));
    let it = Watching::new(&whole);
    for (body, cause) in [
        (r#"{"error": "quota exceeded"}"#, "quota exceeded"),
        (r#"{"code": 40001, "msg": "expired", "parts": null}"#, "expired"),
        (r#"{"status": "try later"}"#, "lost most of its fields"),
        (&whole[..40], "cut off"),
        ("<html><p>Please log in to continue.</html>", "login page"),
        (&"[".repeat(100_000), "nested more than"),
    ] {
        let error = it.refuses(Reply::ok(body));
        assert!(error.contains(cause), "{error}");
    }
}
