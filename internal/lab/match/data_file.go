package match

import (
	"encoding/json"
	"io"
	"math"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/game/selfplay"
)

// DataFormat is the version of a line of training data.
const DataFormat = 1

// dataLine is one position that a bot has searched. Its values are for that bot. It holds no time, so that a seed
// gives the same file on every machine.
type dataLine struct {
	Format   int    `json:"format"`
	Game     int    `json:"game"`
	Ply      int    `json:"ply"`
	Bot      string `json:"bot"`
	Position string `json:"position"`
	Move     string `json:"move"`
	// Policy shares 1 out among moves, as the search favored them.
	Policy map[string]float64 `json:"policy"`
	Score  *int               `json:"score"`
	Scores map[string]int     `json:"scores,omitempty"`
	Mate   int                `json:"mate,omitempty"`
	Result float64            `json:"result"`
}

// Data writes a line of JSON for each position that a game's bots have searched. It serves as a task's FormatData.
// A forfeited game gets none, since its result says nothing of its positions.
func (h Heading) Data(played Played) (string, error) {
	if played.Forfeit || !played.HasSearches() {
		return "", nil
	}
	// A game that a worker has played comes without the states along the way.
	final, err := played.Replay(played.Final.Rules())
	if err != nil {
		return "", err
	}
	states := game.States(final)[len(played.Opening):]
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	for i, search := range played.Searches {
		seat := game.SeatToMove(states[i])
		line := dataLine{
			Format: DataFormat, Game: h.Round, Ply: len(played.Opening) + i, Bot: h.Names[played.Bots[seat]],
			Position: states[i].Position(), Move: played.Moves[i],
			Policy: policyOf(search, played.Moves[i]), Scores: search.Scores, Mate: search.Mate,
			Result: Points(played.Outcome, game.ColorOf(final, seat)),
		}
		if !search.Unscored {
			line.Score = &search.Score
		}
		if err := encoder.Encode(line); err != nil {
			return "", err
		}
	}
	return text.String(), nil
}

// policyOf gives each move its share of a tree search's visits. Any other search favors only its move.
func policyOf(search selfplay.Search, move string) map[string]float64 {
	var total float64
	for _, visits := range search.Visits {
		total += float64(visits)
	}
	if total <= 0 {
		return map[string]float64{move: 1}
	}
	policy := map[string]float64{}
	for move, visits := range search.Visits {
		policy[move] = math.Round(1e6*float64(visits)/total) / 1e6
	}
	return policy
}

// DataFile takes a match's training data.
type DataFile struct{ *appendOnly }

// OpenData opens a file for training data. Only a match that is resumed takes a file that is not empty.
func OpenData(path string, resumed bool) (*DataFile, error) {
	file, err := openAppendOnly(path, resumed)
	if err != nil {
		return nil, err
	}
	return &DataFile{file}, nil
}

// add appends a game's lines, or as much of them as the file lacks.
func (f *DataFile) add(lines string) error {
	found := make([]byte, len(lines))
	read, err := io.ReadFull(f.earlier, found)
	if err != nil && !f.atEnd() {
		return fault.Storage.Wrap(err)
	}
	missing, matches := strings.CutPrefix(lines, string(found[:read]))
	if !matches {
		return f.refuse()
	}
	return f.write(missing)
}
