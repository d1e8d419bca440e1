package grid_test

import (
	"testing"

	"quarrel/internal/games/grid"
)

func TestMirrorImagesShareAnOutline(t *testing.T) {
	want := grid.Outline("1b3/5/3w1/5/5 b")
	for _, image := range []string{"3b1/5/1w3/5/5 b", "5/5/3w1/5/1b3 b", "5/w4/5/2b2/5 w"} {
		if grid.Outline(image) != want {
			t.Errorf("%s has another outline", image)
		}
	}
	for _, other := range []string{"2b2/5/3w1/5/5 b", "1b3/5/5/5/5 b", "1b4/6/3w2/6/6/6 b"} {
		if grid.Outline(other) == want {
			t.Errorf("%s has the same outline", other)
		}
	}
}
