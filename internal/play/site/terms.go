package site

import (
	"context"
	"fmt"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/live/gameplay"
	"quarrel/internal/store"
)

// Terms are what a challenge offers. Its first four fields are those of a game.Ref.
type Terms struct {
	Game     string             `json:"game"`
	Rules    string             `json:"rules,omitempty"`
	Settings map[string]float64 `json:"settings,omitempty"`
	RuleText string             `json:"ruleText,omitempty"`
	Playtest string             `json:"playtest,omitempty"` // in place of all four
	// A game has either a clock, or some days for each move.
	Clock *gameplay.TimeControl `json:"clock,omitempty"`
	Days  int                   `json:"days,omitempty"`
	Rated bool                  `json:"rated,omitempty"`
	// Seat is that of whoever makes the challenge. Without it, chance decides.
	Seat *game.Seat `json:"seat,omitempty"`
}

// Bounds of a live game's clock. The game stays in memory for as long as it lasts.
const maxInitialMS, maxIncrementMS = 3 * 3_600_000, 180_000

// Settle returns a setup in the form that a site stores, and its first position. A playtest is replaced by its rules.
// Text that has no effect on the game, such as a rule file's comments, is dropped, since nothing else bounds its size.
func (s *Site) Settle(ctx context.Context, setup gameplay.Setup) (gameplay.Setup, game.State, error) {
	if setup.Playtest != "" {
		playtest, err := s.Store.Playtest(ctx, setup.Playtest)
		if err != nil {
			return setup, nil, err
		}
		setup.Game, setup.RuleText = playtest.Game, playtest.Text
		setup.Rules, setup.Settings, setup.Position = "", nil, ""
	}
	start, err := setup.Start(s.Games)
	if err != nil {
		return setup, nil, err
	}
	setup.Game, setup.Name = start.Rules().Game().ID(), ""
	if setup.RuleText != "" {
		setup.RuleText = start.Rules().Text()
	}
	const longestNames = 1000
	if len(setup.Rules)+len(setup.Bots[0])+len(setup.Bots[1]) > longestNames {
		err = fault.TooLarge.Errorf("the names of the rules and the bots have at most %d characters", longestNames)
	}
	return setup, start, err
}

// newGame checks the terms, and makes their game for the accounts in the two seats.
func (s *Site) newGame(ctx context.Context, terms Terms, players [2]store.Account) (gameplay.State, error) {
	setup, start, err := s.Settle(ctx, gameplay.Setup{
		Game: terms.Game, Rules: terms.Rules, Settings: terms.Settings, RuleText: terms.RuleText,
		Playtest: terms.Playtest, Clock: terms.Clock,
	})
	if err != nil {
		return gameplay.State{}, err
	}
	for _, player := range players {
		if err := s.StoreOf(player).CheckRoom(ctx); err != nil {
			return gameplay.State{}, fmt.Errorf("%s: %w", player.Name, err)
		}
	}
	isBuiltIn := setup.RuleText == "" && game.BuiltInID(start.Rules()) != ""
	switch {
	case terms.Seat != nil && *terms.Seat != game.First && *terms.Seat != game.Second:
		err = fault.Invalid.Errorf("the seat must be 0 or 1")
	case terms.Clock != nil && (terms.Clock.InitialMS > maxInitialMS || terms.Clock.IncrementMS > maxIncrementMS):
		err = fault.Invalid.Errorf("a live game has at most 3 hours for each player, and 3 minutes added each move")
	case !terms.Rated:
	case !isBuiltIn:
		err = fault.Invalid.Errorf("a rated game is played by built-in rules, with their usual settings")
	case terms.Seat != nil:
		err = fault.Invalid.Errorf("in a rated game, chance decides the colors")
	case players[0].Role == store.Guest || players[1].Role == store.Guest:
		err = fault.Forbidden.Errorf("sign up or log in to play rated games")
	}
	if err != nil {
		return gameplay.State{}, err
	}
	agreed := gameplay.SiteGame{
		Accounts: [2]int64{players[0].Number, players[1].Number}, Rated: terms.Rated, Days: terms.Days,
	}
	names := [2]string{players[0].Name, players[1].Name}
	return gameplay.NewOnSite(store.NewID(), setup, start, agreed, names, s.clock.now())
}
