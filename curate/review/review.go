// Package review serves the page on which a person plays, judges and edits the levels of a collection.
//
// The page is embedded, and works offline. The manual's page on review lists the routes that it uses.
package review

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"cratemill/solver"
)

//go:embed page
var embedded embed.FS

const (
	// readTimeout is how long a request may take to arrive.
	readTimeout = 30 * time.Second
	// shutdownGrace lets a save that is under way finish.
	shutdownGrace = 500 * time.Millisecond
)

// Options are the terms of [Serve]. Any may be left zero.
type Options struct {
	// Addr is a loopback HOST:PORT. By default it is 127.0.0.1:8417, or a free port if that one is taken.
	Addr string
	// Budget bounds each search, as in [solver.Options].
	Budget int
	// Bounds settles for a solution and a lower bound where par is out of reach, as in [solver.Options].
	Bounds bool
	// Token is what a request must show. By default it is a secret that stays the same for this user, collection and
	// address.
	Token string
	// Ready is called with the page's address, which holds the token, once the server listens.
	Ready func(url string)
}

// Serve serves the page for the collection at path until ctx ends, and then returns the context's error.
// A missing file counts as an empty collection. Other programs may write to the file meanwhile.
func Serve(ctx context.Context, path string, opts Options) error {
	if opts.Budget < 0 {
		return fmt.Errorf("a budget is a positive number of positions, not %d", opts.Budget)
	}
	listener, err := listen(opts.Addr)
	if err != nil {
		return err
	}
	defer listener.Close()
	f, err := newFile(path)
	if err != nil {
		return err
	}
	if _, err := read(f, func(snapshot) (any, error) { return nil, nil }); err != nil {
		return err
	}
	addr := listener.Addr().String()
	if opts.Token == "" {
		opts.Token = defaultToken(f.id, addr)
	}
	s := newServer(f, opts)
	web := &http.Server{
		Handler:     s.routes(),
		ReadTimeout: readTimeout,
		BaseContext: func(net.Listener) context.Context { return ctx },
	}
	defer web.Close()
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	if opts.Ready != nil {
		opts.Ready("http://" + addr + "/?token=" + url.QueryEscape(opts.Token))
	}
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
		grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
		defer cancel()
		_ = web.Shutdown(grace) // Close ends whatever outlasts the grace
		return ctx.Err()
	}
}

type server struct {
	file   *file
	access access
	budget int
	bounds bool
	// searches bounds how many run at once, however many tabs are open.
	searches   *semaphore.Weighted
	lastSearch atomic.Pointer[lastSearch]
}

func newServer(f *file, opts Options) *server {
	return &server{
		file:     f,
		access:   newAccess(opts.Token),
		budget:   cmp.Or(opts.Budget, solver.DefaultBudget),
		bounds:   opts.Bounds,
		searches: semaphore.NewWeighted(int64(max(runtime.GOMAXPROCS(0), 2))),
	}
}

func (s *server) routes() http.Handler {
	page, _ := fs.Sub(embedded, "page") // fails only on a malformed name
	mux := http.NewServeMux()
	mux.Handle("/", http.FileServerFS(page))
	mux.HandleFunc("GET /nonce", s.access.serveNonce)
	mux.Handle("/api/", s.access.require(s.api()))
	return guard(mux)
}

// api has every route that tells or changes anything of the collection.
func (s *server) api() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /api/queue", s.view(s.queue))
	mux.Handle("GET /api/levels/{id}", s.view(s.level))
	mux.Handle("PATCH /api/levels/{id}", withBody(s.changeLevel))
	mux.Handle("POST /api/levels", withBody(s.addLevel))
	mux.Handle("POST /api/parse", withBody(s.parse))
	mux.Handle("POST /api/turns", withBody(s.turns))
	mux.Handle("POST /api/hint", withBody(s.hint))
	mux.Handle("POST /api/trace", withBody(s.trace))
	mux.Handle("POST /api/analyze", withBody(s.analyze))
	mux.Handle("POST /api/variations", withBody(s.variations))
	mux.Handle("POST /api/fillings", withBody(s.fillings))
	s.playtestRoutes(mux)
	s.orderRoutes(mux)
	return mux
}
