package review

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"cratemill/curate"
	"cratemill/internal/record"
	"cratemill/internal/safefile"
	"cratemill/internal/store"
)

func TestTheQueueIsSentOnlyWhenItHasChanged(t *testing.T) {
	s := newTestServer(t)
	queue := get[queueAnswer](s, "api/queue")
	if len(queue.Levels) != 5 {
		t.Fatalf("the queue is %s", asJSON(queue))
	}
	if last := queue.Levels[4]; last.Unproven != "invalid" || !strings.Contains(last.Error, "not enclosed") {
		t.Errorf("the broken level is %s", asJSON(last))
	}
	if _, text := s.send("GET api/queue?known="+queue.Version, ""); text != "null\n" {
		t.Errorf("a known version gave %s", text)
	}
	s.editByHand("accepted", "rejected") // which keeps the file's size
	s.expect("GET api/queue?known="+queue.Version, "", http.StatusOK, "second-look")
}

// manyLevels is a collection of rooms that differ in their pillars.
func manyLevels(count int) string {
	pillars := strings.NewReplacer("0", " ", "1", "#")
	row := func(bits int) string { return "#" + pillars.Replace(fmt.Sprintf("%07b", bits%128)) + "#" }
	levels := make([]string, count)
	for i := range levels {
		rows := []string{"#########", "#@$.    #", row(i), row(i >> 7), row(i >> 14), "#########"}
		levels[i] = fmt.Sprintf(`{"id": "n%d", "rows": %s, "par": 1, "solution": "R", "status": "pending"}`, i,
			asJSON(rows))
	}
	return `{"format": "cratemill", "levels": [` + strings.Join(levels, ",\n") + "]}"
}

func TestTheQueueIsSentAPageAtATime(t *testing.T) {
	s := newTestServer(t)
	s.write(manyLevels(250))
	s.expect("PATCH api/levels/n0", `{"set": {"status": "rejected"}}`, http.StatusOK, "n0")
	for query, want := range map[string]paging{
		"":                            {Total: 250, Page: 1, Pages: 1, First: 1},
		"status=pending&page=2":       {Total: 249, Page: 2, Pages: 3, First: 121},
		"status=all&page=9&sort=file": {Total: 250, Page: 3, Pages: 3, First: 241},
		"tier=hard&page=1":            {Total: 0, Page: 1, Pages: 1, First: 1},
	} {
		got := get[queueAnswer](s, "api/queue?"+query)
		if sent := min(want.Total-want.First+1, pageSize); got.paging != want || query != "" &&
			len(got.Levels) != sent {
			t.Errorf("%q gave %d levels as %+v, want %+v", query, len(got.Levels), got.paging, want)
		}
	}
	for id, want := range map[string]string{"n0": "0 249 1 n1 n249 false", "n121": "121 249 2 n122 n120 false",
		"n249": "249 249 3 n1 n248 true"} {
		p := get[levelView](s, "api/levels/"+id+"?status=pending&sort=file").Standing
		if got := fmt.Sprint(p.Number, p.Total, p.Page, " "+p.Next+" "+p.Previous+" ", p.Last); got != want {
			t.Errorf("%s stands at %s, want %s", id, got, want)
		}
	}
	for _, bad := range []string{"status=maybe", "tier=x", "motif=x", "world=0", "sort=x", "page=x"} {
		s.expect("GET api/queue?"+bad, "", http.StatusBadRequest, strconv.Quote(bad[strings.Index(bad, "=")+1:]))
	}
}

func TestTheQueueFollowsOurOwnSaves(t *testing.T) {
	s := newTestServer(t)
	s.expect("GET api/queue?sort=par", "", http.StatusOK, `"total":5`)
	s.expect("POST api/levels", `{"rows": ["#######", "#@$  .#", "#######"], "title": "New"}`, http.StatusOK, "New")
	s.expect("PATCH api/levels/shaft", `{"set": {"rows": ["#########", "#@$    .#", "#########"]}}`, http.StatusOK,
		"shaft")
	var pars []int
	for _, l := range get[queueAnswer](s, "api/queue?sort=par&status=pending").Levels {
		pars = append(pars, *l.Par)
	}
	if fmt.Sprint(pars) != "[3 3 4 5]" {
		t.Errorf("the pars are %v", pars)
	}
}

// BenchmarkVerdict times all that the page waits for between one level and the next. "reparsed" is a server that keeps
// nothing across its own save: it parses the file for the save, and again for the next level.
func BenchmarkVerdict(b *testing.B) {
	path := filepath.Join(b.TempDir(), "levels.json")
	if err := safefile.Replace(path, []byte(manyLevels(100_000))); err != nil {
		b.Fatal(err)
	}
	verdicts := 0
	nextVerdict := func() (id string, status record.Status) {
		verdicts++
		return fmt.Sprint("n", verdicts), record.Accepted
	}
	b.Run("reparsed", func(b *testing.B) {
		for b.Loop() {
			id, status := nextVerdict()
			err := curate.Update(b.Context(), path, func(c *curate.Collection) error {
				must(c.Find(id)).Judge(status)
				return nil
			})
			must(must(store.Load(path)), err)
		}
	})
	b.Run("served", func(b *testing.B) {
		routes := newServer(must(newFile(path)), Options{}).api()
		ask := func(method, route, body string) int {
			answer := httptest.NewRecorder()
			routes.ServeHTTP(answer,
				httptest.NewRequest(method, "http://localhost/api/"+route, strings.NewReader(body)))
			if answer.Code != http.StatusOK {
				b.Fatal(answer.Body)
			}
			return answer.Body.Len()
		}
		queueBytes := ask(http.MethodGet, "queue?status=pending&page=1", "")
		for b.Loop() {
			id, status := nextVerdict()
			ask(http.MethodPatch, "levels/"+id, `{"set": {"status": "`+string(status)+`"}}`)
			ask(http.MethodGet, "levels/"+id+"?status=pending", "")
			ask(http.MethodGet, "levels/n0?status=pending", "")
		}
		b.ReportMetric(float64(queueBytes), "queue-bytes")
	})
}
