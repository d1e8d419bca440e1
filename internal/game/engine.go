package game

import "time"

// What the engines of all games have in common.
const (
	// Levels is the number of strengths at which an engine plays.
	Levels = 10
	// TopLevelTime is how long the highest level thinks.
	TopLevelTime = 2 * time.Second
	// DefaultMemory is an engine's memory in MB.
	DefaultMemory = 256
)

// Resources are what an engine may use of the machine.
type Resources struct {
	Threads int
	Memory  int // in MB
}

// DefaultResources are those of an engine that is not told otherwise.
var DefaultResources = Resources{Threads: 1, Memory: DefaultMemory}

// EngineSettings is what a spec says of an engine or a level.
type EngineSettings struct {
	Bounds Limits
	Resources
	// Without has a bit set for each technique that is switched off.
	Without uint
	Level   int // 0 for the engine at full strength
	// Options holds them all, for those that the game has added.
	Options map[string]float64
	Seed    uint64
}

// EngineKind describes a game's engine at full strength. Each of its techniques has an option that switches it off,
// so that a match can measure its worth.
func EngineKind(version int, techniques []string, build func(EngineSettings) Bot) BotKind {
	options := []Option{
		{Name: "movetime", Label: "Time a move", Max: float64(24 * time.Hour / time.Millisecond), Duration: true},
		{Name: "nodes", Label: "Nodes a move", Max: 1e15, Step: 1},
		{Name: "depth", Label: "Depth", Max: 100, Step: 1},
		{Name: "threads", Label: "Threads", Min: 1, Max: 256, Default: 1, Step: 1},
		{Name: "hash", Label: "Memory in MB", Min: 1, Max: 65536, Default: DefaultMemory, Step: 1},
	}
	for _, technique := range techniques {
		options = append(options, Option{Name: technique, Label: technique, Max: 1, Default: 1, Step: 1})
	}
	return BotKind{
		Name: "engine", Title: "Engine", Summary: "The engine at full strength.", Version: version,
		Unlisted: true, Options: options,
		New: func(o map[string]float64, seed uint64) Bot {
			bounds := Limits{
				MoveTime: time.Duration(o["movetime"] * float64(time.Millisecond)),
				Nodes:    int64(o["nodes"]),
				Depth:    int(o["depth"]),
			}
			var without uint
			for bit, technique := range techniques {
				if o[technique] == 0 {
					without |= 1 << bit
				}
			}
			resources := Resources{Threads: int(o["threads"]), Memory: int(o["hash"])}
			return build(EngineSettings{Bounds: bounds, Resources: resources, Without: without, Options: o, Seed: seed})
		},
	}
}

// LevelKind describes a game's engine at a chosen strength. nodes holds the budgets of all levels but the top one.
func LevelKind(version int, nodes [Levels - 1]int64, ratings [Levels]int, build func(EngineSettings) Bot) BotKind {
	return BotKind{
		Name: "level", Title: "Level", Summary: "From 1, for a first game, to 10, the engine at full strength.",
		Version: version, Ratings: ratings[:],
		Options: []Option{
			{Name: "level", Label: "Level", Min: 1, Max: Levels, Default: 2, Step: 1},
			{Name: "scale", Label: "Share of its budget", Min: 0.001, Max: 1, Default: 1, Step: 0.001, Unlisted: true},
		},
		New: func(o map[string]float64, seed uint64) Bot {
			s := EngineSettings{Resources: DefaultResources, Level: int(o["level"]), Options: o, Seed: seed}
			if s.Level == Levels {
				s.Bounds.MoveTime = time.Duration(o["scale"] * float64(TopLevelTime))
			} else {
				s.Bounds.Nodes = max(int64(o["scale"]*float64(nodes[s.Level-1])), 1)
			}
			return build(s)
		},
	}
}
