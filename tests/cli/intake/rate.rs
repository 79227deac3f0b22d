//! `--rate`, which spaces starts out.

use crate::basics::kit::*;

#[test]
fn starts_keep_their_distance_across_workers_and_retries() {
    let s = with_handler("[ $QLANE_ATTEMPT = 2 ]", "--rate 10/s --max-threads 4 --max-attempts 2 --retry-interval 1ms");
    s.put_words("a b c");
    let before = jiff::Timestamp::now().as_millisecond();
    [(); 2].map(|()| s.spawn("run-workers --until-empty")).iter_mut().for_each(|worker| worker.exits(0));
    // A busy machine can delay any one start towards the next, but can bring none forward.
    let histories = (1..=3).flat_map(|id| s.message_json(id)["history"].as_array().unwrap().clone());
    let mut starts: Vec<_> = histories.map(|attempt| millis(&attempt["at"]) - before).collect();
    starts.sort_unstable();
    assert!(starts.len() == 6 && starts.iter().zip(0..).all(|(start, n)| *start >= n * 100), "{starts:?}");
}

#[test]
fn a_drain_waits_the_rate_out() {
    let s = with_queue("--exec true --rate 1/100ms");
    s.put_words("a b c");
    s.drain(0);
    assert_eq!(s.all_states(), "done done done");
}

#[test]
fn take_obeys_the_rate_and_a_new_one_applies_at_once() {
    let s = with_queue("--pull --rate 1/h");
    s.put_words("a b");
    s.ok("message take -q q");
    s.exits(6, "message take -q q");
    assert_eq!(s.why_reason(2), "rate_limited");
    s.ok("queue set q --rate 100/s");
    s.ok("message take -q q --wait");
}
