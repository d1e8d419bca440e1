package server

import (
	"context"
	"net/http"
	"slices"
)

// socketLife lets a socket outlive the handler that opened it. A handler that waited would keep its deep stack,
// which for a site's many idle sockets is more memory than their games take.
type socketLife struct {
	cleanups []func()
	isOpen   bool // then the socket's own goroutine calls end
}

type (
	socketLifeKey struct{}
	servingKey    struct{} // its value is a context that ends when the server stops
)

func lifeOf(r *http.Request) *socketLife { return r.Context().Value(socketLifeKey{}).(*socketLife) }

// atEnd stands in for defer.
func (l *socketLife) atEnd(cleanup func()) { l.cleanups = append(l.cleanups, cleanup) }

func (l *socketLife) end() {
	for _, cleanup := range slices.Backward(l.cleanups) {
		cleanup()
	}
}

// withSocketLife gives a request a context that lasts until its socket closes, or is refused.
func withSocketLife(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		life := &socketLife{}
		ctx, cancel := context.WithCancel(context.WithoutCancel(r.Context()))
		life.atEnd(cancel)
		if serving, ok := ctx.Value(servingKey{}).(context.Context); ok {
			forget := context.AfterFunc(serving, cancel)
			life.atEnd(func() { forget() })
		}
		defer func() {
			if !life.isOpen {
				life.end()
			}
		}()
		next.ServeHTTP(w, r.WithContext(context.WithValue(ctx, socketLifeKey{}, life)))
	})
}
