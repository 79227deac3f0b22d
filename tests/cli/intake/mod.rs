//! Every way in: files, dedup, pull consumers and plain SQL, and the rate that paces them.

mod dedup;
mod doubtful_rows;
mod encodings;
mod inbox;
mod keys;
mod packages;
mod pull;
mod rate;
mod recipes;
mod tables;
mod workbooks;
