package wtd

// span is a new point of a split cell: the two corners that it lies between, and its detail.
type span struct {
	from, to point
	detail   int32
}

// spans returns the cell's five new points. Only the first three have details of their own.
func (n *node) spans() [5]span {
	c := n.corners()
	diagonal := span{c[1], c[3], n.centre}
	if n.rising() {
		diagonal = span{c[0], c[2], n.centre}
	}
	return [5]span{{c[0], c[1], n.south}, diagonal, {c[0], c[3], n.west}, {from: c[1], to: c[2]}, {from: c[3], to: c[2]}}
}

// synthesise undoes the wavelet transform. It goes size by size, not depth first,
// because a cell moves the corners that it shares with its neighbours.
func (f *File) synthesise(rootValue int32, expectedVertices int) {
	f.values = make(map[point]int32, expectedVertices)
	for _, corner := range f.root.corners() {
		f.values[corner] = rootValue
	}
	for _, cells := range f.splits {
		f.correctCorners(cells)
		f.copyToBorders(cells)
		f.addMidpoints(cells)
	}
}

// correctCorners takes an eighth of each detail from both ends of its span.
func (f *File) correctCorners(cells []*node) {
	totals := make(map[point]int32, len(cells))
	for _, n := range cells {
		spans := n.spans()
		for _, s := range spans[:3] {
			middle := s.from.midway(s.to)
			for _, end := range [2]point{s.from, s.to} {
				// The data is mirrored in the west and south borders, where a detail thus counts twice.
				share := s.detail
				if end.x == 0 && middle.x > 0 {
					share *= 2
				}
				if end.y == 0 && middle.y > 0 {
					share *= 2
				}
				totals[end] += share
			}
		}
	}
	for p, total := range totals {
		f.values[p] -= (total + 4) >> 3
	}
}

// copyToBorders fills the east and north borders, which hold no data, from one cell further in.
func (f *File) copyToBorders(cells []*node) {
	edge := f.root.side
	for _, n := range cells {
		for _, p := range n.corners() {
			if p.x == edge || p.y == edge {
				f.values[p] = f.values[point{min(p.x, edge-n.side), min(p.y, edge-n.side)}]
			}
		}
	}
}

func (f *File) addMidpoints(cells []*node) {
	place := func(spans []span) {
		for _, s := range spans {
			f.values[s.from.midway(s.to)] = (f.values[s.from]+f.values[s.to]+1)>>1 + s.detail
		}
	}
	// East and north points go first, so that a neighbour which holds their detail overwrites them.
	for _, n := range cells {
		spans := n.spans()
		place(spans[3:])
	}
	for _, n := range cells {
		spans := n.spans()
		place(spans[:3])
	}
}
