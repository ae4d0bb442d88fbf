package gamefile

import (
	"cmp"
	"slices"

	"cratemill/internal/grid"
	"cratemill/internal/record"
	"cratemill/level/format/internal/draft"
	"cratemill/level/format/internal/tree"
)

// readClaims reads a level's par, or its bounds, and its limits. It returns the place of the par.
func (r *Reader) readClaims(l *record.Level, e *entry) (par *tree.Value, fault *record.Error) {
	pars := e.fields.at(r.b.Layout.ParKeys()...)
	if len(pars) > 0 {
		par, fault = pars[0].Value, r.readPar(l, pars[0])
		l.ParRules = cmp.Or(r.rulesAmong(e.fields), l.ParRules)
	}
	switch {
	case len(pars) < 2:
	case pars[0].key == pars[1].key:
		fault = record.ErrorAt(r.line(pars[1].Value), "the key %q appears twice in one level", pars[1].key)
	default:
		fault = record.ErrorAt(r.line(pars[1].Value), "a level has both %q and %q", pars[0].key, pars[1].key)
		fault.Fixes = slices.Concat(draft.Fix("ParKey", pars[0].path), draft.Fix("ParKey", pars[1].path))
	}
	limits := e.fields.at(r.b.Layout.LimitKeys()...)
	for _, f := range limits {
		fault = cmp.Or(fault, r.readLimits(l, f))
	}
	e.read = slices.Concat(e.read, pars, limits)
	// Alone, "best" is more likely a player's record.
	if _, bounded := e.fields.get("atLeast"); bounded && l.Par == nil {
		l.Best, l.AtLeast = e.fields.count("best"), e.fields.count("atLeast")
		e.read = append(e.read, e.fields.under("best", "atLeast")...)
	}
	return par, fault
}

func (r *Reader) readPar(l *record.Level, par field) *record.Error {
	number, isWhole := par.Whole()
	switch {
	case isWhole:
		l.Par, l.ParRules = &number, r.parRules
	case isBlank(par.Value):
	case r.isWorkedOut(par.Value):
		r.b.Doubt(record.Unread, r.line(par.Value), nil, "this par is not read, since the game works it out")
	default:
		return record.ErrorAt(r.line(par.Value), "%q must be a whole number, not %.40s", par.key, r.file.Raw(par.Value))
	}
	return nil
}

func (r *Reader) readLimits(l *record.Level, limits field) *record.Error {
	numbers, areWhole := numbersIn(limits.Value)
	switch {
	case areWhole:
		l.Limits = append(l.Limits, numbers...)
	case isBlank(limits.Value) || limits.Text == "Infinity":
	case r.isWorkedOut(limits.Value):
		r.b.Doubt(record.Unread, r.line(limits.Value), nil, "this limit is not read, since the game works it out")
	default:
		return record.ErrorAt(r.line(limits.Value), "%q must be a whole number, or a list of them, not %.40s",
			limits.key, r.file.Raw(limits.Value))
	}
	return nil
}

func isBlank(v *tree.Value) bool { return v.Kind == tree.Null || v.Kind == tree.String && v.Text == "" }

// isWorkedOut reports whether a value in source code is anything but a plain number, a string or null.
func (r *Reader) isWorkedOut(v *tree.Value) bool {
	return r.isSource() && !v.IsScalar() && v.Kind != tree.Null
}

// numbersIn reads a whole number, or a list or an object of them.
func numbersIn(v *tree.Value) (numbers []int, ok bool) {
	if number, ok := v.Whole(); ok {
		return []int{number}, true
	}
	for i := range v.Children {
		number, ok := v.Children[i].Whole()
		if !ok && v.Children[i].Kind != tree.Null {
			return nil, false
		}
		if ok {
			numbers = append(numbers, number)
		}
	}
	return numbers, v.Kind == tree.Object || v.Kind == tree.List && v.Bracket != '(' || len(numbers) > 1
}

// mayBeClaim reports whether a value outside the levels may have their pars or limits. Code has many other numbers, so
// its key must say more than it need in a level, unless it is a list with a member for each.
func (r *Reader) mayBeClaim(v *tree.Value) bool {
	layout := &r.b.Layout
	if v.Key == "" {
		return false
	}
	if layout.ParKey != "" && layout.IsParKey(v.Key) || layout.IsLimitKey(v.Key) {
		return true
	}
	isPlural := len(v.Children) > 1
	isForEach := isPlural && v.Kind == tree.List && (!r.isSource() || len(v.Children) == len(r.found))
	isNamed := draft.NamesMoves(v.Key, isPlural || !r.isSource()) || isForEach && draft.MayBePar(v.Key)
	if !isNamed {
		return false
	}
	if v.Kind == tree.List && isPlural && v.Children[0].Kind == tree.List { // a list of limits for each level
		v = &v.Children[0]
	}
	numbers, _ := numbersIn(v)
	if len(numbers) == 0 || slices.Min(numbers) < 0 {
		return false
	}
	return slices.Max(numbers) > 1 || numbers[0] == 1 && isParWord(v.Key)
}

func isParWord(key string) bool { return slices.Contains(grid.Words(key), "par") }

// settleStrays reads the pars and limits that the layout names outside the levels, and doubts the others.
func (r *Reader) settleStrays() {
	layout, levels := &r.b.Layout, r.b.Levels
	for _, stray := range r.strays {
		isPar, isLimit := layout.ParKey != "" && layout.IsParKey(stray.key), layout.IsLimitKey(stray.key)
		shares := r.shareOut(stray, isLimit)
		if shares == nil || !isPar && !isLimit {
			r.doubtStray(stray, isPar || isLimit)
			continue
		}
		for i, share := range shares {
			var fault *record.Error
			switch {
			case isLimit:
				fault = r.readLimits(&levels[i], share)
			case levels[i].Par == nil:
				r.places[i].par, fault = share.Value, r.readPar(&levels[i], share)
			}
			if fault != nil {
				r.b.Doubt(record.Unread, fault.Line, nil, "%s", fault.Cause)
			}
		}
	}
}

// shareOut returns each level's part of a value: its member of a list as long as the levels, or else the value itself
// if it can hold for them all, as a limit can. It returns nil for any other value.
func (r *Reader) shareOut(stray field, isLimit bool) fields {
	count := len(r.b.Levels)
	switch {
	case stray.Kind == tree.List && len(stray.Children) == count:
		shares := fieldsOf(stray.Value)
		for i := range shares {
			shares[i].key = stray.key
		}
		return shares
	case stray.Kind == tree.Number && isLimit,
		count == 1 && (stray.IsScalar() || isLimit && !r.isWorkedOut(stray.Value)):
		return slices.Repeat(fields{stray}, count)
	}
	return nil
}

func (r *Reader) doubtStray(stray field, isNamed bool) {
	numbers, _ := numbersIn(stray.Value)
	switch {
	case len(r.b.Levels) == 0 || isNamed && len(stray.Children) == 0 && slices.Max(append(numbers, 0)) == 0:
		// It is the variable that holds the level's number during play.
	case isNamed:
		r.b.Doubt(record.Unread, r.line(stray.Value), nil,
			"%.40q is not read, since it hasn't one number for each level", stray.key)
	default:
		r.hasUnreadPar = r.hasUnreadPar || isParWord(stray.key) || draft.Fits(stray.key, "pars")
		r.b.DoubtNumber(r.line(stray.Value), stray.key)
	}
}
