//! `Workbench` as a WebAssembly module. The other side of each import and export is in `web/site/worker.js`.
#![cfg(target_family = "wasm")]

mod heap;

use sprague::{Budget, Workbench};

/// What a worker of `sprague serve` gets.
const MEMORY: usize = 512 << 20;

#[link(wasm_import_module = "sprague")]
unsafe extern "C" {
    /// Copies the request, in UTF-8, to a buffer of its length.
    fn read_request(buffer: *mut u8);
    safe fn write_response(text: *const u8, length: usize);
    safe fn report_panic(text: *const u8, length: usize);
}

getrandom::register_custom_getrandom!(seed);

/// Factoring starts from random numbers. Any will do, since they change no result and guard no secret.
fn seed(bytes: &mut [u8]) -> Result<(), getrandom::Error> {
    fastrand::fill(bytes);
    Ok(())
}

/// Answers the request that is waiting, whose length in bytes is given.
#[unsafe(no_mangle)]
pub extern "C" fn respond(length: usize) {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        report_panic(text.as_ptr(), text.len());
    }));
    let mut request = vec![0; length];
    // SAFETY: the buffer has the length that the host gave for its request.
    unsafe { read_request(request.as_mut_ptr()) };
    let response = Workbench::new(Budget::default().with_memory(MEMORY)).respond(&String::from_utf8_lossy(&request));
    write_response(response.as_ptr(), response.len());
}

/// [`Workbench::TIME_LIMIT`], which the host enforces.
#[unsafe(no_mangle)]
pub extern "C" fn time_limit_in_seconds() -> f64 {
    Workbench::TIME_LIMIT.as_secs_f64()
}
