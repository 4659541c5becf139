//! What a long-running command needs from the operating system.

use anyhow::Result;

/// As asked, or one for each core that this process may use.
pub fn workers(asked: Option<u16>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from)
}

/// Once it has freed a large block, glibc keeps later ones in each thread's own heap, where their peaks add up.
/// Setting its threshold turns that off, so a file or a search tree goes back to the system as soon as it is freed.
pub fn return_large_blocks() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        use std::ffi::c_int;
        const M_MMAP_THRESHOLD: c_int = -3;
        // SAFETY: this is its signature in <malloc.h>. It takes no pointers, and locks the heap itself.
        #[allow(unsafe_code)]
        unsafe extern "C" {
            safe fn mallopt(parameter: c_int, value: c_int) -> c_int;
        }
        mallopt(M_MMAP_THRESHOLD, 1 << 20);
    }
}

/// The usual soft limit of 1,024 files, or 256 on macOS, would allow only as many sockets.
pub fn raise_file_limit() {
    _ = rlimit::increase_nofile_limit(u64::MAX);
}

/// Makes a limit on file size fail a write, as a full disk does, rather than kill the process.
pub fn survive_file_size_limit() -> Result<()> {
    #[cfg(unix)]
    drop(tokio::signal::unix::signal(rustix::process::Signal::XFSZ.as_raw().into())?);
    Ok(())
}

#[cfg(unix)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
pub fn stop_signal() -> Result<impl Future<Output = ()>> {
    use tokio::signal::windows::{ctrl_break, ctrl_c, ctrl_close, ctrl_shutdown};
    let (mut interrupt, mut pause, mut close, mut shutdown) =
        (ctrl_c()?, ctrl_break()?, ctrl_close()?, ctrl_shutdown()?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = pause.recv() => {}
            _ = close.recv() => {}
            _ = shutdown.recv() => {}
        }
    })
}
