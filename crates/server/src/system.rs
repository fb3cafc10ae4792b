//! What the server takes from its machine: cores, threads and signals.

use tokio::runtime::Runtime;

use crate::Error;

pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The cores that several searches may share. One is left to requests, which would otherwise wait
/// for the system's next tick at every step.
pub(crate) fn shared_cores() -> usize {
    (cores() - 1).max(1)
}

/// Lowers the priority of this thread and of those it starts. Elsewhere than on Linux the same
/// call would slow the whole process.
pub(crate) fn yield_to_requests() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

pub(crate) fn new_runtime() -> Result<Runtime, Error> {
    Runtime::new().map_err(|error| Error(format!("cannot start threads: {error}")))
}

#[cfg(unix)]
pub(crate) fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    // Unhandled, it would end the process at a limit on file size. Now the write fails, as on a full disk.
    drop(signal(SignalKind::from_raw(rustix::process::Signal::XFSZ.as_raw()))?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
pub(crate) fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async {
        let _ = tokio::signal::ctrl_c().await;
    })
}
