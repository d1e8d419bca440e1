package account

import (
	"context"
	"errors"

	"quarrel/internal/store"
)

// These are for whoever runs the site, and work while it is running.

// MakeAdmin makes an admin of a member. If there is none of that name, it adds one, and returns the recovery code by
// which they set their password. The first admin gets all that the data folder held before it served a site.
func MakeAdmin(ctx context.Context, db *store.Store, name string) (code string, err error) {
	admin, err := Find(ctx, db, name)
	if errors.Is(err, store.ErrNoAccount) {
		if err := checkName(name); err != nil {
			return "", err
		}
		code = newCode()
		admin = store.Account{
			Number: newNumber(), Name: name, Key: keyOf(name), Recovery: hashCode(code), Role: store.Admin,
		}
		err = db.AddAccount(ctx, admin)
	}
	if err != nil {
		return "", err
	}
	if err := db.SetRole(ctx, admin.Number, store.Admin); err != nil {
		return "", err
	}
	if _, err := db.Account(ctx, store.Home); !errors.Is(err, store.ErrNoAccount) {
		return code, err
	}
	return code, db.MakeHome(ctx, admin)
}

// ResetPassword ends an account's password and its sessions. It returns the recovery code that sets a new one.
func ResetPassword(ctx context.Context, db *store.Store, a store.Account) (code string, err error) {
	code = newCode()
	return code, db.SetSecrets(ctx, a, "", hashCode(code))
}

// Rename gives an account another name.
func Rename(ctx context.Context, db *store.Store, a store.Account, name string) error {
	if err := checkName(name); err != nil {
		return err
	}
	a.Name, a.Key = name, keyOf(name)
	return db.Rename(ctx, a)
}

// Invite returns a code with which one person can sign up.
func Invite(ctx context.Context, db *store.Store) (code string, err error) {
	code = newCode()
	return code, db.AddInvitation(ctx, hashCode(code))
}
