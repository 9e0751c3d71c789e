//! The game's icon in each system's format. Each size is drawn anew, so none is blurred.

pub fn png(side: u32) -> Vec<u8> {
    blockfall::view::logo::icon(side).to_png()
}

/// For Windows.
pub fn ico() -> Vec<u8> {
    const SIDES: [u32; 8] = [16, 20, 24, 32, 40, 48, 64, 256];
    let images = SIDES.map(png);
    let mut file = [0, 1, SIDES.len() as u16].map(u16::to_le_bytes).concat();
    let mut offset = file.len() + 16 * SIDES.len();
    for (side, image) in SIDES.into_iter().zip(&images) {
        // Width and height, where 0 means 256; no palette; one plane; 32 bits a pixel.
        file.extend([side as u8, side as u8, 0, 0, 1, 0, 32, 0]);
        file.extend([image.len() as u32, offset as u32].map(u32::to_le_bytes).concat());
        offset += image.len();
    }
    [file, images.concat()].concat()
}

/// For macOS.
pub fn icns() -> Vec<u8> {
    let chunk = |kind: &[u8; 4], body: Vec<u8>| [&kind[..], &(body.len() as u32 + 8).to_be_bytes(), &body].concat();
    let kinds = [(b"ic11", 32), (b"ic12", 64), (b"ic07", 128), (b"ic08", 256), (b"ic09", 512), (b"ic10", 1024)];
    chunk(b"icns", kinds.map(|(kind, side)| chunk(kind, png(side))).concat())
}
