//! QR codes for invitations.

use qrcodegen::{QrCode, QrCodeEcc};

/// The blank margin that scanners need, in modules.
const MARGIN: i32 = 4;

fn encode(text: &str) -> Option<QrCode> {
    QrCode::encode_text(text, QrCodeEcc::Medium).ok()
}

/// Black on white in any theme, since some scanners read nothing else.
pub(crate) fn svg(text: &str) -> Option<String> {
    let code = encode(text)?;
    let modules = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
    let dark = modules.filter(|&(x, y)| code.get_module(x, y));
    let path: String = dark.map(|(x, y)| format!("M{},{}h1v1h-1z", x + MARGIN, y + MARGIN)).collect();
    let side = code.size() + 2 * MARGIN;
    Some(format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {side} {side}\" shape-rendering=\"crispEdges\">\
         <rect width=\"{side}\" height=\"{side}\" fill=\"#fff\"/><path d=\"{path}\"/></svg>"
    ))
}

/// Two rows of modules to a line, the dark ones inked.
pub(crate) fn text(text: &str) -> Option<String> {
    let code = encode(text)?;
    let span = -MARGIN..code.size() + MARGIN;
    let pair =
        |x, y| [' ', '▀', '▄', '█'][usize::from(code.get_module(x, y)) + 2 * usize::from(code.get_module(x, y + 1))];
    let lines = span.clone().step_by(2).map(|y| span.clone().map(|x| pair(x, y)).collect::<String>());
    Some(lines.collect::<Vec<_>>().join("\n"))
}
