package playpage

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"cratemill/curate"
	"cratemill/level/format"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func playtestPage(pack *format.Pack) (string, error) {
	var page bytes.Buffer
	err := Write(&page, pack)
	return page.String(), err
}

func TestAPlaytestPageIsSmallAndGivesNothingAway(t *testing.T) {
	c := must(curate.Load("../../levels.json"))
	c.Levels[0].Title, c.Levels[0].Note, c.Levels[0].Comment = "</script><!--", "secret", "secret"
	c.Levels[0].Judge(curate.Rejected)
	page := must(playtestPage(&format.Pack{Title: "</title>", Rules: c.Rules, Levels: c.Pack().Levels}))
	if len(c.Levels) < 100 || len(page) > 200_000 {
		t.Errorf("%d levels take %d bytes", len(c.Levels), len(page))
	}
	data := regexp.MustCompile(`id="pack">(.*)</script>`).FindStringSubmatch(page)[1]
	if given := regexp.MustCompile(`secret|rejected|pending|[lurdLURD]{12}|<`).FindString(data); given != "" {
		t.Errorf("the page's levels hold %q", given)
	}
	if strings.Count(page, "</script") != 2 || strings.Count(page, "</title") != 1 {
		t.Error("a title has become markup")
	}
	if fetch := regexp.MustCompile(`fetch\(|@import|import\(| src=|url\("[^#]`).FindString(page); fetch != "" {
		t.Errorf("the page has %q", fetch)
	}
}

func TestAPlaytestPageNeedsPlayableLevels(t *testing.T) {
	for want, pack := range map[string]*format.Pack{"needs a level": {},
		"level 1 has no valid board": {Levels: []format.Level{{}}}} {
		if page, err := playtestPage(pack); err == nil || !strings.Contains(err.Error(), want) || page != "" {
			t.Errorf("got %v and %d bytes, want %q", err, len(page), want)
		}
	}
}
