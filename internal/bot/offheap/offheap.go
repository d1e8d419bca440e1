// Package offheap holds the large tables of a search outside Go's heap.
//
// The collector would keep a dropped table resident beside its successor, and clear all of a recycled one before a
// search could start or stop. Pages from the system are zeroed when first used, and go back at once.
package offheap

import (
	"runtime"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// Below this size, the heap is cheaper than a call to the system.
const leastMapped = 8 << 20

// Block is zeroed items, which must hold no pointers. They last as long as the block is reachable and not freed.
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
			b := &Block[Item]{Items: unsafe.Slice((*Item)(unsafe.Pointer(&mapped[0])), count), mapped: mapped}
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
