package gametest

import (
	"flag"
	"runtime/debug"
	"testing"

	"pgregory.net/rapid"
)

// Property tests are seeded, so that a run is repeatable. The flags -rapid.seed and -rapid.checks still override this.
func init() {
	// Tests make much garbage beside a tiny heap, and would spend a third of their time collecting it.
	debug.SetGCPercent(800)
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "40", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
}

// Check tests a property on seeded random input.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}
