//! Memory and threads, which the system may refuse.

/// The system has refused something. The engine goes on with what it had.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ResourceError {
    #[error("the system cannot spare {megabytes} MB of memory")]
    Memory { megabytes: usize },
    #[error("the system cannot start {count} threads: {cause}")]
    Threads { count: usize, cause: String },
}

/// Whether `bytes` can be allocated once `freed` bytes are released. Linux and macOS grant more than there is, and kill
/// the process that then touches it, so a successful allocation proves nothing.
pub(crate) fn is_available(bytes: usize, freed: usize) -> bool {
    let Ok(mut system) = sysinfo::System::new() else { return true };
    system.refresh_memory();
    let memory = Memory {
        total: system.total_memory(),
        // The other systems make room on demand, by compressing and paging, so what is free there sets no limit.
        free: if cfg!(target_os = "linux") { system.available_memory() } else { 0 },
        container: system.cgroup_limits().map_or(0, |limits| limits.total_memory),
    };
    memory.holds(bytes as u64, freed as u64)
}

/// In bytes, each zero if it is not known.
#[derive(Default)]
struct Memory {
    total: u64,
    free: u64,
    container: u64,
}

impl Memory {
    fn holds(&self, bytes: u64, freed: u64) -> bool {
        let leaves_room_in = |whole: u64| whole == 0 || bytes <= whole - whole / 16;
        leaves_room_in(self.total) && leaves_room_in(self.container) && (self.free == 0 || bytes <= self.free + freed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_that_the_system_reports_holds() {
        let most = |memory: Memory| (0..=100).rfind(|&bytes| memory.holds(bytes, 5));
        assert_eq!(most(Memory { total: 64, ..Memory::default() }), Some(60));
        assert_eq!(most(Memory { total: 64, free: 20, container: 0 }), Some(25));
        assert_eq!(most(Memory { total: 64, free: 20, container: 16 }), Some(15));
        assert_eq!(most(Memory::default()), Some(100));
    }

    #[test]
    fn no_machine_has_all_the_memory_that_it_could_address() {
        assert!(is_available(1 << 20, 0) && !is_available(usize::MAX, 0));
    }
}
