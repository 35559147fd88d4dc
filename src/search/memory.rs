//! Large blocks of memory, which may be refused.

use std::alloc::{self, Layout};
use std::ptr::NonNull;

/// The size of a huge page, which spares most probes of a table a miss in the TLB.
const ALIGNMENT: usize = if cfg!(target_os = "linux") { 2 << 20 } else { 64 };

/// Bytes that begin on a cache line.
pub struct Block {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: a block owns its bytes as a `Box` would.
unsafe impl Send for Block {}
// SAFETY: a shared block gives out only a raw pointer.
unsafe impl Sync for Block {}

impl Block {
    /// A block of zeros, if the system has the memory.
    pub fn new(bytes: usize) -> Option<Self> {
        let layout = Layout::from_size_align(bytes.max(1), ALIGNMENT).ok()?;
        // SAFETY: the layout's size is not zero.
        let mut block = Self { start: NonNull::new(unsafe { alloc::alloc(layout) })?, layout };
        #[cfg(target_os = "linux")]
        // SAFETY: the range is ours, and the advice leaves its contents alone. It may go unheeded.
        unsafe {
            libc::madvise(block.start.as_ptr().cast(), bytes, libc::MADV_HUGEPAGE);
        }
        // Touching every page now keeps the page faults out of the first search.
        block.clear();
        Some(block)
    }

    pub fn clear(&mut self) {
        // SAFETY: the block holds this many bytes, and `&mut self` rules out any reference into it.
        unsafe { self.start.write_bytes(0, self.size()) };
    }

    #[inline]
    pub fn start(&self) -> *const u8 {
        self.start.as_ptr()
    }

    #[inline]
    pub fn size(&self) -> usize {
        self.layout.size()
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        // SAFETY: the block was allocated with this layout.
        unsafe { alloc::dealloc(self.start.as_ptr(), self.layout) };
    }
}

/// Whether so many bytes could be had now.
pub fn is_available(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let is_available = probe.try_reserve_exact(bytes).is_ok();
    // An allocation that nobody sees may be left out.
    std::hint::black_box(probe);
    is_available
}
