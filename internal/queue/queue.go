// Package queue orders and narrows the levels of a collection for review.
package queue

import (
	"cmp"
	"slices"

	"cratemill/game"
	"cratemill/internal/collection"
	"cratemill/internal/record"
)

// Ranked is a level in the review queue.
type Ranked struct {
	*record.Level
	// Promise is from 0 to 100: how much speaks for playing the level, whatever its tier.
	Promise int `json:"promise"`
	// Reasons say why, in plain words: first what speaks for the level, then what speaks against it.
	Reasons []string `json:"reasons"`
}

// Of returns every level, whatever its verdict, in order of promise within its style. Of the levels that share a room
// and its goals, all but the best are marked down. Verdicts don't affect the order, and ties keep that of the file.
func Of(c *collection.Collection) []Ranked {
	queue := make([]Ranked, len(c.Levels))
	for i, l := range c.Levels {
		queue[i] = Rank(l)
	}
	order := make([]int, len(queue))
	for i := range order {
		order[i] = i
	}
	byPromise := func(a, b int) int { return cmp.Or(queue[b].Promise-queue[a].Promise, a-b) }
	slices.SortFunc(order, byPromise)
	levelStyles(queue, order)
	slices.SortFunc(order, byPromise)
	firstInRoom := make(map[record.Fingerprint]*record.Level, len(queue))
	for _, i := range order {
		queue[i].markDown(c, firstInRoom)
	}
	slices.SortFunc(order, byPromise)
	sorted := make([]Ranked, len(queue))
	for place, i := range order {
		sorted[place] = queue[i]
	}
	return sorted
}

// levelStyles makes promise a rank within a style, since the same measures mean more in one than in another. A level
// that is a tenth of the way down its style gets the promise found a tenth of the way down all the styles together.
// The order must be by promise.
func levelStyles(queue []Ranked, order []int) {
	var promises []int
	byStyle := map[string][]int{}
	for _, i := range order {
		if style := queue[i].Style(); style != "" && queue[i].Par != nil {
			promises = append(promises, queue[i].Promise)
			byStyle[style] = append(byStyle[style], i)
		}
	}
	for _, places := range byStyle {
		for rank, i := range places {
			queue[i].Promise = promises[int64(2*rank+1)*int64(len(promises))/int64(2*len(places))]
		}
	}
}

// markDown lowers a level whose board is broken, or whose room has come up before.
func (r *Ranked) markDown(c *collection.Collection, firstInRoom map[record.Fingerprint]*record.Level) {
	p, err := c.Load(r.Level)
	if err != nil {
		r.Promise, r.Reasons = 0, []string{"invalid: " + err.Error()}
		return
	}
	room := record.Hash(RoomOf(p))
	if first := firstInRoom[room]; first != nil {
		r.Promise, r.Reasons = r.Promise/2, append(r.Reasons, "same room and goals as "+first.ID)
	} else {
		firstInRoom[room] = r.Level
	}
}

// RoomOf is equal for levels that differ only in where their pieces start. Only Sokoban says which those are.
func RoomOf(p game.Puzzle) string {
	if b := record.BoardOf(p); b != nil {
		return b.CanonicalRoom()
	}
	return p.Fingerprint()
}
