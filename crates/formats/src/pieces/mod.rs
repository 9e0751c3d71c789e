//! Piece files (`blocks.xml` and `blocks.txt`), and the built-in sets.
//!
//! ```
//! use blockfall_formats::{pieces, words::Language};
//!
//! let file = pieces::read(b"block \"Cross\"\n010 111 010", Language::English).unwrap();
//! assert_eq!(file.set.pieces()[0].states[0].cell_count(), 5);
//! assert!(pieces::write(&file.set).contains("<definition>010 111 010</definition>"));
//! ```

mod attributes;
mod built_in;
mod decode;
mod element;
mod findings;
mod grid;
mod layout;
mod meaning;
mod polyominoes;
mod turns;
mod txt;
mod xml;

use blockfall_engine::PieceSet;

pub use attributes::parse_color;
pub use built_in::{BUILT_IN, built_in, built_in_name};
pub use layout::Layout;
pub use turns::turns;

use crate::Fault;
use crate::words::Language;
use findings::Findings;

/// The size of the largest piece file.
pub const MAX_BYTES: usize = 4 << 20;

/// A piece file that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PieceFile {
    /// Its pieces.
    pub set: PieceSet,
    /// What is odd about it, in the file's order.
    pub warnings: Vec<Fault>,
    /// All else that it holds, for writing it again.
    pub layout: Layout,
}

/// Reads either form, in any usual encoding. `language` chooses between GBK and Big5 where the bytes fit both.
///
/// # Errors
/// Every fault, up to a thousand, in the file's order.
pub fn read(bytes: &[u8], language: Language) -> Result<PieceFile, Vec<Fault>> {
    if bytes.len() > MAX_BYTES {
        let start = crate::Place { line: 1, column: 1 };
        return Err(vec![Fault::new("pieces-too-big").with("mebibytes", MAX_BYTES >> 20).at(start)]);
    }
    let mut findings = Findings::default();
    let decoded = decode::decode(bytes, language, &mut findings);
    let text = decoded.text.as_str();
    let file = match text.trim_start().starts_with('<') || text.contains("</") && !txt::has_block(text) {
        true => xml::parse(text, &mut findings),
        false => txt::parse(text, &mut findings),
    };
    let pieces = meaning::pieces(&file, &mut findings);
    let warnings = findings.into_warnings(text, &pieces)?;
    let set = PieceSet::new(pieces).expect("whatever passes a limit has a fault");
    Ok(PieceFile { set, warnings, layout: Layout::new(file, decoded.style) })
}

/// A set as a `blocks.xml` that Tetris# also opens. To keep a file's comments, use [`Layout::write`].
pub fn write(set: &PieceSet) -> String {
    Layout::default().write(set, &[])
}
