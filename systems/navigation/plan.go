package navigation

import (
	"container/heap"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// horizon is how far ahead, in metres, a way that looks straight is checked.
	horizon = 36.0
	// finestCell is the least width of a cell of the search, in metres.
	finestCell = 0.7
	// searchProbes bounds the cells that one search tries. A search that runs out tries again
	// with cells that are coarser times as wide, which sees further but misses narrow gaps.
	searchProbes, coarser = 1500, 4.0
	// heuristicWeight is how much the search favours cells near the goal. Above 1 it tries far fewer, for slightly longer paths.
	heuristicWeight = 1.6
	// minProgress is the least that a partial path must gain, in cells, for the goal to count as within reach.
	minProgress = 6.0
	// pushableShare is the mass of the heaviest loose thing that a walker goes through, as a share of its own.
	pushableShare = 0.1
)

// Physics is what planning needs of the physical world.
type Physics interface {
	Ground(from geom.Vec3, depth float64, filter ecs.Filter) (ecs.Hit, bool)
	OverlapBox(found []ecs.Solid, box geom.Box, filter ecs.Filter) []ecs.Solid
	Water(at geom.Vec2) (height float64, ok bool)
}

// Path is a way towards a goal.
type Path struct {
	// Corners are the points to pass through, in order. With none, the way is straight.
	Corners []geom.Vec3
	// Partial says that the corners end short of the goal. If it is Unreachable, they end as near as can be.
	Partial, Unreachable bool
	// Probes is the number of places that were tried.
	Probes int
}

// Planner finds paths. It keeps nothing between them, so a path depends only on the world as it stands.
type Planner struct {
	world   *ecs.World
	physics Physics

	// These describe the search under way.
	walker       *ecs.Walker
	filter       ecs.Filter
	radius, rise float64 // rise is the steepest slope, as a gradient
	height       float64
	keepOut      []geom.Box
	probes       int
	solids       []ecs.Solid
	cells        map[[2]int32]int32
	nodes        []node
	open         openSet
}

// NewPlanner returns a planner for a world.
func NewPlanner(w *ecs.World, physics Physics) *Planner {
	return &Planner{world: w, physics: physics, cells: map[[2]int32]int32{}}
}

// Find plans a walker's way to within a distance of a goal, by its width, height, step and steepest slope.
func (p *Planner) Find(id ecs.ID, goal geom.Vec2, within float64) Path {
	p.walker = ecs.Walkers.Get(p.world, id)
	if p.walker == nil || len(p.walker.Segments) == 0 {
		return Path{Partial: true, Unreachable: true}
	}
	start := ecs.Transforms.Get(p.world, id).Position.XY().At(p.walker.Feet)
	p.measure(id, start)
	width := max(finestCell, 1.5*p.radius)
	within = max(within, p.radius+width)
	distance := goal.Dist(start.XY())
	if ahead := min(horizon, distance-within); ahead <= 0 || p.straight(start, start.XY().Lerp(goal, ahead/distance)) {
		return Path{Probes: p.probes}
	}
	path, exhausted := p.search(start, goal, width, within)
	if path.Partial && !exhausted {
		if wide, _ := p.search(start, goal, coarser*width, max(within, coarser*width)); !wide.Unreachable {
			path = wide
		}
	}
	path.Corners = p.straighten(start, path.Corners)
	path.Probes = p.probes
	return path
}

func (p *Planner) measure(id ecs.ID, start geom.Vec3) {
	const margin = 0.1 // metres
	trunk, slope := p.walker.Segments[0], p.walker.MaxSlope
	p.filter, p.keepOut, p.probes = ecs.Filter{Skip: ecs.WalkerLayer}, p.keepOut[:0], 0
	if arm := ecs.Arms.Get(p.world, id); arm != nil {
		p.filter.Ignore[0] = arm.Held
	}
	if mind := ecs.Minds.Get(p.world, id); mind != nil {
		if limit := mind.MaxSlope; limit > 0 {
			slope = min(slope, limit)
		}
		for _, box := range p.world.Level.Scripting.KeepOut {
			if !p.inside(box, start) {
				p.keepOut = append(p.keepOut, box)
			}
		}
	}
	p.radius, p.height, p.rise = trunk.Radius+margin, trunk.Top, math.Tan(min(slope, 1.4))
}

func (p *Planner) inside(box geom.Box, feet geom.Vec3) bool {
	return box.Contains(feet) || box.Contains(feet.XY().At(feet.Z+p.walker.Hip))
}

// stand returns where the walker's feet would be after a short move, if it can make it and there is
// room for a square of the given half width.
func (p *Planner) stand(from geom.Vec3, to geom.Vec2, half float64) (geom.Vec3, bool) {
	p.probes++
	climb := p.walker.Step + p.rise*to.Dist(from.XY())
	filter := p.filter
	filter.Skip |= ecs.LooseLayer
	floor, found := p.physics.Ground(to.At(from.Z+climb), 2*climb+p.walker.Hip/2, filter)
	gradient := floor.Normal.XY().Len() / max(floor.Normal.Z, 0.01)
	if !found || floor.Distance < 0 || gradient > p.rise && floor.Point.Z > from.Z {
		return from, false
	}
	feet := floor.Point
	// What is built is climbed only by its slope and by steps.
	if floor.Layer != ecs.TerrainLayer && feet.Z-from.Z > p.walker.Step+gradient*to.Dist(from.XY()) {
		return from, false
	}
	if surface, wet := p.physics.Water(to); wet && surface-feet.Z > p.walker.Hip*0.7 && feet.Z <= from.Z {
		return from, false
	}
	if slices.ContainsFunc(p.keepOut, func(box geom.Box) bool { return p.inside(box, feet) }) {
		return from, false
	}
	top := p.height
	bottom := min(p.walker.Step+min(gradient, p.rise)*half, 0.8*top)
	room := geom.Box{Centre: to.At(feet.Z + (bottom+top)/2), Rotation: geom.IdentityQuat(), Half: geom.V3(half, half, (top-bottom)/2)}
	filter = p.filter
	filter.Skip |= ecs.TerrainLayer
	p.solids = p.physics.OverlapBox(p.solids[:0], room, filter)
	return feet, !slices.ContainsFunc(p.solids, p.obstructs)
}

