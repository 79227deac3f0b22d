//! Follows just enough of sh's syntax to tell whether a command goes on in the next line.

#[derive(Default)]
pub struct Scanner {
    /// The bytes that will close the open quotes and brackets, innermost last.
    closers: Vec<u8>,
    /// A `#` starts a comment only between words.
    in_word: bool,
}

impl Scanner {
    /// Takes the next line of a command. True if it ends in a backslash that is neither escaped nor in a comment.
    pub fn continues(&mut self, line: &[u8]) -> bool {
        let mut bytes = line.iter().copied().peekable();
        while let Some(byte) = bytes.next() {
            let closer = self.closers.last().copied();
            let is_unquoted = matches!(closer, None | Some(b')'));
            match byte {
                b'\\' if bytes.peek().is_none() => return true,
                _ if closer == Some(byte) => drop(self.closers.pop()),
                _ if closer == Some(b'\'') => {}
                b'\\' => drop(bytes.next()),
                b'#' if is_unquoted && !self.in_word => return false,
                b'$' if bytes.next_if_eq(&b'(').is_some() => self.closers.push(b')'),
                b'$' if bytes.next_if_eq(&b'{').is_some() => self.closers.push(b'}'),
                b'(' if is_unquoted => self.closers.push(b')'),
                b'\'' if closer == Some(b'"') => {}
                b'\'' | b'"' | b'`' => self.closers.push(byte),
                _ => {}
            }
            self.in_word = !b" \t;&|(".contains(&byte);
        }
        false
    }
}
