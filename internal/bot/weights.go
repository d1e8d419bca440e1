package bot

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/text/textfile"
)

const (
	weightsOption = "weights"
	// inlinePrefix marks a value that is a weights file's own text, in base64. That is how checkpoints and a cluster's
	// jobs hold it, so that they depend on no file.
	inlinePrefix = "data:"
	// MaxWeightsBytes is the most that a weights file may hold.
	MaxWeightsBytes = 256 << 10
)

// weights is a file that a bot plays with.
type weights struct {
	name string // for people
	game.Trained
}

// fileReader returns the text of a file that a spec names.
type fileReader func(path string) (string, error)

func readWeightsFile(path string) (string, error) { return textfile.Read(path, MaxWeightsBytes) }

func refuseFiles(string) (string, error) { return "", errors.New("a file cannot be named here") }

func (s *Spec) setWeights(value string, read fileReader) error {
	switch {
	case s.weights != nil:
		return fmt.Errorf("%s is set twice", weightsOption)
	case value == "":
		return fmt.Errorf("%s needs a file, as in %s=mine.weights", weightsOption, weightsOption)
	}
	if encoded, isInline := strings.CutPrefix(value, inlinePrefix); isInline {
		text, err := base64.RawURLEncoding.DecodeString(encoded)
		if err != nil {
			return fmt.Errorf("its weights are damaged: %w", err)
		}
		*s, err = s.WithWeights("", string(text))
		return err
	}
	text, err := read(value)
	if err != nil {
		return err
	}
	*s, err = s.WithWeights(filepath.Base(value), text)
	if err != nil {
		return fmt.Errorf("%s: %w", value, err)
	}
	return nil
}

// CanLearn reports whether the bot takes weights.
func (s Spec) CanLearn() bool { return s.kind.ReadWeights != nil }

// WithWeights returns the spec with the text of a weights file. The name may be empty.
func (s Spec) WithWeights(name, text string) (Spec, error) {
	if !s.CanLearn() {
		return s, fault.Invalid.Errorf("the bot %s takes no weights", s)
	}
	trained, err := s.kind.ReadWeights(text)
	if err != nil {
		return s, err
	}
	hash := fmt.Sprintf("#%.4x", sha256.Sum256([]byte(trained.Text)))
	s.weights = &weights{name: cmp.Or(name, hash), Trained: trained}
	return s, nil
}

// Untrained returns the spec with the built-in weights.
func (s Spec) Untrained() Spec {
	s.weights = nil
	return s
}

func (w *weights) setting(inFull bool) string {
	if inFull {
		return weightsOption + "=" + inlinePrefix + base64.RawURLEncoding.EncodeToString([]byte(w.Text))
	}
	return weightsOption + "=" + w.name
}

// Portable writes the spec so that ParseBuiltIn reads it on any machine.
func (s Spec) Portable() string { return s.write(s.weights != nil) }

// CheckRules refuses rules that the bot cannot play.
func (s Spec) CheckRules(rules game.Rules) error {
	if s.weights == nil {
		return nil
	}
	if err := s.weights.CheckRules(rules); err != nil {
		return fault.Invalid.Errorf("bot %s: %w", s, err)
	}
	return nil
}

// refusing is a bot that has been given rules that it cannot play.
type refusing struct{ reason error }

func (b refusing) Search(
	context.Context, game.State, game.Limits, func(game.SearchResult),
) (game.SearchResult, error) {
	return game.SearchResult{}, b.reason
}
