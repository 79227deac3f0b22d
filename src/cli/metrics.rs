use std::path::PathBuf;

use anyhow::Context as _;

use crate::{
    cli::{paths, prelude::*},
    inspect::metrics::Metrics,
    output::prometheus,
    sys::files,
};

#[derive(clap::Args)]
#[command(after_help = examples!("qlane metrics", "qlane metrics --textfile /var/lib/prometheus/node-exporter/qlane.prom"))]
pub struct Args {
    /// Replace this file atomically, for the node exporter's textfile collector
    #[arg(long, value_name = "FILE")]
    textfile: Option<PathBuf>,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = crate::cli::pipeline::examined(cx)?;
    let text = prometheus::render(&store.read(Metrics::read)?);
    let Some(path) = args.textfile else { return cx.out.bytes(text.as_bytes()) };
    paths::check_replaceable(store.address(), &path)?;
    Ok(files::write_atomically(&path, text.as_bytes()).with_context(|| format!("cannot write {}", path.display()))?)
}
