package server

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"net/http"
	"time"

	cookies "github.com/gorilla/sessions"

	"quarrel/internal/store"
)

const (
	// sessionLife counts from the last time that the page was loaded.
	sessionLife = 180 * 24 * time.Hour
	// sessionCheck is how long a socket may outlast its session.
	sessionCheck = time.Minute

	cookieKeySetting = "cookie key"
	tokenValue       = "token"
)

// sessions keeps a random token in a signed cookie. The database has only its hash, and decides whether it still holds.
type sessions struct {
	db   *store.Store
	jar  *cookies.CookieStore
	name string
}

func openSessions(ctx context.Context, db *store.Store, secure bool) (sessions, error) {
	key, err := db.Setting(ctx, cookieKeySetting)
	if err == nil && key == "" {
		key = rand.Text() + rand.Text()
		err = db.SetSetting(ctx, cookieKeySetting, key)
	}
	s := sessions{db: db, jar: cookies.NewCookieStore([]byte(key)), name: "quarrel"}
	s.jar.Options = &cookies.Options{Path: "/", HttpOnly: true, Secure: secure, SameSite: http.SameSiteLaxMode}
	s.jar.MaxAge(int(sessionLife.Seconds()))
	if secure {
		// A browser lets no other host of the same domain set a cookie of such a name.
		s.name = "__Host-quarrel"
	}
	return s, err
}

func hashToken(token string) []byte {
	hash := sha256.Sum256([]byte(token))
	return hash[:]
}

// tokenOf is "" for a cookie that is missing, too old or forged.
func (s sessions) tokenOf(r *http.Request) string {
	cookie, _ := s.jar.New(r, s.name)
	token, _ := cookie.Values[tokenValue].(string)
	return token
}

// find returns the sender's account and the hash of their session. For a stranger, those are Nobody and nil.
func (s sessions) find(r *http.Request) (store.Account, []byte, error) {
	stranger := store.Account{Number: store.Nobody}
	token := s.tokenOf(r)
	if token == "" {
		return stranger, nil, nil
	}
	found, err := s.db.AccountOfSession(r.Context(), hashToken(token))
	if errors.Is(err, store.ErrNoAccount) {
		return stranger, nil, nil
	}
	if err != nil {
		return stranger, nil, err
	}
	return found, hashToken(token), nil
}

func (s sessions) setCookie(w http.ResponseWriter, r *http.Request, token string) error {
	cookie, _ := s.jar.New(r, s.name) // A cookie that cannot be read is replaced too.
	cookie.Values[tokenValue] = token
	if token == "" {
		cookie.Options.MaxAge = -1
	}
	return cookie.Save(r, w)
}

// begin gives the sender a new session, in place of any former one.
func (s sessions) begin(w http.ResponseWriter, r *http.Request, account int64, former []byte) error {
	token := rand.Text()
	session := store.Session{Hash: hashToken(token), Account: account, Expires: time.Now().Add(sessionLife)}
	if err := s.db.SaveSession(r.Context(), session, former); err != nil {
		return err
	}
	return s.setCookie(w, r, token)
}

func (s sessions) prolong(w http.ResponseWriter, r *http.Request, hash []byte) error {
	// With a full disk, people can still look at their games.
	_ = s.db.ProlongSession(r.Context(), hash, time.Now().Add(sessionLife))
	return s.setCookie(w, r, s.tokenOf(r))
}

func (s sessions) end(w http.ResponseWriter, r *http.Request, hash []byte) error {
	if err := s.db.EndSession(r.Context(), hash); err != nil {
		return err
	}
	return s.setCookie(w, r, "")
}

// whileOpen returns a context that ends soon after a session does, whichever process ends that.
func (s sessions) whileOpen(ctx context.Context, hash []byte) (context.Context, context.CancelFunc) {
	ctx, stop := context.WithCancel(ctx)
	// A timer, since a goroutine for each socket would take too much memory.
	var check func()
	check = func() {
		_, err := s.db.AccountOfSession(ctx, hash)
		if errors.Is(err, store.ErrNoAccount) {
			stop()
		}
		if ctx.Err() == nil {
			time.AfterFunc(sessionCheck, check)
		}
	}
	time.AfterFunc(sessionCheck, check)
	return ctx, stop
}
