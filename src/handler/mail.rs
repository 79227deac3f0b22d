//! Sends mail, to the SMTP server that is configured or else through the system's `sendmail`.

use std::{ffi::OsString, io, path::Path};

use lettre::{
    SmtpTransport, Transport,
    message::{
        SinglePart,
        header::{HeaderName, HeaderValue},
    },
    transport::smtp::{authentication::Credentials, extension::ClientId},
};

use super::{batch::SharedBatch, context::HandlerContext, exec, http, launch::Launch};
use crate::{
    model::{
        Command, ConfigEntry, ConfigKey, Delivery, Error, Outcome, Queue, Result, SmtpTls, Span, Verdict, address, text,
    },
    sys::{self, Shortage, user},
};

pub struct Email {
    pub to: String,
    pub subject: String,
    pub body: String,
}

impl Email {
    /// A message's payload as a mail.
    pub fn of_message(to: &str, queue: &Queue, Delivery { message, payload }: &Delivery) -> Self {
        let about = [&message.header.kind, &message.header.key].into_iter().flatten().map(|part| format!(" {part}"));
        let subject = format!("qlane: {}: message {}{}", queue.name, message.id(), about.collect::<String>());
        Self { to: to.to_owned(), subject, body: String::from_utf8_lossy(payload).into_owned() }
    }

    fn compose(&self, config: &[ConfigEntry], id: &str) -> Result<lettre::Message> {
        let mut host = user::host();
        if address::mailbox(&format!("qlane@{host}")).is_err() {
            host = "localhost".to_owned();
        }
        let from = ConfigEntry::value(config, ConfigKey::MailFrom).unwrap_or_else(|| format!("qlane@{host}"));
        let mail = lettre::Message::builder()
            .from(address::mailbox(&from)?)
            .to(address::mailbox(&self.to)?)
            // Escaping keeps a line break in a key or an error from starting a header of its own.
            .subject(text::shorten(&text::escape(&self.subject), 200))
            .message_id(Some(format!("<{id}@{host}>")))
            // Keeps out-of-office replies away.
            .raw_header(HeaderValue::new(HeaderName::new_from_ascii_str("Auto-Submitted"), "auto-generated".into()));
        // Only a part brings MIME-Version with it, without which a reader need not decode the body.
        mail.singlepart(SinglePart::plain(self.body.clone()))
            .map_err(|error| Error::usage(format!("cannot compose the mail: {error}")))
    }
}

/// Sends the email, and finishes the delivery in the batch.
pub fn send(context: &HandlerContext, queue: &Queue, batch: &SharedBatch, delivery: Delivery, email: &Email) {
    let config = context.config();
    let mail = match email.compose(&config, &context.global_id(&delivery)) {
        Ok(mail) => mail,
        Err(error) => return batch.run_blocking(delivery, |_| Verdict::failed(error).into()),
    };
    if let Some(host) = ConfigEntry::value::<String>(&config, ConfigKey::SmtpHost) {
        let limit = delivery.message.time_limit(queue).unwrap_or(Span::seconds(30));
        return batch.run_blocking(delivery, |_| by_smtp(batch, &config, &host, &mail, limit));
    }
    match sendmail(&mail) {
        Ok(launch) => {
            // sendmail takes the system's own line ends.
            let text = String::from_utf8_lossy(&mail.formatted()).replace("\r\n", "\n");
            exec::run(context, queue, batch, delivery.message, &launch, Some(text.as_bytes()));
        }
        Err(error) => batch.run_blocking(delivery, |_| Verdict::failed(error).into()),
    }
}

fn by_smtp(batch: &SharedBatch, config: &[ConfigEntry], host: &str, mail: &lettre::Message, limit: Span) -> Outcome {
    // lettre does not say when a lack of descriptors has kept it from the system's certificates or from the resolver.
    if let Some(shortage) = Shortage::probe() {
        return batch.give_up(shortage);
    }
    let transport = match transport(config, host, limit) {
        Ok(transport) => transport,
        Err(error) => return batch.fail_or_give_up(&error, error.root_cause()),
    };
    match transport.send(mail) {
        Ok(reply) => {
            let stdout = format!("{} {}", reply.code(), reply.first_line().unwrap_or_default()).into_bytes();
            Outcome { stdout, ..Verdict::Done.into() }
        }
        Err(error) if error.is_permanent() => Verdict::rejected(format!("{host} refused the mail: {error}")).into(),
        Err(error) if is_timeout(&error) => {
            Verdict::failed(format!("the time limit of {limit} passed without an answer from {host}")).into()
        }
        Err(error) => batch.fail_or_give_up(format!("cannot mail through {host}: {error}"), &error),
    }
}

/// lettre's own test misses a read that times out, which Unix reports as "would block".
fn is_timeout(error: &lettre::transport::smtp::Error) -> bool {
    let cause = std::error::Error::source(error).and_then(|cause| cause.downcast_ref::<io::Error>());
    error.is_timeout() || cause.is_some_and(|cause| cause.kind() == io::ErrorKind::WouldBlock)
}

fn transport(config: &[ConfigEntry], host: &str, limit: Span) -> Result<SmtpTransport> {
    let tls = ConfigEntry::value(config, ConfigKey::SmtpTls).unwrap_or_default();
    let builder = match tls {
        SmtpTls::Starttls => SmtpTransport::starttls_relay(host),
        SmtpTls::Tls => SmtpTransport::relay(host),
        SmtpTls::None => Ok(SmtpTransport::builder_dangerous(host)),
    };
    let builder = builder.map_err(|error| Error::system(format!("cannot set up TLS for {host}: {error}")))?;
    let mut builder = builder.timeout(Some(limit.duration())).hello_name(ClientId::Domain(user::host()));
    if let Some(port) = ConfigEntry::value(config, ConfigKey::SmtpPort) {
        builder = builder.port(port);
    }
    if let Some(name) = ConfigEntry::value::<String>(config, ConfigKey::SmtpUser) {
        if tls == SmtpTls::None {
            return Err(
                Error::usage("no password is sent without TLS").hint("set smtp.tls to starttls, or unset smtp.user")
            );
        }
        let file: String = ConfigEntry::value(config, ConfigKey::SmtpPasswordFile)
            .ok_or_else(|| Error::usage("smtp.user has no password").hint("set smtp.password-file"))?;
        builder = builder.credentials(Credentials::new(name, http::read_file("smtp.password-file", &file)?));
    }
    Ok(builder.build())
}

fn sendmail(mail: &lettre::Message) -> Result<Launch> {
    let mut path = std::env::var_os("PATH").unwrap_or_else(|| "/usr/bin".into());
    path.push(":/usr/sbin:/usr/lib");
    let program = sys::find_program("sendmail".as_ref(), Some(&path), Path::new("/")).ok_or_else(|| {
        Error::system("there is no sendmail on this machine")
            .hint("name a server with `qlane config set smtp.host HOST`")
    })?;
    let envelope = mail.envelope();
    let mut args: Vec<OsString> = vec![program.into(), "-i".into()];
    if let Some(from) = envelope.from() {
        args.extend(["-f".into(), from.to_string().into()]);
    }
    args.push("--".into());
    args.extend(envelope.to().iter().map(|to| to.to_string().into()));
    let args = args.into_iter().map(Into::into).collect();
    Launch::submitted(&Command { args, dir: "/".into(), env: Vec::new() }, b"").map_err(Error::system)
}
