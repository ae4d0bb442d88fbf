package review

import (
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestNothingPrivateIsServedWithoutTheToken(t *testing.T) {
	s := newTestServer(t)
	before := s.text()
	for _, shown := range []string{"", "Bearer", "Bearer wrong", "Bearer " + s.token[1:], "Basic " + s.token} {
		for _, route := range []string{
			"GET api/queue", "GET api/queue?token=", "HEAD api/queue", "GET api/levels/room", "GET api/playtests",
			"GET api/levels/room/losses", "PATCH api/levels/room", "POST api/levels", "POST api/analyze",
			"GET api/other",
		} {
			s.expect(route, `{"set": {"status": "accepted"}}`, http.StatusUnauthorized, "", "Authorization", shown)
		}
	}
	if s.text() != before {
		t.Error("a refused request changed the file")
	}
	for _, public := range []string{"", "nonce"} {
		_, answer := s.send("GET "+public, "", "Authorization", "")
		if strings.Contains(answer, s.token) || strings.Contains(answer, s.path) {
			t.Errorf("/%s gives away %s", public, answer)
		}
	}
	s.expect("GET api/queue?token="+s.token, "", http.StatusOK, "corridor", "Authorization", "")
}

func TestATokenCanBeChosen(t *testing.T) {
	s := newTestServer(t)
	s.start(Options{Token: "a b&c"})
	if !strings.HasSuffix(s.url, "/?token=a+b%26c") {
		t.Errorf("the address is %s", s.url)
	}
	s.expect("GET api/queue", "", http.StatusOK, "corridor", "Authorization", "Bearer a b&c")
}

func TestATokenOutlastsARestartAndAPassDoesNot(t *testing.T) {
	s := newTestServer(t)
	_, nonce := s.send("GET nonce", "")
	token, pass := s.token, sign(s.token, nonce)
	s.expect("GET api/queue", "", http.StatusOK, "corridor", "Authorization", "Bearer "+pass)
	s.start(Options{})
	s.expect("GET api/queue", "", http.StatusOK, "corridor", "Authorization", "Bearer "+token)
	s.expect("GET api/queue", "", http.StatusUnauthorized, "token", "Authorization", "Bearer "+pass)

	s.path = filepath.Join(t.TempDir(), "levels.json")
	s.start(Options{})
	s.expect("GET api/queue", "", http.StatusUnauthorized, "token", "Authorization", "Bearer "+token)

	secret := must(os.Stat(filepath.Join(must(os.UserConfigDir()), "cratemill", "review-secret")))
	if runtime.GOOS != "windows" && secret.Mode().Perm() != 0o600 {
		t.Errorf("the secret has the mode %v", secret.Mode())
	}
}

func TestThePageKeepsItsTokenToItself(t *testing.T) {
	s := newTestServer(t)
	b := openTab(s, "#/level/room")
	b.shows("room")
	b.checks(`location.search === "" && document.cookie === ""`)
	b.eval(`void (window.sent = [], window.fetch = ((fetch) => (...request) => {
		sent.push(JSON.stringify(request));
		return fetch(...request);
	})(fetch))`)
	s.start(Options{})
	b.press("1")
	b.waitFor("the verdict", func() bool { return s.stored("room").Status == "accepted" })
	if sent := b.eval("sent"); !strings.Contains(sent, "Bearer") || strings.Contains(sent, s.token) {
		t.Errorf("the page sent %s", sent)
	}

	b.visitBare("#/level/room")
	b.shows("room")
	b.eval("localStorage.clear(), sessionStorage.clear()")
	b.visitBare("")
	b.sees(".empty", "Open the whole address")
}
