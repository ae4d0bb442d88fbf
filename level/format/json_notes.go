package format

import (
	"cmp"
	"strings"

	"cratemill/internal/record"
)

func (r *jsonReader) describe(l *Level, v value, fields members) (err error) {
	if r.kind(v) != '{' {
		return nil
	}
	for _, field := range fields {
		if r.Format == JS && r.isWords(field) {
			r.drawn = append(r.drawn, span{field.start, field.end})
		}
	}
	l.ID, l.Author = r.textUnder(fields, "id"), r.textUnder(fields, "author")
	l.Title = cmp.Or(strings.TrimSpace(r.textUnder(fields, keysOr(r.layout.TitleKey, usualTitleKeys)...)), l.Title)
	l.Copyright, l.Comment = r.textUnder(fields, "copyright"), r.textUnder(fields, "comment")
	l.World = r.countUnder(fields, "world")
	// A game may spell its solutions in a way of its own, which is no claim that can be checked.
	if solution := r.textUnder(fields, "solution"); madeOf(solution, "lurdLURD") {
		l.Solution = solution
	}
	r.readPar(l, fields)
	// Alone, "best" is more likely a player's record.
	if _, bounded := fields.get("atLeast"); bounded && l.Par == nil {
		l.Best, l.AtLeast = r.countUnder(fields, "best"), r.countUnder(fields, "atLeast")
	}
	return err
}

func (r *jsonReader) countUnder(fields members, key string) int {
	count, _ := wholeNumber(r.textUnder(fields, key))
	return max(count, 0)
}

func (r *jsonReader) readPar(l *Level, fields members) {
	par, ok := r.parAmong(fields)
	if !ok || r.kind(par) == 'n' || r.kind(par) == '"' && r.scalar(par) == "" {
		return
	}
	switch number, ok := wholeNumber(r.scalar(par)); {
	case ok:
		l.Par, l.ParRules = &number, r.parRules
	case r.isWorkedOut(par):
		r.doubt(record.Unread, r.lineAt(par.start), "this par is not read, since it is worked out by the game and not a plain number")
	default:
		l.Err = errorAt(r.lineAt(par.start), "%q must be a whole number, not %.40s", par.key, asUTF8(r.raw(par)))
	}
}

// isWorkedOut reports whether a value in source code is anything but a plain number, a string or null.
func (r *jsonReader) isWorkedOut(v value) bool {
	return r.Format == JS && r.kind(v) != '0' && r.kind(v) != '"' && r.kind(v) != 'n'
}
