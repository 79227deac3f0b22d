use super::incident;

#[test]
fn stats_count_what_has_ended() {
    let sandbox = incident();
    sandbox.ok("queue add quiet");
    let row = &sandbox.json("stats -q q")[0];
    assert_eq!([&row["done"], &row["failed"]], [1, 5]);
    assert!(row["run_p95_seconds"].as_f64().unwrap() >= row["run_p50_seconds"].as_f64().unwrap());
    assert!(row["wait_p50_seconds"].is_number());
    assert!(sandbox.json("stats -q quiet")[0]["wait_p50_seconds"].is_null());
    assert!(!sandbox.ok("stats").stdout.contains('│'), "a pipe gets no plot");
    sandbox.ok("stats --since 2999-01-01").stderr_has("No kept message has ended");
    sandbox.exits(3, "stats -q absent");
}
