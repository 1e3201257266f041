package main

import (
	"fmt"
	"maps"
	"slices"
)

// class is a kind of register. All but the first share one bank.
type class int

const (
	general class = iota
	narrowVector
	wideVector
)

const unnumbered = -1

// register stands for one of the processor's, whose number it is given by allocate.
type register struct {
	class  class
	number int
	// rivals are in use at the same time. Partners are copied to or from it.
	rivals   registerSet
	partners []*register
}

type registerSet map[*register]bool

func newRegister(of class) *register {
	return &register{class: of, number: unnumbered, rivals: registerSet{}}
}

// allocate numbers a routine's registers in the order in which they are first written. Nothing is
// spilled: a kernel that needs too many must be changed.
func (r *routine) allocate() {
	for i, live := range r.liveAfter() {
		l := r.lines[i]
		for _, written := range l.writes {
			for other := range live {
				if other != written && (other.class == general) == (written.class == general) && (!l.moves || other != l.reads[0]) {
					written.rivals[other], other.rivals[written] = true, true
				}
			}
			if l.moves {
				written.partners, l.reads[0].partners = append(written.partners, l.reads[0]), append(l.reads[0].partners, written)
			}
		}
	}
	for _, l := range r.lines {
		for _, written := range l.writes {
			if written.number == unnumbered && !written.takeNumber() {
				panic(fmt.Sprintf("%s runs out of registers at %q", r.name, l.format))
			}
		}
	}
}

// takeNumber prefers a partner's number, which saves a move.
func (r *register) takeNumber() bool {
	free := slices.Clone(target.choices(r.class))
	for rival := range r.rivals {
		free = slices.DeleteFunc(free, func(n int) bool { return n == rival.number })
	}
	if len(free) == 0 {
		return false
	}
	r.number = free[0]
	for _, partner := range r.partners {
		if slices.Contains(free, partner.number) {
			r.number = partner.number
		}
	}
	return true
}

// liveAfter returns, for each line, the registers that may be read later.
func (r *routine) liveAfter() []registerSet {
	after, atLabel := make([]registerSet, len(r.lines)), map[string]registerSet{}
	for grew := true; grew; {
		grew = false
		live := registerSet{}
		for i, l := range slices.Backward(r.lines) {
			if l.ends {
				clear(live)
			}
			maps.Copy(live, atLabel[l.jumpsTo])
			after[i] = maps.Clone(live)
			for _, written := range l.writes {
				delete(live, written)
			}
			for _, read := range l.reads {
				live[read] = true
			}
			if l.label != "" && len(live) > len(atLabel[l.label]) {
				atLabel[l.label], grew = maps.Clone(live), true
			}
		}
		if len(live) > 0 {
			panic(r.name + " may read a register before it is written")
		}
	}
	return after
}

// numbers returns those from first up to end.
func numbers(first, end int) (all []int) {
	for n := first; n < end; n++ {
		all = append(all, n)
	}
	return all
}
