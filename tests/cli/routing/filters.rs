//! Finding queues among many.

use serde_json::json;

use crate::{
    basics::kit::column,
    support::{Sandbox, until},
};

#[test]
fn queues_are_listed_by_activity_threads_author_and_text() {
    let s = Sandbox::new();
    s.ok("queue add a --exec true --description 'Sends Invoices'");
    s.ok("config set literal.b 'old invoices'");
    s.ok("queue add b --active no --description-key b");
    s.ok("queue add other");
    let names = |filter: &str| column(&s.json(&format!("queue list {filter}")), "name");
    assert_eq!(names("--active no"), json!(["b"]));
    assert_eq!(names("--grep INVOICE"), json!(["a", "b"]));
    assert_eq!(names("--grep the --active yes"), json!(["other"]));
    let author = s.json("queue show a")["created_by"].take();
    assert_eq!(names(&format!("--created-by {author}")), json!(["a", "b", "other"]));
    assert_eq!(names("--created-by somebody-else"), json!([]));
    assert_eq!(names("--created-since 1h"), json!(["a", "b", "other"]));
    assert_eq!(names("--created-until 1h"), json!([]));
    s.sql(r#"UPDATE queues SET definition = replace(definition, '"modified":{"by":"', '"modified":{"by":"not-') WHERE name = 'b'"#);
    assert_eq!(names(&format!("--modified-by {author}")), json!(["a", "other"]));
    assert_eq!(names(&format!("--modified-by not-{author} --created-by {author}")), json!(["b"]));
    let last = s.json("queue show other")["created_on"].take();
    assert_eq!(names(&format!("--created-since {last}")), json!(["other"]));
    assert_eq!(names(&format!("--created-until {last}")), json!(["a", "b"]));
    assert_eq!(names("--thread-status running"), json!([]));
    let mut worker = s.spawn("run-workers");
    until("a worker serves it", || names("--thread-status running") == json!(["a"]));
    worker.stop();
}
