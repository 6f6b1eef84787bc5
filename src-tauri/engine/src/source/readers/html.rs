//! A page that has been saved as a file. Nothing that it refers to is loaded.

use super::{Reader, Unreadable};
use crate::base::decode;
use crate::domain::Filters;
use crate::source::web::charset;
use crate::source::web::html::{Extract, View};
use crate::text::{Document, ItemKind};

pub struct Html;

impl Reader for Html {
    fn extensions(&self) -> &'static [&'static str] {
        &["html", "htm", "xhtml"]
    }

    fn read(&self, bytes: &[u8]) -> Result<Document, Unreadable> {
        let text = decode(bytes, charset::of_document(bytes)).intact();
        let text = text.filter(|it| !it.contains('\0')).ok_or(Unreadable::Encoding)?;
        let found = View::open(&text, &Filters::default()).and_then(|it| it.main_content());
        let Extract { text, margins } = found.map_err(|it| Unreadable::Other(it.to_string()))?;
        Ok(Document::untitled(ItemKind::File, text).with_margins(margins))
    }
}
