// Package cluster shares the games of a match or study out to other machines, over NATS JetStream.
//
// A run's coordinator puts jobs in a work queue, and workers put results beside them. Both find each other as NATS
// services. Delivery is at least once, and only the coordinator decides what counts.
package cluster

import (
	"context"
	"fmt"
	"strings"
	"time"

	"quarrel/internal/bot"
	"quarrel/internal/game"
	"quarrel/internal/lab/match"
)

// Format is the version of the messages.
const Format = 1

// order is a job with all that is needed to play it. It is plain data, and names no file or program.
type order struct {
	Game  string      `json:"game"`
	Rules string      `json:"ruleText"` // a rule file's text
	Bots  []string    `json:"bots"`
	Terms match.Terms `json:"terms"`
	Job   match.Job   `json:"job"`
	// Attempt counts how often the coordinator has sent this job before.
	Attempt int `json:"attempt"`
}

// report is a worker's answer to an order.
type report struct {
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

	Moves    string           `json:"moves,omitempty"` // with spaces between them
	Outcome  game.Outcome     `json:"outcome,omitzero"`
	Forfeit  bool             `json:"forfeit,omitempty"`
	Thinking [2]time.Duration `json:"thinking,omitzero"`
	Turns    [2]int           `json:"turns,omitzero"`
}

func (r *report) record(result match.Result) {
	r.Moves, r.Outcome, r.Forfeit, r.Thinking, r.Turns = strings.Join(result.Moves, " "), result.Outcome, result.Forfeit, result.Thinking, result.Turns
}

// result joins the report to the coordinator's own copy of the job, so that a worker cannot change what it was asked.
func (r report) result(job match.Job) match.Result {
	return match.Result{Job: job, Moves: strings.Fields(r.Moves), Outcome: r.Outcome, Forfeit: r.Forfeit, Thinking: r.Thinking, Turns: r.Turns}
}

// play checks an order, which came over the network, and plays it.
func (o order) play(ctx context.Context, games game.Catalog) (match.Result, error) {
	g, err := games.Find(o.Game)
	if err != nil {
		return match.Result{}, err
	}
	rules, err := game.CachedRules(g, o.Rules)
	if err != nil {
		return match.Result{}, fmt.Errorf("the rules: %w", err)
	}
	var specs [2]bot.Spec
	for seat, index := range o.Job.Bots {
		if index < 0 || index >= len(o.Bots) {
			return match.Result{}, fmt.Errorf("the job has no bot %d", index)
		}
		if specs[seat], err = bot.ParseBuiltIn(g, o.Bots[index]); err != nil {
			return match.Result{}, err
		}
	}
	if err := o.Terms.Check(); err != nil {
		return match.Result{}, err
	}
	o.Job.Bots = [2]int{0, 1}
	return match.Play(ctx, bot.NewPool(1), rules, specs[:], o.Terms, o.Job)
}
