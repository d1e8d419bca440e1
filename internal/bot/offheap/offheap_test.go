package offheap_test

import (
	"runtime"
	"testing"

	"quarrel/internal/bot/offheap"
)

func TestALargeBlockIsZeroedAndOffTheHeap(t *testing.T) {
	const count = 4 << 20
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	block := offheap.New[uint64](count)
	runtime.ReadMemStats(&after)
	if onHeap := after.TotalAlloc - before.TotalAlloc; onHeap > 1<<20 {
		t.Errorf("%d bytes came from the heap", onHeap)
	}
	block.Items[count-1]++
	if len(block.Items) != count || block.Items[count-1] != 1 {
		t.Errorf("got %d items, and the last is %d", len(block.Items), block.Items[count-1])
	}
	block.Free()
	block.Free()
	if block.Items != nil {
		t.Error("a freed block still offers its items")
	}
}
