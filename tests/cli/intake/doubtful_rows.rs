//! A table in which a row may be lost or invented is refused, with the flag that settles it. Ordinary ones are read.

use serde_json::json;

use crate::{basics::kit::*, support::Sandbox};

const ENQUEUE: &str = "enqueue -q q --format csv --from -";

#[track_caller]
fn count(s: &Sandbox, flags: &str, table: &str) -> usize {
    s.piped(0, &format!("{ENQUEUE} {flags}"), table).stdout.lines().count()
}

#[test]
fn a_first_row_that_looks_like_data_is_refused() {
    let s = with_queue("");
    for table in [
        "a@example.com\nb@example.com\n",
        "a@example.com\n",
        "1,5\n1,5\n2,6\n",
        "Ann,4.20\nBob,7\n",
        "Ann,2000\nBob,150\n",
        "Ann,n/a,4\nBob,5,6\n",
        "1,Ann,absent\n2,Bob,5\n",
        "01/03/2026;x\n02/03/2026;y\n",
        "02 Jan 2024,Ann\n13 Feb 2024,Bob\n",
        "550e8400-e29b-41d4-a716-446655440000,Ann\nf47ac10b-58cc-4372-a567-0e02b2c3d479,Bob\n",
        "SKU-001,Ann\nSKU-002,Bob\n",
        "web1,web2\nweb3,web4\n",
        "cat.jpg\ndog.png\n",
        "/srv/www\n/home/ann/my notes\n",
        "Ann,Oslo\nBob,Rome\nCy,Oslo\n",
    ] {
        s.piped(2, ENQUEUE, table).stderr_has("line 1").stderr_has("--no-header").stderr_has("--header-row 1");
        let rows = table.lines().count();
        assert_eq!([count(&s, "--no-header", table), count(&s, "--header-row 1", table)], [rows, rows - 1], "{table}");
    }
    assert_eq!(count(&s, "--header-row 1 --names a,b", "1,5\n1,5\n2,6\n"), 2);
    s.piped(2, &format!("{ENQUEUE} --skip-last 1"), "1,Ann\n2,Bob\nTotal,2\n").stderr_has("--no-header");
}

#[test]
fn a_detail_above_the_header_is_not_taken_for_it() {
    let s = with_queue("");
    for (table, rows) in [
        ("Made by:,Ann,,\n,,team,hours\n,,red,8\n", 1),
        ("Made by,Ann,,\n,,team,lead\n,,red,Bob\n", 1),
        ("Made by:,Ann\nteam,lead\nred,Bob\n", 1),
        ("Made by,Ann\nteam,hours\nred,8\nblue,9\n", 2),
        ("Subscribers\nemail\na@example.com\nb@example.com\n", 2),
    ] {
        s.piped(2, ENQUEUE, table).stderr_has("--header-row 1 or --header-row 2");
        assert_eq!(count(&s, "--header-row 2", table), rows, "{table}");
    }
    assert_eq!(s.all_payloads()[0], r#"{"team":"red","hours":"8"}"#);
}

#[test]
fn a_row_of_units_is_refused() {
    let s = with_queue("");
    let table = "item,weight\n,kg\ntea,1\nrice,2\n";
    s.piped(2, ENQUEUE, table).stderr_has("line 2").stderr_has("--header-row 2 --names");
    assert_eq!([count(&s, "--header-row 2 --names item,kg", table), count(&s, "--header-row 1", table)], [2, 3]);
}

#[test]
fn a_total_or_a_footer_is_refused() {
    let s = with_queue("");
    for (end, rows) in [
        ("Total,,30\n", 1),
        (",GRAND TOTAL:,30\n,,\n\n", 1),
        ("Total due,,30\n", 1),
        ("Итого,,30\n", 1),
        ("Total\n", 1),
        ("(2 rows)\n", 1),
        ("Exported by Ann,,\n", 1),
        ("Subtotal,,30\nTotal,,30\n\nConfidential\n", 3),
        ("Total,,30\nAverage,,15\n\nPrinted,2026-03-01,\n", 3),
        ("3,Cy", 1),
    ] {
        let table = format!("id,payee,amount\n1,Ann,10\n2,Bob,20\n{end}");
        let skip = format!("--skip-last {rows}");
        s.piped(2, ENQUEUE, &table).stderr_has("line 4").stderr_has(&skip).stderr_has("--skip-last 0");
        assert_eq!([count(&s, &skip, &table), count(&s, "--skip-last 0", &table)], [2, 2 + rows], "{end}");
    }
}

#[test]
fn follow_and_each_settle_a_total_in_the_same_way() {
    let s = with_queue("");
    let table = "payee,amount\nTotal,10\nBob,20\nTotal,30\n";
    s.piped(2, &format!("{ENQUEUE} --follow"), table).stderr_has("--skip-last 1");
    assert_eq!(s.all_payloads(), json!([r#"{"payee":"Total","amount":"10"}"#, r#"{"payee":"Bob","amount":"20"}"#]));
    assert_eq!(count(&s, "--follow --skip-last 1", table), 2);
    s.piped(2, "each --format csv -- echo {amount}", table).stderr_has("--skip-last 1");
    assert_eq!(s.piped(0, "each --skip-last 1 --keep-order -- echo {amount}", table).stdout, "10\n20\n");
    s.piped(2, "enqueue -q q --from - --format jsonl --skip-last 1", "1\n").stderr_has("--format csv");
}

#[test]
fn a_short_row_that_does_not_fit_its_columns_is_refused() {
    let s = with_queue("");
    for (middle, line, rows) in
        [("2,Bob\nRoe,20\n", "line 4", 4), ("2,20\n", "line 3", 3), ("# checked\n", "line 3", 3)]
    {
        let table = format!("id,payee,amount\n1,Ann,10\n{middle}3,Cy,30\n");
        s.piped(2, ENQUEUE, &table).stderr_has(line).stderr_has("--fill-short-rows");
        assert_eq!(count(&s, "--fill-short-rows", &table), rows);
    }
}

#[test]
fn quotes_that_join_full_rows_are_refused() {
    let s = with_queue("");
    let table = "id,name,n\n1,\"Best pizza,3\n2,salad,4\n3,pizza 12\",5\n";
    s.piped(2, ENQUEUE, table).stderr_has("lines 2 to 4").stderr_has("--quotes text");
    assert_eq!([count(&s, "--quotes text", table), count(&s, "--quotes csv", table)], [3, 1]);
}

#[test]
fn ordinary_tables_need_no_flag() {
    let s = with_queue("");
    for (table, rows) in [
        ("id,name\n", 0),
        ("name\nAnn\n", 1),
        ("id,1\n7,2\n", 1),
        ("col1,col2\nval1,val2\n", 1),
        ("code1,name\nSKU-002,Bob\n", 1),
        ("region,2025,2026\nNorth,5,7\n", 1),
        ("region,2026-01,2026-02\nNorth,5,7\n", 1),
        ("name,city\nAnn,Oslo\nname,city\nBob,Rome\n", 2),
        ("name,score\nAnn,n/a\nBob,5\nCy,6\n", 3),
        ("name,email\nAnn Lee,a@example.com\nBob Roe,\n", 2),
        ("id,name,note\n1,Ann,late\n2,Bob\n3,Cy", 3),
        ("title,director,year\nHeat,Mann,1995\nTotal Recall,Verhoeven,1990\n", 2),
        ("word\nadd\nsum\n", 2),
        ("name,address\nAnn,\"1 Main St\nReno, NV\"\n", 1),
    ] {
        assert_eq!(count(&s, "", table), rows, "{table}");
    }
}
