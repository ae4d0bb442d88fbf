package review

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"io"
	"io/fs"
	"math"
	"slices"
	"strconv"
	"strings"

	"cratemill/level"
	"cratemill/level/format"
)

// playtestHTML has a policy that lets the page run its own script and style, and fetch nothing.
const playtestHTML = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src '%s'; script-src '%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="cratemill">
<title>%s</title>
<link rel="icon" href="data:image/svg+xml;base64,%s">
<style>%s</style>
</head>
<body>
<p id="forgetful" role="alert" hidden>This browser can't save your progress. Send your results before you close the page.</p>
<main id="screen"><noscript>This game needs JavaScript. If you see it in a preview, open it in a browser.</noscript></main>
<script type="application/json" id="pack">%s</script>
<script type="module">%s</script>
</body>
</html>
`

// testPack is all that a tester's page is told.
type testPack struct {
	Title  string      `json:"title"`
	Credit string      `json:"credit,omitempty"`
	Rules  level.Rules `json:"rules"`
	Levels []testLevel `json:"levels"`
}

type testLevel struct {
	ID     string       `json:"id"`
	Title  string       `json:"title,omitempty"`
	Credit string       `json:"credit,omitempty"`
	World  int          `json:"world,omitempty"`
	Rows   []string     `json:"rows"`
	Legend level.Legend `json:"legend,omitempty"`
	Par    *int         `json:"par,omitempty"`
}

// WritePlaytest writes one HTML file in which a tester plays the pack's levels, world by world, and from which they can
// send results for [cratemill/curate.Collection.AddPlaytests]. It holds no solution, comment or verdict. Every level
// needs a Board, and the rules can't be custom.
func WritePlaytest(w io.Writer, pack *format.Pack) error {
	told, err := testPackOf(pack)
	if err != nil {
		return err
	}
	data, err := json.Marshal(told) // which escapes every "<", so that no title can end the script
	if err != nil {
		return err
	}
	script, scriptErr := linkScripts(embedded, "page/js/playtest/main.js")
	style, styleErr := joinStyles(embedded, "page/css", "base", "controls", "board", "play", "playtest")
	icon, iconErr := fs.ReadFile(embedded, "page/icon.svg")
	if err := errors.Join(scriptErr, styleErr, iconErr); err != nil {
		return err
	}
	_, err = fmt.Fprintf(w, playtestHTML, policyHash(style), policyHash(script), html.EscapeString(told.Title),
		base64.StdEncoding.EncodeToString(icon), style, data, script)
	return err
}

func testPackOf(pack *format.Pack) (testPack, error) {
	told := testPack{Title: cmp.Or(pack.Title, "Playtest"), Credit: credit(pack.Author, pack.Copyright), Rules: pack.Rules}
	if pack.Rules.Custom != nil {
		return told, fmt.Errorf("a page can't play the custom rule %q", pack.Rules.Custom.Name())
	}
	if len(pack.Levels) == 0 {
		return told, errors.New("a playtest needs a level")
	}
	for i, l := range pack.Levels {
		if l.Board == nil {
			return told, fmt.Errorf("level %d has no valid board", i+1)
		}
		own := credit(l.Author, l.Copyright)
		if own == told.Credit {
			own = ""
		}
		id := cmp.Or(l.ID, strconv.Itoa(i+1)) // no collection has such an id, so the results will go by the board
		told.Levels = append(told.Levels, testLevel{id, l.Title, own, l.World, l.Board.Rows(), l.Board.Legend(), l.Par})
	}
	slices.SortStableFunc(told.Levels, func(a, b testLevel) int {
		return cmp.Compare(cmp.Or(a.World, math.MaxInt), cmp.Or(b.World, math.MaxInt))
	})
	return told, pack.Rules.Check()
}

func credit(author, copyright string) string {
	if author != "" {
		author = "by " + author
	}
	return strings.Join(slices.DeleteFunc([]string{author, copyright}, func(s string) bool { return s == "" }), " · ")
}

func policyHash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
