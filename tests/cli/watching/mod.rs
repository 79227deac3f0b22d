//! Watches, alerts, mail, and what monitoring systems read.

mod alerts;
mod bursts;
mod check;
mod delivery;
mod events;
mod hook;
mod mail;
mod manual;
mod metrics;
mod schedules;
pub mod smtp;
mod systemd;
mod watches;
mod wording;
