package format

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"cratemill/level"
	"cratemill/level/format/internal/roles"
)

// candidate is one way to read some grids.
type candidate struct {
	roles.Proposal
	layout Layout
	boards []*level.Board
	// failed counts the grids that make no level, or one that is no puzzle.
	failed int
	// moves is the sum of the pars that were found. Of two readings that both work, the easier is more likely chance.
	moves int
}

// The likeliest proposals are read, and the best of those are solved.
const (
	mostRead   = 1500
	mostSolved = 40
)

// guessLegend returns the layout under which the most grids are levels that can be solved, and its close rivals as doubts.
func (g *guesser) guessLegend(grids []grid) (Layout, []string) {
	grids = likeliestBoards(grids)
	if len(grids) == 0 {
		return g.base, nil
	}
	surveys := make([]roles.Board, len(grids))
	for i, grid := range grids {
		surveys[i] = grid.survey()
	}
	mentions, sample := grids[0].withLayerNames(g.mentions()), sampleOf(grids, surveys)
	proposals := append(roles.Propose(surveys, mentions), proposalsWithRim(grids, mentions)...)
	slices.SortStableFunc(proposals, func(a, b roles.Proposal) int { return a.Cost - b.Cost })
	proposals = slices.DeleteFunc(proposals, func(p roles.Proposal) bool { return defiesNames(p, sample) })
	var candidates []candidate
	for _, p := range proposals[:min(len(proposals), mostRead)] {
		candidates = append(candidates, g.candidatesFor(p, sample)...)
	}
	if len(candidates) == 0 {
		return g.base, nil
	}
	byMerit := func(a, b candidate) int {
		return cmp.Or(a.penalty(len(sample))-b.penalty(len(sample)), b.moves-a.moves)
	}
	slices.SortStableFunc(candidates, byMerit)
	candidates = candidates[:min(len(candidates), mostSolved)]
	least := 0
	for i := range candidates {
		if g.solve(&candidates[i], len(sample), least, i == 0); i == 0 || candidates[i].penalty(len(sample)) < least {
			least = candidates[i].penalty(len(sample))
		}
	}
	slices.SortStableFunc(candidates, byMerit)
	if candidates[0].PlayerIsChance(surveys) {
		return g.base, nil
	}
	candidates[0].layout.Legend.addOtherCases()
	return candidates[0].layout, append(doubtsAboutFloors(candidates[0].Proposal, surveys), doubtsAbout(candidates, len(sample))...)
}

// withLayerNames adds that the rarest symbol of a layer such as "boxes" is likely to be what the name says.
func (g grid) withLayerNames(mentions map[string]level.Tile) map[string]level.Tile {
	mentions = maps.Clone(mentions)
	for i, key := range g.layerKeys {
		counts, _ := tally(g.layers[i].cells())
		if tile := roles.NamedTile(key); len(counts) == 2 && tile != 0 && tile != level.Wall && tile != level.Floor {
			mentions[slices.MinFunc(slices.Sorted(maps.Keys(counts)), func(a, b string) int { return counts[a] - counts[b] })] = tile
		}
	}
	return mentions
}

// penalty weighs failures against likelihood: one failure in a full sample counts as much as an unusual choice.
func (c candidate) penalty(sampled int) int { return c.Cost + 80*c.failed/sampled }

// rivalMargin is how much worse a reading may be, and still be worth a mention.
const rivalMargin = 9

// solve stops once the candidate is out of the running.
func (g *guesser) solve(c *candidate, sampled, least int, isFirst bool) {
	for _, board := range c.boards {
		if !isFirst && c.penalty(sampled) > least+rivalMargin {
			return
		}
		v := g.verdictOn(board, c.layout)
		if c.moves += v.par; v.refuted {
			c.failed++
		}
	}
	if c.moves == 0 {
		c.Cost += 3
	}
}

