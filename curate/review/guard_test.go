package review

import (
	"net"
	"net/http"
	"strings"
	"testing"
)

func TestListensOnLoopbackOnly(t *testing.T) {
	for addr, want := range map[string]string{
		"0.0.0.0:8417":     "ssh -L 8417:127.0.0.1:8417",
		":8417":            "not a loopback address",
		"[::]:8417":        "not a loopback address",
		"review.test:8417": "not a loopback address",
		"8417":             "an address is HOST:PORT",
		"localhost:http":   "an address is HOST:PORT",
		"localhost:70000":  "an address is HOST:PORT",
	} {
		if _, err := listen(addr); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("listen(%q) gave %v, want %q", addr, err, want)
		}
	}
	// The second default finds the usual port taken.
	for _, addr := range []string{"localhost:0", "", ""} {
		listener := must(listen(addr))
		defer listener.Close()
		if !listener.Addr().(*net.TCPAddr).IP.IsLoopback() {
			t.Errorf("listen(%q) listens on %v", addr, listener.Addr())
		}
	}
}

func TestOtherSitesAreRefused(t *testing.T) {
	s := newTestServer(t)
	before := s.text()
	for _, headers := range [][]string{
		{"Host", "other.test"},
		{"Host", "localhost.other.test:8417", "Origin", "http://localhost.other.test:8417"},
		{"Origin", "http://other.test"},
		{"Origin", "http://127.0.0.1:1"},
		{"Origin", "null"},
		{"Sec-Fetch-Site", "cross-site"},
		{"Sec-Fetch-Site", "same-site"},
	} {
		if headers[0] == "Host" {
			s.expect("GET api/queue", "", http.StatusForbidden, "the review page", headers...)
		}
		s.expect("PATCH api/levels/room", `{"set": {"status": "accepted"}}`, http.StatusForbidden, "", headers...)
	}
	if s.text() != before {
		t.Error("a refused request changed the file")
	}
}

func TestTunnelsAndLinksAreLetIn(t *testing.T) {
	s := newTestServer(t)
	s.expect("GET api/queue", "", http.StatusOK, "corridor", "Host", "localhost:9999", "Origin",
		"http://localhost:9999")
	s.expect("GET api/queue", "", http.StatusOK, "corridor", "Host", "[::1]:9999")
	s.expect("GET ", "", http.StatusOK, "<!doctype html>", "Sec-Fetch-Site", "cross-site")
}
