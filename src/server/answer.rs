//! What the server says. A refusal never repeats anything of the request.

use http::{HeaderValue, Response, StatusCode, header};
use http_body_util::Full;
use hyper::body::Bytes;
use serde::Serialize;

use crate::model::Error;

pub type Answer = Response<Full<Bytes>>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    NotFound,
    Unverified(&'static str),
    /// A secret came over a connection that others can read.
    Unencrypted,
    /// Only for a sender that has been verified, or with fixed words.
    BadRequest(String),
    TooLarge,
    TooSlow,
    /// The cause is for the log alone.
    Unavailable(String),
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self::Unavailable(error.message())
    }
}

impl Refusal {
    pub fn status(&self) -> StatusCode {
        match self {
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Unverified(_) => StatusCode::UNAUTHORIZED,
            Self::Unencrypted => StatusCode::FORBIDDEN,
            Self::BadRequest(_) => StatusCode::BAD_REQUEST,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow => StatusCode::REQUEST_TIMEOUT,
            Self::Unavailable(_) => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn cause(&self) -> &str {
        match self {
            Self::NotFound => "not found",
            Self::Unverified(cause) => cause,
            Self::Unencrypted => "a token needs HTTPS, or `qlane serve --behind-tls-proxy`",
            Self::BadRequest(cause) | Self::Unavailable(cause) => cause,
            Self::TooLarge => "the body is over the limit of 16 MiB",
            Self::TooSlow => "the body did not arrive in time",
        }
    }

    pub fn answer(&self) -> Answer {
        #[derive(Serialize)]
        struct Body<'a> {
            error: &'a str,
        }
        let is_passing = matches!(self, Self::Unavailable(_));
        let mut answer =
            json(&Body { error: if is_passing { "it cannot be taken now; try again" } else { self.cause() } });
        *answer.status_mut() = self.status();
        if is_passing {
            answer.headers_mut().insert(header::RETRY_AFTER, HeaderValue::from_static("5"));
        }
        answer
    }
}

pub fn json(value: &impl Serialize) -> Answer {
    let mut body = serde_json::to_vec(value).unwrap_or_default();
    body.push(b'\n');
    of_type("application/json", body)
}

pub fn of_type(content_type: &'static str, body: impl Into<Bytes>) -> Answer {
    let mut answer = Response::new(Full::new(body.into()));
    answer.headers_mut().insert(header::CONTENT_TYPE, HeaderValue::from_static(content_type));
    answer
}
