//! What is written is read back, by us and by a strict reader.

use blockfall_engine::{Piece, PieceSet, Shape};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const BY_HAND: &str = r##"<?xml version="1.0" encoding="utf-8" ?>
<!-- Mine -->
<tetris-blocks version="2">
	<author>A &amp; B</author>
	<blocks>
		<!-- before dot -->
		<block id="1">
			<name>Dot</name>
			<sound file="a.wav"/>
			<rotations>
				<rotation>
					<definition>1</definition>
				</rotation>
			</rotations>
		</block> <!-- after dot -->
		<!-- before pair -->
		<block color="#ff8800" weight="2">
			<name>Pair</name>
			<rotations>
				<rotation><definition>11</definition></rotation> <!-- flat -->
				<rotation><definition>1 1</definition><!-- upright --></rotation>
			</rotations>
		</block>
		<!--<block/>-->
	</blocks>
</tetris-blocks>"##;

/// Reads as Tetris# does: well-formed XML, exact names in no namespace, and single spaces between rows.
#[track_caller]
pub fn assert_strict(text: &str, set: &PieceSet) {
    use roxmltree::Node;
    fn children<'a>(node: Node<'a, 'a>, name: &'a str) -> impl Iterator<Item = Node<'a, 'a>> {
        node.children().filter(move |child| child.tag_name() == name.into())
    }
    let text_of = |node: Node| node.children().filter(Node::is_text).filter_map(|node| node.text()).collect::<String>();
    let document = roxmltree::Document::parse(text).unwrap_or_else(|error| panic!("{error} in {text}"));
    let lists = children(document.root(), "tetris-blocks").flat_map(|root| children(root, "blocks"));
    let strict = lists.flat_map(|list| children(list, "block")).map(|block| {
        let rotations = children(block, "rotations").flat_map(|list| children(list, "rotation"));
        let states = rotations.flat_map(|rotation| children(rotation, "definition")).map(text_of);
        (children(block, "name").map(text_of).collect::<String>(), states.collect::<Vec<_>>())
    });
    let ours =
        set.pieces().iter().map(|piece| (piece.name.clone(), piece.states.iter().map(Shape::to_string).collect()));
    assert_eq!(strict.collect::<Vec<_>>(), ours.collect::<Vec<_>>(), "{text}");
    assert_eq!(&read(text).set, set);
}

fn rewritten(text: &str, origins: &[Option<usize>], change: impl FnOnce(&mut Vec<Piece>)) -> String {
    let file = read(text);
    let mut pieces = file.set.pieces().to_vec();
    change(&mut pieces);
    let set = PieceSet::new(pieces).unwrap();
    let text = file.layout.write(&set, origins);
    assert_strict(&text, &set);
    text
}

fn comments(text: &str) -> Vec<&str> {
    text.split("<!--").skip(1).map(|rest| rest.split_once("-->").unwrap().0.trim()).collect()
}

#[test]
fn an_unchanged_file_is_written_as_it_was() {
    for text in [CLEAN, BY_HAND, &format!("\u{feff}{}", BY_HAND.replace('\n', "\r\n"))] {
        assert_eq!(rewritten(text, &[Some(0), Some(1)], |_| {}), text);
    }
    assert_eq!(pieces::write(&read(CLEAN).set), CLEAN);
}

#[test]
fn a_change_touches_only_its_own_place() {
    let text = rewritten(BY_HAND, &[Some(0), Some(1)], |pieces| {
        pieces[0].name = "<b>&\"".into();
        pieces[0].description = Some("Small".into());
        (pieces[1].color, pieces[1].weight) = (None, 1);
    });
    let expected = BY_HAND.replace("Dot</name>", "&lt;b&gt;&amp;\"</name>\n\t\t\t<description>Small</description>");
    assert_eq!(text, expected.replace(r##" color="#ff8800" weight="2""##, ""));
}

#[test]
fn comments_move_with_their_piece_and_outlive_it() {
    let swapped = rewritten(BY_HAND, &[Some(1), Some(0)], |pieces| pieces.swap(0, 1));
    assert_eq!(comments(&swapped), ["Mine", "before pair", "flat", "upright", "before dot", "after dot", "<block/>"]);
    let fewer = rewritten(BY_HAND, &[Some(1), None], |pieces| {
        pieces.swap(0, 1);
        pieces[0].states.pop();
    });
    assert_eq!(comments(&fewer), comments(BY_HAND));
    assert!(fewer.contains("<author>A &amp; B</author>") && !fewer.contains("<sound"));
    assert!(fewer.contains("\n\t\t<block>\n\t\t\t<name>Dot</name>"), "a new piece is indented as the file is");
}

#[test]
fn the_comments_of_a_text_file_become_xml_comments() {
    let text = rewritten(&format!("{CLEAN_TXT}#--> end"), &[Some(0), Some(1)], |_| {});
    assert_eq!(comments(&text), ["Two pieces", "- -> end"]);
}

#[test]
fn a_control_code_that_xml_cannot_hold_is_replaced() {
    let text = pieces::write(&read(edited("Cross", "a&#27;b")).set);
    assert_eq!(read(text).set.pieces()[0].name, "a\u{fffd}b");
    // Found by fuzzing: a vertical tab is also a space.
    assert!(pieces::write(&read("block \"\u{b}\"\n1").set).contains("<name>\u{fffd}</name>"));
}

fn any_piece() -> impl Strategy<Value = Piece> {
    let shape = (1..=10u8, 1..=10u8, any::<u128>())
        .prop_filter_map("no cell", |(w, h, bits)| Shape::from_fn(w, h, |x, y| bits >> (y * 10 + x) & 1 == 1));
    let text =
        |least| proptest::collection::vec(proptest::sample::select(TYPED), least..6).prop_map(|all| all.concat());
    let states = proptest::collection::vec(shape, 1..=16);
    (text(0), proptest::option::of(text(1)), any::<Option<[u8; 3]>>(), 1..=99u32, states).prop_map(
        |(name, description, color, weight, states)| {
            let mut piece = Piece::new(name, states);
            (piece.description, piece.color, piece.weight) = (description, color, weight);
            piece
        },
    )
}

const TYPED: &[&str] =
    &["a", " ", "\t", "\n", "\r", "<b>", "&", "&amp;", "\"", "'", "]]>", "十", "ʮ", "\u{3000}", "\u{85}", "😀", "../"];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_set_comes_back_as_it_was_written(
        pieces in proptest::collection::vec(any_piece(), 1..5),
        origins in proptest::collection::vec(proptest::option::of(0..3usize), 0..5),
    ) {
        let set = PieceSet::new(pieces).unwrap();
        assert_strict(&read(BY_HAND).layout.write(&set, &origins), &set);
    }

    #[test]
    fn a_slip_anywhere_is_read_or_reported(at in 0..BY_HAND.len(), length in 0..4usize, typed in proptest::sample::select(TYPED)) {
        let text = [&BY_HAND[..at], typed, &BY_HAND[(at + length).min(BY_HAND.len())..]].concat();
        match pieces::read(text.as_bytes(), Language::English) {
            Ok(file) => assert_strict(&file.layout.write(&file.set, &[Some(0), Some(1)]), &file.set),
            Err(faults) => prop_assert!(!brief(&faults).is_empty()),
        }
    }
}
