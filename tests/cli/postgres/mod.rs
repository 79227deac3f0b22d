//! What is particular to a store on PostgreSQL.

mod connecting;

mod fleet;
mod handler_logins;
mod hosts;

mod moving;

mod outages;
pub mod relay;
mod server_settings;
mod tls;
