package server

import (
	"compress/gzip"
	"context"
	"net/http"

	"github.com/klauspost/compress/gzhttp"

	"quarrel/internal/play/live"
	"quarrel/internal/play/live/gameplay"
)

// route is one route, of a Host or of its tables. It is made for each request, since on a site each has its own Host.
type route[Of any] struct {
	pattern string
	// access and all traits but streams count only on a site.
	access access
	traits traits
	serve  func(Of) http.HandlerFunc
}

// access says who may use a route of a site. Within it, each gets to only their own things.
type access int

const (
	nobody    access = iota // so that a route is closed until it says otherwise
	anyone                  // even without a session
	guests                  // and all above them
	members                 // who have signed up
	designers               // who may run studies
	admins
)

type traits int

const (
	streams traits = 1 << iota // stands outside the compression, which would hold it back
	socket                     // takes one of its address's slots
	thinks                     // takes one of its account's slots for the engine
	stores                     // counts its body against its address's quota
	starts                     // counts as a new game
	replays                    // counts its time, which grows with the games or rules that it reads
)

// seatRoutes are what both the host and an invited guest may do at a table.
var seatRoutes = []route[tableRoutes]{
	{"GET /api/tables/{id}", anyone, 0, func(s tableRoutes) http.HandlerFunc { return s.read(s.showSnapshot) }},
	{"GET /api/tables/{id}/frames/{ply}", anyone, 0, func(s tableRoutes) http.HandlerFunc {
		return s.atPly(showFrame)
	}},
	{"GET /api/tables/{id}/pgn", anyone, replays, func(s tableRoutes) http.HandlerFunc {
		return s.read(s.showPGN)
	}},
	{"GET /api/tables/{id}/socket", anyone, streams | socket, func(s tableRoutes) http.HandlerFunc { return s.watch }},
	{"POST /api/tables/{id}/moves", guests, 0, commands(playMove)},
	{"POST /api/tables/{id}/undo", guests, 0, commands(undo)},
	{"POST /api/tables/{id}/resign", guests, 0, commands(resign)},
	{"POST /api/tables/{id}/offer-draw", guests, 0, commands(offerDraw)},
	{"POST /api/tables/{id}/decline-draw", guests, 0, commands(declineDraw)},
	{"POST /api/tables/{id}/offer-rematch", guests, starts, commands(offerRematch)},
	{"POST /api/tables/{id}/decline-rematch", guests, 0, commands(declineRematch)},
	{"POST /api/tables/{id}/decline-undo", guests, 0, commands(declineUndo)},
}

