//! `sprague._native`. Answers cross as JSON, and integers as decimal text; the Python package gives them their types.

mod explored;
mod problems;
mod results;
mod running;
mod solver;
mod survey;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::explored::{solve_graph, sum_values, vertex_symbols};
    #[pymodule_export]
    use crate::results::{Laws, Table};
    #[pymodule_export]
    use crate::running::read;
    #[pymodule_export]
    use crate::solver::{Solver, verify};
    #[pymodule_export]
    use crate::survey::{Ledger, Survey};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
