//! What each path does.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use http::{HeaderMap, Method, Request, request::Parts};
use http_body_util::BodyExt;
use hyper::body::{Body, Incoming};
use serde::Serialize;
use tokio::{
    sync::{Mutex, watch},
    time::{sleep, timeout},
};

use super::{
    answer::{self, Answer, Refusal},
    doors::{Door, Doors},
    guests::Guest,
    log::Refusals,
    reader::Reader,
    verify::{self, Labels, Proof},
    writer::{Delivery, Writer},
};
use crate::{
    inspect::metrics::Metrics,
    intake,
    model::{MessageId, Options, Scheme, Span, State, text},
    output::{prometheus, rows::MessageRow},
    store::Tx,
    sys::clock,
};

/// The longest pause in a body, and the longest that all of it may take.
const BODY_PAUSE: Duration = Duration::from_secs(10);
const BODY_TIME: Duration = Duration::from_secs(300);
const LONGEST_WAIT: Duration = Duration::from_secs(300);
/// Anyone may ask for the metrics, so the store is read no more often than this.
const METRICS_KEPT: Duration = Duration::from_secs(1);

pub struct Routes {
    doors: Doors,
    reader: Reader,
    writer: Writer,
    stopping: watch::Receiver<bool>,
    /// Others could read what a client sends.
    is_exposed: bool,
    /// With `--metrics`, the latest.
    metrics: Option<Mutex<Option<(Instant, String)>>>,
    refusals: Refusals,
}

impl Routes {
    pub fn new(
        doors: Doors,
        reader: Reader,
        writer: Writer,
        stopping: watch::Receiver<bool>,
        is_exposed: bool,
        has_metrics: bool,
    ) -> Self {
        let metrics = has_metrics.then(Mutex::default);
        Self { doors, reader, writer, stopping, is_exposed, metrics, refusals: Refusals::default() }
    }

    pub async fn answer(&self, request: Request<Incoming>, guest: &Guest) -> Answer {
        let (head, body) = request.into_parts();
        let path: Vec<_> = head.uri.path().trim_matches('/').split('/').take(5).collect();
        let mut queue = None;
        let answered = async {
            let (name, id) = match (&head.method, path.as_slice()) {
                (&Method::GET | &Method::HEAD, ["healthz"]) => return Ok(answer::of_type("text/plain", "ok\n")),
                (&Method::GET, ["metrics"]) => return self.metrics().await,
                (&Method::POST, ["queues", name]) => (name, None),
                (&Method::GET, ["queues", name, "messages", id]) => (name, Some(id)),
                _ => return Err(Refusal::NotFound),
            };
            let door = self.doors.find(name).await.map_err(Refusal::Unavailable)?.ok_or(Refusal::NotFound)?;
            queue = Some(Arc::clone(&door.queue));
            match id {
                None => self.take(&door, &head, body, guest).await,
                Some(id) => self.show(&door, &head, id, guest).await,
            }
        }
        .await;
        answered.unwrap_or_else(|refusal| {
            guest.hold(0);
            self.refusals.note(queue.as_ref().map_or("", |queue| &queue.name), &refusal);
            refusal.answer()
        })
    }

