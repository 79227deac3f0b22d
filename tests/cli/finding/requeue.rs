use super::incident;

#[test]
fn a_copy_and_its_original_name_each_other() {
    let sandbox = incident();
    sandbox.ok("queue add manual");
    let copy = sandbox.id("message requeue 4 --to manual");
    sandbox.ok("why 4").stdout_has(&format!("requeued as message {copy} in queue manual"));
    let original = sandbox.json("message show 4");
    assert_eq!(original["requeued_as"], copy);
    assert_eq!(original["history"].as_array().unwrap().len(), 1);

    sandbox.ok("message delete 4 --yes");
    let shown = sandbox.json(&format!("message show {copy}"));
    assert_eq!(shown["requeued_from"], 4);
    assert_eq!([&shown["original_queue"], &shown["original_error"]], ["q", "exit code 1: HTTP 503"]);
    sandbox.ok("db check");
}

#[test]
fn choosing_nothing_names_the_matches_in_other_states() {
    let sandbox = incident();
    sandbox.ok("message cancel --grep locked --yes");
    sandbox.ok("message requeue --grep locked").stderr_has("3 cancelled").stderr_has("use --state cancelled");
    sandbox.ok("retry --grep locked").stderr_has("qlane message requeue --state cancelled");
    assert!(!sandbox.ok("retry --grep absent").stderr.contains("another state"));
}
