package server

import (
	"context"
	"net/http"

	"quarrel/internal/play/site/account"
	"quarrel/internal/store"
)

// Me is the sender's own account.
type Me struct {
	Name   string            `json:"name"`
	Role   store.Role        `json:"role"`
	SignUp account.Admission `json:"signUp"` // who may, on this site
	// RecoveryCode is given once, with each new password.
	RecoveryCode string `json:"recoveryCode,omitempty"`
}

// PasswordCommand confirms a step by the sender's password.
type PasswordCommand struct {
	Password string `json:"password"`
	Next     string `json:"next,omitempty"` // the password that is to replace it
}

func (v visit) me(a store.Account) Me {
	return Me{Name: a.Name, Role: a.Role, SignUp: v.Site.Accounts.Admission}
}

// arrive says who the sender is, and makes a guest of a stranger.
func (v visit) arrive(w http.ResponseWriter, r *http.Request) {
	if v.session != nil {
		reply(w, r, v.me(v.visitor.Account), v.sessions.prolong(w, r, v.session))
		return
	}
	guest, err := v.Site.Accounts.AddGuest(r.Context(), v.visitor.Address)
	if err == nil {
		err = v.sessions.begin(w, r, guest.Number, nil)
	}
	reply(w, r, v.me(guest), err)
}

// entering makes a route that ends with a new session for an account. A guest brings all that they have along.
func entering[Body any](
	method func(visit, context.Context, Body) (_ store.Account, recoveryCode string, _ error),
) func(visit) http.HandlerFunc {
	return serves(func(v visit, w http.ResponseWriter, r *http.Request) {
		r.Body = http.MaxBytesReader(w, r.Body, MaxGuestBody)
		receive(func(r *http.Request, body Body) (any, error) {
			entered, code, err := method(v, r.Context(), body)
			if err != nil {
				return nil, err
			}
			if v.visitor.Role == store.Guest && v.visitor.Number != entered.Number {
				if err := v.Site.MergeGuest(r.Context(), v.visitor.Number, entered); err != nil {
					return nil, err
				}
			}
			me := v.me(entered)
			me.RecoveryCode = code
			return me, v.sessions.begin(w, r, entered.Number, v.session)
		})(w, r)
	})
}

func (v visit) signUp(ctx context.Context, c account.Credentials) (store.Account, string, error) {
	code, err := v.Site.Accounts.SignUp(ctx, v.visitor.Number, v.visitor.Address, c)
	if err != nil {
		return store.Account{}, "", err
	}
	member, err := v.Site.Store.Account(ctx, v.visitor.Number)
	return member, code, err
}

func (v visit) logIn(ctx context.Context, c account.Credentials) (store.Account, string, error) {
	member, err := v.Site.Accounts.LogIn(ctx, v.visitor.Address, c)
	return member, "", err
}

func (v visit) recover(ctx context.Context, c account.Credentials) (store.Account, string, error) {
	return v.Site.Accounts.Recover(ctx, v.visitor.Address, c)
}

func (v visit) changePassword(ctx context.Context, c PasswordCommand) (store.Account, string, error) {
	code, err := v.Site.Accounts.ChangePassword(ctx, v.visitor.Account, v.visitor.Address, c.Password, c.Next)
	return v.visitor.Account, code, err
}

func (v visit) logOut(w http.ResponseWriter, r *http.Request) {
	reply(w, r, struct{}{}, v.sessions.end(w, r, v.session))
}

func (v visit) deleteAccount(r *http.Request, c PasswordCommand) (any, error) {
	own := v.visitor.Account
	if err := v.Site.Accounts.Confirm(r.Context(), own, v.visitor.Address, c.Password); err != nil {
		return nil, err
	}
	if err := v.Site.DeleteAccount(context.WithoutCancel(r.Context()), own); err != nil {
		return nil, err
	}
	return struct{}{}, v.Public.Studies.remove(own.Number)
}
