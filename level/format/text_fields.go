package format

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"

	"cratemill/internal/record"
	"cratemill/level"
)

// fieldKeys are the keys that real packs use. With any other, as in "Part 2: The cellar", the line may be a title.
var fieldKeys = func() map[string]string {
	keys := map[string]string{
		"name": "title", "authors": "author", "by": "author", "comments": "comment", "licence": "license",
		"comment_end": "comment-end", "commentend": "comment-end", "comment end": "comment-end",
	}
	for key := range strings.SplitSeq("title,author,id,par,bounds,world,legend,solution,comment,comment-end,collection,set,"+
		"copyright,license,source,description,note,notes,email,e-mail,url,web site,website,homepage,date,date created,"+
		"date of last change,difficulty,moves,pushes,solver,optimizer,game,rules,view,boxorder,goalorder", ",") {
		keys[key] = key
	}
	return keys
}()

func cutField(text string) (key, value string, ok bool) {
	const longestKey = 40
	if len(text) < longestKey && len(text) > 3 && strings.EqualFold(text[:3], "par") && looselyPar().MatchString(text[3:]) {
		return "par", strings.TrimLeft(text[3:], " =\t,"), true
	}
	name, value, found := strings.Cut(text, ":")
	if len(name) > longestKey || !found && !strings.ContainsAny(name, "cC") {
		return "", "", false
	}
	key, known := fieldKeys[strings.ToLower(strings.TrimSpace(name))]
	value = strings.TrimSpace(value)
	// "World: The cellar" is a title, and "Legend: # is a wall" a remark.
	if key == "world" && !madeOf(value, digits) || key == "legend" && !legendStart().MatchString(value) {
		return "", "", false
	}
	return key, value, known && (found || key == "comment-end")
}

var (
	legendStart = pattern(`^[a-zA-Z][^=, ]{2,}=`)
	looselyPar  = pattern(`^( *[=,] *| +)\d+( moves?)?$`)
	parValue    = pattern(`^(\d{1,9})(?: moves?| (push)(?:es)?)?(?: \((.*)\))?$`)
	boundsValue = pattern(`^(\d{1,9}) to (\d{1,9})\b`)
)

func (n notes) describe() Level {
	value := func(key string) string { return cmp.Or(n.after.field(key), n.before.field(key)) }
	l := Level{Title: cmp.Or(value("title"), n.heading), Author: value("author")}
	if id := value("id"); !madeOf(id, digits) {
		l.ID = id
	}
	l.Copyright, l.Comment = append(n.before[:len(n.before):len(n.before)], n.after...).terms()
	l.Par, l.ParRules = parNamed(value("par"))
	// The patterns admit only numbers that fit, and what is no number leaves 0.
	l.World, _ = strconv.Atoi(value("world"))
	if bounds := boundsValue().FindStringSubmatch(value("bounds")); bounds != nil && l.Par == nil {
		l.AtLeast, _ = strconv.Atoi(bounds[1])
		l.Best, _ = strconv.Atoi(bounds[2])
	}
	return l
}

// terms returns all the lines of the copyright and of the comment.
func (ls lines) terms() (copyright, comment string) {
	var copyrights, comments []string
	for _, l := range ls {
		switch {
		case l.kind != field || l.text == "":
		case l.key == "copyright" || l.key == "license":
			copyrights = append(copyrights, l.text)
		case l.key == "comment":
			comments = append(comments, l.text)
		}
	}
	return strings.Join(copyrights, "; "), strings.Join(comments, "\n")
}

// parNamed reads "33", "33 moves", "8 pushes" and "33 (moves, pull)". It returns nil for anything else.
func parNamed(text string) (par *int, rules *level.Rules) {
	match := parValue().FindStringSubmatch(text)
	if match == nil {
		return nil, nil
	}
	if match[2] != "" {
		rules = &level.Rules{Metric: level.Pushes}
	}
	if match[3] != "" {
		if rules = rulesNamed(match[3]); rules == nil {
			return nil, nil
		}
	}
	number, _ := strconv.Atoi(match[1])
	return &number, rules
}

