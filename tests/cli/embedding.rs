//! The real embedding model, in the child process that the engine starts for it.

use std::io::{Seek, Write};
use std::process::Command;

use serde_json::json;

use crate::support::{binary, installed_embedding};

fn embed(texts: &[&str]) -> Vec<Vec<f32>> {
    let mut job = tempfile::tempfile().unwrap();
    write!(job, "{}", json!({"embed": texts})).unwrap();
    job.rewind().unwrap();
    let mut worker = Command::new(binary("tidings"));
    let output =
        worker.arg("--model-worker").arg(installed_embedding()).stdin(job).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let lines = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let mut answers: Vec<(usize, Vec<f32>)> = lines.map(Result::unwrap).collect();
    answers.sort_by_key(|(at, _)| *at);
    assert_eq!(answers.len(), texts.len());
    answers.into_iter().map(|(_, vector)| vector).collect()
}

#[test]
fn a_sentence_is_nearer_to_its_translation_than_to_any_other() {
    let translations = [
        ["The price of the team plan rises to $12 a month.", "团队版的价格上涨到每月 12 美元。"],
        ["We may use your content to train our models.", "我们可能会使用你的内容来训练模型。"],
        ["The office is closed on Friday.", "办公室周五不开门。"],
    ];
    let vectors = embed(translations.as_flattened());
    for (a, first) in vectors.iter().enumerate() {
        for (b, second) in vectors.iter().enumerate() {
            let cosine: f32 = first.iter().zip(second).map(|(x, y)| x * y).sum();
            assert_eq!(cosine > 0.85, a / 2 == b / 2, "{a} and {b}: {cosine}");
        }
    }
}

/// The expected values are the first of each vector from `transformers` on PyTorch, in single
/// precision, with one text at a time cut to 256 tokens.
#[test]
fn texts_of_any_length_get_the_vectors_of_the_reference_implementation() {
    let backups = |times| "Backups run nightly, and are kept for 30 days. ".repeat(times);
    let (beyond_local_attention, beyond_the_cut) = (backups(12), backups(1000));
    let cases = [
        ("The office is closed on Friday.", [-0.0241, 0.01164, 0.00899, 0.01807]),
        (&beyond_local_attention, [-0.0281, -0.04794, 0.01879, 0.0151]),
        ("团队版的价格上涨到每月 12 美元。", [-0.01859, 0.02432, -0.00465, 0.01937]),
        (&beyond_the_cut, [-0.02893, -0.04867, 0.0171, 0.01597]),
        ("", [-0.03423, -0.03054, 0.02836, 0.01006]),
        (
            "Plans › \"Pro\" \\ C:\\dir\t🙂 naïve Ünï\r\n  x   y I'LL",
            [-0.00767, -0.03341, 0.0353, 0.02164],
        ),
    ];
    for (vector, (text, expected)) in embed(&cases.map(|(text, _)| text)).iter().zip(cases) {
        let agrees = vector.iter().zip(expected).all(|(got, wanted)| (got - wanted).abs() < 5e-5);
        assert!(agrees, "{text:.40}: {:?}", &vector[..expected.len()]);
    }
}
