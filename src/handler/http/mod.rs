//! Sends each payload in a request, with Standard Webhooks headers, over a connection that is kept alive.

mod connection;
mod credentials;
mod proxy;
mod route;
mod session;

use std::time::{Duration, Instant};

use http::{StatusCode, header};
use hyper::body::Bytes;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use self::{
    credentials::Credentials,
    session::{Body, Session},
};
use super::{batch::SharedBatch, context::HandlerContext};
use crate::{
    model::{
        Delivery, Error, ErrorKind, LONGEST_ASKED_WAIT, Method, Outcome, OutputLayout, PayloadKind, Queue, Result,
        Settings, Sign, Span, Verdict, address, http_path, text,
    },
    sys::{clock, trust},
};

const USER_AGENT: &str = concat!("qlane/", env!("CARGO_PKG_VERSION"));
/// Files are read again after this long, so that a rotated secret needs no restart.
const REREAD_AFTER: Duration = Duration::from_secs(1);
/// Encoding these, and all that is not ASCII, keeps a key or a route field whole inside its header.
const ENCODED_IN_HEADERS: &AsciiSet = &CONTROLS.add(b' ').add(b'%');

pub struct Client {
    settings: Settings,
    /// Made at the first request.
    session: Option<Session>,
    credentials: Option<(Instant, Credentials)>,
}

pub fn check_files(settings: &Settings) -> Result<()> {
    Credentials::read(settings)?;
    trust::ca_certificates(settings.ca_file.as_deref()).map(drop)
}

impl Client {
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.clone(), session: None, credentials: None }
    }

    pub fn send(
        &mut self,
        context: &HandlerContext,
        queue: &Queue,
        batch: &SharedBatch,
        delivery: &Delivery,
    ) -> Outcome {
        let limit = delivery.message.time_limit(queue).unwrap_or(Span::seconds(30));
        let url = match self.url(delivery) {
            Ok(url) => url,
            Err(error) => return Verdict::rejected(error).into(),
        };
        let sent = self.request(context, queue, &url, delivery).and_then(|request| {
            let session = match self.session.take() {
                Some(session) => session,
                None => Session::new(&self.settings, request.uri())?,
            };
            self.session.insert(session).send(request, limit, queue.settings.max_output().bytes())
        });
        match sent {
            Ok(response) => {
                // Between requests nothing runs that could close the connection, and the server may still be writing.
                self.session.take_if(|_| !response.body().is_whole);
                let sign = self.sign_in(&response);
                outcome_of(response).with_sign(queue, sign)
            }
            Err(error) => {
                // The next try starts afresh, in case the address or a certificate has been put right.
                self.session = None;
                let sign = (error.kind == ErrorKind::Unreachable).then(Sign::default);
                batch.fail_or_give_up(&error, error.root_cause()).with_sign(queue, sign)
            }
        }
    }

    /// Whether a status is about the server or our standing with it, and not about the message.
    fn sign_in(&self, response: &http::Response<Body>) -> Option<Sign> {
        match response.status().as_u16() {
            429 | 503 => Some(Sign { asked: retry_after(response).map(|wait| wait.min(LONGEST_ASKED_WAIT)) }),
            401 | 403 | 407 | 502 | 504 => Some(Sign::default()),
            // A path that the message has a part in may be missing for that message alone.
            404 => self.settings.http_path.is_none().then(Sign::default),
            _ => None,
        }
    }

    fn url(&self, delivery: &Delivery) -> Result<String> {
        let base = self.settings.http.as_deref().unwrap_or_default();
        let url = match &self.settings.http_path {
            Some(path) => &http_path::url_for(base, path, &delivery.message)?,
            None => base,
        };
        // A request line is ASCII. What the URL has encoded already stays as it is.
        Ok(utf8_percent_encode(url, CONTROLS).to_string())
    }

    fn request(
        &mut self,
        context: &HandlerContext,
        queue: &Queue,
        url: &str,
        delivery: &Delivery,
    ) -> Result<http::Request<Bytes>> {
        let credentials = match self.credentials.take().filter(|(read, _)| read.elapsed() < REREAD_AFTER) {
            Some(fresh) => fresh,
            None => (Instant::now(), Credentials::read(&self.settings)?),
        };
        let (_, credentials) = &*self.credentials.insert(credentials);
        let message = &delivery.message;
        let id = context.global_id(delivery);
        let timestamp = clock::now().0 / 1000;
        let content_type =
            self.settings.content_type.as_deref().unwrap_or_else(|| PayloadKind::of(&delivery.payload).content_type());
        let (method, body) = match message.header.change() {
            Some(change) if change.is_bare_delete => (Method::Delete, &[][..]),
            _ => (self.settings.method.unwrap_or_default(), delivery.payload.as_slice()),
        };
        let mut request = http::Request::builder()
            .method(method.word())
            .uri(url)
            .header(header::CONTENT_LENGTH, body.len())
            .header("webhook-id", &id)
            .header("webhook-timestamp", timestamp)
            .header("qlane-id", message.id().0)
            .header("qlane-queue", &queue.name)
            .header("qlane-attempt", message.slot.attempts);
        if let Some(signature) = credentials.sign(&id, timestamp, body) {
            request = request.header("webhook-signature", signature);
        }
        let named = [("key", &message.header.key), ("type", &message.header.kind)].into_iter();
        let named = named.filter_map(|(name, value)| Some((name, value.as_deref()?)));
        for (name, value) in named.chain(message.header.route().into_iter().flat_map(|route| route.named())) {
            let encoded = utf8_percent_encode(value, ENCODED_IN_HEADERS).to_string();
            request = request.header(format!("qlane-{}", name.replace('_', "-")), encoded);
        }
        let usual = [(header::CONTENT_TYPE, content_type), (header::USER_AGENT, USER_AGENT), (header::ACCEPT, "*/*")];
        for (name, value) in usual {
            if !credentials.headers.iter().any(|(given, _)| *given == name) {
                request = request.header(name, value);
            }
        }
        for (name, value) in &credentials.headers {
            request = request.header(name, value);
        }
        let request = request.body(Bytes::copy_from_slice(body));
        request.map_err(|error| Error::system(format!("cannot build the request: {error}")))
    }
}