func (p *Planner) obstructs(solid ecs.Solid) bool {
	body := ecs.Bodies.Get(p.world, solid.ID)
	return body == nil || body.Frozen || body.ScaledMass > pushableShare*p.walker.Mass
}

// straight reports whether the walker can go directly from one point to another.
func (p *Planner) straight(from geom.Vec3, to geom.Vec2) bool {
	start, half := from.XY(), max(p.radius, finestCell/2)
	steps := int(math.Ceil(start.Dist(to) / (2 * half)))
	for i := 1; i <= steps; i++ {
		var ok bool
		from, ok = p.stand(from, start.Lerp(to, float64(i)/float64(steps)), half)
		if !ok {
			return false
		}
	}
	return true
}

// straighten keeps only the points at which a path must turn.
func (p *Planner) straighten(from geom.Vec3, points []geom.Vec3) []geom.Vec3 {
	var corners []geom.Vec3
	for len(points) > 0 {
		// Doubling the stride keeps the number of checks small.
		next := 0
		for stride := 2; next < len(points)-1; stride *= 2 {
			further := min(stride, len(points)-1)
			if !p.straight(from, points[further].XY()) {
				break
			}
			next = further
		}
		from, corners, points = points[next], append(corners, points[next]), points[next+1:]
	}
	return corners
}

// node is a cell that the search has stood in.
type node struct {
	cell   [2]int32
	feet   geom.Vec3
	parent int32
	cost   float64
}

const blocked = -1

// neighbours lists the four sides and then the corners, each of which lies between two sides.
var neighbours = [8][2]int32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}

// search is A* on square cells, laid out from the start. It also reports whether it ran out of cells to try.
func (p *Planner) search(start geom.Vec3, goal geom.Vec2, width, within float64) (path Path, exhausted bool) {
	clear(p.cells)
	p.cells[[2]int32{}] = 0
	p.nodes, p.open = append(p.nodes[:0], node{feet: start}), append(p.open[:0], openNode{})
	left := func(i int32) float64 { return p.nodes[i].feet.XY().Dist(goal) }
	best, limit := int32(0), p.probes+searchProbes
	for len(p.open) > 0 && p.probes < limit && left(best) > within {
		current := p.open.take()
		if left(current) < left(best) {
			best = current
		}
		p.expand(current, start.XY(), goal, width)
	}
	for i := best; i != 0; i = p.nodes[i].parent {
		path.Corners = append(path.Corners, p.nodes[i].feet)
	}
	slices.Reverse(path.Corners)
	exhausted = len(p.open) == 0
	path.Partial = left(best) > within
	path.Unreachable = path.Partial && (exhausted || left(0)-left(best) < minProgress*width || left(best) < minProgress*width)
	return path, exhausted
}

func (p *Planner) expand(current int32, origin, goal geom.Vec2, width float64) {
	from := p.nodes[current]
	var free [4]bool
	for k, step := range neighbours {
		if k >= len(free) && (!free[k%4] || !free[(k+1)%4]) {
			continue
		}
		cell := [2]int32{from.cell[0] + step[0], from.cell[1] + step[1]}
		index, tried := p.cells[cell]
		if !tried {
			index = blocked
			at := origin.Add(geom.V2(float64(cell[0]), float64(cell[1])).Scale(width))
			if feet, ok := p.stand(from.feet, at, max(p.radius, width/2)); ok {
				index = int32(len(p.nodes))
				cost := from.cost + feet.Dist(from.feet)
				p.nodes = append(p.nodes, node{cell, feet, current, cost})
				p.open.add(openNode{index, cost + heuristicWeight*at.Dist(goal)})
			}
			p.cells[cell] = index
		}
		if k < len(free) {
			free[k] = index != blocked
		}
	}
}

// openNode is a node that has yet to be expanded, with the length expected of a path through it.
type openNode struct {
	node     int32
	estimate float64
}

// openSet is a heap of open nodes. It grows and shrinks itself, as heap.Push and heap.Pop would allocate.
type openSet []openNode

func (f *openSet) Len() int           { return len(*f) }
func (f *openSet) Less(i, j int) bool { return (*f)[i].estimate < (*f)[j].estimate }
func (f *openSet) Swap(i, j int)      { (*f)[i], (*f)[j] = (*f)[j], (*f)[i] }
func (f *openSet) Push(any)           {}
func (f *openSet) Pop() any           { return nil }

func (f *openSet) add(l openNode) {
	*f = append(*f, l)
	heap.Fix(f, len(*f)-1)
}

func (f *openSet) take() int32 {
	first, last := (*f)[0], len(*f)-1
	(*f)[0], *f = (*f)[last], (*f)[:last]
	if last > 0 {
		heap.Fix(f, 0)
	}
	return first.node
}
