package review

import (
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

const (
	roomRows = `"rows": ["#######", "#     #", "#@$  .#", "#     #", "#######"]`
	// hugeRows would keep a search busy for far longer than any test.
	hugeRows = `"rows": ["##############", "#@           #", "# $ $ $ $ $  #", "#            #", "#  $ $ $ $ $ #",
		"#            #", "# $ $ $ $ $  #", "#            #", "#            #",
		"#   .....    #", "#  .......... #", "###############"]`
)

func TestQuestions(t *testing.T) {
	s := newTestServer(t)
	for _, c := range []struct {
		route, body string
		status      int
		want        string
	}{
		{"hint", roomRows + `, "moves": "Ru"`, 200, `"steps":3,"move":"d"`},
		{"hint", roomRows + `, "moves": "drUl"`, 200, `"undo":2`},
		{"hint", roomRows + `, "moves": "l"`, 400, "a wall is in the way"},
		{"hint", roomRows + `, "moves": "` + strings.Repeat("ud", maxMoves) + `"`, 400, "at most 50000 moves"},
		{"hint", roomRows + `, "rules": {"gravity": true}`, 400, `unknown rule "gravity"`},
		{"trace", roomRows + `, "algorithm": "dfs", "prune": true`, 200, `"algorithm":"dfs","pruned":true`},
		{"trace", roomRows + `, "budget": 3`, 200, `"status":"over-budget"`},
		{"trace", roomRows + `, "moves": "R", "to": [1, 2]`, 200, `"path":"l"`},
		{"trace", roomRows + `, "to": [0, 0]`, 400, "blocked by a wall"},
		{"analyze", roomRows + `, "rules": {"slide": true}`, 200, `"par":1`},
		{"analyze", `"rows": ["#####", " @$.#", "#####"]`, 200, `"par":null,"unproven":"invalid"`},
		{"analyze", `"rows": ["#####", " @$.#", "#####"]`, 200, `"fault":[0,1]`},
		{"analyze", `"rows": ["#####", "#$@.#", "#####"]`, 200, `"par":null,"unproven":"unsolvable"`},
		{"analyze", roomRows + `, "moves": "R"`, 400, `unknown object member name "moves"`},
		{"analyze", roomRows + `, "rules": {"custom": "one-way"}`, 400, `custom rule "one-way"`},
		{"variations", roomRows + `, "seed": 1`, 200, `"solution":"`},
		{"variations", `"rows": ["#####", "#@$.#", "#####"]`, 200, `{"variations":[]}`},
		{"parse", `"text": " ###\n#-$\n"`, 200, `{"rows":[" ###","# $"],"count":1}`},
		{"parse", `"text": "; One\r\n5#|#@$.#|5#\r\n\r\n; Two\r\n5#|#.$@#|5#\r\n"`, 200,
			`{"rows":["#####","#@$.#","#####"],"title":"One","count":2}`},
		{"parse", `"text": "#####\n#@$.#\n#####\n  \n#####\n#.$@#\n#####"`, 200, `"count":2`},
		{"parse", `"text": "\n"`, 200, `"rows":[]`},
		{"parse", `"text": "Dear diary"`, 400, "level"},
	} {
		s.expect("POST api/"+c.route, "{"+c.body+"}", c.status, c.want)
	}
}

func TestTheBudgetBoundsEverySearch(t *testing.T) {
	s := newTestServer(t)
	s.start(Options{Budget: 500})
	s.expect("POST api/hint", "{"+hugeRows+"}", http.StatusOK, "over-budget")
	s.expect("POST api/analyze", "{"+hugeRows+"}", http.StatusOK, "over-budget")
	s.expect("POST api/trace", "{"+hugeRows+`, "budget": 9000}`, http.StatusOK, `"visited":500,`)
	s.expect("POST api/levels", "{"+hugeRows+"}", http.StatusBadRequest, "over-budget")
}

// dropAfter is a context that ends once it has been consulted some times, and so in the middle of a search.
type dropAfter struct {
	context.Context
	looks chan struct{}
	drop  func()
}

func (d dropAfter) Err() error {
	select {
	case d.looks <- struct{}{}:
	default:
		d.drop()
	}
	return d.Context.Err()
}

func TestADroppedRequestStopsItsSearch(t *testing.T) {
	routes := newServer(must(newFile("missing.json")), Options{}).api()
	for _, route := range []string{"hint", "trace", "analyze"} {
		ctx, drop := context.WithCancel(t.Context())
		request := httptest.NewRequestWithContext(dropAfter{ctx, make(chan struct{}, 3), drop},
			http.MethodPost, "http://localhost/api/"+route, strings.NewReader("{"+hugeRows+"}"))
		answer := httptest.NewRecorder()
		routes.ServeHTTP(answer, request)
		if !strings.Contains(answer.Body.String(), context.Canceled.Error()) {
			t.Errorf("%s ran on, and gave %.200s", route, answer.Body)
		}
	}
}
