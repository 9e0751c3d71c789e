//! From bytes, as some editor saved them, to text.

use std::borrow::Cow;

use encoding_rs::{BIG5, Encoding, GB18030, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::findings::Findings;
use crate::Fault;
use crate::words::Language;

/// Habits of a file that are kept when it is written again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Style {
    pub byte_order_mark: bool,
    pub carriage_returns: bool,
}

pub(super) struct Decoded {
    /// Every line ends in `\n`.
    pub text: String,
    pub style: Style,
}

enum Certainty {
    Sure,
    Guessed(&'static Encoding),
    Damaged,
}

pub(super) fn decode(bytes: &[u8], language: Language, findings: &mut Findings) -> Decoded {
    let marked = Encoding::for_bom(bytes);
    let (text, certainty) = match (utf32(bytes), marked.or_else(|| unmarked_utf16(bytes))) {
        (Some(text), _) => (text.into(), Certainty::Sure),
        (None, Some((encoding, mark))) => match encoding.decode_without_bom_handling(&bytes[mark..]) {
            (_, true) if encoding == UTF_8 => narrow(&bytes[mark..], language),
            (text, true) => (text, Certainty::Damaged),
            (text, false) => (text, Certainty::Sure),
        },
        (None, None) => narrow(bytes, language),
    };
    let style = Style { byte_order_mark: marked.is_some(), carriage_returns: text.contains("\r\n") };
    // DOS ends a file with Ctrl-Z, and an interrupted write can leave zeros.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    let text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
    match certainty {
        _ if text.contains('\0') => match text.to_ascii_lowercase().contains("block") {
            true => findings.stop(text.find('\0').unwrap_or(0), Fault::new("pieces-bad-bytes")),
            false => findings.stop(0, Fault::new("pieces-not-pieces")),
        },
        Certainty::Sure => {}
        Certainty::Guessed(encoding) => {
            let first = text.find(|c: char| !c.is_ascii()).unwrap_or(0);
            findings.warn(first, Fault::new("pieces-encoding-guessed").with("encoding", encoding.name()));
        }
        Certainty::Damaged => findings.error(text.find('\u{fffd}').unwrap_or(0), Fault::new("pieces-bad-bytes")),
    }
    Decoded { text, style }
}

fn utf32(bytes: &[u8]) -> Option<String> {
    let unit = match bytes {
        [0xff, 0xfe, 0, 0, ..] => u32::from_le_bytes,
        [0, 0, 0xfe, 0xff, ..] => u32::from_be_bytes,
        _ => return None,
    };
    bytes.as_chunks().0.iter().map(|&four| char::from_u32(unit(four))).collect()
}

/// Both forms of file begin with an ASCII character.
fn unmarked_utf16(bytes: &[u8]) -> Option<(&'static Encoding, usize)> {
    match bytes {
        [1..=0x7f, 0, ..] => Some((UTF_16LE, 0)),
        [0, 1..=0x7f, ..] => Some((UTF_16BE, 0)),
        _ => None,
    }
}

/// Text in an encoding that agrees with ASCII. The declaration is only a hint: editors do not update it.
fn narrow(bytes: &[u8], language: Language) -> (Cow<'_, str>, Certainty) {
    let declared = declared(bytes).filter(|&encoding| encoding != UTF_8 && encoding.is_ascii_compatible());
    let as_declared = || declared.and_then(|encoding| fitting(encoding, bytes));
    if let Some(text) = utf8(bytes) {
        // A few Chinese characters are by chance also UTF-8, though never of other Chinese characters.
        let doubtful = !text.is_ascii() && text.chars().all(|c| c.len_utf8() <= 2);
        let declared_chinese = declared.is_some_and(|encoding| [GBK, GB18030, BIG5].contains(&encoding));
        if !(doubtful && (declared_chinese || is_unlikely(text)) && chinese(bytes, language).is_some()) {
            return (text.into(), Certainty::Sure);
        }
    }
    if let Some(text) = as_declared() {
        return (text, Certainty::Sure);
    }
    let guess = guess(bytes);
    let is_western = language == Language::English && guess == WINDOWS_1252 && has_accented_words(bytes);
    if let Some(found) = chinese(bytes, language).filter(|_| !is_western) {
        return found;
    }
    let lossy = String::from_utf8_lossy(bytes);
    let damaged = lossy.matches('\u{fffd}').count();
    let is_mostly_utf8 = lossy.chars().filter(|c| !c.is_ascii()).count() > 2 * damaged;
    match fitting(guess, bytes).filter(|_| !is_mostly_utf8) {
        Some(text) => (text, Certainty::Guessed(guess)),
        None => (lossy, Certainty::Damaged),
    }
}

/// Allows a file that was cut short inside a character, so that the cut is what gets reported.
fn utf8(bytes: &[u8]) -> Option<&str> {
    match str::from_utf8(bytes) {
        Err(error) if error.error_len().is_none() => str::from_utf8(&bytes[..error.valid_up_to()]).ok(),
        result => result.ok(),
    }
}

fn chinese(bytes: &[u8], language: Language) -> Option<(Cow<'_, str>, Certainty)> {
    match (fitting(GBK, bytes), fitting(BIG5, bytes)) {
        (Some(_), Some(big5)) if language == Language::TraditionalChinese => Some((big5, Certainty::Guessed(BIG5))),
        (Some(gbk), Some(_)) => Some((gbk, Certainty::Guessed(GBK))),
        (gbk, big5) => Some((gbk.or(big5)?, Certainty::Sure)),
    }
}

/// GBK maps the commonest Big5 characters to private use, which nobody types.
fn fitting<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Option<Cow<'a, str>> {
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    (!text.contains(|c| ('\u{e000}'..='\u{f8ff}').contains(&c))).then_some(text)
}

