package gametest

import (
	"os"
	"testing"
)

// Slow skips a slow test, unless QUARREL_SLOW_TESTS is set, as it is in CI.
func Slow(t testing.TB) {
	t.Helper()
	if os.Getenv("QUARREL_SLOW_TESTS") == "" {
		t.Skip("slow: set QUARREL_SLOW_TESTS=1 to run it")
	}
}
