//! HTTP: one request a connection, for a file, a page, the service or the upgrade to a WebSocket.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use blockfall_net::HubStats;
use percent_encoding::percent_decode_str;
use tungstenite::handshake::derive_accept_key;

use super::Config;
use super::queue::SendQueue;
use super::service::Request;

/// The longest request, without its body.
pub(super) const MAX_HEAD: usize = 16 << 10;
const MAX_HEADERS: usize = 64;
const SOCKET_PATH: &str = "/ws";
const NO_SITE: &str = "\
This Blockfall server has rooms, but not the game for browsers. Join from the desktop game, under Together.
To add it, run `cargo site`, or put the site in a folder named `site` beside the program; then start it again.

这台 Blockfall 服务器可以开房间，但没有浏览器版游戏。请用桌面版加入。
要添加浏览器版，请运行 `cargo site`，或把网站放进程序旁名为 `site` 的文件夹，然后重新启动。

這台 Blockfall 伺服器可以開房間，但沒有瀏覽器版遊戲。請用桌面版加入。
要加入瀏覽器版，請執行 `cargo site`，或把網站放進程式旁名為 `site` 的資料夾，然後重新啟動。
";

/// An answer to a request.
#[derive(Clone, Debug)]
pub struct Response {
    status: &'static str,
    content_type: &'static str,
    body: Arc<[u8]>,
    /// Further header lines.
    headers: String,
    pub(super) has_body: bool,
}

impl Response {
    /// `200 OK`.
    pub fn ok(content_type: &'static str, body: impl AsRef<[u8]>) -> Self {
        Self { status: "200 OK", content_type, body: body.as_ref().into(), headers: String::new(), has_body: true }
    }

    fn text(status: &'static str, text: &str) -> Self {
        Self { status, ..Self::ok("text/plain; charset=utf-8", text) }
    }

    pub(super) fn error(status: &'static str) -> Self {
        Self::text(status, &format!("{status}\n"))
    }

    /// The same with another status, such as `404 Not Found`.
    #[must_use]
    pub fn with_status(self, status: &'static str) -> Self {
        Self { status, ..self }
    }

    /// The same with one more header, which must have no line break.
    #[must_use]
    pub fn with_header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub(super) fn write(self, out: &mut SendQueue) {
        let Self { status, content_type, body, headers, has_body } = self;
        // `no-cache` makes a browser ask each time, so a page is never older than its server.
        let head = format!(
            "HTTP/1.1 {status}\r\nContent-Type: {content_type}\r\nContent-Length: {}\r\nCache-Control: no-cache\r\n\
             X-Content-Type-Options: nosniff\r\nConnection: close\r\n{headers}\r\n",
            body.len()
        );
        out.push(head.as_bytes());
        if has_body {
            out.push_shared(body);
        }
    }
}

pub(super) enum Answer {
    Respond(Response),
    /// Read the body, and pass the request to the service.
    Serve {
        request: Box<Request>,
        head_length: usize,
        body_length: usize,
    },
    /// Send `head`, and go on as a WebSocket after the request's `length` bytes.
    Upgrade {
        head: String,
        client: IpAddr,
        length: usize,
    },
}

/// What to do with the bytes that have come so far; `None` if the request is not complete.
pub(super) fn answer(
    bytes: &[u8],
    peer: IpAddr,
    local: SocketAddr,
    config: &Config,
    stats: HubStats,
) -> Option<Answer> {
    let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    let length = match request.parse(bytes) {
        Ok(httparse::Status::Complete(length)) => length,
        Ok(httparse::Status::Partial) if bytes.len() < MAX_HEAD => return None,
        Ok(httparse::Status::Partial) | Err(httparse::Error::TooManyHeaders) => {
            return Some(Answer::Respond(Response::error("431 Request Header Fields Too Large")));
        }
        Err(_) => return Some(Answer::Respond(Response::error("400 Bad Request"))),
    };
    let (path, query) = request.path?.split_once('?').unwrap_or((request.path?, ""));
    let path = percent_decode_str(path).decode_utf8_lossy();
    let prefix = percent_decode_str(&config.path_prefix).decode_utf8_lossy();
    let path = path.strip_prefix(&*prefix).filter(|rest| rest.is_empty() || rest.starts_with('/')).unwrap_or(&path);
    let folder = path.strip_prefix('/').and_then(|path| path.split('/').next()).unwrap_or_default();
    if let Some(service) = config.service.as_ref().filter(|service| service.folders.contains(&folder)) {
        let body_length = match body_length(&request, service.max_body) {
            Ok(length) => length,
            Err(refusal) => return Some(Answer::Respond(refusal.with_header("Access-Control-Allow-Origin", "*"))),
        };
        let text = |header: &httparse::Header| (header.name.into(), String::from_utf8_lossy(header.value).into());
        let is_head = request.method? == "HEAD";
        let request = Request {
            method: if is_head { "GET" } else { request.method? }.into(),
            path: path[1..].into(),
            query: query.into(),
            body: Vec::new(),
            client: client_address(&request, peer, config),
            local,
            headers: request.headers.iter().map(text).collect(),
            is_head,
        };
        return Some(Answer::Serve { request: request.into(), head_length: length, body_length });
    }
    let mut response = match (request.method?, path) {
        // The proxy then tries another node. A client that names this one may be coming back to its match.
        ("GET", SOCKET_PATH) if stats.is_draining && config.node.is_some() && query.is_empty() => {
            Response::error("503 Service Unavailable")
        }
        ("GET", SOCKET_PATH) => return Some(upgrade(&request, client_address(&request, peer, config), length)),
        ("GET" | "HEAD", "") => {
            Response::error("308 Permanent Redirect").with_header("Location", &format!("{}/", config.path_prefix))
        }
        ("GET" | "HEAD", path) => get(&request, path, config, stats),
        _ => Response::error("405 Method Not Allowed").with_header("Allow", "GET, HEAD"),
    };
    response.has_body &= request.method != Some("HEAD");
    Some(Answer::Respond(response))
}

