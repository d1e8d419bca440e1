package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"quarrel/internal/fault"
)

// Role says what an account may do. Each may do all that the one before it may.
type Role string

// The roles.
const (
	Guest    Role = "guest"
	Member   Role = "member"
	Designer Role = "designer" // who may run studies
	Admin    Role = "admin"
)

// Values lists the roles, the lowest first.
func (Role) Values() []string {
	return []string{string(Guest), string(Member), string(Designer), string(Admin)}
}

// Errors about accounts.
var (
	ErrNoAccount     = fault.NotFound.Errorf("there is no such player")
	ErrNameTaken     = fault.Conflict.Errorf("that name is taken, or looks like one that is")
	ErrNoInvitation  = fault.Forbidden.Errorf("that invitation has been used, or is not whole")
	errSignedUpTwice = fault.Conflict.Errorf("you have signed up already")
)

// Account is a person on a site.
type Account struct {
	Number int64
	Name   string
	// Key is equal for names that look alike. A guest has none.
	Key      string
	Password string // its hash
	Recovery []byte // the hash of the recovery code
	Role     Role
	Banned   bool
	Created  time.Time
}

const selectAccounts = `SELECT number, name, coalesce(key, ''), password, recovery, role, banned, created
	FROM accounts `

func scanAccount(r row) (a Account, err error) {
	var created int64
	err = r.Scan(&a.Number, &a.Name, &a.Key, &a.Password, &a.Recovery, &a.Role, &a.Banned, &created)
	a.Created = time.UnixMicro(created)
	return a, err
}

func (s *Store) account(ctx context.Context, rest string, args ...any) (Account, error) {
	a, err := scanAccount(s.readers.QueryRowContext(ctx, selectAccounts+rest, args...))
	return a, orElse(s.explain(err), ErrNoAccount)
}

// Account returns an account by its number.
func (s *Store) Account(ctx context.Context, number int64) (Account, error) {
	return s.account(ctx, `WHERE number = ?`, number)
}

// AccountByKey returns an account by the key of its name.
func (s *Store) AccountByKey(ctx context.Context, key string) (Account, error) {
	return s.account(ctx, `WHERE key = ?`, key)
}

// AddAccount adds an account.
func (s *Store) AddAccount(ctx context.Context, a Account) error {
	const insert = `INSERT OR IGNORE INTO accounts VALUES (?, ?, nullif(?, ''), ?, ?, ?, 0, ?)`
	return s.execOne(ctx, ErrNameTaken, insert,
		a.Number, a.Name, a.Key, a.Password, a.Recovery, a.Role, time.Now().UnixMicro())
}

// SignUp makes a member of the guest with the account's number. It uses up an invitation, unless that is nil.
func (s *Store) SignUp(ctx context.Context, a Account, invitation []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		if invitation != nil {
			if err := changeOne(tx, ErrNoInvitation, `DELETE FROM invitations WHERE hash = ?`, invitation); err != nil {
				return err
			}
		}
		const promote = `UPDATE accounts SET password = ?, recovery = ?, role = ?, created = ?
			WHERE number = ? AND role = ?`
		now := time.Now().UnixMicro()
		err := changeOne(tx, errSignedUpTwice, promote, a.Password, a.Recovery, Member, now, a.Number, Guest)
		if err != nil {
			return err
		}
		return rename(tx, a)
	})
}

// Rename gives the account with a number a name and its key. Its games with other people show the new name too.
func (s *Store) Rename(ctx context.Context, a Account) error {
	return s.write(ctx, func(tx *sql.Tx) error { return rename(tx, a) })
}

func rename(tx *sql.Tx, a Account) error {
	const update = `UPDATE OR IGNORE accounts SET name = ?, key = ? WHERE number = ?`
	if err := changeOne(tx, ErrNameTaken, update, a.Name, a.Key, a.Number); err != nil {
		return err
	}
	return reseat(tx, a.Number, a.Number, a.Name)
}

// SetSecrets replaces the password and the recovery code of an account as it was read, and ends its sessions. If they
// have changed since, it fails with ErrNoAccount, so that a recovery code works only once.
func (s *Store) SetSecrets(ctx context.Context, a Account, password string, recovery []byte) error {
	return s.write(ctx, func(tx *sql.Tx) error {
		const update = `UPDATE accounts SET password = ?, recovery = ? WHERE number = ? AND recovery IS ?`
		if err := changeOne(tx, ErrNoAccount, update, password, recovery, a.Number, a.Recovery); err != nil {
			return err
		}
		_, err := tx.Exec(`DELETE FROM sessions WHERE owner = ?`, a.Number)
		return err
	})
}

// SetRole changes an account's role.
func (s *Store) SetRole(ctx context.Context, number int64, role Role) error {
	return s.execOne(ctx, ErrNoAccount, `UPDATE accounts SET role = ? WHERE number = ?`, role, number)
}

// SetBanned bans an account or lifts its ban. Either ends its sessions and its challenges.
func (s *Store) SetBanned(ctx context.Context, number int64, banned bool) error {
	return s.exec(ctx, `UPDATE accounts SET banned = ?2 WHERE number = ?1;
		DELETE FROM sessions WHERE owner = ?1;
		DELETE FROM challenges WHERE owner = ?1 AND game IS NULL`, number, banned)
}

// AddInvitation lets one person sign up.
func (s *Store) AddInvitation(ctx context.Context, hash []byte) error {
	return s.exec(ctx, `INSERT INTO invitations VALUES (?)`, hash)
}

// Session is a browser that is logged in, if only as a guest.
type Session struct {
	Hash    []byte
	Account int64
	Expires time.Time
}

// SaveSession adds a session, and ends a former one, unless that is nil.
func (s *Store) SaveSession(ctx context.Context, session Session, former []byte) error {
	return s.exec(ctx, `DELETE FROM sessions WHERE hash = ?1; INSERT INTO sessions VALUES (?2, ?3, ?4)`,
		former, session.Hash, session.Account, session.Expires.UnixMicro())
}

// ProlongSession gives a session a later end, unless it has ended.
func (s *Store) ProlongSession(ctx context.Context, hash []byte, expires time.Time) error {
	return s.exec(ctx, `UPDATE sessions SET expires = ? WHERE hash = ?`, expires.UnixMicro(), hash)
}

// EndSession ends a session.
func (s *Store) EndSession(ctx context.Context, hash []byte) error {
	return s.exec(ctx, `DELETE FROM sessions WHERE hash = ?`, hash)
}

// AccountOfSession returns whose session it is, or ErrNoAccount.
func (s *Store) AccountOfSession(ctx context.Context, hash []byte) (Account, error) {
	const rest = `WHERE NOT banned AND number = (SELECT owner FROM sessions WHERE hash = ? AND expires > ?)`
	return s.account(ctx, rest, hash, time.Now().UnixMicro())
}

// LostGuests ends the sessions whose time is up, and lists the guests from before a time who have none left.
// Nobody can ever act as them again.
func (s *Store) LostGuests(ctx context.Context, before time.Time) ([]Account, error) {
	ended := s.exec(ctx, `DELETE FROM sessions WHERE expires <= ?`, time.Now().UnixMicro())
	const rest = `WHERE role = ? AND created < ? AND number NOT IN (SELECT owner FROM sessions)`
	lost, err := queryAll(ctx, s, scanAccount, selectAccounts+rest, Guest, before.UnixMicro())
	return lost, errors.Join(ended, err)
}
