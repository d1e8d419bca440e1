package cluster

import (
	"context"
	"encoding/json"

	"quarrel/internal/bot"
	"quarrel/internal/game"
)

// Answer plays the message of a job, and returns the message with which a worker would answer.
func Answer(ctx context.Context, games game.Catalog, signature string, message []byte) ([]byte, error) {
	var job jobMessage
	if err := json.Unmarshal(message, &job); err != nil {
		return nil, err
	}
	played, err := job.play(ctx, games, bot.NewPool(1))
	if err != nil {
		return nil, err
	}
	return json.Marshal(resultMessage{
		Index: job.Job.Index, Attempt: job.Attempt, Worker: "x", Name: "stand-in", Signature: signature,
		gameMessage: played,
	})
}
