//! Answers that the model concludes.

use serde_json::{Value, json};

use super::{PLANS, RAISED, Researching};
use crate::support::model::{asked, completion};
use crate::support::site::Reply;
use crate::support::{Home, pluck};

const PRICE: &str = "How much does the Pro plan cost?";

impl Researching {
    fn asking() -> Self {
        let it = Self::new(&[PLANS]);
        it.home.succeeds(&["question", "add", "w", PRICE]);
        it
    }

    fn answer(&self) -> Value {
        self.home.json("answers w")["answers"][0].take()
    }

    fn calls_for(&self, question: &str) -> usize {
        self.model.requests().iter().filter(|it| asked(it)["question"] == question).count()
    }
}

#[test]
fn the_first_run_proposes_questions_and_answers_them_at_a_bounded_cost() {
    for notes in [0, 1500] {
        let it = Researching::with("openai", Home::new());
        for n in 0..notes {
            it.home.write(
                &format!("{n}.md"),
                format!("# Yard {n}\n\nIt has {n} cranes. Its gate opens on day {n}."),
            );
        }
        it.home.write(PLANS.0, "# Harbor\n\nSupport answers within a day.");
        it.home.ok("watch add w notes");
        assert_eq!(it.home.run()["usage"]["calls"], 4);
        assert!(it.model.requests().iter().all(|request| request.body.len() < 10_000));
        assert_eq!(pluck(&it.home.json("answers w")["answers"], "/origin"), ["model"; 3]);

        let support = &it.home.json("show 1")["report"]["sections"][2];
        assert_eq!(support["points"][0]["citations"][0]["quote"], "Support answers within a day.");
        assert_eq!(it.home.json("report w")["runs"][0]["usage"]["calls"], 0);
    }
}

#[test]
fn only_an_answer_whose_claims_have_changed_costs_a_call() {
    let it = Researching::asking();
    it.home.succeeds(&["question", "add", "w", "When do backups run?"]);
    it.home.edit(PLANS.0, PLANS.1.replace("costs", "is priced at"));
    assert_eq!(
        it.last_asked()["standing"][PRICE],
        "The sources say: Harbor › The Pro plan costs $20."
    );

    let moved = it.home.edit(PLANS.0, RAISED)["brief"]["answers"].take();
    assert_eq!(pluck(&moved, "/now"), ["The sources say: Harbor › The Pro plan costs $35."]);
    assert_eq!((it.calls_for(PRICE), it.calls_for("When do backups run?")), (2, 1));

    assert!(it.home.json("recalibrate w")["runs"][0]["brief"].is_null());
    assert_eq!((it.calls_for(PRICE), it.calls_for("When do backups run?")), (3, 2));
}

#[test]
fn a_conclusion_needs_real_citations_and_their_figures() {
    for (reply, answer) in [
        (
            json!({"cites": ["K1"], "answer": "It is twenty dollars."}),
            json!("It is twenty dollars."),
        ),
        (json!({"cites": [], "answer": "It is $20."}), Value::Null),
        (
            json!({"cites": ["K9"], "answer": "It is $20."}),
            json!("Harbor › The Pro plan costs $20."),
        ),
        (
            json!({"cites": ["K1"], "answer": "It is $99."}),
            json!("Harbor › The Pro plan costs $20."),
        ),
    ] {
        let it = Researching::new(&[PLANS]);
        it.model.as_model(move |request| completion(request, &reply.to_string(), None));
        it.home.succeeds(&["question", "add", "w", PRICE]);
        assert_eq!(it.answer()["answer"], answer);
    }
}

#[test]
fn a_field_whose_value_the_conclusion_does_not_use_is_not_cited() {
    let it = Researching::new(&[("wren.md", "---\neol: 2031-04-30\nreleased: 2031-01-09\n---\n")]);
    it.model.as_model(|request| {
        let ids = Value::from_iter(asked(request)["claims"].as_object().unwrap().keys().cloned());
        completion(request, &json!({"cites": ids, "answer": "30 April 2031"}).to_string(), None)
    });
    it.home.succeeds(&["question", "add", "w", "When is the eol of wren?"]);
    assert_eq!(pluck(&it.answer()["claims"], "/statement"), ["eol: 2031-04-30"]);
}

#[test]
fn the_quotes_stand_in_while_the_model_is_down_and_its_return_is_no_move() {
    let it = Researching::asking();
    it.model.as_model(|_| Reply::hang_up());
    let moved = it.home.edit(PLANS.0, RAISED)["brief"]["answers"].take();
    assert_eq!(pluck(&moved, "/now"), ["Harbor › The Pro plan costs $35."]);

    it.model.answering(|_, _, _| {});
    assert!(it.home.run()["brief"].is_null());
    let answer = it.answer();
    assert!(answer["model"] == "m" && answer["history"].as_array().unwrap().len() == 1);
    assert_eq!(it.home.run()["usage"]["calls"], 0);
}

#[test]
fn the_quotes_stand_in_once_the_budget_is_spent() {
    let it = Researching::asking();
    it.home.ok("config set budget.daily-tokens 100");
    it.home.edit(PLANS.0, RAISED);
    assert_eq!(
        (&it.answer()["answer"], it.calls()),
        (&json!("Harbor › The Pro plan costs $35."), 1)
    );
}
