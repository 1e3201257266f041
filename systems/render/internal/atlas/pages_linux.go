package atlas

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferLargePages asks for pages of megabytes. A frame reads texels from thousands of small ones,
// which is more than the processor remembers the addresses of.
func preferLargePages(texels []uint32) {
	start, page := unsafe.Pointer(unsafe.SliceData(texels)), uintptr(os.Getpagesize())
	bytes := unsafe.Slice((*byte)(start), 4*len(texels))
	if skip := int(-uintptr(start) % page); skip < len(bytes) {
		_ = unix.Madvise(bytes[skip:], unix.MADV_HUGEPAGE) // a refusal costs only speed
	}
}
