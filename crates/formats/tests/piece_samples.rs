//! Other people's piece files, which are not part of this repository. `BLOCKFALL_SAMPLES` names their folder:
//!
//! ```sh
//! BLOCKFALL_SAMPLES=/absolute/folder cargo test -p blockfall-formats --test piece_samples
//! ```

use std::path::PathBuf;

use blockfall_formats::pieces::{self, PieceFile};
use blockfall_formats::words::Language;

fn sample(name: &str) -> (String, PieceFile) {
    let folder = PathBuf::from(std::env::var_os("BLOCKFALL_SAMPLES").expect("BLOCKFALL_SAMPLES names a folder"));
    let text = std::fs::read_to_string(folder.join(name)).unwrap();
    let file = pieces::read(text.as_bytes(), Language::English).unwrap();
    (text, file)
}

#[test]
fn the_files_of_tetris_sharp_and_its_successors_are_the_sharp_set() {
    for name in ["tetris-sharp.blocks.xml", "tetris-sharp-revised.blocks.txt", "mfx-early.blocks.txt"] {
        let (_, file) = sample(name);
        assert_eq!((Some(file.set), file.warnings), (pieces::built_in("sharp"), Vec::new()), "{name}");
    }
}

#[test]
fn each_xml_file_has_all_its_states_and_is_written_again_byte_for_byte() {
    for name in ["tetris-sharp.blocks.xml", "adjustris-set2.xml", "adjustris-set3.xml", "adjustris-set4.xml"] {
        let (text, file) = sample(name);
        let document = roxmltree::Document::parse(&text).unwrap();
        let definitions = document.descendants().filter(|node| node.has_tag_name("definition"));
        let states = file.set.pieces().iter().flat_map(|piece| &piece.states).map(ToString::to_string);
        assert!(states.eq(definitions.map(|node| node.text().unwrap().to_owned())), "{name}");
        let origins: Vec<_> = (0..file.set.pieces().len()).map(Some).collect();
        assert_eq!(file.layout.write(&file.set, &origins), text, "{name}");
    }
}
