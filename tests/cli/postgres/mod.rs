//! What is particular to a store on PostgreSQL.

mod connecting;

mod handler_logins;
mod hosts;

mod moving;

mod outages;
pub mod relay;
mod tls;
