//! What is particular to a store on PostgreSQL.

mod connecting;

mod hosts;

mod moving;

mod outages;
pub mod relay;
