//! Holds the SQL files to the schema and to the code that uses them, and liveness to the leases.

use std::{
    fs,
    path::{Path, PathBuf},
};

use super::rows;
use crate::{
    model::{Band, Worker, WorkerId},
    store::{encoding, tests::TestStore},
    sys::clock,
};

fn project_path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn files_under(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    fs::read_dir(path).unwrap().flat_map(|entry| files_under(&entry.unwrap().path())).collect()
}

/// Each query's name, as `query!` takes it, and its text. The migrations are the files that are in no folder.
fn queries() -> Vec<(String, String)> {
    let root = project_path("sql/postgres");
    let query = |path: &PathBuf| {
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        (name.display().to_string(), fs::read_to_string(path).unwrap())
    };
    let queries: Vec<_> = files_under(&root).iter().filter(|path| path.parent() != Some(&root)).map(query).collect();
    assert!(!queries.is_empty());
    queries
}

#[test]
fn every_query_is_used() {
    let files = files_under(&project_path("src/store"));
    let code: String = files.iter().map(|path| fs::read_to_string(path).unwrap()).collect();
    for (name, _) in queries() {
        assert!(code.contains(&format!("!(\"{name}\"")), "nothing uses {name}");
    }
}

/// The server infers each parameter's type, so a query casts those that it cannot, such as the arguments of `unnest`.
#[test]
fn every_query_fits_the_schema() {
    let Some(test) = TestStore::on_postgres(clock::now()) else { return };
    for (name, text) in queries() {
        // One query is a frame around others.
        let rendered = rows::render(&text.replace("{slots}", query!("slots/by_id")).replace("{bytes}", "$2"));
        let rendered = rendered.replace("{schema}.", "");
        let prepare = |statement| format!("PREPARE \"{name}\" AS {statement}; DEALLOCATE \"{name}\";");
        test.sql(&encoding::statements(&rendered).map(prepare).collect::<String>());
    }
}

#[test]
fn the_index_of_due_times_covers_the_scheduled_band() {
    let Some(test) = TestStore::on_postgres(clock::now()) else { return };
    let covered =
        test.sql("SELECT pg_get_expr(indpred, indrelid) FROM pg_index WHERE indexrelid = 'slots_by_due'::regclass");
    assert_eq!(covered, format!("(band = {})", Band::Scheduled as i8));
}

/// A presence needs a watchdog, which only the real binary can be. The command tests cover that.
#[test]
fn a_worker_on_another_host_is_alive_for_as_long_as_it_holds_its_lease() {
    let Some(test) = TestStore::on_postgres(clock::now()) else { return };
    let worker = Worker { id: WorkerId(7), ..Worker::default() };
    let alive_and_recoverable = || {
        let observer = test.another();
        (observer.liveness().is_alive(&worker), observer.liveness().end_orphans(worker.id))
    };
    test.sql("INSERT INTO leases (worker, length, beat, beat_at) VALUES (7, 3600000, 0, now())");
    assert_eq!(alive_and_recoverable(), (true, false));
    test.sql("UPDATE leases SET beat_at = now() - interval '2 hours'");
    assert_eq!(alive_and_recoverable(), (false, false), "the server's clock alone proves no death");
    test.sql("UPDATE leases SET beat_at = now(), ended = true");
    assert_eq!(alive_and_recoverable(), (false, true));
}
