package review

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"

	"cratemill/curate"
)

func TestTheQueueIsSentOnlyWhenItHasChanged(t *testing.T) {
	s := newTestServer(t)
	var queue queueAnswer
	if _, text := s.send("GET api/queue", ""); json.Unmarshal([]byte(text), &queue) != nil || len(queue.Levels) != 5 {
		t.Fatalf("the queue is %s", text)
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
	levels := make([]string, count)
	for i := range levels {
		rows := []string{"#########", "#@$.    #", "#" + pillars.Replace(fmt.Sprintf("%07b", i%128)) + "#",
			"#" + pillars.Replace(fmt.Sprintf("%07b", i/128)) + "#", "#########"}
		levels[i] = fmt.Sprintf(`{"id": "n%d", "rows": %s, "par": 1, "solution": "R", "status": "pending"}`, i, asJSON(rows))
	}
	return `{"format": "cratemill", "levels": [` + strings.Join(levels, ",\n") + "]}"
}

func BenchmarkQueue(b *testing.B) {
	for _, count := range []int{1_000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			path := filepath.Join(b.TempDir(), "levels.json")
			if err := curate.WriteFile(path, []byte(manyLevels(count))); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				answer := httptest.NewRecorder()
				newServer(path, Options{}).routes().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "http://localhost/api/queue", nil))
				if answer.Code != http.StatusOK {
					b.Fatal(answer.Body)
				}
			}
		})
	}
}
