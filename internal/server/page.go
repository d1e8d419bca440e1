package server

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"net/http"
	"time"

	"quarrel/internal/fault"
	"quarrel/internal/text/spelling"
	"quarrel/web"
)

// servePage serves the page at each of its screens' paths. It picks the screen from the path.
func servePage(routes *http.ServeMux, page string, screens ...string) {
	for _, path := range screens {
		routes.HandleFunc("GET "+path, func(w http.ResponseWriter, r *http.Request) { serveAsset(w, r, page) })
	}
	routes.HandleFunc("/api/", func(w http.ResponseWriter, r *http.Request) {
		refuse(w, r, fault.NotFound.Errorf("there is no route %.10s %s", r.Method, spelling.Quote(r.URL.Path)))
	})
	routes.HandleFunc("GET /assets/{name}", func(w http.ResponseWriter, r *http.Request) {
		serveAsset(w, r, r.PathValue("name"))
	})
}

func serveAsset(w http.ResponseWriter, r *http.Request, name string) {
	content, err := fs.ReadFile(web.Bundle, "dist/"+name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	// Embedded files have no date, so the browser checks its copy by content.
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`W/"%.8x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
