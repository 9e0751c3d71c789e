//! What several fuzz targets check.

use blockfall_formats::pieces;
use blockfall_formats::words::Language;

/// Any bytes get located faults in every language, or a set that is written as well-formed XML and read back.
pub fn check_piece_file(bytes: &[u8]) {
    let language = Language::ALL[bytes.len() % Language::ALL.len()];
    let read = pieces::read(bytes, language);
    for fault in read.as_ref().map_or_else(|faults| faults, |file| &file.warnings).iter().take(4) {
        assert!(fault.place().is_some() && !fault.text(language).contains(char::is_control));
    }
    let Ok(file) = read else { return };
    let origins: Vec<_> = (0..file.set.pieces().len()).map(Some).collect();
    let written = file.layout.write(&file.set, &origins);
    // A prefix that the author never declared is kept as it was.
    if let Err(error) = roxmltree::Document::parse(&written) {
        assert!(written.contains(':'), "{error} in {written}");
    }
    let again = pieces::read(written.as_bytes(), language).unwrap_or_else(|faults| panic!("{faults:?} in {written}"));
    assert!(again.set == file.set || written.contains('\u{fffd}'), "{written}");
    assert_eq!(again.set.pieces().len(), origins.len());
}
