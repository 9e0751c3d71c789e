//! Plain pages, made from the same data as the JSON, in the reader's language.

pub mod picture;

use std::sync::LazyLock;

use blockfall_formats::rules;
use blockfall_formats::words::{self, Catalog, Language};
use serde_json::Value;

use crate::context::Context;
use crate::limits::PAGE_LENGTH;

const SOURCES: [&str; 3] = [
    include_str!("../../locales/en.ftl"),
    include_str!("../../locales/zh-Hans.ftl"),
    include_str!("../../locales/zh-Hant.ftl"),
];
static CATALOGS: LazyLock<Vec<Catalog>> = LazyLock::new(|| {
    Language::ALL.iter().zip(SOURCES).map(|(&language, source)| Catalog::new(language, &[source])).collect()
});

const LOGO: &str = r#"<svg viewBox="0 0 53 35" aria-hidden="true"><rect x="18" width="17" height="17" rx="3"/><rect y="18" width="17" height="17" rx="3"/><rect x="18" y="18" width="17" height="17" rx="3"/><rect x="36" y="18" width="17" height="17" rx="3"/></svg>"#;
/// The menu: each path, and its message.
const PLACES: [(&str, &str); 4] =
    [("tables", "tables"), ("tables/daily", "daily"), ("games", "games"), ("ratings", "ratings")];

/// Makes a page from its data.
pub type View = fn(Page, &Value) -> String;

/// Every `String` below is HTML. Data becomes that only through [`html`].
pub struct Page {
    language: Language,
    base: String,
    path: String,
    /// Where the list begins, from 1.
    from: i64,
    sort: Option<String>,
}