var ruleWords = pattern(`^(moves|pushes)(?:, custom rule (".*"))?(?:, chain ([1-9]\d{0,8}))?(, pull)?(, slide)?(, spare crates)?$`)

// rulesNamed reads what [level.Rules.String] writes. It returns nil for anything else.
func rulesNamed(text string) *level.Rules {
	words := ruleWords().FindStringSubmatch(strings.TrimSpace(text))
	if words == nil {
		return nil
	}
	stated := map[string]any{"metric": words[1], "chain": json.Number(cmp.Or(words[3], "1")), "pull": words[4] != "", "slide": words[5] != "", "spareCrates": words[6] != ""}
	if name, err := strconv.Unquote(words[2]); err == nil {
		stated["custom"] = name
	}
	var rules level.Rules
	if data, err := json.Marshal(stated); err != nil || rules.UnmarshalJSON(data) != nil {
		return nil
	}
	return &rules
}

// doubtPars doubts each par that is not checked: one that can't be read, and any beyond those that there is room for.
func (ls lines) doubtPars(b *builder, room int) {
	first := ""
	for _, l := range ls {
		if l.kind != field || l.key != "par" || !strings.ContainsAny(l.text, digits) || l.text == first {
			continue
		}
		switch par, _ := parNamed(l.text); {
		case par == nil:
			b.doubt(record.Unread, l.number, `the par %.40q is not read: a par is like "Par: 33" or "Par: 8 (pushes, pull)"`, l.text)
		case room == 0:
			b.doubt(record.Unread, l.number, "this par is not read, since it is not the only one of any board")
		default:
			first, room = l.text, room-1
		}
	}
}

// legend returns what the Legend: fields say.
func (ls lines) legend() (legend Legend, fault *Error) {
	for _, l := range ls {
		if l.kind == field && l.key == "legend" {
			if err := legend.UnmarshalText([]byte(l.text)); err != nil {
				return legend, errorAt(l.number, "%v", err)
			}
		}
	}
	return legend, nil
}

// hideComments makes one field of the lines from "Comment:" to "Comment-End:". With no end, a comment is just its one
// line. It returns the line of the first board that it hid, or 0.
func hideComments(all lines) (hiddenBoard int) {
	start := -1
	for end, l := range all {
		switch {
		case l.key == "comment":
			start = end
		case l.key == "comment-end" && start >= 0:
			inside, text := all[start+1:end], []string{all[start].text}
			for i, l := range inside {
				if l.kind == row && hiddenBoard == 0 && inside[i:min(i+level.MaxSide, len(inside))].hasAny("@+") {
					hiddenBoard = l.number
				}
				if !l.touchesAbove {
					text = append(text, "")
				}
				text = append(text, strings.TrimPrefix(l.spelt, "; "))
				inside[i].kind, inside[i].key, inside[i].commented = aside, "", true
			}
			all[start].text, start = strings.Trim(strings.Join(text, "\n"), "\n"), -1
		}
	}
	return hiddenBoard
}

const noAuthor = "Unknown"

// fieldsAmong returns those of some lines that are like "Author: Ann", to be read as a text pack's notes are.
func fieldsAmong(texts []string, number int) (fields lines) {
	for _, text := range texts {
		if key, value, ok := cutField(text); ok {
			fields = append(fields, line{kind: field, key: key, text: value, number: number, touchesAbove: true})
		}
	}
	return fields
}

// levelFromNotes reads what levelNotes writes, for a level that begins at a line.
func (b *builder) levelFromNotes(texts []string, number int) Level {
	fields := fieldsAmong(texts, number)
	fields.doubtPars(b, 1)
	l := notes{after: fields}.describe()
	if l.Line = number; l.Par != nil && l.ParRules == nil {
		l.ParRules = rulesNamed(fields.field("rules"))
	}
	return l
}
