//! Weights on huge pages. A fit accesses rows at random, and on small pages spends a quarter of its time on TLB misses.

use std::alloc::{Layout, handle_alloc_error};
use std::ops::{Deref, DerefMut, Range};

use memmap2::MmapMut;

use super::lanes::Lanes;

const HUGE_PAGE: usize = 2 << 20;

pub(super) struct Pages {
    memory: MmapMut,
    bytes: Range<usize>,
}

impl Pages {
    pub(super) fn zeroed(len: usize) -> Pages {
        let size = len * size_of::<Lanes>();
        let Ok(memory) = MmapMut::map_anon(size.next_multiple_of(HUGE_PAGE) + HUGE_PAGE) else {
            handle_alloc_error(Layout::new::<[u8; HUGE_PAGE]>())
        };
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        memory.advise(memmap2::Advice::HugePage).ok();
        let start = memory.as_ptr().align_offset(HUGE_PAGE);
        Pages { memory, bytes: start..start + size }
    }
}

impl Deref for Pages {
    type Target = [Lanes];

    #[inline(always)]
    fn deref(&self) -> &[Lanes] {
        bytemuck::cast_slice(&self.memory[self.bytes.clone()])
    }
}

impl DerefMut for Pages {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Lanes] {
        bytemuck::cast_slice_mut(&mut self.memory[self.bytes.clone()])
    }
}
