//! A game's pieces as a picture: SVG in a page, and PNG for a link's preview.

use std::fmt::Write;

use blockfall_engine::rules::Hue;

use crate::tables::setups::game_of;

const MAX_PIECES: usize = 24;
/// The size that link previews have.
const WIDTH: usize = 1200;
const HEIGHT: usize = 630;
const MARGIN: usize = 60;
const MAX_CELL: usize = 72;
const GROUND: u32 = 0x11142a;
const COLORS: [(Hue, u32); 8] = [
    (Hue::Magenta, 0xee68d0),
    (Hue::Cyan, 0x3ecbe9),
    (Hue::Yellow, 0xf7d255),
    (Hue::Green, 0x66d36f),
    (Hue::Blue, 0x6488f6),
    (Hue::Orange, 0xf89e46),
    (Hue::Purple, 0xb873f1),
    (Hue::Red, 0xf36072),
];

/// The first pieces in rows, measured in half cells so that each can be centred.
struct Sheet {
    colors: Vec<u32>,
    /// Left, top, and the piece.
    cells: Vec<(usize, usize, usize)>,
    width: usize,
    height: usize,
}

impl Sheet {
    fn of(code: &str) -> Option<Self> {
        let game = game_of(code)?;
        let pieces = game.setup().pieces.pieces();
        let shapes: Vec<_> =
            (0..pieces.len().min(MAX_PIECES)).map(|index| game.preview_shape(index as u16).trimmed()).collect();
        let rows: Vec<_> = shapes.chunks((2 * shapes.len()).isqrt() + 1).collect();
        let width_of =
            |row: &[blockfall_engine::Shape]| row.iter().map(|shape| usize::from(shape.width()) + 1).sum::<usize>() - 1;
        let widest = rows.iter().map(|row| width_of(row)).max()?;
        let (mut cells, mut top, mut piece) = (Vec::new(), 0, 0);
        for row in rows {
            let (mut left, tallest) =
                (widest - width_of(row), usize::from(row.iter().map(|shape| shape.height()).max()?));
            for shape in row {
                let bottom = top + tallest + usize::from(shape.height()) - 2;
                cells.extend(
                    shape.cells().map(|(x, y)| (left + 2 * usize::from(x), bottom - 2 * usize::from(y), piece)),
                );
                (left, piece) = (left + 2 * usize::from(shape.width()) + 2, piece + 1);
            }
            top += 2 * tallest + 2;
        }
        let color = |index: usize| {
            let by_hue = COLORS.iter().find(|(hue, _)| Some(*hue) == game.hue(index as u16));
            // A piece may be drawn in a colour that would be lost on the dark ground.
            let drawn = pieces[index]
                .color
                .map(|rgb| rgb.map(|part| if rgb.iter().all(|&it| it < 96) { part + 96 } else { part }));
            drawn
                .map_or(by_hue.unwrap_or(&COLORS[index % COLORS.len()]).1, |[r, g, b]| u32::from_be_bytes([0, r, g, b]))
        };
        Some(Self { colors: (0..shapes.len()).map(color).collect(), cells, width: 2 * widest, height: top - 2 })
    }
}

pub fn svg(code: &str) -> String {
    let Some(Sheet { colors, cells, width, height }) = Sheet::of(code) else { return String::new() };
    let mut svg = format!(r#"<svg viewBox="0 0 {width} {height}" width="{}" aria-hidden="true">"#, 11 * width);
    for (x, y, piece) in cells {
        let _ = write!(
            svg,
            r##"<rect x="{x}" y="{y}" width="1.85" height="1.85" rx=".3" fill="#{:06x}"/>"##,
            colors[piece]
        );
    }
    svg + "</svg>"
}

pub fn png(code: &str) -> Option<Vec<u8>> {
    let Sheet { colors, cells, width, height } = Sheet::of(code)?;
    let half = ((WIDTH - 2 * MARGIN) / width).min((HEIGHT - 2 * MARGIN) / height).min(MAX_CELL / 2);
    let (left, top, side) = ((WIDTH - half * width) / 2, (HEIGHT - half * height) / 2, 2 * half - half.div_ceil(8));
    let mut pixels = vec![0; WIDTH * HEIGHT];
    for (x, y, piece) in cells {
        for row in 0..side {
            pixels[(top + half * y + row) * WIDTH + left + half * x..][..side].fill(piece as u8 + 1);
        }
    }
    let palette = [GROUND].iter().chain(&colors).flat_map(|color| color.to_be_bytes().into_iter().skip(1));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.collect::<Vec<_>>());
    encoder.set_compression(png::Compression::Fast);
    encoder.write_header().ok()?.write_image_data(&pixels).ok()?;
    Some(file)
}
