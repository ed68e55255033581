//! Results that stay in Rust, because more is asked of them later.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use sprague::{AutomatonFormat, Axis, Error, Integer, Plot};

use crate::problems::language;
use crate::running::{as_json, raised};

/// What a cell without a value holds, and one whose value needs more than 63 bits.
const MISSING: i64 = -1;
const TOO_LARGE: i64 = -2;

#[pyclass(frozen, module = "sprague._native")]
pub struct Table(pub sprague::Table);

#[pymethods]
impl Table {
    #[new]
    fn new(axes: Vec<(String, String, String)>, cells: Vec<Option<String>>) -> PyResult<Table> {
        let axes = axes.iter().map(|(name, from, to)| Ok((&**name, from.parse::<Integer>()?, to.parse()?)));
        let table =
            axes.collect::<sprague::Result<Vec<_>>>().and_then(|axes| sprague::Table::from_symbols(&axes, &cells));
        table.map(Table).map_err(raised)
    }

    fn about(&self) -> String {
        let axes: Vec<_> = self.0.axes.iter().map(|axis| (&axis.name, &axis.from, &axis.to)).collect();
        as_json(&(axes, self.0.basis, &self.0.reasons, self.0.has_symbols()))
    }

    /// For each list axis, its name and its lists in JSON.
    fn lists(&self) -> Vec<(String, Vec<String>)> {
        let lists = |axis: &Axis| (0..axis.length()).filter_map(|number| axis.list(&number.into())).collect();
        self.0.axes.iter().filter(|axis| axis.is_list()).map(|axis| (axis.name.clone(), lists(axis))).collect()
    }

    /// Each cell as a native 64-bit integer.
    fn words<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        PyByteArray::new_with(py, size_of::<i64>() * self.0.values().len(), |bytes| {
            py.detach(|| {
                for (word, value) in bytes.as_chunks_mut().0.iter_mut().zip(self.0.values()) {
                    *word = value.map_or(MISSING, |value| value.heap().to_i64().unwrap_or(TOO_LARGE)).to_ne_bytes();
                }
            });
            Ok(())
        })
    }

    fn value_texts(&self) -> Vec<Option<String>> {
        self.0.values().map(|value| Some(value?.to_string())).collect()
    }

    fn symbols(&self) -> Vec<Option<String>> {
        self.0.symbols().collect()
    }

    fn plot<'py>(
        &self,
        py: Python<'py>,
        title: &str,
        wrap: Option<usize>,
        outcomes: bool,
        svg: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let file = py.detach(|| {
            let mut plot = Plot::new(&self.0, title);
            if let Some(width) = wrap {
                plot = plot.wrapped(width);
            }
            if outcomes {
                plot = plot.outcomes_only();
            }
            if svg { plot.svg().map(String::into_bytes) } else { plot.png() }
        });
        Ok(PyBytes::new(py, &file.map_err(raised)?))
    }
}

#[pyclass(frozen, module = "sprague._native")]
pub struct Laws(pub sprague::Laws);

#[pymethods]
impl Laws {
    fn json(&self) -> String {
        as_json(&self.0)
    }

    fn certificate(&self) -> Option<String> {
        self.0.certificate()
    }

    fn export(&self, py: Python, is_values: bool, format: &str) -> PyResult<String> {
        let law = if is_values { &self.0.values } else { &self.0.outcomes };
        let text = py.detach(|| match (law, format) {
            (Some(law), name) if let Some(language) = language(name) => law.export(language),
            (Some(law), "dot") => law.automaton(AutomatonFormat::Dot),
            (Some(law), "walnut") => law.automaton(AutomatonFormat::Walnut),
            (Some(law), "explanation") => law.explain(),
            _ => Err(Error::input("a law is exported as cpp, python, rust, dot or walnut")),
        });
        let text = text.map_err(raised)?;
        if let (Some(law), "walnut") = (law, format)
            && let Some(last) = py.detach(|| law.scaled_track()).map_err(raised)?
        {
            let warning = format!("the last track is {last}, and not the value itself");
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        Ok(text)
    }
}
