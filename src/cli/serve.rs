use std::net::TcpListener;

use crate::{
    cli::{on_demand, paths, prelude::*},
    server::{self, Certificate, Options},
};

#[derive(clap::Args)]
#[command(after_help = examples!(
    "qlane queue add github --exec ./deploy.sh --accept github --accept-secret-file hook.secret",
    "qlane serve & qlane run-workers",
    "qlane serve --listen 0.0.0.0:8443 --tls-cert fullchain.pem --tls-key key.pem",
))]
#[command(long_about = "Take messages over HTTP, at POST /queues/NAME, for the queues that have --accept.\n\n\
    A request is verified, and is on disk before it is answered. It prints its URL once it listens, and runs no handlers.")]
pub struct Args {
    /// Where to listen; port 0 takes any that is free
    #[arg(long, value_name = "HOST:PORT", default_value = "127.0.0.1:8080")]
    listen: String,
    /// Serve HTTPS with this PEM certificate chain
    #[arg(long, value_name = "FILE", requires = "tls_key")]
    tls_cert: Option<String>,
    /// That certificate's PEM key
    #[arg(long, value_name = "FILE", requires = "tls_cert")]
    tls_key: Option<String>,
    /// A proxy ends TLS, so tokens may come over plain HTTP from other hosts
    #[arg(long, conflicts_with = "tls_cert")]
    behind_tls_proxy: bool,
    /// Also serve /metrics, to anyone
    #[arg(long)]
    metrics: bool,
}

pub fn run(args: Args, cx: &mut Context) -> Result<()> {
    let store = cx.open()?;
    let open = |(chain, key): (String, String)| Certificate::open(paths::absolute(chain)?, paths::absolute(key)?);
    let certificate = args.tls_cert.zip(args.tls_key).map(open).transpose()?;
    let listener = TcpListener::bind(&args.listen).map_err(|error| {
        let kind = if error.kind() == std::io::ErrorKind::InvalidInput { ErrorKind::Usage } else { ErrorKind::System };
        Error::new(kind, format!("cannot listen on {}: {error}", args.listen))
            .hint("give --listen a free HOST:PORT, such as 127.0.0.1:8081 or 0.0.0.0:8080")
    })?;
    let options = Options {
        certificate,
        is_behind_tls_proxy: args.behind_tls_proxy,
        has_metrics: args.metrics,
        after_storing: |store, queues| {
            on_demand::start_for(store, queues);
        },
    };
    cx.out.outlast_reader();
    server::run(store, listener, options, |url| cx.out.line(url).and_then(|()| cx.out.flush()))
}
