package site

import (
	"context"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"

	"quarrel/internal/fault"
	"quarrel/internal/game"
	"quarrel/internal/play/site/account"
	"quarrel/internal/store"
)

// The lobby shows this many open games, and this many of one person.
const lobbySize, lobbyShare = 50, 3

// Offer makes a challenge.
type Offer struct {
	Terms
	// To names the only member who may accept. Listed puts it in the lobby. With neither, it is for whoever has
	// its link.
	To     string `json:"to,omitempty"`
	Listed bool   `json:"listed,omitempty"`
}

// Challenge is the offer of a game, as one visitor sees it.
type Challenge struct {
	ID string `json:"id"`
	Offer
	RulesName string `json:"rulesName"`
	From      Player `json:"from"`
	Own       bool   `json:"own"`
	// Away marks a live one whose owner is not on the site, so that it cannot be accepted now.
	Away bool `json:"away"`
	// Table is the ID of its game, once it has been accepted. Playing says that the visitor has a seat there.
	Table   string `json:"table,omitempty"`
	Playing bool   `json:"playing,omitempty"`
}

// storedTerms spares a list the reading of each rule file.
type storedTerms struct {
	Terms
	RulesName string `json:"rulesName"`
}

// Challenge makes one, and returns it.
func (s *Site) Challenge(ctx context.Context, v Visitor, offer Offer) (Challenge, error) {
	trial, err := s.newGame(ctx, offer.Terms, [2]store.Account{v.Account, v.Account})
	if err != nil {
		return Challenge{}, err
	}
	rules := trial.Current().Rules()
	settled := trial.Setup
	offer.Game, offer.RuleText = settled.Game, settled.RuleText
	offer.Rules, offer.Settings = settled.Rules, settled.Settings
	// Its name would be a guest's own words in public, and a guest cannot be banned.
	if offer.Listed && offer.To == "" && offer.RuleText != "" && offer.Playtest == "" && v.Role == store.Guest {
		return Challenge{}, fault.Forbidden.Errorf(
			"only members can list their own rules in the lobby: send a link instead")
	}
	terms, _ := json.Marshal(storedTerms{offer.Terms, rules.Name()}) // All of it came from JSON.
	c := store.Challenge{
		ID: store.NewID(), Owner: v.Number, Listed: offer.Listed, Live: trial.IsLive(), Terms: string(terms),
	}
	if offer.To != "" {
		target, err := account.Find(ctx, s.Store, offer.To)
		switch {
		case err != nil:
			return Challenge{}, err
		case target.Number == v.Number:
			return Challenge{}, errOwnChallenge
		}
		c.Target, c.Listed = &target.Number, false
	}
	c.ID, err = s.Store.AddChallenge(ctx, c)
	if err != nil {
		return Challenge{}, err
	}
	s.notifyOf(c)
	return s.ChallengeFor(ctx, v, c.ID)
}

func (s *Site) notifyOf(c store.Challenge) {
	s.followers.notify(c.Owner)
	if c.Target != nil {
		s.followers.notify(*c.Target)
	}
}

// challenge finds one that the visitor may know of.
func (s *Site) challenge(ctx context.Context, v Visitor, id string) (store.Challenge, error) {
	c, err := s.Store.Challenge(ctx, id)
	if err == nil && c.Target != nil && *c.Target != v.Number && c.Owner != v.Number {
		return c, fault.Forbidden.Errorf("that challenge is for someone else: if it is for you, log in")
	}
	return c, err
}

// ChallengeFor shows a visitor a challenge.
func (s *Site) ChallengeFor(ctx context.Context, v Visitor, id string) (Challenge, error) {
	c, err := s.challenge(ctx, v, id)
	if err != nil {
		return Challenge{}, err
	}
	return s.describe(ctx, v, c)
}

func termsOf(c store.Challenge) (terms storedTerms, err error) {
	err = json.Unmarshal([]byte(c.Terms), &terms)
	return terms, fault.Storage.Wrap(err)
}

func (s *Site) isAway(c store.Challenge) bool { return c.Live && !s.followers.has(c.Owner) }

