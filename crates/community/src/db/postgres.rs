//! PostgreSQL, over a blocking socket. `postgres-protocol` encodes the messages and proves the password.

use std::collections::HashMap;
use std::fmt;
use std::io::{self, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::str::FromStr;
use std::time::Duration;

use bytes::BytesMut;
use fallible_iterator::FallibleIterator;
use percent_encoding::percent_decode_str;
use postgres_protocol::IsNull;
use postgres_protocol::authentication::md5_hash;
use postgres_protocol::authentication::sasl::{ChannelBinding, SCRAM_SHA_256, ScramSha256};
use postgres_protocol::message::backend::Message;
use postgres_protocol::message::frontend;

use super::{Driver, EachRow, PREPARED_STATEMENTS, Row, Value};
use crate::{Error, Result};

const DEFAULT_PORT: u16 = 5432;
const CONNECT_TIME: Duration = Duration::from_secs(3);
const SILENCE_TIME: Duration = Duration::from_secs(20);
/// A node that is cut off in the middle of a write must not keep the others' lock.
const BEGIN_WRITE: &str = "BEGIN; SET LOCAL lock_timeout = '10s'; SET LOCAL idle_in_transaction_session_timeout = '8s';
    SELECT pg_advisory_xact_lock(7878)";
const BINARY: i16 = 1;
/// The most bytes of statements that are sent before their answers are read. Far more could fill both sides' buffers.
const MAX_UNSENT: usize = 32 << 10;

// The numbers of PostgreSQL's types.
const UNKNOWN: u32 = 0;
const BYTEA: u32 = 17;
const INT8: u32 = 20;
const INT4: u32 = 23;
const TEXT: u32 = 25;
const FLOAT8: u32 = 701;

#[derive(Clone)]
pub struct Address {
    user: String,
    password: Option<String>,
    /// A name, an IP address, or the folder of a Unix socket.
    host: String,
    port: u16,
    name: String,
}

impl FromStr for Address {
    type Err = &'static str;

    /// Reads what follows `postgres://`.
    fn from_str(text: &str) -> Result<Self, &'static str> {
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (text, query) = text.split_once('?').unwrap_or((text, ""));
        let (login, place) = text.rsplit_once('@').unwrap_or(("", text));
        let (user, password) = login.split_once(':').map_or((login, None), |(user, secret)| (user, Some(secret)));
        let (host, name) = place.split_once('/').unwrap_or((place, ""));
        let (host, port) = host.rsplit_once(':').filter(|_| !host.ends_with(']')).unwrap_or((host, ""));
        let (mut user, mut password, mut host, mut port) = (user, password, host.trim_matches(['[', ']']), port);
        for option in query.split('&').filter(|option| !option.is_empty()) {
            match option.split_once('=') {
                Some(("user", value)) => user = value,
                Some(("password", value)) => password = Some(value),
                Some(("host", value)) => host = value,
                Some(("port", value)) => port = value,
                Some(("sslmode", "disable" | "allow" | "prefer")) => {}
                Some(("sslmode", _)) => {
                    return Err("TLS to PostgreSQL is not supported; use a private network or a tunnel");
                }
                _ => return Err("PostgreSQL's options are user, password, host, port and sslmode=disable"),
            }
        }
        let given = |text: &str| Some(decode(text)).filter(|text| !text.is_empty());
        let user = given(user).or_else(|| std::env::var("USER").ok()).unwrap_or_else(|| "postgres".into());
        Ok(Self {
            password: password.map(decode).or_else(|| std::env::var("PGPASSWORD").ok()),
            host: given(host).unwrap_or_else(|| "localhost".into()),
            port: given(port)
                .map_or(Ok(DEFAULT_PORT), |port| port.parse())
                .or(Err("PostgreSQL's port is malformed"))?,
            name: given(name).unwrap_or_else(|| user.clone()),
            user,
        })
    }
}

impl fmt::Display for Address {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "postgres://{}@{}:{}/{}", self.user, self.host, self.port, self.name)
    }
}

trait Stream: Read + Write + Send {}

impl<T: Read + Write + Send> Stream for T {}

