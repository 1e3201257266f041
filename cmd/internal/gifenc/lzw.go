package gifenc

import (
	"iter"
	"math/bits"
)

// maxCodes is the size of the LZW dictionary in a GIF, and reservedCodes the number of them that stand for no pixels.
const maxCodes, reservedCodes = 1 << 12, 2

// dictionary mirrors the dictionary that compress/lzw builds as it reads a frame, so as to know which pixels would cost
// nothing more to write. If the two fell out of step, the file would be larger but no less right.
type dictionary struct {
	// tree has a node for each code. Its children are the runs that are one pixel longer. Zero ends a list.
	tree [maxCodes]struct {
		last           uint8
		child, sibling uint16
	}
	firstFree, free uint16
	// current is the run that has been read but not yet written out, if begun.
	current uint16
	begun   bool
}

func newDictionary(colours int) *dictionary {
	const minBits = 2
	firstFree := uint16(1<<max(minBits, bits.Len(uint(colours-1))) + reservedCodes)
	return &dictionary{firstFree: firstFree, free: firstFree}
}

// continuations lists the pixels that would make the current run into a longer one that is known.
func (r *dictionary) continuations() iter.Seq[uint8] {
	return func(yield func(uint8) bool) {
		for code := r.tree[r.current].child; code != 0 && yield(r.tree[code].last); {
			code = r.tree[code].sibling
		}
	}
}

func (r *dictionary) write(pixel uint8) {
	node := &r.tree[r.current]
	for code := node.child; code != 0; code = r.tree[code].sibling {
		if r.tree[code].last == pixel {
			r.current = code
			return
		}
	}
	if r.free == maxCodes-1 {
		*r = dictionary{firstFree: r.firstFree, free: r.firstFree}
	} else if r.begun {
		r.tree[r.free].last, r.tree[r.free].sibling = pixel, node.child
		node.child = r.free
		r.free++
	}
	r.current, r.begun = uint16(pixel), true
}
