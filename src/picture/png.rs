//! The board as a PNG.

use png::{ColorType, DeflateCompression, Encoder, EncodingError, Filter};

use super::Picture;
use super::painter::Painter;

pub fn png(picture: &Picture) -> Result<Vec<u8>, EncodingError> {
    let mut painter = Painter::new(picture);
    let whole = painter.whole.clone();
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, whole.columns.len() as u32, whole.rows.len() as u32);
    encoder.set_color(ColorType::Rgb);
    // The quickest level that finds repeats, which a board is made of. The next takes three times as long.
    encoder.set_deflate_compression(DeflateCompression::Level(1));
    encoder.set_filter(Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(painter.paint(&picture.moment, &whole).as_flattened())?;
    writer.finish()?;
    Ok(file)
}
