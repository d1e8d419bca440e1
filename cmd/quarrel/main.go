// Quarrel plays the board games War and Quax.
package main

import (
	"os"

	"quarrel/internal/cli"
)

func main() { os.Exit(cli.Main()) }
