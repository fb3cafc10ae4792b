//! Sheets and pictures.

use quadrille_print::PrintError;
pub use quadrille_print::{PictureRequest, SheetRequest};
use serde::Serialize;
use utoipa::ToSchema;

use crate::{ApiError, ApiResult, Code};

pub struct File {
    pub content_type: &'static str,
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Serialize, ToSchema)]
pub struct SheetPreview {
    /// The spec of the game as it is printed.
    game: String,
    /// Each page as SVG.
    pages: Vec<String>,
    /// Where the boards do not fit, and so there are no pages: what would fit, in the sheet's language.
    problem: Option<String>,
}

pub fn sheet(request: SheetRequest) -> ApiResult<File> {
    let bytes = quadrille_print::sheet(&request)?.pdf();
    Ok(File { content_type: "application/pdf", name: "sheet.pdf".to_owned(), bytes })
}

pub fn sheet_preview(request: SheetRequest) -> ApiResult<SheetPreview> {
    match quadrille_print::sheet(&request) {
        Ok(sheet) => {
            Ok(SheetPreview { game: sheet.game().to_owned(), pages: sheet.svg_pages().collect(), problem: None })
        }
        Err(PrintError::DoesNotFit(advice)) => {
            Ok(SheetPreview { game: request.game, pages: Vec::new(), problem: Some(advice.text_in(request.language)) })
        }
        Err(error) => Err(error.into()),
    }
}

pub fn picture(request: PictureRequest) -> ApiResult<File> {
    let (format, bytes) = (request.format, quadrille_print::picture(&request)?);
    Ok(File { content_type: format.media_type(), name: format!("picture.{}", format.extension()), bytes })
}

impl From<PrintError> for ApiError {
    fn from(error: PrintError) -> ApiError {
        let code = match error {
            PrintError::Game(_) => Code::BadGame,
            PrintError::Turn(..) => Code::IllegalTurn,
            PrintError::DoesNotFit(_) => Code::DoesNotFit,
            _ => Code::BadValue,
        };
        code.because(error)
    }
}