/// A text or a number, escaped for an element or a quoted attribute.
fn html(value: &Value) -> String {
    let text = match value {
        Value::Null => return String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;").replace('\'', "&#39;")
}

/// Its text is isolated, so that a name written from right to left does not turn its line round.
fn link(url: &Value, text: &str) -> String {
    format!(r#"<a href="{}"><bdi>{text}</bdi></a>"#, html(url))
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// A whole number, with commas between its thousands.
fn grouped(number: &Value) -> String {
    let mut digits = number.as_u64().unwrap_or(0).to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

fn clock(entry: &Value) -> String {
    let ms = entry["time_ms"].as_u64().unwrap_or(0);
    format!("{}:{:02}.{:03}", ms / 60_000, ms / 1000 % 60, ms % 1000)
}

/// What an entry is ranked by: the heading's id, and the figure.
fn result(setup: &Value, entry: &Value) -> (&'static str, String) {
    match setup["ranking"].as_str() {
        Some("time" | "lasted") => ("time", clock(entry)),
        Some("grade") => {
            let parts = [html(&entry["grade"]), html(&entry["level"]), clock(entry)];
            ("grade", parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" · "))
        }
        _ => ("score", grouped(&entry["score"])),
    }
}

impl Page {
    pub fn new(cx: &Context) -> Self {
        let [base, path] = [&cx.base, cx.request.path.trim_end_matches('/')].map(|text| html(&text.into()));
        let sort = cx.id_option("sort").ok().flatten();
        Self { language: cx.language(), base, path, from: cx.from().unwrap_or(1), sort }
    }

    pub fn tables(self, data: &Value) -> String {
        let row = |table: &Value| vec![link(&table["url"], &self.title_of(table)), grouped(&table["players"])];
        let rows = items(&data["tables"]).iter().map(row);
        let body = self.grid("tables", &["table", "players"], rows.collect()) + &self.pager(data);
        self.frame(&self.say("tables"), &self.say("tables-about"), None, &body)
    }

    pub fn table(self, data: &Value) -> String {
        let (setup, entries, own) = (&data["setup"], items(&data["entries"]), &data["own"]);
        let row = |entry: &Value| {
            let name = link(&entry["player"], &html(&entry["name"]));
            let seconds = entry["time_ms"].as_f64().unwrap_or(0.0).max(1.0) / 1000.0;
            vec![
                grouped(&entry["rank"]),
                if entry == own { format!("<mark>{name}</mark>") } else { name },
                result(setup, entry).1,
                grouped(&entry["lines"]),
                format!("{:.2}", entry["pieces"].as_f64().unwrap_or(0.0) / seconds),
                html(&entry["date"]),
                self.replay(entry),
            ]
        };
        let headings = ["rank", "player", result(setup, &Value::Null).0, "lines", "pace", "date", ""];
        let mut about = self.count("player-count", &data["players"]);
        if let Some(best) = entries.first().filter(|best| best["rank"] == 1) {
            about += &format!(
                " · {}",
                self.with("best", &[("name", html(&best["name"])), ("result", result(setup, best).1)])
            );
        }
        // The entry of the player in the query is shown even if it is on another page.
        let mut shown: Vec<_> =
            entries.iter().chain(Some(own).filter(|own| !own.is_null() && !entries.contains(own))).collect();
        shown.sort_by_key(|entry| entry["rank"].as_i64());
        let grid = self.grid("entries", &headings, shown.into_iter().map(row).collect());
        let (play, proof) = (self.play(data, ""), self.say("proof"));
        let body = format!("{play}{grid}{}<p><small>{proof}</small></p>", self.pager(data));
        self.frame(&self.title_of(data), &about, Some(format!("{}.png", html(&data["url"]))), &body)
    }

    pub fn gallery(self, data: &Value) -> String {
        let tab = |sort| {
            let is_here = self.sort.as_deref().unwrap_or("new") == sort;
            self.tab(&format!("games?sort={sort}"), &format!("sort-{sort}"), is_here)
        };
        let tabs = ["new", "played", "easy", "hard"].map(tab).concat();
        let body = format!(r#"<nav class="sorts">{tabs}</nav>{}{}"#, self.cards(&data["games"]), self.pager(data));
        self.frame(&self.say("games"), &self.say("games-about"), None, &body)
    }

    pub fn game(self, data: &Value) -> String {
        let author = self.with("by", &[("name", link(&data["player"], &html(&data["author"])))]);
        let mut body = format!("<p>{author} · {}</p>", self.facts(data));
        if let original @ Value::Object(_) = &data["remix_of"] {
            let credit =
                [("title", link(&original["url"], &html(&original["title"]))), ("name", html(&original["author"]))];
            body += &format!("<p>{}</p>", self.with("remix", &credit));
        }
        body += &self.play(data, &link(&data["table"], &self.say("table")));
        body += &format!(r#"<p class="dim">{}</p>"#, self.setup(&data["setup"]));
        let about = Some(html(&data["description"])).filter(|about| !about.is_empty());
        self.frame(
            &html(&data["title"]),
            &about.unwrap_or_else(|| self.say("game-about")),
            Some(html(&data["picture"])),
            &body,
        )
    }

    pub fn player(self, data: &Value) -> String {
        let row = |entry: &Value| {
            let table = &entry["table"];
            let url = format!(
                "{}?player={}",
                table["url"].as_str().unwrap_or_default(),
                data["id"].as_str().unwrap_or_default()
            );
            vec![
                format!("{}<small> / {}</small>", grouped(&entry["rank"]), grouped(&table["players"])),
                link(&url.into(), &self.title_of(table)),
                result(&table["setup"], entry).1,
                self.replay(entry),
            ]
        };
        let mut about = self.with("joined", &[("date", html(&data["joined"]))]);
        if let rating @ Value::Object(_) = &data["rating"] {
            about += &format!(" · {} {} ± {}", self.say("rating"), html(&rating["rating"]), html(&rating["deviation"]));
        }
        let (rows, has_games): (Vec<_>, _) =
            (items(&data["entries"]).iter().map(row).collect(), !items(&data["games"]).is_empty());
        let mut body = String::new();
        if !rows.is_empty() || !has_games {
            body = self.grid("results", &["rank", "table", "result", ""], rows) + &self.pager(data);
        }
        if has_games {
            body += &format!("<h2>{}</h2>{}", self.say("games"), self.cards(&data["games"]));
        }
        self.frame(&html(&data["name"]), &about, None, &body)
    }

    pub fn ratings(self, data: &Value) -> String {
        let row = |line: &Value| {
            let rating = format!("{} ± {}", html(&line["rating"]), html(&line["deviation"]));
            let wins = format!("{} / {}", html(&line["wins"]), html(&line["matches"]));
            vec![grouped(&line["rank"]), link(&line["player"], &html(&line["name"])), rating, wins]
        };
        let rows = items(&data["players"]).iter().map(row).collect();
        let body = self.grid("ratings", &["rank", "player", "rating", "wins"], rows) + &self.pager(data);
        self.frame(&self.say("ratings"), &self.say("ratings-about"), None, &body)
    }

    pub fn refusal(self, data: &Value) -> String {
        let title = self.say(if data["error"] == "not-found" { "not-found" } else { "refused" });
        let reason = self.text(&format!("error-{}", html(&data["error"])), &[]);
        self.frame(&title, &reason.unwrap_or_else(|| html(&data["message"])), None, "")
    }

    fn say(&self, id: &str) -> String {
        self.with(id, &[])
    }

    fn with(&self, id: &str, values: &[(&str, String)]) -> String {
        let values: Vec<_> = values.iter().map(|(name, text)| (*name, text.as_str().into())).collect();
        self.text(id, &values).unwrap_or_else(|| id.into())
    }

    fn count(&self, id: &str, count: &Value) -> String {
        let values = [("count", count.as_i64().unwrap_or(0).into()), ("digits", grouped(count).into())];
        self.text(id, &values).unwrap_or_else(|| id.into())
    }

    fn text(&self, id: &str, values: &[(&str, words::Value)]) -> Option<String> {
        CATALOGS.get(self.language as usize).unwrap_or(&CATALOGS[0]).text(id, values).map(String::from)
    }

    fn setup(&self, setup: &Value) -> String {
        let given = |name| Some(html(&setup[name])).filter(|text| !text.is_empty());
        let built_in = |kind| given(kind).map(|name| self.text(&format!("{kind}-{name}"), &[]).unwrap_or(name));
        let mode = self.with(&format!("mode-{}", html(&setup["mode"])), &[("goal", html(&setup["goal"]))]);
        // The pieces that a ruleset comes with need no mention.
        let has_usual_set =
            given("rules").and_then(|name| rules::built_in(&name)).map(|rules| rules.default_set.clone())
                == given("set");
        let parts = [
            Some(mode),
            given("date"),
            built_in("rules").or_else(|| Some(self.say("own-rules"))),
            built_in("set").filter(|_| !has_usual_set),
            given("set").is_none().then(|| self.count("drawn-pieces", &setup["piece_count"])),
            given("level").map(|level| self.with("level", &[("level", level)])),
            (setup["steady"] == true).then(|| self.say("steady")),
            (setup["fixed_seed"] == true).then(|| self.say("fixed-seed")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    /// A game with built-in rules and pieces does not get to name their table.
    fn title_of(&self, table: &Value) -> String {
        let setup = &table["setup"];
        let is_fixed = setup["fixed_seed"] == true || setup["board"] == true;
        let is_built_in = !setup["rules"].is_null() && !setup["set"].is_null() && !is_fixed;
        match (html(&table["daily"]), html(&table["game"])) {
            (day, _) if !day.is_empty() => format!("{} · {day}", self.say("daily")),
            (_, game) if !game.is_empty() && !is_built_in => game,
            _ => self.setup(setup),
        }
    }

    /// A link that shows it in the browser game.
    fn replay(&self, entry: &Value) -> String {
        format!(r#"<a href="{}#play=replays/{}">{}</a>"#, self.base, entry["id"], self.say("replay"))
    }

    /// The pieces, the button that plays them, and any other link.
    fn play(&self, data: &Value, other: &str) -> String {
        let pieces = picture::svg(data["code"].as_str().unwrap_or_default());
        // The game fetches the set-up itself, and so knows which table it plays for.
        let path = html(&data["url"]).replacen(&self.base, "", 1);
        let button = format!(r#"<a class="button" href="{}#play={path}">{}</a>"#, self.base, self.say("play"));
        format!(r#"<section class="play">{pieces}<p>{button}{other}</p></section>"#)
    }

    fn facts(&self, game: &Value) -> String {
        let difficulty = self.say(&format!("difficulty-{}", game["difficulty"].as_str().unwrap_or("unknown")));
        format!("{difficulty} · {}", self.count("player-count", &game["plays"]))
    }

    fn cards(&self, games: &Value) -> String {
        let card = |game: &Value| {
            let (url, picture, title) = (html(&game["url"]), html(&game["picture"]), html(&game["title"]));
            let author = self.with("by", &[("name", format!("<bdi>{}</bdi>", html(&game["author"])))]);
            format!(
                r#"<a href="{url}"><img src="{picture}" width="1200" height="630" loading="lazy" alt=""><b><bdi>{title}</bdi></b><small>{author}</small><small>{}</small></a>"#,
                self.facts(game)
            )
        };
        match items(games) {
            [] => self.empty(),
            games => format!(r#"<div class="cards">{}</div>"#, games.iter().map(card).collect::<String>()),
        }
    }

    fn grid(&self, class: &str, headings: &[&str], rows: Vec<Vec<String>>) -> String {
        if rows.is_empty() {
            return self.empty();
        }
        let head: String = headings
            .iter()
            .map(|id| format!("<th>{}", if id.is_empty() { String::new() } else { self.say(id) }))
            .collect();
        let rows: String = rows.iter().map(|cells| format!("\n<tr><td>{}", cells.join("<td>"))).collect();
        format!(r#"<table class="{class}"><tr>{head}{rows}</table>"#)
    }

    fn empty(&self) -> String {
        format!(r#"<p class="empty">{}</p>"#, self.say("empty"))
    }

    fn tab(&self, path: &str, id: &str, is_here: bool) -> String {
        let here = if is_here { r#" aria-current="page""# } else { "" };
        format!(r#"<a href="{}{path}"{here}>{}</a>"#, self.base, self.say(id))
    }

    /// Links to the pages before and after this one.
    fn pager(&self, data: &Value) -> String {
        let sort = self.sort.as_ref().map(|sort| format!("&amp;sort={sort}")).unwrap_or_default();
        let before = format!("{}?from={}{sort}", self.path, (self.from - PAGE_LENGTH).max(1));
        let before = (self.from > 1).then(|| self.tab(&before, "previous", false));
        let after = (!data["next"].is_null()).then(|| link(&data["next"], &self.say("next")));
        match [before, after].into_iter().flatten().collect::<String>() {
            links if links.is_empty() => links,
            links => format!(r#"<nav class="pager">{links}</nav>"#),
        }
    }

    /// `title` and `about` have no markup, since a link's preview shows them too.
    fn frame(&self, title: &str, about: &str, picture: Option<String>, body: &str) -> String {
        let (Self { base, path, .. }, language, style) = (self, self.language.tag(), include_str!("style.css"));
        let here = PLACES.iter().rfind(|place| path.starts_with(place.0));
        let menu = PLACES.map(|place| self.tab(place.0, place.1, here == Some(&place))).concat();
        let picture = picture.map(|url| {
            format!(
                r#"<meta property="og:image" content="{url}"><meta name="twitter:card" content="summary_large_image">"#
            )
        });
        format!(
            r##"<!doctype html>
<html lang="{language}"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Blockfall</title><meta name="description" content="{about}">
<meta property="og:site_name" content="Blockfall"><meta property="og:type" content="website"><meta property="og:url" content="{base}{path}">
<meta property="og:title" content="{title}"><meta property="og:description" content="{about}">{}
<meta name="theme-color" content="#11142a"><link rel="icon" href="{base}icon.svg"><style>{style}</style>
<header><a href="{base}">{LOGO}Blockfall</a><nav>{menu}</nav></header>
<main><h1><bdi>{title}</bdi></h1><p class="dim"><bdi>{about}</bdi></p>
{body}</main></html>
"##,
            picture.unwrap_or_default()
        )
    }
}
