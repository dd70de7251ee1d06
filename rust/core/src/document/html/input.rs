//! A page as html5gum reads it, searched with memchr.

use std::convert::Infallible;

use html5gum::Reader;

pub struct Input<'a> {
    rest: &'a [u8],
    has_nul: bool,
}

impl<'a> Input<'a> {
    pub fn new(html: &'a str) -> Self {
        Self { rest: html.as_bytes(), has_nul: memchr::memchr(0, html.as_bytes()).is_some() }
    }
}

impl Reader for Input<'_> {
    type Error = Infallible;

    #[inline(always)]
    fn read_byte(&mut self) -> Result<Option<u8>, Infallible> {
        Ok(self.rest.split_off_first().copied())
    }

    #[inline(always)]
    fn try_read_string(&mut self, wanted: &[u8], is_case_sensitive: bool) -> Result<bool, Infallible> {
        let is_wanted = |own: &&[u8]| if is_case_sensitive { *own == wanted } else { own.eq_ignore_ascii_case(wanted) };
        let found = self.rest.get(..wanted.len()).filter(is_wanted);
        self.rest = &self.rest[found.map_or(0, <[u8]>::len)..];
        Ok(found.is_some())
    }

    /// The bytes before the next of `stops`, or that one alone.
    #[inline(always)]
    fn read_until<'b>(&'b mut self, stops: &[u8], _: &'b mut [u8; 4]) -> Result<Option<&'b [u8]>, Infallible> {
        let is_stop = |byte: &u8| stops.iter().any(|stop| stop == byte);
        // The states with long runs stop at NUL, which few pages have, and at up to three other bytes.
        let mut others = stops.iter().copied().filter(|&stop| stop != 0);
        let found = match (self.rest.first(), [others.next(), others.next(), others.next(), others.next()]) {
            (None, _) => return Ok(None),
            (Some(first), _) if is_stop(first) => Some(1),
            (_, [Some(a), Some(b), c, None]) if !self.has_nul => memchr::memchr3(a, b, c.unwrap_or(a), self.rest),
            _ => self.rest.iter().position(is_stop),
        };
        let length = found.unwrap_or(self.rest.len());
        Ok(self.rest.split_off(..length))
    }
}
