// Package randomrules makes up rules of War, for training the engine and for tests.
package randomrules

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// File returns valid rules that a designer might try: any battlefield, with three pieces redesigned, a new piece,
// and other limits of climbing and ending.
func File(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 1))
	// A seed must keep giving the same file, so this list does not grow with the built-in sets.
	sets := []string{"standard", "rulebook", "skirmish", "mesa", "canyon", "ramparts"}
	var text strings.Builder
	fmt.Fprintf(&text, "game = 'war'\nname = 'Random %d'\nbase = '%s'\n", seed, oneOf(random, sets...))
	fmt.Fprintf(&text, "[terrain]\nmax_climb = %d\nmax_drop = %d\n", 1+random.IntN(2), 1+random.IntN(3))
	fmt.Fprintf(&text, "[end]\nbare_commander_loses = %t\n", oneIn(random, 3))
	names := []string{"bomber", "missile", "air_defense", "artillery", "excavator", "tank", "sniper", "infantry"}
	for _, i := range random.Perm(len(names))[:3] {
		fmt.Fprintf(&text, "[pieces.%s]\n%s", names[i], piece(random))
	}
	fmt.Fprintf(&text, "[pieces.scout]\nletter = 'X'\nvalue = 2\n%s", piece(random))
	return text.String()
}

func piece(random *rand.Rand) string {
	kind := oneOf(random, "charge", "charge", "shell", "missile")
	reload := 0
	if kind == "shell" {
		reload = random.IntN(7)
	}
	var text strings.Builder
	fmt.Fprintf(&text, "move = { %s }\n", reach(random))
	fmt.Fprintf(&text, "attack = { %s, kind = '%s' }\n", reach(random), kind)
	fmt.Fprintf(&text, "reload = %d\n", reload)
	fmt.Fprintf(&text, "flies = %t\n", oneIn(random, 4))
	fmt.Fprintf(&text, "interceptable = %t\n", oneIn(random, 2))
	fmt.Fprintf(&text, "digs = %t\n", oneIn(random, 6))
	fmt.Fprintf(&text, "intercepts = %d\n", oneOf(random, 0, 0, 0, 0, 0, 0, 0, 1, 2))
	return text.String()
}

func reach(random *rand.Rand) string {
	low := oneOf(random, 1, 1, 1, 1, 2)
	lines := oneOf(random, "straight", "diagonal", "any")
	return fmt.Sprintf("lines = '%s', range = [%d, %d]", lines, low, low+random.IntN(3))
}

func oneIn(random *rand.Rand, n int) bool { return random.IntN(n) == 0 }

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }
