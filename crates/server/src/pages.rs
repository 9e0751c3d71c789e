//! The pages for operators. The rooms' thread answers them, so an answer shows that it runs.

use blockfall_community::CommunityStats;
use blockfall_host::Response;
use blockfall_net::HubStats;

pub fn answer(path: &str, stats: HubStats, community: CommunityStats) -> Option<Response> {
    match path {
        "/healthz" if stats.is_draining => Some(health("stopping\n").with_status("503 Service Unavailable")),
        // Rooms need no database, so a proxy should go on sending players here.
        "/healthz" if !community.is_database_up => Some(health("ok, but the database has failed\n")),
        "/healthz" => Some(health("ok\n")),
        "/metrics" => Some(Response::ok("text/plain; version=0.0.4; charset=utf-8", metrics(stats, community))),
        _ => None,
    }
}

fn health(text: &str) -> Response {
    Response::ok("text/plain; charset=utf-8", text)
}

/// In Prometheus's text format.
fn metrics(stats: HubStats, community: CommunityStats) -> String {
    let metrics = [
        ("clients", "gauge", "Connected players and watchers.", stats.clients as u64),
        ("rooms", "gauge", "Open rooms.", stats.rooms as u64),
        ("matches", "gauge", "Running matches.", stats.matches as u64),
        ("bots", "gauge", "Bots in running matches.", stats.bots as u64),
        ("messages_total", "counter", "Messages from clients.", stats.messages),
        ("refusals_total", "counter", "Connections closed with a reason.", stats.refusals),
        (
            "database_up",
            "gauge",
            "0 from a failure of the database until a write succeeds.",
            community.is_database_up.into(),
        ),
        ("requests_total", "counter", "Requests to the community.", community.requests),
        ("refused_requests_total", "counter", "Requests that were refused or failed.", community.refusals),
        ("entries_total", "counter", "Replays that were accepted.", community.entries),
    ];
    let lines = |name, kind, help, value: f64| {
        format!("# HELP blockfall_{name} {help}\n# TYPE blockfall_{name} {kind}\nblockfall_{name} {value}\n")
    };
    let writing = "Time spent writing to the database, which one node does at a time.";
    metrics.map(|(name, kind, help, value)| lines(name, kind, help, value as f64)).concat()
        + &lines("write_seconds_total", "counter", writing, community.writing_time.as_secs_f64())
}
