//! Memory on huge pages. The hash table, the histories and the weights are read at random, and on small pages many of
//! those reads would miss the TLB.

use std::alloc::{Layout, handle_alloc_error};
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::{Pod, Zeroable};
use memmap2::MmapMut;

/// The size of a huge page, in bytes.
pub const HUGE_PAGE: usize = 2 << 20;

/// Like a `Box`, but on huge pages where the system grants them. Its content is never dropped.
pub struct Pages<T: ?Sized> {
    content: NonNull<T>,
    /// Owns the content, and is used for nothing else.
    _memory: MmapMut,
}

// SAFETY: it is the only owner of its content, as a `Box` is.
unsafe impl<T: Send + ?Sized> Send for Pages<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync + ?Sized> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// `None` if the system refuses the memory.
    pub fn try_zeroed() -> Option<Pages<T>> {
        let Pages { content, _memory } = Pages::<[T]>::try_zeroed_slice(1)?;
        Some(Pages { content: content.cast(), _memory })
    }

    /// Like a `Box`, it ends the program if there is no memory.
    pub fn zeroed() -> Pages<T> {
        Pages::try_zeroed().unwrap_or_else(|| handle_alloc_error(Layout::new::<T>()))
    }
}

impl<T: Zeroable> Pages<[T]> {
    /// `None` if the system refuses the memory. None of it is touched yet.
    pub fn try_zeroed_slice(len: usize) -> Option<Pages<[T]>> {
        const { assert!(align_of::<T>() <= HUGE_PAGE) };
        let bytes = len.checked_mul(size_of::<T>())?.checked_next_multiple_of(HUGE_PAGE)?;
        let mut memory = MmapMut::map_anon(bytes.checked_add(HUGE_PAGE)?).ok()?;
        // Only a hint: small pages work too.
        #[cfg(target_os = "linux")]
        memory.advise(memmap2::Advice::HugePage).ok();
        let padding = memory.as_ptr().addr().wrapping_neg() % HUGE_PAGE;
        let first = NonNull::from(&mut memory[padding..]).cast();
        Some(Pages { content: NonNull::slice_from_raw_parts(first, len), _memory: memory })
    }

    /// Like a `Vec`, it ends the program if there is no memory.
    pub fn zeroed_slice(len: usize) -> Pages<[T]> {
        Pages::try_zeroed_slice(len).unwrap_or_else(|| handle_alloc_error(Layout::new::<[u8; HUGE_PAGE]>()))
    }
}

impl<T: ?Sized> Deref for Pages<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: the content is aligned, began as zeros, which are valid for it, and lies in `_memory`, which lives as
        // long as `self` and is reached in no other way.
        unsafe { self.content.as_ref() }
    }
}

impl<T: ?Sized> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: as in `deref`.
        unsafe { self.content.as_mut() }
    }
}

impl<T: Pod> Clone for Pages<[T]> {
    fn clone(&self) -> Pages<[T]> {
        let mut pages = Pages::zeroed_slice(self.len());
        pages.copy_from_slice(self);
        pages
    }
}

impl<T: PartialEq + ?Sized> PartialEq for Pages<T> {
    fn eq(&self, other: &Pages<T>) -> bool {
        **self == **other
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn slices_of_any_length_start_as_zeros_on_a_huge_page_and_keep_what_is_written() {
        for len in [0, 1, HUGE_PAGE / 8 - 1, HUGE_PAGE / 8, HUGE_PAGE / 8 + 1] {
            let mut pages = Pages::<[u64]>::zeroed_slice(len);
            assert!(pages.as_ptr().addr().is_multiple_of(HUGE_PAGE) && *pages == *vec![0; len]);
            pages.fill(7);
            let copy = pages.clone();
            pages.fill(8);
            assert!(*copy == *vec![7; len] && (copy == pages) == (len == 0));
        }
    }

    #[test]
    fn more_than_can_be_addressed_is_refused() {
        for len in [usize::MAX, usize::MAX / 8, usize::MAX / 8 - HUGE_PAGE] {
            assert!(Pages::<[u64]>::try_zeroed_slice(len).is_none());
        }
    }
}
