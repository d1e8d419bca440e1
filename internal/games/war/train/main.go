// Train fits the weights of War's evaluation to self-play. See docs/engines.md.
package main

import (
	"quarrel/internal/games/war"
	"quarrel/internal/lab/train"
)

func main() {
	train.Main(playCommand(), fitCommand(), customCommand(), train.CalibrateCommand(war.Game{}))
}