// candidatesFor tries a proposal with and without the edge as a wall, and with each way to count coordinates.
func (g *guesser) candidatesFor(p roles.Proposal, sample []grid) (found []candidate) {
	const edgeCost = 10
	layouts := []Layout{{}}
	if slices.ContainsFunc(sample, func(g grid) bool { return len(g.lists) > 0 && len(g.layers) > 0 }) {
		layouts = []Layout{{}, {RowFirst: true}, {FromOne: true}, {RowFirst: true, FromOne: true}}
	}
	for rank, layout := range layouts {
		layout.Encoding, layout.ListKeys, layout.Open = g.base.Encoding, g.base.ListKeys, g.base.Open
		layout.SpareCrates, layout.Legend = p.SpareCrates, legendOf(p)
		for _, layout.EdgeIsWall = range [...]bool{false, true} {
			c := candidate{Proposal: p, layout: layout}
			if c.Cost += rank; layout.EdgeIsWall {
				c.Cost += edgeCost
			}
			for _, grid := range sample {
				var l Level
				if layout.setBoard(&l, grid.recounted(layout), level.Rules{SpareCrates: p.SpareCrates}); l.Board() != nil && isAllInReach(l.Board()) {
					c.boards = append(c.boards, l.Board())
				}
			}
			if c.failed = len(sample) - len(c.boards); len(c.boards) > 0 {
				found = append(found, c)
			}
			if c.failed == 0 {
				break
			}
		}
	}
	return found
}

// isAllInReach spares the solver the readings that wall the player off from a loose crate or a bare goal.
func isAllInReach(b *level.Board) bool {
	loose := b.Find(func(t level.Tile) bool { return t == level.Crate || t == level.Goal })
	return !slices.ContainsFunc(loose, func(c level.Cell) bool { return !b.Inside(c) })
}

// recounted returns a grid that was read with the usual coordinates, as if it had been read with the layout's.
func (g grid) recounted(layout Layout) grid {
	g.lists = slices.Clone(g.lists)
	for i, list := range g.lists {
		g.lists[i].cells = slices.Clone(list.cells)
		for j, c := range list.cells {
			if layout.RowFirst && !list.named {
				c.X, c.Y = c.Y, c.X
			}
			if layout.FromOne {
				c.X, c.Y = c.X-1, c.Y-1
			}
			g.lists[i].cells[j] = c
		}
	}
	return g
}

// legendOf returns no legend for a proposal that agrees with XSB.
func legendOf(p roles.Proposal) (legend Legend) {
	isXSB := true
	for _, tile := range []level.Tile("# .$@*+") {
		for _, symbol := range p.Symbols {
			if square, known := (Legend{}).square(symbol); p.Tiles[symbol] == tile && symbol != "" && !isLeftOut(p, symbol) {
				legend.set(symbol, p.Square(symbol))
				isXSB = isXSB && known && square == p.Square(symbol)
			}
		}
	}
	if isXSB {
		return Legend{}
	}
	return legend
}

// defiesNames reports whether a proposal gives a part to a special tile, or another one to a class that a map names.
func defiesNames(p roles.Proposal, sample []grid) bool {
	for symbol, tile := range p.Tiles {
		isOtherClass := func(g grid) bool {
			own, named := g.legend.squares[symbol]
			return named && strings.HasPrefix(symbol, classPrefix) && own.Classic() && own.Tile() != tile
		}
		if !isLeftOut(p, symbol) && roles.NamesSpecial(symbol) && roles.NamedTile(symbol) != tile || slices.ContainsFunc(sample, isOtherClass) {
			return true
		}
	}
	return false
}

// isLeftOut reports whether a symbol is better left without a meaning, so that the gate stops at the levels that have it.
func isLeftOut(p roles.Proposal, symbol string) bool {
	return (p.Tiles[symbol] == level.Floor || p.Tiles[symbol] == level.CrateOnGoal) && roles.NamesSpecial(symbol)
}

// addOtherCases gives each letter its tile in both cases, if the game has some letter so already.
func (l *Legend) addOtherCases() {
	bothCases := slices.ContainsFunc(l.order, func(symbol string) bool {
		other, ok := l.squares[strings.ToLower(symbol)]
		return ok && symbol != strings.ToLower(symbol) && other == l.squares[symbol]
	})
	for _, symbol := range l.order {
		for _, other := range [...]string{strings.ToLower(symbol), strings.ToUpper(symbol)} {
			if _, taken := l.squares[other]; bothCases && !taken {
				l.set(other, l.squares[symbol])
			}
		}
	}
}

// likeliestBoards leaves out the grids that can't be told from other data, if there are any that can, and then those
// that share few symbols with the rest.
func likeliestBoards(grids []grid) []grid {
	const mostSurveyed = 200
	grids = slices.Clone(grids[:min(len(grids), mostSurveyed)])
	isPlain := func(g grid) bool { return len(g.lists) > 0 || len(g.layers) > 1 || g.layers[0].isWalledIn() }
	boardsWith := map[string]int{}
	voters := slices.DeleteFunc(slices.Clone(grids), func(g grid) bool { return !isPlain(g) })
	if len(voters) == 0 {
		voters = grids
	}
	for _, g := range voters {
		for symbol := range g.survey().Count {
			boardsWith[symbol]++
		}
	}
	return slices.DeleteFunc(grids, func(g grid) bool {
		counts, common := g.survey().Count, 0
		for symbol := range counts {
			if 2*boardsWith[symbol] >= len(voters) {
				common++
			}
		}
		return 2*common < len(counts) || len(g.lists) == 0 && len(counts) < 4
	})
}

