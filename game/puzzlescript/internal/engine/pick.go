package engine

import "math/bits"

// test picks cells by what they and their neighbours hold.
type test struct {
	// anchor is a plane that the cell must be in, and mask has the cells that pass all that never changes.
	anchor, mask []uint64
	terms        []term
}

// term asks for the bits of a plane, at some distance from the anchor's. It passes with the next term too, if or is
// set.
type term struct {
	// words are the plane's, moved by whole words. A product with factor moves a pair of them by the rest.
	words  []uint64
	factor uint64
	// flip is all ones if the bits must be clear.
	flip uint64
	or   bool
}

// hit is some cells that lie in one word.
type hit struct {
	word  uint
	cells uint64
}

// sift returns those of some cells that pass the terms.
func sift(terms []term, word uint, cells uint64) uint64 {
	var passed uint64
	for i := range terms {
		t := &terms[i]
		low, _ := bits.Mul64(t.words[word], t.factor)
		passed |= (low | t.words[word+1]*t.factor) ^ t.flip
		if t.or {
			continue
		}
		cells &= passed
		if cells == 0 {
			break
		}
		passed = 0
	}
	return cells
}

// next returns the first cells that pass, from some word on. If there are none, its word is past the last.
func (t *test) next(word uint) hit {
	for anchor := t.anchor; word < uint(len(anchor)); word++ {
		if anchor[word] == 0 || anchor[word]&t.mask[word] == 0 {
			continue
		}
		if cells := sift(t.terms, word, anchor[word]&t.mask[word]); cells != 0 {
			return hit{word, cells}
		}
	}
	return hit{word: word}
}

func (t *test) passes(cell uint) bool {
	cells := t.anchor[cell/64] & t.mask[cell/64] & (1 << (cell % 64))
	return cells != 0 && sift(t.terms, cell/64, cells) != 0
}

// appendCells appends the cells that pass, starting with those of a hit.
func (t *test) appendCells(cells []int32, h hit) []int32 {
	for ; h.cells != 0; h = t.next(h.word + 1) {
		for ; h.cells != 0; h.cells &= h.cells - 1 {
			cells = append(cells, int32(h.word)*64+int32(bits.TrailingZeros64(h.cells)))
		}
	}
	return cells
}

func isEmpty(words []uint64) bool {
	var all uint64
	for _, word := range words {
		all |= word
	}
	return all == 0
}
