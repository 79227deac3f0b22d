//! Checks what is stored twice over, and derives it again where it disagrees.

use rusqlite::Row;
use serde::Serialize;

use super::Tx;
use crate::model::{Band, Lane, MessageId, Order, Queue, Result, Slot, text};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Flaw {
    pub problem: String,
    pub repairable: bool,
}

/// A query that counts what is wrong, what that is, and the statement that mends it.
const RULES: [(&str, &str, Option<&str>); 9] = [
    (
        "SELECT count(*) FROM slots WHERE id NOT IN (SELECT id FROM messages)",
        "have a state but no content",
        Some("DELETE FROM slots WHERE id NOT IN (SELECT id FROM messages)"),
    ),
    ("SELECT count(*) FROM messages WHERE queue NOT IN (SELECT id FROM queues)", "are in no queue", None),
    ("SELECT count(*) - count(DISTINCT id) FROM slots", "have two states", None),
    (
        "SELECT count(*) FROM messages WHERE (queue, id) NOT IN (SELECT queue, id FROM slots)",
        "have no state; a repair makes them failed",
        Some(
            "INSERT INTO slots (queue, band, id, priority, attempts)
            SELECT queue, 9, id, 2, 0 FROM messages WHERE id NOT IN (SELECT id FROM slots)",
        ),
    ),
    (
        "SELECT count(*) FROM slots WHERE band = 7 AND ifnull(claim, 0) NOT IN (SELECT id FROM claims)",
        "are running, and nobody has them",
        Some(
            "UPDATE slots SET band = 3 + priority, claim = NULL WHERE band = 7 AND ifnull(claim, 0) NOT IN (SELECT id FROM claims)",
        ),
    ),
    (
        "SELECT count(*) FROM slots WHERE band = 1 AND due IS NULL",
        "are scheduled for no time",
        Some("UPDATE slots SET due = 0 WHERE band = 1 AND due IS NULL"),
    ),
    (
        "SELECT count(*) FROM messages WHERE id > (SELECT last_id FROM file)",
        "have ids that would be given out again",
        Some("UPDATE file SET last_id = (SELECT max(id) FROM messages)"),
    ),
    (
        "SELECT count(*) FROM queues WHERE paused_on IS NOT NULL AND paused_on NOT IN (SELECT id FROM slots WHERE queue = queues.id AND band < 10)",
        "pause a queue though they are gone",
        Some(
            "UPDATE queues SET paused_on = NULL WHERE paused_on NOT IN (SELECT id FROM slots WHERE queue = queues.id AND band < 10)",
        ),
    ),
    (
        "SELECT count(DISTINCT message) FROM history WHERE message NOT IN (SELECT id FROM messages)",
        "are gone, and have left their history",
        Some("DELETE FROM history WHERE message NOT IN (SELECT id FROM messages)"),
    ),
];

/// A lane's members, as their slots have it.
struct Members {
    key: String,
    size: i64,
    running: i64,
    /// Neither waiting nor running.
    others: i64,
    first_running: Option<MessageId>,
    first_other: Option<MessageId>,
    first_waiting: Option<MessageId>,
}

impl Members {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let (key, size, running, others, first_running, first_other, first_waiting) = row.try_into()?;
        Ok(Self { key, size, running, others, first_running, first_other, first_waiting })
    }

    /// Members that were claimed ahead may outlast a head that has failed or been put back.
    fn agree_with(&self, lane: Lane) -> bool {
        let head_is_one = if self.others == 0 {
            self.first_running.is_some_and(|first| first <= lane.head)
        } else {
            self.first_other == Some(lane.head)
        };
        head_is_one
            && self.others <= 1
            && (lane.size, lane.ahead) == (self.size, self.running + self.others - 1)
            && self.first_waiting.is_none_or(|first| lane.floor < first)
    }
}

