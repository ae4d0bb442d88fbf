package tree

import (
	"slices"
	"strings"
)

// groupBuilder gathers what stands between two brackets. It is a list until it shows itself to be more.
type groupBuilder struct{ Value }

// add takes the terms between two commas, and returns how many values it kept.
func (g *groupBuilder) add(terms []Value) (kept int) {
	if len(terms) == 0 {
		return 0
	}
	key, rest, declared := cutKey(terms)
	v := valueOf(rest)
	if len(rest) < len(terms) {
		v.Key, v.KeyStart = key, terms[0].Start
	}
	if declared || g.Bracket == 0 {
		g.Kind = Code
	}
	before := len(g.Children)
	g.Children = append(g.Children, bulkyAmong(terms[:len(terms)-len(rest)])...)
	if g.Kind != Code && !isSurplus(v, g.Children, g.Start) || v.bulky || v.Key != "" && v.Kind != Code {
		g.Children = append(g.Children, v)
	}
	return len(g.Children) - before
}

// leastRows is the height of the smallest board with walls.
const leastRows = 3

func (g *groupBuilder) finish() Value {
	unkeyed := func(v Value) bool { return v.Key == "" }
	g.bulky = g.Kind == List && len(g.Children) >= leastRows || slices.ContainsFunc(g.Children, isBulky)
	switch {
	case g.Kind == Code:
	case slices.ContainsFunc(g.Children, func(v Value) bool { return !unkeyed(v) }):
		g.Kind = Object
		// A table in Lua may have its rows beside its keys.
		rows := slices.DeleteFunc(slices.Clone(g.Children), func(v Value) bool { return !unkeyed(v) })
		if len(rows) >= leastRows {
			list := Value{Kind: List, Children: rows, bulky: true}.at("rows", rows[0].Start, rows[len(rows)-1].End)
			g.Children = append(slices.DeleteFunc(g.Children, unkeyed), list)
		}
	case g.Bracket == '(' && len(g.Children) == 1 && g.Children[0].Kind != Number && g.Children[0].Kind != Name:
		return g.Children[0]
	}
	return g.Value
}

// cutKey takes off `key:`, `key =`, `["key"] =`, or a declaration such as `const key: Type =` or `int key[9][7] =`.
func cutKey(terms []Value) (key string, rest []Value, declared bool) {
	at := slices.IndexFunc(terms, func(v Value) bool { return v.is("=") || v.is(":=") })
	if at < 0 && len(terms) > 2 && (terms[1].is(":") || terms[1].is("=>")) {
		at = 1
	}
	if at < 1 {
		return "", terms, false
	}
	target := terms[:at]
	typed := slices.IndexFunc(target, func(v Value) bool { return v.is(":") })
	if typed > 0 && typed >= at-maxTypeTerms {
		target = target[:typed]
	}
	for _, term := range target {
		switch {
		case term.Kind == Name || term.Kind == String || term.Kind == Number:
			key = term.Text
		case term.Bracket == '[' && len(term.Children) == 1 && (key == "" || term.Children[0].Kind == String):
			key = term.Children[0].Text
		}
	}
	return key, terms[at+1:], at > 1 && !terms[0].is(".")
}

// maxTypeTerms is the length of a long type, such as Array<Array<number>>.
const maxTypeTerms = 12

var nullWords = []string{"null", "nil", "None", "undefined"}

// valueOf makes one value of an expression. What wraps a literal is dropped: `new int[][] {…}`, `vec![…]`,
// `[…].join("\n")` and `[…] as const` are lists.
func valueOf(terms []Value) Value {
	if len(terms) == 0 {
		return Value{Kind: Code}
	}
	if len(terms) == 2 && terms[0].is("-") && terms[1].Kind == Number {
		return Value{Kind: Number, Text: "-" + terms[1].Text, Start: terms[0].Start, End: terms[1].End}
	}
	terms = joinStrings(terms)
	if len(terms) == 1 && terms[0].Kind == Name && slices.Contains(nullWords, terms[0].Text) {
		return Value{Kind: Null, Start: terms[0].Start, End: terms[0].End}
	}
	if len(terms) == 1 && terms[0].Kind != sign {
		return terms[0]
	}
	main := 0
	for main < len(terms) && isPrefix(terms[main:]) {
		main++
	}
	if main < len(terms) && terms[main].Kind != sign && terms[main].Kind != Number && isSuffix(terms[main+1:]) {
		return terms[main]
	}
	code := Value{Kind: Code, Start: terms[0].Start, End: terms[len(terms)-1].End, Children: bulkyAmong(terms)}
	code.bulky = len(code.Children) > 0
	return code
}

func isBulky(v Value) bool { return v.bulky }

func bulkyAmong(terms []Value) (found []Value) {
	for _, term := range terms {
		if term.bulky {
			found = append(found, term)
		}
	}
	return found
}

// isPrefix reports whether the first term is part of a type or a constructor.
func isPrefix(terms []Value) bool {
	first := terms[0]
	if first.Bracket == '[' && !first.bulky && len(terms) > 1 {
		return terms[1].Bracket != 0 || terms[1].Kind == Name && !isCast(terms[1])
	}
	return first.Kind == Name || first.Kind == sign && strings.Trim(first.Text, "&!<>@") == ""
}

func isCast(v Value) bool { return v.Kind == Name && (v.Text == "as" || v.Text == "satisfies") }

// isSuffix reports whether terms are casts and calls of methods, which seldom change what a board is.
func isSuffix(terms []Value) bool {
	for i, term := range terms {
		switch {
		case term.bulky || term.Kind == Name && slices.Contains([]string{"repeat", "rep", "concat", "fill"}, term.Text):
			return false
		case isCast(term):
			return len(bulkyAmong(terms[i:])) == 0
		case term.is(".") || term.is(":") || i > 0 && (term.Kind == Name || terms[i-1].Kind == Name):
		case term.Bracket == '[' && len(term.Children) == 1 && term.Children[0].Kind == Code: // a slice, such as [1:]
		default:
			return false
		}
	}
	return true
}

// joinStrings joins the strings that stand side by side, or with + or .. between them. Pieces of one length with no
// break in them are the rows of a flat board, and become a list.
func joinStrings(terms []Value) []Value {
	joined := terms[:0]
	for i := 0; i < len(terms); i++ {
		if terms[i].Kind != String || i+1 == len(terms) {
			joined = append(joined, terms[i])
			continue
		}
		pieces := []Value{terms[i]}
		for next := i + 1; next < len(terms); next = i + 1 {
			if terms[next].is("+") || terms[next].is("..") {
				next++
			}
			if next == len(terms) || terms[next].Kind != String {
				break
			}
			pieces, i = append(pieces, terms[next]), next
		}
		joined = append(joined, concatenated(pieces))
	}
	return joined
}

func concatenated(pieces []Value) Value {
	var text strings.Builder
	for _, piece := range pieces {
		text.WriteString(piece.Text)
	}
	whole := stringValue(text.String(), int(pieces[0].Start), int(pieces[len(pieces)-1].End))
	uneven := slices.ContainsFunc(pieces, func(piece Value) bool { return len(piece.Text) != len(pieces[0].Text) })
	if len(pieces) >= leastRows && !uneven && !strings.ContainsAny(whole.Text, "\n|") {
		whole.Kind, whole.Text, whole.Children, whole.bulky = List, "", pieces, true
	}
	return whole
}

func stringValue(text string, start, end int) Value {
	const smallestBoard = len("#####|#@$.#")
	return Value{Kind: String, Text: text, Start: int32(start), End: int32(end), bulky: len(text) >= smallestBoard}
}
