//! The manual's examples read cleanly, and its pictures show them. `BLESS=1` draws the pictures again.

use std::path::Path;

use blockfall_engine::Piece;
use blockfall_formats::pieces;
use blockfall_formats::words::Language;

const ENGLISH: &str = include_str!("../../docs/pieces.md");

/// Each fenced example, beginning with its kind.
fn examples(page: &str) -> Vec<&str> {
    page.split("```").skip(1).step_by(2).collect()
}

/// The states side by side, with each cell's digit on it.
fn picture(piece: &Piece) -> String {
    const CELL: u32 = 28;
    let [red, green, blue] = piece.color.unwrap_or([0xf1, 0x78, 0xb9]);
    let rows = piece.states.iter().map(|state| u32::from(state.height())).max().unwrap();
    let (mut cells, mut left) = (String::new(), CELL / 2);
    for state in &piece.states {
        for (x, y) in (0..state.height()).flat_map(|y| (0..state.width()).map(move |x| (x, y))) {
            let (fill, ink, digit) = match state.is_filled(x, state.height() - 1 - y) {
                true => (format!("#{red:02x}{green:02x}{blue:02x}"), "#10131c", 1),
                false => ("#191e2b".to_owned(), "#8d97b0", 0),
            };
            let (x, y) = (left + u32::from(x) * CELL, CELL / 2 + u32::from(y) * CELL);
            cells += &format!(r#"<rect x="{x}" y="{y}" width="26" height="26" rx="4" fill="{fill}"/>"#);
            cells += &format!("<text x=\"{}\" y=\"{}\" fill=\"{ink}\">{digit}</text>\n", x + 13, y + 18);
        }
        left += (u32::from(state.width()) + 1) * CELL;
    }
    let size = format!(r#"width="{}" height="{}""#, left - CELL / 2 - 2, (rows + 1) * CELL - 2);
    let font = r#"font-family="monospace" font-size="15" text-anchor="middle""#;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" {size} {font}>\n<rect {size} rx=\"10\" fill=\"#10131c\"/>\n{cells}</svg>\n"
    )
}

#[test]
fn each_example_reads_cleanly_and_has_its_picture() {
    let as_file = |example: &str| match example.split_once('\n')? {
        ("xml", block) if block.starts_with("<block") => {
            Some(format!("<tetris-blocks><blocks>{block}</blocks></tetris-blocks>"))
        }
        ("xml" | "txt", file) => Some(file.to_owned()),
        _ => None,
    };
    let files: Vec<String> = examples(ENGLISH).into_iter().filter_map(as_file).collect();
    assert_eq!(files.len(), 4);
    for text in &files {
        let file = pieces::read(text.as_bytes(), Language::English).unwrap();
        assert_eq!(file.warnings, []);
        let piece = &file.set.pieces()[0];
        let name = format!("pictures/{}.svg", piece.name.to_lowercase());
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(&name);
        if std::env::var_os("BLESS").is_some() {
            std::fs::write(&path, picture(piece)).unwrap();
        }
        assert!(ENGLISH.contains(&name));
        assert_eq!(std::fs::read_to_string(path).unwrap(), picture(piece), "{name}");
    }
    let ragged = pieces::read(files[0].replace("111", "11").as_bytes(), Language::English).unwrap_err();
    assert!(ENGLISH.contains(&ragged[0].report("mine.xml", Language::English)));
}

#[test]
fn every_language_has_the_same_examples_and_lists_every_set() {
    for page in [ENGLISH, include_str!("../../docs/pieces.zh-Hans.md"), include_str!("../../docs/pieces.zh-Hant.md")] {
        assert_eq!(examples(page), examples(ENGLISH));
        assert!(pieces::BUILT_IN.iter().all(|name| page.contains(&format!("`{name}`"))));
    }
}
