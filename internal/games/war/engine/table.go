package engine

import (
	"math/bits"
	"sync/atomic"

	"quarrel/internal/bot/offheap"
	"quarrel/internal/games/war/rules"
)

type bound uint8

const (
	atLeast bound = 1 << iota
	atMost
	exact = atLeast | atMost
)

// entry is what a search found at a position: its move, score, depth, bound and age.
type entry uint64

func makeEntry(m rules.Move, score, depth int, b bound, age uint8) entry {
	return entry(m) | entry(uint16(score))<<16 | entry(uint8(depth))<<48 | entry(b)<<56 | entry(age)<<58
}

func (e entry) move() rules.Move { return rules.Move(e) }
func (e entry) score() int       { return int(int16(e >> 16)) }
func (e entry) depth() int       { return int(uint8(e >> 48)) }
func (e entry) bound() bound     { return bound(e>>56) & exact }
func (e entry) age() uint8       { return uint8(e >> 58) }

// slot stores its key mixed with its entry, so a slot that two threads wrote at once matches no position.
type slot struct{ check, data atomic.Uint64 }

type bucket [4]slot

const (
	bucketBytes = 64
	ages        = 64
)

// table is the hash table that all threads share.
type table struct {
	buckets []bucket
	memory  *offheap.Block[bucket]
	age     uint8
}

func (t *table) resize(buckets int) {
	t.memory.Free()
	t.memory = offheap.New[bucket](buckets)
	t.buckets = t.memory.Items
}

func (t *table) bucketOf(key uint64) *bucket {
	index, _ := bits.Mul64(key, uint64(len(t.buckets)))
	return &t.buckets[index]
}

// probe returns a position's entry, or 0, and the slot in which to store a new one.
func (t *table) probe(key uint64) (entry, *slot) {
	b := t.bucketOf(key)
	// A new position replaces the shallowest entry of its bucket, where older entries count as shallower.
	weakest, leastWorth := &b[0], 1<<30
	for i := range b {
		data := b[i].data.Load()
		if b[i].check.Load()^data == key {
			return entry(data), &b[i]
		}
		if data == 0 {
			return 0, &b[i]
		}
		searchesAgo := int((t.age - entry(data).age()) % ages)
		if worth := entry(data).depth() - 4*searchesAgo; worth < leastWorth {
			weakest, leastWorth = &b[i], worth
		}
	}
	return 0, weakest
}

func (s *slot) store(key uint64, e entry) {
	s.data.Store(uint64(e))
	s.check.Store(key ^ uint64(e))
}

// A mate is stored as plies from its own position, and used as plies from the root.
func scoreToTable(score, ply int) int {
	switch {
	case score > decided:
		return score + ply
	case score < -decided:
		return score - ply
	}
	return score
}

func scoreFromTable(score, ply int) int { return scoreToTable(score, -ply) }
