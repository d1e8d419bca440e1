package cli

import (
	"testing"

	"github.com/spf13/cobra"
)

// Only Windows reads this text, and there cobra exits after a double click unless it is empty.
func TestADoubleClickIsNotTurnedAway(t *testing.T) {
	rootCommand()
	if cobra.MousetrapHelpText != "" {
		t.Error("a double click would print:", cobra.MousetrapHelpText)
	}
}
