//! Drives the real binary as a user would. `support` has the sandbox that every test runs in.

mod basics;
mod handlers;
mod hardship_file;
mod hardship_file_damage;
mod hardship_file_users;
mod hardship_load;
mod hardship_worker;
mod hardship_worker_shortages;
mod hardship_worker_users;
mod help_pages;
mod intake;
mod manual;
mod operations;
mod pipeline;
mod routing;
mod snapshots;
mod support;
mod watching;
