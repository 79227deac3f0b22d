//! Shortages, load, damage and several users.

mod checksums;
mod file;
mod file_damage;
mod file_users;
mod load;
mod worker;
mod worker_shortages;
mod worker_users;
