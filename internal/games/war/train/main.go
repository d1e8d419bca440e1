// Train fits the weights of War's evaluation to self-play. See docs/engines.md.
package main

import (
	"quarrel/internal/games/war"
	"quarrel/internal/training"
)

func main() {
	training.Main(playCommand(), fitCommand(), customCommand(), training.CalibrateCommand(war.Game{}))
}