fn dial(Address { host, port, .. }: &Address) -> io::Result<Box<dyn Stream>> {
    #[cfg(unix)]
    if host.starts_with('/') {
        let stream = std::os::unix::net::UnixStream::connect(format!("{host}/.s.PGSQL.{port}"))?;
        stream.set_read_timeout(Some(SILENCE_TIME)).and(stream.set_write_timeout(Some(SILENCE_TIME)))?;
        return Ok(Box::new(stream));
    }
    let mut outcome = Err(io::ErrorKind::NotFound.into());
    for address in (host.as_str(), *port).to_socket_addrs()? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, CONNECT_TIME));
    }
    let stream = outcome?;
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(SILENCE_TIME)).and(stream.set_write_timeout(Some(SILENCE_TIME)))?;
    Ok(Box::new(stream))
}

fn database_error(error: io::Error) -> Error {
    Error::Database(error.to_string())
}

/// After any error it is out of step with the server, and must be dropped.
pub struct Connection {
    stream: Box<dyn Stream>,
    input: BytesMut,
    output: BytesMut,
    /// The name of each prepared statement, by its text and the types of its values.
    prepared: HashMap<(String, Vec<u32>), String>,
    /// The statements in `output`, whose answers are to be skipped.
    unanswered: usize,
}

impl Connection {
    pub fn open(address: &Address) -> Result<Self> {
        let (input, output, prepared, unanswered) = Default::default();
        let mut connection =
            Self { stream: dial(address).map_err(database_error)?, input, output, prepared, unanswered };
        connection.log_in(address).map_err(database_error)?;
        Ok(connection)
    }

    fn log_in(&mut self, Address { user, password, name, .. }: &Address) -> io::Result<()> {
        let options = [("user", &**user), ("database", name), ("client_encoding", "UTF8")];
        frontend::startup_message(options, &mut self.output)?;
        let password = password.as_deref().unwrap_or_default().as_bytes();
        let mut scram = ScramSha256::new(password, ChannelBinding::unsupported());
        loop {
            let (message, out) = (self.receive()?, &mut self.output);
            match message {
                Message::AuthenticationSasl(_) => frontend::sasl_initial_response(SCRAM_SHA_256, scram.message(), out)?,
                Message::AuthenticationSaslContinue(body) => {
                    scram.update(body.data())?;
                    frontend::sasl_response(scram.message(), out)?;
                }
                Message::AuthenticationSaslFinal(body) => scram.finish(body.data())?,
                Message::AuthenticationMd5Password(body) => {
                    frontend::password_message(md5_hash(user.as_bytes(), password, body.salt()).as_bytes(), out)?;
                }
                Message::AuthenticationCleartextPassword => frontend::password_message(password, out)?,
                Message::ReadyForQuery(_) => return Ok(()),
                _ => {}
            }
        }
    }

