// Package cluster shares the games of a match or study out to other machines, over NATS JetStream.
//
// A run's coordinator puts jobs in a work queue, and workers put results beside them. Both find each other as NATS
// services. A message may be delivered more than once, and only the coordinator decides what counts.
//
// The files named coordinator and worker hold the two sides. messages.go has what they send, and queue.go how.
package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/game/metrics"
	"quarrel/internal/game/selfplay"
	"quarrel/internal/lab/match"
)

// Format is the version of the messages. A run and a worker of different formats refuse each other.
const Format = 2

// jobMessage is a job with all that is needed to play it. It is plain data, and names no file or program.
type jobMessage struct {
	Game  string      `json:"game"`
	Rules string      `json:"ruleText"` // a rule file's text
	Bots  []string    `json:"bots"`
	Terms match.Terms `json:"terms"`
	// Observe asks the worker to count what happened in the game.
	Observe bool `json:"observe,omitempty"`
	// KeepSearches asks it for what each search found.
	KeepSearches bool      `json:"keepSearches,omitempty"`
	Job          match.Job `json:"job"`
	// Attempt counts how often the coordinator has sent this job before.
	Attempt int `json:"attempt"`
}

func newJobMessage(setup *match.Setup, job match.Job) jobMessage {
	return jobMessage{
		Game:         setup.Rules.Game().ID(),
		Rules:        setup.RuleText(),
		Bots:         game.Map(setup.Bots, portableName),
		Terms:        setup.Terms,
		Observe:      setup.Observe,
		KeepSearches: setup.KeepSearches,
		Job:          job,
	}
}

// portableName names a bot so that a worker can make it without any file.
func portableName(maker match.BotMaker) string {
	if spec, isSpec := maker.(bot.Spec); isSpec {
		return spec.Portable()
	}
	return maker.String()
}

// setup checks the message, which came over the network.
func (m jobMessage) setup(games game.Catalog) (*match.Setup, error) {
	g, err := games.Find(m.Game)
	if err != nil {
		return nil, err
	}
	rules, err := game.CachedRules(g, m.Rules)
	if err != nil {
		return nil, fmt.Errorf("the rules: %w", err)
	}
	bots := make([]match.BotMaker, len(m.Bots))
	for _, index := range m.Job.Bots {
		if index < 0 || index >= len(m.Bots) {
			return nil, fmt.Errorf("the job has no bot %d", index)
		}
		bots[index], err = bot.ParseBuiltIn(g, m.Bots[index])
		if err != nil {
			return nil, err
		}
	}
	setup := &match.Setup{Rules: rules, Bots: bots, Terms: m.Terms, Observe: m.Observe, KeepSearches: m.KeepSearches}
	return setup, m.Terms.Check()
}

// play plays the job's game.
func (m jobMessage) play(ctx context.Context, games game.Catalog, pool *bot.Pool) (gameMessage, error) {
	setup, err := m.setup(games)
	if err != nil {
		return gameMessage{}, err
	}
	played, err := match.Play(ctx, pool, setup, m.Job)
	if err != nil {
		return gameMessage{}, err
	}
	return newGameMessage(setup, played), nil
}

// resultMessage is a worker's answer to a job.
type resultMessage struct {
	Index     int    `json:"index"`
	Attempt   int    `json:"attempt"`
	Worker    string `json:"worker"` // its service's ID
	Name      string `json:"name"`
	Signature string `json:"signature"`

	// Returned marks a job that the worker gave up because it is leaving, which is no fault of the job.
	Returned bool `json:"returned,omitempty"`
	// Abandoned marks a job that the worker did not try, since too many others took it and were not heard of again.
	Abandoned bool   `json:"abandoned,omitempty"`
	Failure   string `json:"failure,omitempty"`

	gameMessage
}

// gameMessage is the part of a result that holds the game.
type gameMessage struct {
	Moves       string            `json:"moves,omitempty"` // with spaces between them
	Outcome     game.Outcome      `json:"outcome,omitzero"`
	Forfeit     bool              `json:"forfeit,omitempty"`
	Adjudicated bool              `json:"adjudicated,omitempty"`
	Thinking    [2]time.Duration  `json:"thinking,omitzero"`
	Turns       [2]int            `json:"turns,omitzero"`
	Overruns    *[2]int           `json:"overruns,omitempty"`
	Observation *metrics.Packed   `json:"observation,omitempty"`
	Searches    []selfplay.Search `json:"searches,omitempty"`
}

func newGameMessage(setup *match.Setup, played match.Played) gameMessage {
	m := gameMessage{
		Moves:       strings.Join(played.Moves, " "),
		Outcome:     played.Outcome,
		Forfeit:     played.Forfeit,
		Thinking:    played.Thinking,
		Turns:       played.Turns,
		Overruns:    played.Overruns,
		Adjudicated: played.Adjudicated,
		Searches:    played.Searches,
	}
	if setup.Observe {
		m.Observation = new(setup.Schema().Pack(played.Observation))
	}
	return m
}

// verify replays the game, and checks that its counts are possible. It takes the coordinator's own copy of the job,
// so that a worker cannot change what it was asked.
func (m gameMessage) verify(setup *match.Setup, job match.Job) (played match.Played, err error) {
	played.Result = match.Result{
		Job:         job,
		Moves:       strings.Fields(m.Moves),
		Outcome:     m.Outcome,
		Forfeit:     m.Forfeit,
		Thinking:    m.Thinking,
		Turns:       m.Turns,
		Overruns:    m.Overruns,
		Adjudicated: m.Adjudicated,
	}
	if setup.KeepSearches {
		played.Searches = m.Searches
		if !played.HasSearches() {
			return played, errors.New("it does not have a search for each move")
		}
	}
	played.Final, err = played.Verify(setup.Rules, setup.Terms)
	if err != nil || !setup.Observe {
		return played, err
	}
	if m.Observation == nil {
		return played, errors.New("it comes without its counts")
	}
	played.Observation, err = setup.Schema().Unpack(*m.Observation, played.Plies())
	return played, err
}
