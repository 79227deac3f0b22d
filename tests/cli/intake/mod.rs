//! Every way in: files, dedup, pull consumers, plain SQL and schedules, and the rate that paces them.

mod dedup;
mod doubtful_rows;
mod encodings;
mod inbox;
mod keys;
mod packages;
mod pull;
mod rate;
mod recipes;
mod schedules;
mod tables;
mod workbooks;