    /// A token is checked at once. A signature is left for when the body has come.
    fn proof<'a>(&self, door: &Door, headers: &'a HeaderMap, guest: &Guest) -> Result<Proof<'a>, Refusal> {
        let proof = Proof::read(door.scheme, headers, clock::now()).map_err(Refusal::Unverified)?;
        if let Proof::Token(_) = proof {
            if self.is_exposed {
                return Err(Refusal::Unencrypted);
            }
            proof.check(&door.secrets()?, &[]).map_err(Refusal::Unverified)?;
            guest.note_proof();
        }
        Ok(proof)
    }

    async fn take(&self, door: &Door, head: &Parts, body: Incoming, guest: &Guest) -> Result<Answer, Refusal> {
        #[derive(Serialize)]
        struct Taken<'a> {
            id: MessageId,
            queue: &'a str,
            duplicate: bool,
        }
        let proof = self.proof(door, &head.headers, guest)?;
        let body = timeout(BODY_TIME, receive(body, guest)).await.map_err(|_| Refusal::TooSlow)??;
        if let Proof::Signed { .. } = proof {
            proof.check(&door.secrets()?, &body).map_err(Refusal::Unverified)?;
        }
        let charge = guest.note_proof();
        if door.scheme == Scheme::Slack
            && let Some(challenge) = verify::slack_challenge(&body)
        {
            return Ok(answer::of_type("text/plain", challenge));
        }
        let Labels { key, kind, delivery } = Labels::read(door.scheme, &head.headers, &body);
        let mut options =
            Options { queue: Some(door.queue.name.clone()), key, kind, is_request: true, ..Options::default() };
        options.dedup.key = delivery;
        if door.scheme == Scheme::Token {
            apply_query(&mut options, head).map_err(Refusal::BadRequest)?;
        }
        let added =
            self.writer.store(Delivery { queue: Arc::clone(&door.queue), options, body, _charge: charge }).await?;
        Ok(answer::json(&Taken { id: added.id, queue: &added.queue.name, duplicate: added.duplicate }))
    }

    async fn show(&self, door: &Door, head: &Parts, id: &str, guest: &Guest) -> Result<Answer, Refusal> {
        if door.scheme != Scheme::Token {
            return Err(Refusal::NotFound);
        }
        self.proof(door, &head.headers, guest)?;
        let (id, queue): (MessageId, _) = (id.parse().map_err(|_| Refusal::NotFound)?, door.queue.id);
        let wait = match query(head).find(|(name, _)| name == "wait") {
            Some((_, wait)) => wait.parse().map_err(|error| Refusal::BadRequest(format!("wait: {error}")))?,
            None => Span::ZERO,
        };
        let began = Instant::now();
        loop {
            let is_last_look = began.elapsed() >= wait.duration().min(LONGEST_WAIT) || *self.stopping.borrow();
            let look = move |tx: &Tx| {
                let Some(message) = tx.find_message(id)?.filter(|message| message.slot.queue == queue) else {
                    return Ok(Some(Err(Refusal::NotFound)));
                };
                let has_ended = message.slot.band.is_finished() || message.slot.stored_state() == State::Failed;
                (has_ended || is_last_look).then(|| Ok(Ok(MessageRow::from(tx.record_of(message)?)))).transpose()
            };
            if let Some(found) = self.reader.read(look).await? {
                return Ok(answer::json(&found?));
            }
            sleep((began.elapsed() / 10).clamp(Duration::from_millis(5), Duration::from_millis(250))).await;
        }
    }

    async fn metrics(&self) -> Result<Answer, Refusal> {
        let mut latest = self.metrics.as_ref().ok_or(Refusal::NotFound)?.lock().await;
        let (read_at, text) = match latest.take().filter(|(read_at, _)| read_at.elapsed() < METRICS_KEPT) {
            Some(fresh) => fresh,
            None => {
                let metrics = self.reader.read(Metrics::read).await?;
                (Instant::now(), prometheus::render(&metrics))
            }
        };
        *latest = Some((read_at, text.clone()));
        Ok(answer::of_type("text/plain; version=0.0.4", text))
    }
}

async fn receive(mut body: Incoming, guest: &Guest) -> Result<Vec<u8>, Refusal> {
    let mut bytes = Vec::new();
    loop {
        if body.size_hint().lower().saturating_add(bytes.len() as u64) > text::MAX_PAYLOAD as u64 {
            return Err(Refusal::TooLarge);
        }
        let Some(frame) = timeout(BODY_PAUSE, body.frame()).await.map_err(|_| Refusal::TooSlow)? else {
            return Ok(bytes);
        };
        let data =
            frame.map_err(|_| Refusal::BadRequest("the body broke off".to_owned()))?.into_data().unwrap_or_default();
        if !guest.hold(bytes.len() + data.len()) {
            return Err(Refusal::Unavailable("other bodies take all the memory that they may".to_owned()));
        }
        bytes.extend_from_slice(&data);
    }
}

fn query(head: &Parts) -> form_urlencoded::Parse<'_> {
    form_urlencoded::parse(head.uri.query().unwrap_or_default().as_bytes())
}

/// Nothing else may be given, so that no request names a command, another queue or a prerequisite.
fn apply_query(options: &mut Options, head: &Parts) -> Result<(), String> {
    for (name, value) in query(head) {
        let parsed = match &*name {
            "at" => Some(clock::parse_time(&value).map(|at| options.at = Some(at))),
            "key" | "type" | "priority" | "delay" | "expires" => options.parse(&name, &value),
            _ => None,
        };
        let parsed = parsed.ok_or("the query may give only key, type, priority, delay, at and expires")?;
        parsed.map_err(|error| format!("{name}: {error}"))?;
    }
    intake::check(options).map_err(|error| error.message())
}
