//! Drives the real binary as a user would. `support` has the sandbox that every test runs in.

mod basics;
mod cluster;
mod database;
mod each;
mod finding;
mod handlers;
mod hardship;
mod help_pages;
mod intake;
mod jobs;
mod manual;
mod operations;
mod pipeline;
mod postgres;
mod routing;
mod schedules;
mod snapshots;
mod support;
mod watching;
mod web;
mod workflows;
