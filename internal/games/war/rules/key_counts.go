package rules

import (
	"math/bits"
	"slices"
)

// KeyCounts tells how often a position is among many, in a time that does not grow with their number.
// It is a hash table of its own, since a search asks it at every node and keys need no further hashing.
type KeyCounts struct{ slots []keyCount }

type keyCount struct {
	key   uint64
	count int // 0 in a free slot
}

// Reset forgets all keys, counts these, and makes room for a number of further ones. It must be called first.
func (c *KeyCounts) Reset(keys []uint64, further int) {
	// With three quarters of the slots free, most searches end at the first one.
	size := 4 << bits.Len(uint(len(keys)+further))
	c.slots = slices.Grow(c.slots[:0], size)[:size]
	clear(c.slots)
	for _, key := range keys {
		c.Add(key)
	}
}

// Add counts a key once more, and returns its count.
func (c *KeyCounts) Add(key uint64) int {
	slot := c.find(key)
	slot.key = key
	slot.count++
	return slot.count
}

// Count returns how often a key was among them.
func (c *KeyCounts) Count(key uint64) int { return c.find(key).count }

// find returns the slot that holds a key, or else the free one where it belongs.
func (c *KeyCounts) find(key uint64) *keyCount {
	mask := uint64(len(c.slots) - 1)
	at := key & mask
	for c.slots[at].count > 0 && c.slots[at].key != key {
		at = (at + 1) & mask
	}
	return &c.slots[at]
}
