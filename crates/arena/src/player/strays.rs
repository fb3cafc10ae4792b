//! Descendants of players that leave their process group, as daemons do.

/// Adopts this process's orphaned descendants during `work`, and then kills every child that it has gained.
/// So it is for programs that start nothing but players.
///
/// It adopts nothing outside Linux. There, and without it, a match still ends each player's process group.
pub fn leaving_no_strays<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "linux")]
    let _adoption = linux::Adoption::start();
    work()
}

#[cfg(target_os = "linux")]
mod linux {
    use nix::sys::{prctl, signal, wait};
    use nix::unistd::Pid;

    pub struct Adoption {
        spared: Vec<Pid>,
    }

    impl Adoption {
        pub fn start() -> Adoption {
            let _ = prctl::set_child_subreaper(true);
            Adoption { spared: children() }
        }
    }

    impl Drop for Adoption {
        fn drop(&mut self) {
            // Each death can hand us the next generation.
            while let Some(stray) = children().into_iter().find(|child| !self.spared.contains(child)) {
                if signal::kill(stray, signal::SIGKILL).and_then(|()| wait::waitpid(stray, None)).is_err() {
                    self.spared.push(stray);
                }
            }
            let _ = prctl::set_child_subreaper(false);
        }
    }

    fn children() -> Vec<Pid> {
        let parent_line = format!("\nPPid:\t{}\n", std::process::id());
        let processes = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let children = processes.filter_map(|process| {
            let id = process.file_name().to_str()?.parse().ok()?;
            let status = std::fs::read(process.path().join("status")).ok()?;
            String::from_utf8_lossy(&status).contains(&parent_line).then(|| Pid::from_raw(id))
        });
        children.collect()
    }
}
