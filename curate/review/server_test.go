package review

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/go-json-experiment/json"

	"cratemill/curate"
	"cratemill/internal/collection"
	"cratemill/internal/record"
	"cratemill/internal/safefile"
	"cratemill/internal/store"
)

// testServer is a real server over a collection of its own.
type testServer struct {
	t    *testing.T
	path string
	// url is the address that the server printed, with its host and token.
	url, host, token string
	stop             func()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newTestServer serves a copy of testdata/levels.json, in which each old text is replaced by the new one after it.
func newTestServer(t *testing.T, oldNew ...string) *testServer {
	s := &testServer{t: t, path: filepath.Join(t.TempDir(), "levels.json")}
	s.write(strings.NewReplacer(oldNew...).Replace(string(must(os.ReadFile("testdata/levels.json")))))
	s.start(Options{})
	return s
}

// start serves in place of the server before, and at its address.
func (s *testServer) start(opts Options) {
	s.t.Helper()
	if s.stop != nil {
		s.stop()
	}
	ctx, cancel := context.WithCancel(context.Background())
	ready, ended := make(chan string), make(chan error, 1)
	opts.Addr = cmp.Or(s.host, "127.0.0.1:0")
	opts.Ready = func(address string) { ready <- address }
	go func() { ended <- Serve(ctx, s.path, opts) }()
	s.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; !errors.Is(err, context.Canceled) {
			s.t.Errorf("the server ended with %v", err)
		}
	})
	select {
	case s.url = <-ready:
		address := must(url.Parse(s.url))
		s.host, s.token = address.Host, address.Query().Get("token")
		s.t.Cleanup(s.stop)
	case err := <-ended:
		s.t.Fatal(err)
	}
}

// holdLock keeps every save waiting, as a slow command would, until it is released.
func (s *testServer) holdLock() (release func()) {
	held, released, done := make(chan struct{}), make(chan struct{}), make(chan error)
	go func() {
		done <- curate.Update(context.Background(), s.path, func(*curate.Collection) error {
			close(held)
			<-released
			return nil
		})
	}()
	<-held
	release = sync.OnceFunc(func() {
		close(released)
		if err := <-done; err != nil {
			s.t.Error(err)
		}
	})
	s.t.Cleanup(release)
	return release
}

func (s *testServer) text() string { return string(must(os.ReadFile(s.path))) }

func (s *testServer) write(text string) {
	s.t.Helper()
	if err := safefile.Replace(s.path, []byte(text)); err != nil {
		s.t.Fatal(err)
	}
}

// editByHand replaces the first place where the file has a text.
func (s *testServer) editByHand(from, to string) {
	s.t.Helper()
	if !strings.Contains(s.text(), from) {
		s.t.Fatalf("the file has no %q", from)
	}
	s.write(strings.Replace(s.text(), from, to, 1))
}

// stored returns a level as the file has it.
func (s *testServer) stored(id string) *record.Level { return must(must(store.Load(s.path)).Find(id)) }

// send makes a request such as "GET api/queue". Headers are names and values in turn.
func (s *testServer) send(route, body string, headers ...string) (status int, answer string) {
	method, path, _ := strings.Cut(route, " ")
	request := must(http.NewRequest(method, "http://"+s.host+"/"+path, strings.NewReader(body)))
	request.Header.Set("Authorization", "Bearer "+s.token)
	request.Close = true
	for ; len(headers) > 0; headers = headers[2:] {
		request.Header.Set(headers[0], headers[1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer response.Body.Close()
	return response.StatusCode, string(must(io.ReadAll(response.Body)))
}

// expect makes a request, and checks the status and a part of the answer.
func (s *testServer) expect(route, body string, wantStatus int, want string, headers ...string) {
	s.t.Helper()
	if status, answer := s.send(route, body, headers...); status != wantStatus || !strings.Contains(answer, want) {
		s.t.Errorf("%s %.200s %q\ngot  %d %.600s\nwant %d with %s", route, body, headers, status, answer, wantStatus,
			want)
	}
}

func asJSON(value any) string { return string(must(collection.Marshal(value))) }

// get returns the answer of a route.
func get[Answer any](s *testServer, path string) Answer {
	s.t.Helper()
	var answer Answer
	if _, text := s.send("GET "+path, ""); json.Unmarshal([]byte(text), &answer) != nil {
		s.t.Fatalf("%s gave %s", path, text)
	}
	return answer
}
