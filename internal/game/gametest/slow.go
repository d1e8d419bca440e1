package gametest

import (
	"os"
	"testing"
)

// Slow skips a slow test, unless QUARREL_SLOW_TESTS is set, as it is in CI.
func Slow(t testing.TB) {
	t.Helper()
	if !runsSlowTests() {
		t.Skip("slow: set QUARREL_SLOW_TESTS=1 to run it")
	}
}

func runsSlowTests() bool { return os.Getenv("QUARREL_SLOW_TESTS") != "" }

// Scaled is the usual number of a test's rounds, or the larger one if the slow tests run.
func Scaled(usual, slow int) int {
	if runsSlowTests() {
		return slow
	}
	return usual
}
