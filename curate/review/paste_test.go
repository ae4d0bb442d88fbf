package review

import (
	"net/http"
	"testing"
)

func TestTypedTextLosesNoRow(t *testing.T) {
	s := newTestServer(t)
	for _, c := range []struct {
		text   string
		status int
		want   string
	}{
		{"#####\n#@$.#\n\n#####", http.StatusOK, `{"rows":["#####","#@$.#","","#####"],"count":1}`},
		{"#####\n#@$.#\n#####\n\n#####\n#.$@#\n#####", http.StatusOK, `{"rows":["#####","#@$.#","#####"],"count":2}`},
		{"######\n#@$~.#", http.StatusOK, `"legend":{"~":"ice"}`},
		{"#q###\n#@$.#\n#####", http.StatusBadRequest, "row 1, column 2"},
		{"#####\n#@$.#\n\nq####", http.StatusBadRequest, "row 4, column 1"},
	} {
		s.expect("POST api/parse", `{"legend": {"~": "ice"}, "text": `+asJSON(c.text)+`}`, c.status, c.want)
	}
}