fn outcome_of(response: http::Response<Body>) -> Outcome {
    let (status, Body { bytes: body, is_whole }) = (response.status(), response.body());
    let layout = if *is_whole { OutputLayout::default() } else { OutputLayout::broken_off(body.len()) };
    let line =
        format!("HTTP {} {}", status.as_u16(), status.canonical_reason().unwrap_or_default()).trim_end().to_owned();
    let error = || {
        if status.is_redirection() {
            return format!("{line}{}: redirects are not followed; give the final URL", destination(&response));
        }
        let excerpt = text::preview(body.trim_ascii(), 200).split_whitespace().collect::<Vec<_>>().join(" ");
        if excerpt.is_empty() { line.clone() } else { format!("{line}: {excerpt}") }
    };
    let asks_for_retry = [StatusCode::REQUEST_TIMEOUT, StatusCode::TOO_MANY_REQUESTS].contains(&status);
    let verdict = if status.is_success() {
        Verdict::Done
    } else if status.is_client_error() && !asks_for_retry {
        Verdict::rejected(error())
    } else {
        Verdict::Failed { error: error(), wait: retry_after(&response).unwrap_or_default().min(LONGEST_ASKED_WAIT) }
    };
    Outcome { stdout: response.into_body().bytes, stderr: format!("{line}\n").into_bytes(), layout, ..verdict.into() }
}

/// Where a redirect leads, without the query, which may hold a token.
fn destination(response: &http::Response<Body>) -> String {
    let location = response.headers().get(header::LOCATION).and_then(|value| value.to_str().ok());
    let place = location.and_then(|url| url.split(['?', '#']).next()).map(address::without_password);
    place.map_or(String::new(), |place| format!(" to {}", text::shorten(&place, 200)))
}

fn retry_after(response: &http::Response<Body>) -> Option<Span> {
    let value = response.headers().get(header::RETRY_AFTER)?.to_str().ok()?.trim();
    let is_seconds = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_digit());
    if is_seconds {
        Some(value.parse().unwrap_or(LONGEST_ASKED_WAIT))
    } else {
        Some(clock::parse_http_date(value)?.since(clock::now()))
    }
}
