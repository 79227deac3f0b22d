//! The handlers beyond `--exec`: stream, HTTP, mail, directory and queue.

mod destinations;
mod examples;
mod http;
mod http_certificates;
mod http_connections;
mod http_failures;
mod http_proxies;
mod http_secrets;
pub mod kit;
mod proxy;
mod stream_answers;
mod stream_batches;
mod stream_lanes;
mod stream_process;
pub mod tls;
pub mod web;
