//! The live screen of `top`.

mod draw;
mod page;
mod state;
mod terminal;

pub use state::{Request, Screen};
pub use terminal::{Input, Terminal};
