package review

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
)

// access decides who may use the API: whoever shows the token.
//
// It sets no cookie, since a browser sends a cookie to every port of a host, and so to other users' servers. Nor does
// the page send the token: an open tab goes on asking after the server has stopped, and anyone may have the port by
// then. It sends a pass, the token's signature of a nonce, which is good for one run of the server.
type access struct {
	token string
	nonce string
}

func newAccess(token string) access { return access{token: token, nonce: rand.Text()} }

func (a access) serveNonce(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, a.nonce) }

func (a access) require(next http.Handler) http.Handler {
	pass := sign(a.token, a.nonce)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		shown := []byte(shownToken(r))
		if hmac.Equal(shown, []byte(a.token)) || hmac.Equal(shown, []byte(pass)) {
			next.ServeHTTP(w, r)
			return
		}
		w.Header().Set("WWW-Authenticate", "Bearer")
		http.Error(w, "the token is missing or wrong. Open the whole address that cratemill review printed",
			http.StatusUnauthorized)
	})
}

func shownToken(r *http.Request) string {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	if strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return r.URL.Query().Get("token")
}

// defaultToken is the same whenever this user serves this collection at this address, so that an open tab outlasts a
// restart, and never writes to another collection.
func defaultToken(collection, addr string) string {
	return sign(userSecret(), collection+"\n"+addr)[:32]
}

// userSecret returns a random text that is kept where only this user can read it. If it can't be kept, it lasts for
// this run.
func userSecret() string {
	fresh := rand.Text()
	config, err := os.UserConfigDir()
	if err != nil {
		return fresh
	}
	path := filepath.Join(config, "cratemill", "review-secret")
	if kept, _ := os.ReadFile(path); len(kept) == len(fresh) {
		return string(kept)
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o700)
	_ = os.WriteFile(path, []byte(fresh), 0o600)
	return fresh
}

func sign(key, text string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil))
}