fn body_length(request: &httparse::Request, most: usize) -> Result<usize, Response> {
    if values(request, "Transfer-Encoding").next().is_some() {
        return Err(Response::error("411 Length Required"));
    }
    match values(request, "Content-Length").map(str::parse).collect::<Vec<_>>()[..] {
        [] => Ok(0),
        [Ok(length)] if length <= most => Ok(length),
        [Ok(_)] => Err(Response::text("413 Content Too Large", &format!("the limit is {} KiB\n", most >> 10))),
        _ => Err(Response::error("400 Bad Request")),
    }
}

/// The comma-separated values of every header with this name.
fn values<'a>(request: &'a httparse::Request, name: &'a str) -> impl DoubleEndedIterator<Item = &'a str> {
    let headers = request.headers.iter().filter(move |header| header.name.eq_ignore_ascii_case(name));
    headers.flat_map(|header| str::from_utf8(header.value).unwrap_or_default().split(',')).map(str::trim)
}

fn get(request: &httparse::Request, path: &str, config: &Config, stats: HubStats) -> Response {
    if let Some(page) = config.pages.as_ref().and_then(|pages| pages(path, stats)) {
        return page;
    }
    let Some(file) = config.site.as_ref().and_then(|site| site.file(path)) else {
        return if path == "/" { Response::text("200 OK", NO_SITE) } else { Response::error("404 Not Found") };
    };
    let is_cached = values(request, "If-None-Match").any(|tag| tag.trim_start_matches("W/") == file.etag);
    let status = if is_cached { "304 Not Modified" } else { "200 OK" };
    let (content_type, body) = (file.content_type, Arc::clone(&file.bytes));
    Response { status, content_type, body, headers: String::new(), has_body: !is_cached }
        .with_header("ETag", &file.etag)
}

/// Any page may connect: a room trusts only the secrets in its messages, and no cookie.
fn upgrade(request: &httparse::Request, client: IpAddr, length: usize) -> Answer {
    let has = |name, wanted: &str| values(request, name).any(|value| value.eq_ignore_ascii_case(wanted));
    let is_upgrade = has("Upgrade", "websocket") && has("Connection", "upgrade") && has("Sec-WebSocket-Version", "13");
    let Some(key) = values(request, "Sec-WebSocket-Key").next().filter(|_| is_upgrade) else {
        let response = Response::error("426 Upgrade Required").with_header("Upgrade", "websocket");
        return Answer::Respond(response.with_header("Sec-WebSocket-Version", "13"));
    };
    let accept = derive_accept_key(key.as_bytes());
    let head = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: {accept}\r\n\r\n"
    );
    Answer::Upgrade { head, client, length }
}

/// Goes back through `X-Forwarded-For` for as long as the one who added an entry is trusted.
fn client_address(request: &httparse::Request, peer: IpAddr, config: &Config) -> IpAddr {
    let mut client = peer;
    for entry in values(request, "X-Forwarded-For").rev() {
        let forwarded = entry.parse().or_else(|_| entry.parse().map(|socket: SocketAddr| socket.ip()));
        match forwarded {
            Ok(address) if config.trusts(client) => client = address,
            _ => break,
        }
    }
    client
}

impl Config {
    pub(super) fn trusts(&self, address: IpAddr) -> bool {
        self.trusted_proxies.iter().any(|proxy| proxy.to_canonical() == address.to_canonical())
    }
}
