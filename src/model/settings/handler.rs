//! The kinds of handler, each with the setting that chooses it. A match on [`Handler`] names every kind.

use super::Settings;

macro_rules! handlers {
    (
        targets { $($target:ident = $target_field:ident $target_word:literal,)* }
        switches { $($switch:ident = $switch_field:ident $switch_word:literal,)* }
        built_in { $($built_in:ident = $built_in_word:literal,)* }
    ) => {
        /// What a queue gives its messages to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Handler<'a> {
            None,
            $($target(&'a str),)*
            $($switch,)*
            $($built_in,)*
        }

        impl Handler<'_> {
            pub fn word(self) -> Option<&'static str> {
                match self {
                    Self::None => None,
                    $(Self::$target(_) => Some($target_word),)*
                    $(Self::$switch => Some($switch_word),)*
                    $(Self::$built_in => Some($built_in_word),)*
                }
            }
        }

        impl Settings {
            pub(super) fn handlers(&self) -> impl Iterator<Item = Handler<'_>> {
                let targets = [$(self.$target_field.as_deref().map(Handler::$target)),*];
                let switches = [$((self.$switch_field == Some(true)).then_some(Handler::$switch)),*];
                targets.into_iter().chain(switches).flatten()
            }

            pub(super) fn clear_handler(&mut self) {
                $(self.$target_field = None;)*
                $(self.$switch_field = None;)*
            }
        }
    };
}

handlers! {
    targets {
        Exec = exec "exec",
        Stream = stream "stream",
        Http = http "http",
        Email = email "email",
        Directory = to_dir "to-dir",
        Queue = to_queue "to-queue",
    }
    switches {
        Commands = commands "commands",
        Pull = pull "pull",
    }
    built_in {
        Notices = "notices",
        Service = "service",
    }
}

impl<'a> Handler<'a> {
    /// Whether workers run it, as opposed to scripts that `take`.
    pub fn needs_worker(self) -> bool {
        !matches!(self, Self::None | Self::Pull)
    }

    /// The line of shell that it runs in the queue's `--dir`, if it has one.
    pub fn shell_command(self) -> Option<&'a str> {
        match self {
            Self::Exec(command) | Self::Stream(command) => Some(command),
            Self::Http(_) | Self::Email(_) | Self::Directory(_) | Self::Queue(_) => None,
            Self::None | Self::Commands | Self::Pull | Self::Notices | Self::Service => None,
        }
    }
}

impl Settings {
    pub fn handler(&self) -> Handler<'_> {
        self.handlers().next().unwrap_or(Handler::None)
    }
}