    /// Sends what has been written, and reads the next message.
    fn receive(&mut self) -> io::Result<Message> {
        self.stream.write_all(&self.output.split())?;
        loop {
            match Message::parse(&mut self.input)? {
                Some(Message::ErrorResponse(body)) => {
                    let text = body.fields().find(|field| Ok(field.type_() == b'M'))?;
                    return Err(io::Error::other(String::from_utf8_lossy(
                        text.as_ref().map_or(b"", |it| it.value_bytes()),
                    )));
                }
                Some(message) => return Ok(message),
                None => {}
            }
            let mut buffer = [0; 16 << 10];
            match self.stream.read(&mut buffer) {
                Ok(0) => return Err(io::Error::other("PostgreSQL closed the connection")),
                Ok(count) => self.input.extend_from_slice(&buffer[..count]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::TimedOut) => {
                    return Err(io::Error::other(format!("PostgreSQL did not answer in {} s", SILENCE_TIME.as_secs())));
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Writes a statement to `output`. PostgreSQL answers after the next `Sync`.
    fn ask(&mut self, sql: &str, values: &[Value], wants_rows: bool) -> io::Result<()> {
        let kind = |value: &Value| match value {
            Value::Null => UNKNOWN,
            Value::Int(_) => INT8,
            Value::Real(_) => FLOAT8,
            Value::Text(_) => TEXT,
            Value::Bytes(_) => BYTEA,
        };
        let write = |value: &Value, out: &mut BytesMut| {
            match value {
                Value::Null => return Ok(IsNull::Yes),
                Value::Int(number) => out.extend_from_slice(&number.to_be_bytes()),
                Value::Real(number) => out.extend_from_slice(&number.to_be_bytes()),
                Value::Text(text) => out.extend_from_slice(text.as_bytes()),
                Value::Bytes(bytes) => out.extend_from_slice(bytes),
            }
            Ok(IsNull::No)
        };
        let (out, key) = (&mut self.output, (sql.to_owned(), values.iter().map(kind).collect()));
        if !self.prepared.contains_key(&key) {
            // The statement without a name is replaced each time.
            let name = if self.prepared.len() < PREPARED_STATEMENTS {
                format!("s{}", self.prepared.len())
            } else {
                String::new()
            };
            frontend::parse(&name, sql, values.iter().map(kind), out)?;
            if !name.is_empty() {
                self.prepared.insert(key.clone(), name);
            }
        }
        let name = self.prepared.get(&key).map_or("", String::as_str);
        frontend::bind("", name, [BINARY], values, write, [BINARY], out).or(Err(io::ErrorKind::InvalidInput))?;
        if wants_rows {
            frontend::describe(b'P', "", out)?;
        }
        frontend::execute("", 0, out)
    }

    /// Sends all that has been written, and reads past the answers that are not wanted.
    fn skip_answers(&mut self) -> io::Result<()> {
        while self.unanswered > 0 {
            self.unanswered -= usize::from(matches!(self.receive()?, Message::CommandComplete(_)));
        }
        Ok(())
    }

    /// `None` at the end of the answer. `kinds` keeps the columns' types from one row to the next.
    fn next_row(&mut self, kinds: &mut Vec<u32>) -> io::Result<Option<Row>> {
        loop {
            match self.receive()? {
                Message::RowDescription(body) => *kinds = body.fields().map(|field| Ok(field.type_oid())).collect()?,
                Message::DataRow(body) => {
                    let ranges: Vec<_> = body.ranges().collect()?;
                    let fields = ranges.into_iter().map(|range| range.map(|range| &body.buffer()[range]));
                    let row = fields.zip(&*kinds).map(|(bytes, &kind)| decode(kind, bytes)).collect::<Option<_>>();
                    return Ok(Some(Row(row.ok_or_else(|| io::Error::other("a column has an unknown type"))?)));
                }
                Message::ReadyForQuery(_) => return Ok(None),
                _ => {}
            }
        }
    }
}

fn decode(kind: u32, bytes: Option<&[u8]>) -> Option<Value> {
    let Some(bytes) = bytes else { return Some(Value::Null) };
    Some(match kind {
        INT8 => Value::Int(i64::from_be_bytes(bytes.try_into().ok()?)),
        INT4 => Value::Int(i32::from_be_bytes(bytes.try_into().ok()?).into()),
        FLOAT8 => Value::Real(f64::from_be_bytes(bytes.try_into().ok()?)),
        TEXT => Value::Text(String::from_utf8_lossy(bytes).into()),
        BYTEA => Value::Bytes(bytes.into()),
        _ => return None,
    })
}

impl Driver for Connection {
    fn run(&mut self, sql: &str, values: &[Value], each: EachRow) -> Result {
        self.ask(sql, values, true).map_err(database_error)?;
        frontend::sync(&mut self.output);
        self.skip_answers().map_err(database_error)?;
        let mut kinds = Vec::new();
        while let Some(row) = self.next_row(&mut kinds).map_err(database_error)? {
            each(row)?;
        }
        Ok(())
    }

    /// It saves a round trip, during which no other node could write.
    fn send(&mut self, sql: &str, values: &[Value]) -> Result {
        if self.output.len() > MAX_UNSENT {
            return self.run(sql, values, &mut |_| Ok(()));
        }
        self.unanswered += 1;
        self.ask(sql, values, false).map_err(database_error)
    }

    fn script(&mut self, sql: &str) -> Result {
        // After an error PostgreSQL skips all up to a `Sync`, and a `COMMIT` then undoes the transaction.
        let has_unanswered = std::mem::take(&mut self.unanswered) > 0;
        if has_unanswered {
            frontend::sync(&mut self.output);
        }
        frontend::query(sql, &mut self.output).map_err(database_error)?;
        for _ in 0..=usize::from(has_unanswered) {
            while !matches!(self.receive().map_err(database_error)?, Message::ReadyForQuery(_)) {}
        }
        Ok(())
    }

    fn begin(&mut self, writes: bool) -> Result {
        self.script(if writes { BEGIN_WRITE } else { "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" })
    }
}
