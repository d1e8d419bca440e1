package store

import (
	"crypto/rand"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"golang.org/x/text/cases"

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
	// Details is JSON: the notes of an imported game, and the table of any other.
	Details          string
	Created, Updated time.Time
	// Saves counts its changes, so that no save overwrites one that it has not seen.
	Saves int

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
		return nil, fmt.Errorf("the stored game %s cannot be replayed: %w", g.ID, err)
	}
	return final, nil
}

func fold(text string) string { return cases.Fold().String(text) }

func (g *Game) words() string { return fold(g.Players[0] + "\n" + g.Players[1] + "\n" + g.Title) }

// Add saves new games: all of them, or none.
func (s *Store) Add(games ...Game) error {
	return s.write(func(tx *sql.Tx) error {
		addGame, err := tx.Prepare(`INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, 0, nullif(?, ''), NULL)`)
		if err != nil {
			return err
		}
		addContents, err := tx.Prepare(`INSERT INTO contents VALUES (last_insert_rowid(), ?, ?, ?, ?, ?, ?, ?, ?, ?)`)
		if err != nil {
			return err
		}
		now, ruleNumbers := time.Now().UnixMicro(), map[string]int64{}
		for _, g := range games {
			rules, known := ruleNumbers[g.Ref.RuleText]
			if !known {
				if rules, err = addRules(tx, g.Ref.RuleText); err != nil {
					return err
				}
				ruleNumbers[g.Ref.RuleText] = rules
			}
			if _, err := addGame.Exec(g.ID, g.Ref.Game, g.Kind, g.Outcome.Result, g.Score, g.Opponent, g.words(), now, g.Invitation); err != nil {
				return err
			}
			if _, err := addContents.Exec(rules, now, g.Players[0], g.Players[1], g.Outcome.Reason, g.Position,
				g.Ref.Position, strings.Join(g.Ref.Moves, " "), g.Details); err != nil {
				return err
			}
		}
		return nil
	})
}

func addRules(tx *sql.Tx, text string) (number int64, err error) {
	if _, err := tx.Exec(`INSERT OR IGNORE INTO rules (text) VALUES (?)`, text); err != nil {
		return 0, err
	}
	err = tx.QueryRow(`SELECT number FROM rules WHERE text = ?`, text).Scan(&number)
	return number, err
}

// Save replaces a game whose stored Saves is still g.Saves, and adds one to that. Its rules and start stay.
func (s *Store) Save(g Game) error {
	return s.write(func(tx *sql.Tx) error {
		err := tx.QueryRow(`UPDATE games SET result = ?, score = ?, words = ?, updated = ?, invitation = nullif(?, ''), saves = saves + 1
			WHERE id = ? AND saves = ? AND deleted IS NULL RETURNING number`,
			g.Outcome.Result, g.Score, g.words(), time.Now().UnixMicro(), g.Invitation, g.ID, g.Saves).Scan(&g.number)
		if errors.Is(err, sql.ErrNoRows) {
			return ErrConflict
		} else if err != nil {
			return err
		}
		_, err = tx.Exec(`UPDATE contents SET first_player = ?, second_player = ?, reason = ?, position = ?, moves = ?, details = ? WHERE number = ?`,
			g.Players[0], g.Players[1], g.Outcome.Reason, g.Position, strings.Join(g.Ref.Moves, " "), g.Details, g.number)
		return err
	})
}

// Details is that field of a game, as it stood at a number of saves.
type Details struct {
	ID    string
	Saves int
	Text  string
}

// SaveDetails saves changes that conflict with none, such as clocks running down, in one transaction.
// It leaves out the games that have been saved since.
func (s *Store) SaveDetails(all ...Details) error {
	if len(all) == 0 {
		return nil
	}
	return s.write(func(tx *sql.Tx) error {
		update, err := tx.Prepare(`UPDATE contents SET details = ? WHERE number = (SELECT number FROM games WHERE id = ? AND saves = ? AND deleted IS NULL)`)
		for i := 0; i < len(all) && err == nil; i++ {
			_, err = update.Exec(all[i].Text, all[i].ID, all[i].Saves)
		}
		return err
	})
}

const selectGames = `SELECT games.number, id, game, kind, result, score, opponent, updated, saves, coalesce(invitation, ''),
	text, created, first_player, second_player, reason, position, start, moves, details
	FROM games JOIN contents USING (number) JOIN rules ON rules.number = contents.rules `

func scanGame(row interface{ Scan(...any) error }) (g Game, err error) {
	var created, updated int64
	var moves string
	err = row.Scan(&g.number, &g.ID, &g.Ref.Game, &g.Kind, &g.Outcome.Result, &g.Score, &g.Opponent, &updated, &g.Saves, &g.Invitation,
		&g.Ref.RuleText, &created, &g.Players[0], &g.Players[1], &g.Outcome.Reason, &g.Position, &g.Ref.Position, &moves, &g.Details)
	g.Created, g.Updated, g.Ref.Moves = time.UnixMicro(created), time.UnixMicro(updated), strings.Fields(moves)
	return g, err
}

// Load returns a game by its ID.
func (s *Store) Load(id string) (Game, error) {
	g, err := scanGame(s.readers.QueryRow(selectGames+`WHERE id = ? AND deleted IS NULL`, id))
	return g, s.explain(err)
}

// Saves returns just that field of a game.
func (s *Store) Saves(id string) (saves int, err error) {
	err = s.readers.QueryRow(`SELECT saves FROM games WHERE id = ? AND deleted IS NULL`, id).Scan(&saves)
	return saves, s.explain(err)
}

// Invited returns the ID of the game that has an invitation.
func (s *Store) Invited(code string) (id string, err error) {
	err = s.readers.QueryRow(`SELECT id FROM games WHERE invitation = ? AND deleted IS NULL`, code).Scan(&id)
	return id, s.explain(err)
}

// ExpectsGuests reports whether a game with an invitation is in progress.
func (s *Store) ExpectsGuests() (expects bool, err error) {
	err = s.readers.QueryRow(`SELECT EXISTS (SELECT 1 FROM games WHERE invitation > '' AND +deleted IS NULL AND result = ?)`, game.Ongoing).Scan(&expects)
	return expects, s.explain(err)
}
