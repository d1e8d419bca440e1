// Package account deals with a site's people: their names, passwords, recovery codes and sessions.
package account

import (
	"context"
	"crypto/subtle"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/play/site/quota"
	"quarrel/internal/store"
)

// Admission says who may sign up.
type Admission string

// The admissions.
const (
	Open         Admission = "open"
	ByInvitation Admission = "invitation"
	Closed       Admission = "closed"
)

// Values lists the admissions.
func (Admission) Values() []string {
	return []string{string(Open), string(ByInvitation), string(Closed)}
}

// Has reports whether an account has a role, or a higher one.
func Has(a store.Account, role store.Role) bool {
	roles := role.Values()
	return slices.Index(roles, string(a.Role)) >= slices.Index(roles, string(role))
}

var (
	errWrongPassword = fault.Forbidden.Errorf("the name or the password is wrong")
	errWrongCode     = fault.Forbidden.Errorf("the name or the recovery code is wrong")
	errBanned        = fault.Forbidden.Errorf("this account has been banned")
)

// Accounts lets people in.
type Accounts struct {
	Store     *store.Store
	Admission Admission

	// These go by the address,
	guests, signUps, logins *quota.Quota[string]
	// these by the key of a name,
	guesses *quota.Quota[string]
	// and these by both.
	lastGuesses *quota.Quota[[2]string]
}

// New makes the accounts of a store.
func New(db *store.Store, admission Admission) *Accounts {
	return &Accounts{
		Store: db, Admission: admission,
		guests:      quota.New[string]("too many new visitors from your network", 200, 2*time.Hour),
		signUps:     quota.New[string]("too many sign-ups from your network", 40, 4*time.Hour),
		logins:      quota.New[string]("too many logins from your network", 60, time.Hour),
		guesses:     quota.New[string]("too many wrong passwords", 10, time.Hour),
		lastGuesses: quota.New[[2]string]("too many wrong passwords", 1, 5*time.Minute),
	}
}

// newNumber is random, so that nothing that was left of one account can ever go to another.
func newNumber() int64 { return 1 + rand.Int64N(1<<52) }

// AddGuest makes an account for a new visitor from an address.
func (s *Accounts) AddGuest(ctx context.Context, address string) (store.Account, error) {
	if err := s.guests.Take(address); err != nil {
		return store.Account{}, err
	}
	guest := store.Account{Number: newNumber(), Name: fmt.Sprint("Guest ", 1000+rand.IntN(9000)), Role: store.Guest}
	return guest, s.Store.AddAccount(ctx, guest)
}

// Find returns a member by name.
func Find(ctx context.Context, db *store.Store, name string) (store.Account, error) {
	return db.AccountByKey(ctx, keyOf(name))
}

// Credentials are what a person types to get in.
type Credentials struct {
	Name     string `json:"name"`
	Password string `json:"password"`
	// Code is an invitation for a sign-up, and the recovery code for a recovery.
	Code string `json:"code,omitempty"`
}

// SignUp makes a member of a guest, and returns their recovery code.
func (s *Accounts) SignUp(ctx context.Context, guest int64, address string, c Credentials) (code string, err error) {
	var invitation []byte
	switch s.Admission {
	case Open:
	case ByInvitation:
		invitation = hashCode(c.Code)
	default:
		return "", fault.Forbidden.Errorf("this site takes no new members")
	}
	name := strings.TrimSpace(c.Name)
	if err := checkName(name); err != nil {
		return "", err
	}
	if err := s.signUps.Take(address); err != nil {
		return "", err
	}
	password, err := hashPassword(ctx, c.Password)
	if err != nil {
		return "", err
	}
	code = newCode()
	member := store.Account{Number: guest, Name: name, Key: keyOf(name), Password: password, Recovery: hashCode(code)}
	return code, s.Store.SignUp(ctx, member, invitation)
}

// LogIn returns the account of a name and a password.
func (s *Accounts) LogIn(ctx context.Context, address string, c Credentials) (store.Account, error) {
	// A name that nobody has is treated like any other, up to the end.
	key := fmt.Sprintf("%.60s", keyOf(c.Name))
	if err := s.admitGuess(key, address); err != nil {
		return store.Account{}, err
	}
	found, err := s.Store.AccountByKey(ctx, key)
	if err != nil && !errors.Is(err, store.ErrNoAccount) {
		return store.Account{}, err
	}
	matches, err := matchesPassword(ctx, found.Password, c.Password)
	switch {
	case err != nil:
		return store.Account{}, err
	case !matches:
		return store.Account{}, errWrongPassword
	case found.Banned:
		return store.Account{}, errBanned
	}
	s.guesses.Reset(key)
	s.lastGuesses.Reset([2]string{key, address})
	return found, nil
}

// admitGuess lets each address try only now and then, while someone guesses at an account. Its owner needs one try.
// Each try counts as wrong until it has proved right, so that many at once gain nothing.
func (s *Accounts) admitGuess(key, address string) error {
	if err := s.logins.Take(address); err != nil {
		return err
	}
	if s.guesses.Take(key) == nil {
		return nil
	}
	return s.lastGuesses.Take([2]string{key, address})
}

// Recover sets a new password by a recovery code, and ends the account's sessions. It returns the next code.
func (s *Accounts) Recover(ctx context.Context, address string, c Credentials) (store.Account, string, error) {
	if err := s.logins.Take(address); err != nil {
		return store.Account{}, "", err
	}
	password, err := hashPassword(ctx, c.Password)
	if err != nil {
		return store.Account{}, "", err
	}
	found, err := Find(ctx, s.Store, c.Name)
	switch {
	case err != nil && !errors.Is(err, store.ErrNoAccount):
		return store.Account{}, "", err
	case subtle.ConstantTimeCompare(found.Recovery, hashCode(c.Code)) != 1:
		return store.Account{}, "", errWrongCode
	case found.Banned:
		return store.Account{}, "", errBanned
	}
	code := newCode()
	err = s.Store.SetSecrets(ctx, found, password, hashCode(code))
	if errors.Is(err, store.ErrNoAccount) {
		err = errWrongCode
	}
	return found, code, err
}

// ChangePassword sets a new password by the old one, and ends the account's sessions. It returns a new recovery code.
func (s *Accounts) ChangePassword(ctx context.Context, a store.Account, address, old, next string) (string, error) {
	if err := s.Confirm(ctx, a, address, old); err != nil {
		return "", err
	}
	password, err := hashPassword(ctx, next)
	if err != nil {
		return "", err
	}
	code := newCode()
	return code, s.Store.SetSecrets(ctx, a, password, hashCode(code))
}

// Confirm checks the password of someone who is logged in. A guest has none to give.
func (s *Accounts) Confirm(ctx context.Context, a store.Account, address, password string) error {
	if a.Role == store.Guest {
		return nil
	}
	_, err := s.LogIn(ctx, address, Credentials{Name: a.Name, Password: password})
	if errors.Is(err, errWrongPassword) {
		return fault.Forbidden.Errorf("that is not your password")
	}
	return err
}
