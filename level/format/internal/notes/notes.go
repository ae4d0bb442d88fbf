// Package notes reads and writes what a file says about a level besides its board. Lines such as "Author: Ann", the
// columns of a table and the properties of a map are all notes, and the same rules read them.
package notes

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"cratemill/internal/grid"
	"cratemill/internal/jsonedit"
	"cratemill/internal/lazy"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
)

// Note is a value under a key, which is spelt as the file has it.
type Note struct {
	Key, Value string
	Line       int
}

// IsRead reports whether the note fills a field of a level.
func (n Note) IsRead() bool { return slices.Contains(readKeys, standardKey(n.Key)) }

// Notes are in the order of the file.
type Notes []Note

var (
	// readKeys fill the fields of a level.
	readKeys = strings.Fields("title author id par bounds world legend solution comment copyright license rules")
	// customaryKeys are the others that real packs use. With any further key, as in "Part 2: The cellar", a line may be
	// a title.
	customaryKeys = strings.Split("comment-end,collection,set,source,description,note,notes,email,e-mail,url,web site,"+
		"website,homepage,date,date created,date of last change,difficulty,moves,pushes,solver,optimizer,game,view,"+
		"boxorder,goalorder", ",")
	synonyms = map[string]string{
		"name": "title", "authors": "author", "by": "author", "comments": "comment", "licence": "license",
		"comment_end": "comment-end", "commentend": "comment-end", "comment end": "comment-end",
	}

	legendStart = lazy.Regexp(`^[a-zA-Z][^=, ]{2,}=`)
	worldValue  = lazy.Regexp(`^(\d{1,9})(?: [(\[].*[)\]])?$`)
	boundsValue = lazy.Regexp(`^(\d{1,9}) to (\d{1,9})\b`)
)

const longestKey = 40

func standardKey(key string) string {
	key = strings.ToLower(strings.TrimSpace(key))
	return cmp.Or(synonyms[key], key)
}

// Cut reads a line such as "Author: Ann". The key comes in lower case, and under its standard name.
func Cut(text string) (key, value string, ok bool) {
	name, value, hasColon := strings.Cut(text, ":")
	if len(name) > longestKey || !hasColon && !strings.ContainsAny(name, "cC") {
		return "", "", false
	}
	key, value = standardKey(name), strings.TrimSpace(value)
	switch {
	case !hasColon:
		ok = key == "comment-end"
	case key == "world": // "World: The cellar" is a title
		ok = worldValue().MatchString(value)
	case key == "legend": // "Legend: # is a wall" is a remark
		ok = legendStart().MatchString(value)
	default:
		ok = slices.Contains(readKeys, key) || slices.Contains(customaryKeys, key)
	}
	return key, value, ok
}

// In returns the notes among some lines of text, which begin at a line of the file.
func In(texts []string, line int) (found Notes) {
	for _, text := range texts {
		key, value, ok := Cut(text)
		if ok {
			found = append(found, Note{key, value, line})
		} else {
			found = append(found, CountsIn(text, line)...)
		}
	}
	return found
}

// Get returns the first value under a standard key.
func (ns Notes) Get(key string) string {
	for _, n := range ns {
		if standardKey(n.Key) == key {
			return n.Value
		}
	}
	return ""
}

// Level returns the level that the notes describe, which begins at a line. A number that may be its par, and is not
// read, is doubted.
func (ns Notes) Level(b *draft.Builder, line int) record.Level {
	if len(ns) == 0 {
		return record.Level{Line: line}
	}
	l := record.Level{Line: line, Title: ns.Get("title"), Author: ns.Get("author")}
	if b.Layout.TitleKey != "" {
		at := slices.IndexFunc(ns, func(n Note) bool { return b.Layout.IsTitleKey(n.Key) })
		if at >= 0 {
			l.Title = ns[at].Value
		}
	}
	if id := ns.Get("id"); strings.Trim(id, digits) != "" {
		l.ID = id // a bare number would be taken for a position
	}
	l.Copyright, l.Comment = ns.Terms()
	if world := worldValue().FindStringSubmatch(ns.Get("world")); world != nil {
		l.World = number(world[1])
	}
	ns.readClaims(b, &l)
	if bounds := boundsValue().FindStringSubmatch(ns.Get("bounds")); bounds != nil && l.Par == nil {
		l.AtLeast, l.Best = number(bounds[1]), number(bounds[2])
	}
	return l
}

const digits = "0123456789"

// number reads what a pattern has matched as up to nine digits.
func number(text string) int {
	n, _ := strconv.Atoi(text)
	return n
}

// Solution returns the solution, if it is in LURD. A game may spell its own in a way that can't be checked.
func (ns Notes) Solution() string {
	solution := strings.Join(strings.Fields(ns.Get("solution")), "")
	if strings.Trim(solution, "lurdLURD") != "" {
		return ""
	}
	return solution
}

// Terms returns all the lines of the copyright and of the comment.
func (ns Notes) Terms() (copyright, comment string) {
	var copyrights, comments []string
	for _, n := range ns {
		switch key := standardKey(n.Key); {
		case n.Value == "":
		case key == "copyright" || key == "license":
			copyrights = append(copyrights, strings.ReplaceAll(n.Value, "\n", "; "))
		case key == "comment":
			comments = append(comments, n.Value)
		}
	}
	return strings.Join(copyrights, "; "), strings.Join(comments, "\n")
}

// Legend returns the symbols that the notes define. The error is a [*record.Error].
func (ns Notes) Legend() (legend grid.Legend, err error) {
	for _, n := range ns {
		if standardKey(n.Key) != "legend" {
			continue
		}
		if err := legend.UnmarshalText([]byte(n.Value)); err != nil {
			return legend, record.ErrorAt(n.Line, "%v", err)
		}
	}
	return legend, nil
}

// Own returns the notes that no field of a level holds, as a JSON object, or nil. A value that is JSON, such as a
// number or a list, stays so. Any other is a string.
func (ns Notes) Own(layout draft.Layout) jsontext.Value {
	var members []string
	taken := map[string]bool{"": true}
	for _, n := range ns {
		isRead := n.IsRead() || layout.IsParKey(n.Key) || layout.IsTitleKey(n.Key)
		if isRead || n.Value == "" || taken[n.Key] {
			continue
		}
		taken[n.Key] = true
		value := n.Value
		if !jsontext.Value(value).IsValid() || value[0] == '"' {
			value = jsonedit.Quote(value)
		}
		members = append(members, jsonedit.Quote(n.Key)+":"+value)
	}
	if members == nil {
		return nil
	}
	return jsontext.Value("{" + strings.Join(members, ",") + "}")
}
