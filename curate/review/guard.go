package review

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
)

const (
	loopback = "127.0.0.1"
	// usualPort keeps a level's link good from one sitting to the next.
	usualPort = "8417"
)

func listen(addr string) (net.Listener, error) {
	if addr == "" {
		if listener, err := listen(loopback + ":" + usualPort); err == nil {
			return listener, nil
		}
		return listen(loopback + ":0")
	}
	host, port, err := net.SplitHostPort(addr)
	if _, badPort := strconv.ParseUint(port, 10, 16); err != nil || badPort != nil {
		return nil, fmt.Errorf("an address is HOST:PORT, such as %s:%s, not %q", loopback, usualPort, addr)
	}
	if !isLoopback(host) {
		return nil, fmt.Errorf("%q is not a loopback address, and the token would cross the network unencrypted\n"+
			"To review from another machine, listen on %s:%[3]s and open an SSH tunnel from there:\n"+
			"  ssh -L %[3]s:%[2]s:%[3]s THIS-MACHINE", addr, loopback, usualPort)
	}
	if strings.EqualFold(host, "localhost") {
		host = loopback // whatever the resolver would say
	}
	return net.Listen("tcp", net.JoinHostPort(host, port))
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && ip.IsLoopback()
}

const contentPolicy = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; " +
	"frame-ancestors 'none'"

// guard keeps other web sites out.
func guard(next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Cache-Control", "no-store")
		// A site that points its own name at this machine still sends that name. Any port will do, for tunnels.
		if !isLoopback((&url.URL{Host: r.Host}).Hostname()) {
			http.Error(w, "the review page answers only at localhost or a loopback address", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
