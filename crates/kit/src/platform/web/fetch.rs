//! The page's HTTP requests.

use super::js;

/// An HTTP request without cookies, caching or redirects. The scene is updated when it ends, within a minute.
#[derive(Debug)]
pub struct Fetch(String);

impl Fetch {
    /// Starts a `GET`, or with a `body` a `POST`. Neither the URL nor a header may hold a tab or a line feed.
    pub fn start(url: &str, headers: &[(&str, &str)], body: Option<&[u8]>) -> Self {
        let mut head = format!("{}\n{url}", if body.is_some() { "POST" } else { "GET" });
        head.extend(headers.iter().map(|(name, value)| format!("\n{name}\t{value}")));
        Self(js::call("startFetch", &head, body.unwrap_or_default()).to_string())
    }

    /// The status and the body, once it has ended. The status is 0 if no answer came; a browser does not say why.
    pub fn poll(&self) -> Option<(u16, Vec<u8>)> {
        let status = u16::try_from(js::call("fetchStatus", &self.0, &[]) as i32).ok()?;
        js::call("fetchBody", &self.0, &[]);
        Some((status, js::take()))
    }
}

impl Drop for Fetch {
    fn drop(&mut self) {
        js::call("endFetch", &self.0, &[]);
    }
}
