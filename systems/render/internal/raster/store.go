package raster

import "github.com/cycad-engine/cycad/systems/render/internal/kernel"

const (
	// leastStore is the number of triangles that a store first has room for.
	leastStore = 1 << 15
	// binSlack is the room, in triangles, that a bin gets beyond its share.
	binSlack = 4
)

// store is the memory that a batch's bins share, given out afresh each frame. If each bin kept its own,
// thousands would go on growing, each to the busiest view that it had ever had.
type store struct {
	all  []kernel.Triangle
	used int
}

func (s *store) empty() { s.used = 0 }

// take returns an empty bin with room for some triangles.
func (s *store) take(room int) []kernel.Triangle {
	if s.used+room > len(s.all) {
		// The old one lives on in its bins until the next frame.
		s.all, s.used = make([]kernel.Triangle, max(leastStore, 2*(len(s.all)+room))), 0
	}
	s.used += room
	return s.all[s.used-room : s.used-room : s.used]
}

// renew empties bins, and gives each a little more room than it has just needed.
func (s *store) renew(bins [][]kernel.Triangle) {
	for i, bin := range bins {
		if count := len(bin); count > 0 {
			bins[i] = s.take(count + count/4 + binSlack)
		} else if cap(bin) > 0 {
			bins[i] = nil
		}
	}
}

// extend adds a place to a bin, and returns it to be filled.
func (s *store) extend(bin *[]kernel.Triangle) *kernel.Triangle {
	count := len(*bin)
	if count == cap(*bin) {
		s.enlarge(bin)
	}
	*bin = (*bin)[:count+1]
	return &(*bin)[count]
}

func (s *store) enlarge(bin *[]kernel.Triangle) {
	*bin = append(s.take(2*len(*bin)+binSlack), *bin...)
}
