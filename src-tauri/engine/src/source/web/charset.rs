//! The encoding that a server or a document declares.

use encoding_rs::Encoding;
use mime::Mime;

use super::{html, xml};
use crate::base::decode;

/// How far into a document its own declaration is looked for.
const DECLARATION_LIMIT: usize = 8192;

/// By a `Content-Type` header.
pub fn of_media(media: &Mime) -> Option<&'static Encoding> {
    Encoding::for_label(media.get_param(mime::CHARSET)?.as_str().as_bytes())
}

/// By an XML declaration or a `<meta>` tag.
pub fn of_document(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = decode(&bytes[..bytes.len().min(DECLARATION_LIMIT)], None).text;
    let label = xml::declared_encoding(&head).or_else(|| html::declared_encoding(&head))?;
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label(label.as_bytes()).map(Encoding::output_encoding)
}
