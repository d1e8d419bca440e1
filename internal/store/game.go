package store

import (
	"crypto/rand"
	"strings"
	"time"

	"golang.org/x/text/cases"

	"quarrel/internal/fault"
	"quarrel/internal/game"
)

// Kind says how a game came about.
type Kind string

// The kinds.
const (
	AgainstBot    Kind = "bot"
	BetweenPeople Kind = "people"
	BetweenBots   Kind = "watched"
	Imported      Kind = "imported"
)

// Values lists the kinds.
func (Kind) Values() []string {
	return []string{string(AgainstBot), string(BetweenPeople), string(BetweenBots), string(Imported)}
}

// Score is how a finished game went for the user, if the user held just one seat.
type Score string

// The scores.
const (
	Won   Score = "won"
	Lost  Score = "lost"
	Drawn Score = "drawn"
)

// Values lists the scores.
func (Score) Values() []string { return []string{string(Won), string(Lost), string(Drawn)} }

// Game is a stored game. It carries its whole rule set.
type Game struct {
	ID       string
	Kind     Kind
	Ref      game.Ref  // with its RuleText and Position
	Position string    // after the moves
	Players  [2]string // by seat
	Outcome  game.Outcome
	Score    Score
	// Opponent is the spec of the bot against which the game counts, or "".
	Opponent string
	// Title holds more words to find it by.
	Title string
	// Invitation is the code by which guests find it, or "".
	Invitation string
	// Details is JSON: the notes of an imported game, and the clocks, offers and seats of any other.
	Details          string
	Created, Updated time.Time
	// Saves counts its changes, so that no save overwrites one that it has not seen.
	Saves int
	// Owner is read from a game. It is written only by the store that is For Everyone.
	Owner int64
	// These are only written. They are nil but for a game between two people of a site, and one of a playtest.
	Site     *SiteGame
	Playtest *PlaytestGame

	number int64
}

// NewID makes a name that cannot be guessed.
func NewID() string { return strings.ToLower(rand.Text()) }

// SetMoves fills in all that follows from a state.
func (g *Game) SetMoves(final game.State) {
	start, moves := game.History(final)
	rules := final.Rules()
	g.Ref = game.Ref{Game: rules.Game().ID(), RuleText: rules.Text(), Position: start.Position(), Moves: moves}
	g.Position = final.Position()
}

// Replay plays the game's moves.
func (g Game) Replay(games game.Catalog) (game.State, error) {
	final, err := g.Ref.State(games)
	if err != nil {
		return nil, fault.Storage.Errorf("the stored game %s cannot be replayed: %w", g.ID, err)
	}
	return final, nil
}

func fold(text string) string { return cases.Fold().String(text) }
