//! Sends mail, to the SMTP server that is configured or else through the system's `sendmail`.

mod server;
mod stream;

use std::{error::Error as _, ffi::OsString, fmt::Display, io, path::Path};

use lettre::message::{
    SinglePart,
    header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue},
};

use self::server::{Failure, Server, Stage};
use super::{batch::SharedBatch, context::HandlerContext, exec, launch::Launch};
use crate::{
    model::{
        Command, ConfigEntry, ConfigKey, Delivery, Error, Outcome, Queue, Result, Sign, Span, Verdict, address, text,
    },
    sys::{self, Shortage, user},
};

pub struct Email {
    pub to: Vec<String>,
    pub subject: String,
    pub body: String,
}

impl Email {
    /// A message's payload as a mail.
    pub fn of_message(to: &str, queue: &Queue, Delivery { message, payload }: &Delivery) -> Self {
        let about = [&message.header.kind, &message.header.key].into_iter().flatten().map(|part| format!(" {part}"));
        let subject = format!("qlane: {}: message {}{}", queue.name, message.id(), about.collect::<String>());
        Self { to: vec![to.to_owned()], subject, body: String::from_utf8_lossy(payload).into_owned() }
    }

    fn compose(&self, config: &[ConfigEntry], id: &str) -> Result<lettre::Message> {
        let mut host = user::host();
        if !host.is_ascii() || address::mailbox(&format!("qlane@{host}")).is_err() {
            host = "localhost".to_owned();
        }
        let from = ConfigEntry::value(config, ConfigKey::MailFrom).unwrap_or_else(|| format!("qlane@{host}"));
        let mut mail = lettre::Message::builder().from(address::mailbox(&from)?);
        for to in &self.to {
            mail = mail.to(address::mailbox(to)?);
        }
        let mail = mail
            // Escaping keeps a line break in a key or an error from starting a header of its own.
            .subject(text::shorten(&text::escape(&self.subject), 200))
            .message_id(Some(format!("<{id}@{host}>")))
            // Keeps out-of-office replies away.
            .raw_header(HeaderValue::new(HeaderName::new_from_ascii_str("Auto-Submitted"), "auto-generated".into()));
        // Only a part brings MIME-Version with it, without which a reader need not decode the body.
        mail.singlepart(text_part(&self.body))
            .map_err(|error| Error::usage(format!("cannot compose the mail: {error}")))
    }
}

fn text_part(body: &str) -> SinglePart {
    let mut part = SinglePart::builder().header(ContentType::TEXT_PLAIN);
    // lettre would label these 7bit, which allows neither. Servers refuse such mail, or change it.
    if body.contains('\0') || body.split("\r\n").any(|line| line.contains('\r')) {
        part = part.header(ContentTransferEncoding::Base64);
    }
    // lettre's own conversion of line ends takes quadratic time.
    part.body(body.replace("\r\n", "\n").replace('\n', "\r\n"))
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
        return batch.run_blocking(delivery, |_| by_smtp(batch, queue, &config, &host, &mail, limit));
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

fn by_smtp(
    batch: &SharedBatch,
    queue: &Queue,
    config: &[ConfigEntry],
    host: &str,
    mail: &lettre::Message,
    limit: Span,
) -> Outcome {
    // The search for certificates may hide that it lacked descriptors.
    if let Some(shortage) = Shortage::probe() {
        return batch.give_up(shortage);
    }
    let server = match Server::new(config, host, queue.settings.ca_file.as_deref()) {
        Ok(server) => server,
        Err(error) => return batch.fail_or_give_up(&error, error.root_cause()),
    };
    let failed = |cause: &dyn Display| format!("cannot mail through {host}: {cause}");
    let (stage, failure) = match server.send(mail, limit.duration()) {
        Ok(response) => {
            let reply = format!("{} {}", response.code(), response.message().collect::<Vec<_>>().join(" "));
            return Outcome { stdout: one_line(&reply).into_bytes(), ..Verdict::Done.into() };
        }
        Err(failed) => failed,
    };
    let is_sign = stage == Stage::Opening || matches!(&failure, Failure::Smtp(error) if error.is_transient());
    let outcome: Outcome = match failure {
        Failure::Smtp(error) if error.is_permanent() => {
            Verdict::rejected(format!("{host} refused the mail: {}", describe(&error))).into()
        }
        Failure::Smtp(error) => batch.fail_or_give_up(failed(&describe(&error)), &error),
        Failure::Unsupported(lack) => Verdict::failed(failed(&lack)).into(),
        Failure::Io(error) if error.kind() == io::ErrorKind::TimedOut => {
            Verdict::failed(format!("the time limit of {limit} passed without an answer from {host}")).into()
        }
        Failure::Io(error) => batch.fail_or_give_up(failed(&error), &error),
    };
    outcome.with_sign(queue, is_sign.then(Sign::default))
}

/// The server's reply if it gave one, without lettre's name for its kind.
fn describe(error: &lettre::transport::smtp::Error) -> String {
    let cause = error.source().map(ToString::to_string).unwrap_or_default();
    one_line(&match error.status() {
        Some(code) => format!("{code} {cause}"),
        None if error.is_response() => format!("it hung up, or its answer is not SMTP ({cause}); check smtp.port"),
        None => cause,
    })
}

fn one_line(reply: &str) -> String {
    text::shorten(&reply.split_whitespace().collect::<Vec<_>>().join(" "), 1000).to_string()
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
    Launch::submitted(&Command::new(args, "/".into()), b"").map_err(Error::system)
}
