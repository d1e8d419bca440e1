package server

import (
	"net/http"

	"quarrel/internal/fault"
	"quarrel/internal/play/library"
	"quarrel/internal/play/practice"
)

// trainer is that of the game which a request names.
func (h Host) trainer(gameID string) (practice.Trainer, error) {
	g, err := h.Library.Games.Find(gameID)
	if err != nil {
		return practice.Trainer{}, err
	}
	return practice.NewTrainer(g, h.Library.Store, h.Analyzer)
}

func (h Host) showCourse(r *http.Request) (any, error) {
	trainer, err := h.trainer(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	return trainer.Course(r.Context())
}

func (h Host) nextExercise(r *http.Request) (any, error) {
	trainer, err := h.trainer(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	return trainer.Next(r.Context(), r.URL.Query().Get("theme"))
}

func (h Host) showProgress(r *http.Request) (any, error) {
	trainer, err := h.trainer(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	return trainer.Progress(r.Context())
}

func (h Host) tryMove(r *http.Request, try practice.Try) (any, error) {
	trainer, err := h.trainer(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	return trainer.Try(r.Context(), try)
}

func (h Host) revealMove(r *http.Request, try practice.Try) (any, error) {
	trainer, err := h.trainer(r.PathValue("game"))
	if err != nil {
		return nil, err
	}
	return trainer.Reveal(r.Context(), try)
}

// countReview adds the review of one of the user's finished games to their progress.
func (h Host) countReview(r *http.Request) (any, error) {
	record, stored, err := h.Library.Open(r.Context(), r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	seat, isOwn := library.OwnSeatOf(stored)
	if !isOwn || !stored.Outcome.Over() {
		return nil, fault.Invalid.Errorf("only a finished game in which you held one seat counts for your progress")
	}
	if err := h.checkEngine(r.Context(), record.Final); err != nil {
		return nil, err
	}
	trainer, err := h.trainer(stored.Ref.Game)
	if err != nil {
		return nil, err
	}
	result, err := h.cachedReview(r.Context(), record.Final, func(float64) {})
	if err != nil {
		return nil, err
	}
	return struct{}{}, trainer.CountReview(r.Context(), stored.ID, seat, result)
}