// routes are those of plain "quarrel", and of a site.
var routes = append(ofHost(seatRoutes), []route[Host]{
	{"GET /api/games", anyone, 0, answers(Host.listGames)},
	{"POST /api/preview", guests, replays, receives(Host.preview)},
	{"POST /api/lessons", guests, replays, receives(Host.lessons)},
	{"GET /api/tables", guests, replays, answers(Host.listTables)},
	{"POST /api/tables", guests, starts | stores | replays, receives(Host.openTable)},
	{"DELETE /api/tables/{id}", guests, 0, answers(Host.deleteGame)},
	{"GET /api/tables/{id}/ratings/{ply}", guests, thinks, atPly(Host.showRatings)},
	{"GET /api/tables/{id}/hints/{ply}", guests, thinks, atPly(Host.showHint)},
	{"POST /api/tables/{id}/playback", guests, 0, atTable(commands(setPlayback))},
	{"POST /api/tables/{id}/free-seat", nobody, 0, atTable(commands(freeSeat))},
	{"POST /api/guests", nobody, 0, answers(Host.admitGuests)},

	{"GET /api/library", guests, replays, answers(Host.listLibrary)},
	{"POST /api/library", guests, stores | replays, receives(Host.addRecord)},
	{"DELETE /api/library", guests, 0, answers(Host.deleteGames)},
	{"GET /api/library/{id}", guests, replays, answers(Host.showRecord)},
	{"PUT /api/library/{id}", guests, stores | replays, receives(Host.replaceRecord)},
	{"DELETE /api/library/{id}", guests, 0, answers(Host.deleteGame)},
	{"GET /api/deleted", guests, 0, answers(Host.listDeleted)},
	{"POST /api/deleted/erase", guests, 0, receives(Host.eraseDeleted)},
	{"POST /api/restore", guests, 0, receives(Host.restore)},
	{"GET /api/standings", guests, 0, answers(Host.listStandings)},
	{"POST /api/pgn", guests, replays, receives(Host.writeRecord)},
	{"GET /api/export", guests, replays, serves(Host.export)},
	{"GET /api/backup", admins, streams, serves(Host.backUp)},
	{"POST /api/import", guests, streams | stores | replays, serves(Host.importRecords)},
	{"POST /api/import/preview", guests, replays, serves(Host.previewImport)},

	{"POST /api/judge", guests, thinks, receives(Host.judge)},
	{"POST /api/analysis", guests, streams | thinks, func(h Host) http.HandlerFunc { return stream(h, h.analyze) }},
	{"POST /api/review", guests, streams | thinks, func(h Host) http.HandlerFunc { return stream(h, h.review) }},
	{"POST /api/survey", guests, thinks, receives(Host.survey)},

	{"GET /api/practice/{game}/course", guests, 0, answers(Host.showCourse)},
	{"GET /api/practice/{game}/next", guests, 0, answers(Host.nextExercise)},
	{"GET /api/practice/{game}/progress", guests, 0, answers(Host.showProgress)},
	{"POST /api/practice/{game}/tries", guests, thinks, receives(Host.tryMove)},
	{"POST /api/practice/{game}/solutions", guests, thinks, receives(Host.revealMove)},
	{"POST /api/library/{id}/review", guests, thinks, answers(Host.countReview)},

	{"GET /api/rules", guests, replays, answers(Host.listRules)},
	{"POST /api/rules", guests, stores | replays, receives(Host.saveRules)},
	{"DELETE /api/rules", guests, 0, answers(Host.deleteRules)},
	{"POST /api/rules/check", guests, replays, answers(Host.checkRules)},
	{"POST /api/rules/forced-win", guests, thinks, receives(Host.findForcedWin)},
	{"POST /api/rules/sheet", guests, replays, receives(Host.writeSheet)},
	{"POST /api/searches/choices", designers, 0, receives(Host.listChoices)},
	{"POST /api/searches", designers, 0, receives(Host.startSearch)},
	{"GET /api/studies", guests, 0, answers(Host.listStudies)},
	{"POST /api/studies", designers, 0, receives(Host.startStudy)},
	{"GET /api/studies/{id}", members, 0, answers(Host.showStudy)},
	{"DELETE /api/studies/{id}", members, 0, answers(Host.deleteStudy)},
	{"POST /api/studies/{id}/pause", members, 0, answers(Host.pauseStudy)},
	{"POST /api/studies/{id}/resume", designers, 0, answers(Host.resumeStudy)},
	{"POST /api/studies/{id}/extend", designers, 0, receives(Host.extendStudy)},
	{"GET /api/studies/{id}/files/{name}", members, 0, serves(Host.downloadStudy)},
}...)

// The functions below make a route of a method.

func serves[Of any](method func(Of, http.ResponseWriter, *http.Request)) func(Of) http.HandlerFunc {
	return func(of Of) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) { method(of, w, r) }
	}
}

func answers[Of any](method func(Of, *http.Request) (any, error)) func(Of) http.HandlerFunc {
	return func(of Of) http.HandlerFunc {
		return answer(func(r *http.Request) (any, error) { return method(of, r) })
	}
}

func receives[Of, Body any](method func(Of, *http.Request, Body) (any, error)) func(Of) http.HandlerFunc {
	return func(of Of) http.HandlerFunc {
		return receive(func(r *http.Request, body Body) (any, error) { return method(of, r, body) })
	}
}

func atPly(method func(Host, context.Context, *live.Table, int) (any, error)) func(Host) http.HandlerFunc {
	return func(h Host) http.HandlerFunc {
		return h.tables().atPly(func(ctx context.Context, t *live.Table, ply int) (any, error) {
			return method(h, ctx, t, ply)
		})
	}
}

func commands[Body any](parse func(Body) (int, gameplay.Action)) func(tableRoutes) http.HandlerFunc {
	return func(s tableRoutes) http.HandlerFunc { return command(s, parse) }
}

func atTable(serve func(tableRoutes) http.HandlerFunc) func(Host) http.HandlerFunc {
	return func(h Host) http.HandlerFunc { return serve(h.tables()) }
}

func ofHost(atTables []route[tableRoutes]) (all []route[Host]) {
	for _, each := range atTables {
		all = append(all, route[Host]{each.pattern, each.access, each.traits, atTable(each.serve)})
	}
	return all
}

// mux keeps the streams apart from the other routes.
type mux struct{ plain, streams *http.ServeMux }

func newMux() mux { return mux{plain: http.NewServeMux(), streams: http.NewServeMux()} }

func (m mux) add(pattern string, has traits, handler http.Handler) {
	if has&socket != 0 {
		handler = withSocketLife(handler)
	}
	if has&streams != 0 {
		m.streams.Handle(pattern, handler)
	} else {
		m.plain.Handle(pattern, handler)
	}
}

func (m mux) handler() http.Handler {
	m.streams.Handle("/", gzhttp.GzipHandler(m.plain))
	// Every move has an answer of its own, which is worth less effort than the page's files.
	quickGzip, _ := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed)) // It fails only for a wrong level.
	m.streams.Handle("/api/", quickGzip(m.plain))
	return recovering(m.streams)
}