/// Whether all that is not ASCII is lone phonetic signs and the like: GBK's 十 is UTF-8's ʮ.
pub(super) fn is_unlikely(text: &str) -> bool {
    let is_rare = |c| matches!(c, '\u{180}'..='\u{36f}' | '\u{460}'..='\u{52f}' | '\u{700}'..='\u{77f}');
    let is_lone = |word: &str| word.chars().all(|c| is_rare(c) || c.is_ascii_uppercase());
    let mut words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphabetic());
    !text.is_ascii() && words.all(|word| word.is_ascii() || is_lone(word))
}

/// Whether the high bytes stand in words that are mostly ASCII letters: `Würfel` in Latin-1 is also valid GBK.
fn has_accented_words(bytes: &[u8]) -> bool {
    let words = bytes.split(|byte| byte.is_ascii() && !byte.is_ascii_alphabetic()).filter(|word| !word.is_ascii());
    let (accented, all) = words.fold((0, 0), |(accented, all), word| {
        let is_alphabetic = WINDOWS_1252.decode_without_bom_handling(word).0.chars().all(char::is_alphabetic);
        let letters = word.iter().filter(|byte| byte.is_ascii()).count();
        (accented + usize::from(is_alphabetic && letters >= 3 && 2 * letters > word.len()), all + 1)
    });
    2 * accented > all
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE: usize = 32 << 10;
    let start = Encoding::ascii_valid_up_to(bytes).saturating_sub(16);
    let end = bytes.len().min(start + SAMPLE);
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(&bytes[start..end], end == bytes.len());
    detector.guess(None, false)
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let start = bytes.trim_ascii_start();
    let head = String::from_utf8_lossy(&start[..start.len().min(200)]).to_ascii_lowercase();
    let (_, value) = head.strip_prefix("<?xml")?.split('>').next()?.split_once("encoding")?;
    let label = value.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c)).find(|word| !word.is_empty())?;
    match label {
        "cp936" | "ms936" => Some(GBK),
        "cp950" | "ms950" => Some(BIG5),
        _ => Encoding::for_label(label.as_bytes()),
    }
}