func (g grid) survey() roles.Board { return g.surveyWithAlike(nil) }

// surveyWithAlike counts some symbols as one.
func (g grid) surveyWithAlike(alike []string) roles.Board {
	b := roles.Board{Count: map[string]int{}, AtEdge: map[string]int{}, Encloses: map[string]map[string]int{}, Listed: map[level.Tile]int{}}
	for _, list := range g.lists {
		b.Listed[list.square.Tile()] += len(list.cells)
	}
	var stack [][][]string
	for i, rows := range g.layers {
		cells := asOneSymbol(rows.cells(), alike)
		stack = append(stack, cells)
		for y, row := range cells {
			for x, symbol := range row {
				if symbol == "" && i > 0 {
					continue
				}
				if b.Count[symbol]++; x == 0 || y == 0 || x == len(row)-1 || y == len(cells)-1 {
					b.AtEdge[symbol]++
				}
			}
		}
	}
	for wall, count := range b.Count {
		if count >= leastWalls {
			b.Encloses[wall] = enclosed(stack, wall)
		}
	}
	return b
}

// sampleOf returns the smallest boards, which are the quickest to solve, and one for each symbol that those lack.
func sampleOf(grids []grid, surveys []roles.Board) (sample []grid) {
	size := func(i int) (cells int) {
		for _, count := range surveys[i].Count {
			cells += count
		}
		return cells
	}
	order := make([]int, len(grids))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return size(a) - size(b) })
	seen := map[string]int{}
	for _, i := range order {
		before := len(seen)
		if maps.Copy(seen, surveys[i].Count); len(sample) < sampleSize || len(seen) > before {
			sample = append(sample, grids[i])
		}
	}
	return sample
}

func playAlike(a, b *level.Board) bool { return a.Canonical() == b.Canonical() }

// doubtsAboutFloors names the floors after the first that lie inside the walls, since any special tile passes for one.
func doubtsAboutFloors(p roles.Proposal, surveys []roles.Board) []string {
	var floors []string
	for _, symbol := range p.Symbols {
		total, inside := 0, 0
		for _, b := range surveys {
			total += b.Count[symbol]
			for wall, within := range b.Encloses {
				if p.Tiles[wall] == level.Wall {
					inside += within[symbol]
				}
			}
		}
		if p.Tiles[symbol] == level.Floor && 2*inside > total && !isLeftOut(p, symbol) {
			floors = append(floors, symbol)
		}
	}
	if len(floors) < 2 {
		return nil
	}
	return []string{fmt.Sprintf("%.20q all lie inside the walls, and are read as floor: name any that is a special tile", floors)}
}

// doubtsAbout names what else each symbol is in a reading that does about as well as the first.
func doubtsAbout(candidates []candidate, sampled int) (doubts []string) {
	best := candidates[0]
	others := map[string][]string{}
	for _, rival := range candidates[1:] {
		if rival.failed > best.failed || rival.penalty(sampled) > best.penalty(sampled)+rivalMargin || slices.EqualFunc(rival.boards, best.boards, playAlike) {
			continue
		}
		for symbol, tile := range rival.Tiles {
			if name := rival.Square(symbol).String(); tile != best.Tiles[symbol] && !slices.Contains(others[symbol], name) && roles.NamedTile(symbol) != best.Tiles[symbol] {
				others[symbol] = append(others[symbol], name)
			}
		}
		if rival.layout.RowFirst != best.layout.RowFirst && len(doubts) == 0 {
			doubts = append(doubts, `coordinates make levels with the row first, and with the column first ("row-first" says which)`)
		}
	}
	if best.Colors != nil {
		doubts = append(doubts, "the levels have several kinds of crate, each as often as one kind of goal, so these are taken for colours that must match")
	}
	for _, symbol := range slices.Sorted(maps.Keys(others)) {
		doubts = append(doubts, fmt.Sprintf("%.20q is taken for %v, and the levels also work with it as %s",
			symbol, best.Square(symbol), strings.Join(others[symbol], " or ")))
	}
	return doubts
}
