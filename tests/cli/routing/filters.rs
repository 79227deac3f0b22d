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
    assert_eq!(names("--thread-status running"), json!([]));
    let mut worker = s.spawn("run-workers");
    until("a worker serves it", || names("--thread-status running") == json!(["a"]));
    worker.stop();
}
