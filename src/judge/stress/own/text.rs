//! Questions as the text of an input, in the lines that contests usually have.

use crate::judge::layout::{Field, Layout, Questions};
use crate::rules::Value;

/// Each point has all the fields.
pub(super) fn written(layout: &Layout, points: &[Vec<Value>]) -> String {
    let mut text = String::new();
    write_fields(layout, 0..layout.header, &points[0], &mut text);
    for point in points {
        write_fields(layout, layout.header..layout.fields.len(), point, &mut text);
    }
    match &layout.questions {
        Questions::Until(marks) if !marks.is_empty() => text + &marks.join(" ") + "\n",
        _ => text,
    }
}

/// Unless the layout says otherwise, numbers share a line, and a list or a word has its own.
fn write_fields(layout: &Layout, fields: std::ops::Range<usize>, point: &[Value], text: &mut String) {
    for index in fields.clone() {
        let (field, next) = (&layout.fields[index], layout.fields[..fields.end].get(index + 1));
        write_value(field, &point[index], field.sizes.len(), text);
        let shares_line = next.is_some_and(|next| match layout.has_line_ends {
            true => !field.ends_line,
            false => field.depth() == 0 && next.depth() == 0,
        });
        text.push(if shares_line { ' ' } else { '\n' });
    }
}

fn write_value(field: &Field, value: &Value, depth: usize, text: &mut String) {
    if depth > 0 {
        for (index, item) in value.items().iter().enumerate() {
            text.extend((index > 0).then_some(if item.list().is_ok() { '\n' } else { ' ' }));
            write_value(field, item, depth - 1, text);
        }
    } else if field.is_text {
        text.extend(value.items().iter().filter_map(|code| char::from_u32(u32::try_from(code.small()?).ok()?)));
    } else {
        *text += &value.to_string();
    }
}
