// Package offheap holds the large tables of a search outside Go's heap.
//
// On the heap, a dropped table would take up memory until the next collection, and a new one would be cleared in full
// before the search could start. Memory from the system is cleared a page at a time, and can be given back at once.
package offheap

import (
	"runtime"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// Below this size, the heap is cheaper than a call to the system.
const leastMapped = 8 << 20

// Block holds items that start as zero. They must hold no pointers, and last only as long as the block is
// reachable and not freed.
type Block[Item any] struct {
	Items   []Item
	mapped  mmap.MMap
	cleanup runtime.Cleanup
}

// New makes a block of count items. If the system refuses that much, the block is smaller.
func New[Item any](count int) *Block[Item] {
	size := int(unsafe.Sizeof(*new(Item)))
	for ; count*size >= leastMapped; count /= 2 {
		if mapped, err := mmap.MapRegion(nil, count*size, mmap.COPY, mmap.ANON, 0); err == nil {
			items := unsafe.Slice((*Item)(unsafe.Pointer(&mapped[0])), count)
			b := &Block[Item]{Items: items, mapped: mapped}
			b.cleanup = runtime.AddCleanup(b, unmap, mapped)
			return b
		}
	}
	return &Block[Item]{Items: make([]Item, count)}
}

func unmap(mapped mmap.MMap) { _ = mapped.Unmap() } // It fails only for memory that is not mapped.

// Free gives the memory back. A nil block has none.
func (b *Block[Item]) Free() {
	if b != nil && b.mapped != nil {
		b.cleanup.Stop()
		unmap(b.mapped)
		b.Items, b.mapped = nil, nil
	}
}