func (s *Site) describe(ctx context.Context, v Visitor, c store.Challenge) (Challenge, error) {
	terms, err := termsOf(c)
	if err != nil {
		return Challenge{}, err
	}
	shown := Challenge{
		ID: c.ID, Offer: Offer{Terms: terms.Terms, To: c.TargetName, Listed: c.Listed}, RulesName: terms.RulesName,
		Own: c.Owner == v.Number, Away: s.isAway(c), Table: c.Game,
	}
	if c.Game != "" {
		pairing, err := s.Store.Pairing(ctx, c.Game)
		if err != nil {
			return Challenge{}, err
		}
		shown.Playing = v.Number != store.Nobody && slices.Contains(pairing.Accounts[:], v.Number)
	}
	shown.From, err = s.playerOf(ctx, c.Owner, terms.Game)
	return shown, err
}

func (s *Site) describeAll(ctx context.Context, v Visitor, challenges []store.Challenge) ([]Challenge, error) {
	all := []Challenge{}
	for _, c := range challenges {
		shown, err := s.describe(ctx, v, c)
		if err != nil {
			return nil, err
		}
		shown.RuleText = "" // The challenge's own page has it.
		all = append(all, shown)
	}
	return all, nil
}

// Lobby lists the open games that can be accepted now, the latest first.
func (s *Site) Lobby(ctx context.Context, v Visitor) ([]Challenge, error) {
	shown := map[int64]int{}
	listed, err := s.Store.ListedChallenges(ctx, lobbySize, func(c store.Challenge) bool {
		if s.isAway(c) {
			return false
		}
		shown[c.Owner]++
		return shown[c.Owner] <= lobbyShare
	})
	if err != nil {
		return nil, err
	}
	return s.describeAll(ctx, v, listed)
}

// Withdraw ends a challenge by the visitor, or declines one for them.
func (s *Site) Withdraw(ctx context.Context, v Visitor, id string) error {
	c, err := s.challenge(ctx, v, id)
	switch {
	case err != nil:
		return err
	case c.Owner != v.Number && c.Target == nil:
		return fault.Forbidden.Errorf("that challenge is not yours")
	case c.Game != "":
		return fault.Conflict.Errorf("that challenge has been accepted: you can still abort its game")
	}
	defer s.notifyOf(c)
	return s.Store.For(v.Number).DropChallenge(ctx, id)
}

var errOwnChallenge = fault.Invalid.Errorf("you cannot play against yourself")

// Accept starts a challenge's game. For one of that game's players, a second call does nothing more.
func (s *Site) Accept(ctx context.Context, v Visitor, id string) (Challenge, error) {
	c, err := s.challenge(ctx, v, id)
	if err != nil {
		return Challenge{}, err
	}
	if err := s.start(ctx, v, c); err != nil && !errors.Is(err, store.ErrAccepted) {
		return Challenge{}, err
	}
	s.followers.notify(c.Owner, v.Number)
	shown, err := s.ChallengeFor(ctx, v, id)
	if err == nil && !shown.Playing {
		err = store.ErrAccepted
	}
	return shown, err
}

func (s *Site) start(ctx context.Context, v Visitor, c store.Challenge) error {
	switch {
	case c.Game != "":
		return store.ErrAccepted
	case c.Owner == v.Number:
		return errOwnChallenge
	case s.isAway(c):
		return fault.Conflict.Errorf("%s is not on the site now, so a live game cannot start", c.OwnerName)
	}
	terms, err := termsOf(c)
	if err != nil {
		return err
	}
	owner, err := s.Store.Account(ctx, c.Owner)
	if err != nil {
		return err
	}
	seat := game.Seat(rand.IntN(2))
	if terms.Seat != nil {
		seat = *terms.Seat
	}
	var players [2]store.Account
	players[seat], players[seat.Other()] = owner, v.Account
	state, err := s.newGame(ctx, terms.Terms, players)
	if err != nil {
		return err
	}
	add := func(g store.Game) error { return s.Store.AcceptChallenge(ctx, c.ID, g) }
	_, err = s.Tables.Begin(store.Site, state, add)
	return err
}
