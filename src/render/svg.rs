//! A scene as an SVG file.

use base64::Engine;

use super::font::BASELINE;
use super::palette::PAPER;
use super::scene::{Anchor, Area, Label, Scene, Shape, printable};

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn placed(Area { left, top, width, height }: &Area) -> String {
    format!(r#"x="{left:.2}" y="{top:.2}" width="{width:.2}" height="{height:.2}""#)
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Box(area, colour) => format!(r#"<rect {} fill="{colour}" shape-rendering="crispEdges"/>"#, placed(area)),
        Shape::Dot { at: [x, y], radius, colour } => {
            format!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.1}" fill="{colour}"/>"#)
        }
        Shape::Image(area, pixels) => format!(
            r#"<image {} preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated" href="data:image/png;base64,{}"/>"#,
            placed(area),
            base64::engine::general_purpose::STANDARD.encode(pixels.encoded())
        ),
        Shape::Label(Label { text, at: [x, y], size, anchor, colour }) => {
            let placing = match anchor {
                Anchor::Start => String::new(),
                Anchor::Middle => r#" text-anchor="middle""#.to_owned(),
                Anchor::End => r#" text-anchor="end""#.to_owned(),
                Anchor::Upright => format!(r#" text-anchor="middle" transform="rotate(-90 {x:.2} {y:.2})""#),
            };
            let (baseline, text) = (y + BASELINE * size, escaped(text));
            format!(
                r#"<text x="{x:.2}" y="{baseline:.2}" font-size="{size:.1}" fill="{colour}"{placing}>{text}</text>"#
            )
        }
    }
}

pub(super) fn svg(Scene { width, height, title, shapes }: &Scene) -> String {
    let opening = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="0 0 {width:.0} {height:.0}" role="img" font-family="DejaVu Sans, Verdana, sans-serif">
<title>{}</title>
<rect width="100%" height="100%" fill="{PAPER}"/>"#,
        escaped(title)
    );
    let lines = [opening].into_iter().chain(shapes.iter().map(element)).chain(["</svg>".to_owned()]);
    lines.map(|line| line + "\n").collect()
}