impl Tx<'_> {
    /// What SQLite finds wrong with the file's pages.
    pub fn damage(&self) -> Result<Vec<String>> {
        let findings: Vec<String> = self.all("PRAGMA integrity_check(20)", [], |row| row.get(0))?;
        Ok(findings.into_iter().filter(|finding| finding != "ok").collect())
    }

    /// Returns every flaw that it found, having mended those that it can if `repair` is set.
    pub fn audit(&self, repair: bool) -> Result<Vec<Flaw>> {
        let mut flaws = Vec::new();
        for (count, what, remedy) in RULES {
            if let found @ 1.. = self.number(count, [])? {
                flaws.push(Flaw { problem: format!("messages that {what}: {found}"), repairable: remedy.is_some() });
                remedy.filter(|_| repair).map(|remedy| self.run(remedy, [])).transpose()?;
            }
        }
        for queue in self.queues()? {
            let problems = [self.audit_postings(&queue, repair)?, self.audit_lanes(&queue, repair)?];
            flaws.extend(
                problems
                    .into_iter()
                    .flatten()
                    .map(|problem| Flaw { problem: format!("queue '{}': {problem}", queue.name), repairable: true }),
            );
        }
        self.flush_counts()?;
        const ACTUAL: &str = "SELECT band, queue, count(*) FROM slots GROUP BY queue, band";
        let sql = format!(
            "SELECT count(DISTINCT queue) FROM (SELECT * FROM (SELECT * FROM counts EXCEPT {ACTUAL}) UNION ALL SELECT * FROM ({ACTUAL} EXCEPT SELECT * FROM counts))"
        );
        if let wrong @ 1.. = self.number(&sql, [])? {
            flaws.push(Flaw {
                problem: format!("the counts of {} are wrong", text::plural(wrong, "queue")),
                repairable: true,
            });
            for sql in
                ["DELETE FROM counts".to_owned(), format!("INSERT INTO counts {ACTUAL}")].iter().filter(|_| repair)
            {
                self.run(sql, [])?;
            }
        }
        Ok(flaws)
    }

    fn each_row(
        &self,
        sql: &str,
        params: impl rusqlite::Params,
        mut visit: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let mut statement = self.statement(sql)?;
        let mut rows = statement.query(params)?;
        while let Some(row) = rows.next()? {
            visit(row)?;
        }
        Ok(())
    }

    fn audit_postings(&self, queue: &Queue, repair: bool) -> Result<Option<String>> {
        const KEYED: &str =
            "SELECT key, m.id FROM slots s CROSS JOIN messages m ON m.id = s.id WHERE s.queue = ? AND key IS NOT NULL";
        let (mut keyed, mut is_sound) = (0, true);
        self.each_row(KEYED, [queue.id], |row| {
            let (key, id): (String, MessageId) = row.try_into()?;
            keyed += 1;
            is_sound &= self.next_posting(queue.id, &key, id - 1)? == Some(id);
            Ok(())
        })?;
        if is_sound && keyed == self.number("SELECT sum(length(ids)) / 8 FROM postings WHERE queue = ?", [queue.id])? {
            return Ok(None);
        }
        if repair {
            self.run("DELETE FROM postings WHERE queue = ?", [queue.id])?;
            self.each_row(KEYED, [queue.id], |row| {
                self.add_postings(queue.id, &row.get::<_, String>(0)?, &[row.get(1)?])
            })?;
        }
        Ok(Some("its index by key does not match its messages".to_owned()))
    }

    fn audit_lanes(&self, queue: &Queue, repair: bool) -> Result<Option<String>> {
        let lane = match queue.settings.order() {
            Order::Key => "key",
            Order::Strict => "''",
            Order::None => "NULL",
        };
        let members =
            format!("FROM slots s CROSS JOIN messages m ON m.id = s.id WHERE s.queue = ?1 AND band <= 8 AND {lane}");
        let sql = format!(
            "SELECT {lane} lane, count(*), sum(band = 7), sum(band NOT IN (0, 7)), min(iif(band = 7, s.id, NULL)),
            min(iif(band NOT IN (0, 7), s.id, NULL)), min(iif(band = 0, s.id, NULL)) {members} IS NOT NULL GROUP BY lane"
        );
        let mut wrong = Vec::new();
        self.each_row(&sql, [queue.id], |row| {
            let found = Members::read(row)?;
            wrong.extend(
                (!self.lane(queue.id, &found.key)?.is_some_and(|lane| found.agree_with(lane))).then_some(found),
            );
            Ok(())
        })?;
        let empty = format!("FROM lanes WHERE queue = ?1 AND key NOT IN (SELECT {lane} {members} IS NOT NULL)");
        let stranded =
            format!("FROM slots WHERE queue = ?1 AND band IN (0, 8) AND id IN (SELECT s.id {members} IS NULL)");
        let count = wrong.len() as i64
            + self.number(&format!("SELECT count(*) {empty}"), [queue.id])?
            + self.number(&format!("SELECT count(*) {stranded}"), [queue.id])?;
        if repair {
            self.run(&format!("DELETE {empty}"), [queue.id])?;
            self.run(&format!("UPDATE slots SET band = iif(band, 9, 1), due = ifnull(due, 0) WHERE queue = ?1 AND band IN (0, 8) AND id IN (SELECT id {stranded})"), [queue.id])?;
            wrong.iter().try_for_each(|members| self.rebuild_lane(queue, members))?;
        }
        Ok((count > 0).then(|| format!("lanes that do not match their messages: {count}")))
    }

    /// What is running stays so. Of the rest, only the earliest may be a head.
    fn rebuild_lane(&self, queue: &Queue, members: &Members) -> Result<()> {
        let earliest = members.first_other.into_iter().chain(members.first_waiting).min();
        let Some(head) = members.first_running.or(earliest) else { return Ok(()) };
        for band in
            Band::ALL.into_iter().filter(|band| band.is_in_lane() && ![Band::Waiting, Band::Running].contains(band))
        {
            let mut after = 0;
            while let Some(slot) = self.first_in_lane(queue.id, &members.key, band, after)? {
                after = slot.id;
                self.move_slot(&slot, &Slot { band: if slot.id == head { band } else { Band::Waiting }, ..slot })?;
            }
        }
        if let Some(slot) = self.slot_in(queue.id, Band::Waiting, head)? {
            self.move_slot(&slot, &Slot { band: slot.head_band(self.now), ..slot })?;
        }
        let floor = earliest.filter(|earliest| *earliest < head).map_or(head, |earliest| earliest - 1);
        self.set_lane(
            queue.id,
            &members.key,
            Some(Lane { head, size: members.size, ahead: (members.running - 1).max(0), floor }),
        )
    }
}
