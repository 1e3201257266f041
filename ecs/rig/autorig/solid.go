package autorig

import (
	"errors"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/remesh"
)

const (
	// bodyVoxels and headVoxels are about how many voxels the skin covers. More part close legs and lips better, and cost time.
	bodyVoxels, headVoxels = 26_000, 12_000
	// minSide and maxSide bound the voxels along the longest side, and maxVoxels those of the whole grid.
	minSide, maxSide, maxVoxels = 60.0, 400.0, 3e6
	// margin is the empty voxels round the shape, so that no neighbour is out of range.
	margin = 2
	// maxSamples bounds the work of marking the skin, which only thousands of overlapping sheets reach.
	maxSamples = 1 << 27
	// openViews is in how many of 26 directions a voxel must see out to be air. With fewer, a gap in
	// the skin would hollow the body.
	openViews = 4
	// maxBridge is the widest gap that a loose piece is joined across, as a share of the longest side.
	maxBridge = 0.05
)

const none = -1

// solid is the inside of a mesh, as voxels of side 1 with their middles at whole numbers.
type solid struct {
	fromModel geom.Transform
	size      [3]int
	// index gives each place in the grid its voxel, or none.
	index []int32
	// places gives each voxel its place in the grid, and depth its distance from the air.
	places []int32
	depth  []float32
	steps  [26]step
	centre geom.Vec3
	// detail is some of the mesh's vertices, which crowd where it has most to show.
	detail []geom.Vec3
}

// step leads to a neighbour in the grid. The first 13 lead to earlier places.
type step struct {
	offset int32
	length float32
	way    [3]int
}

func newSolid(mesh *asset.Mesh, skinVoxels float64) (*solid, error) {
	s, err := newGrid(mesh, skinVoxels)
	if err != nil {
		return nil, err
	}
	filled, err := s.skin(mesh)
	if err != nil {
		return nil, err
	}
	s.fill(filled)
	s.bridge(filled)
	s.index = make([]int32, len(filled))
	for place, full := range filled {
		s.index[place] = none
		if full {
			s.index[place], s.places = int32(len(s.places)), append(s.places, int32(place))
		}
	}
	s.measure()
	const detailSamples = 4000
	for i := 0; i < len(mesh.Positions); i += 1 + len(mesh.Positions)/detailSamples {
		s.detail = append(s.detail, s.fromModel.Apply(mesh.Positions[i].F64()))
	}
	return s, nil
}

// newGrid lays a grid along the mesh's principal axes, so that it is the same however the mesh is turned.
func newGrid(mesh *asset.Mesh, skinVoxels float64) (*solid, error) {
	turn, area := principalAxes(mesh)
	bounds := geom.NoBounds()
	for _, p := range mesh.Positions {
		bounds = bounds.Include(turn.Rotate(p.F64()))
	}
	if !(area > 0) || !geom.Finite(area) || !bounds.Size().Finite() {
		return nil, errors.New("its mesh has no area")
	}
	extent := bounds.Size()
	longest := max(extent.X, extent.Y, extent.Z)
	cell := geom.Clamp(math.Sqrt(area/skinVoxels), longest/maxSide, longest/minSide)
	cell = max(cell, math.Cbrt(extent.X*extent.Y*extent.Z/maxVoxels))
	s := &solid{}
	for axis, length := range [...]float64{extent.X, extent.Y, extent.Z} {
		s.size[axis] = int(length/cell) + 2*margin + 2
	}
	middle := geom.V3(float64(s.size[0]-1), float64(s.size[1]-1), float64(s.size[2]-1)).Scale(0.5)
	s.fromModel = geom.Transform{Position: middle.AddScaled(bounds.Centre(), -1/cell), Rotation: turn, Scale: 1 / cell}
	for i := range s.steps {
		n := i + i/13 // the middle of the 27 is left out
		x, y, z := n%3-1, n/3%3-1, n/9-1
		s.steps[i] = step{int32(x + s.size[0]*(y+s.size[1]*z)), float32(math.Sqrt(float64(x*x + y*y + z*z))), [3]int{x, y, z}}
	}
	return s, nil
}

// principalAxes returns the turn that lays the mesh's surface with its greatest spread along Y and its next along Z.
func principalAxes(mesh *asset.Mesh) (turn geom.Quat, area float64) {
	var sum geom.Vec3
	var spread geom.Mat3
	add := func(p geom.Vec3, weight float64) {
		spread = geom.Mat3{X: spread.X.AddScaled(p, p.X*weight), Y: spread.Y.AddScaled(p, p.Y*weight), Z: spread.Z.AddScaled(p, p.Z*weight)}
	}
	origin := mesh.Bounds().Centre()
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			a, b, c := mesh.Positions[t[0]].F64().Sub(origin), mesh.Positions[t[1]].F64().Sub(origin), mesh.Positions[t[2]].F64().Sub(origin)
			third := b.Sub(a).Cross(c.Sub(a)).Len() / 6
			for _, p := range [...]geom.Vec3{a.Lerp(b, 0.5), b.Lerp(c, 0.5), c.Lerp(a, 0.5)} {
				add(p, third)
				sum, area = sum.AddScaled(p, third), area+third
			}
		}
	}
	if !(area > 0) {
		return geom.IdentityQuat(), 0
	}
	add(sum.Scale(1/area), -area)
	spread = spread.Scale(1 / (spread.X.X + spread.Y.Y + spread.Z.Z))
	strongest := func(across geom.Vec3) geom.Vec3 {
		const rounds = 200
		v := geom.V3(0.48, 0.6, 0.64)
		for range rounds {
			v = spread.Apply(v).AddScaled(v, 1e-6)
			v = v.AddScaled(across, -v.Dot(across)).Normalize()
		}
		return v
	}
	long := strongest(geom.Vec3{})
	return geom.LookAlong(long, strongest(long)).Inverse(), area
}

// placeOf returns the place in the grid of a point, or none.
func (s *solid) placeOf(p geom.Vec3) int {
	if !(p.X >= 0 && p.Y >= 0 && p.Z >= 0 && p.X <= float64(s.size[0]-1) && p.Y <= float64(s.size[1]-1) && p.Z <= float64(s.size[2]-1)) {
		return none
	}
	return int(p.X+0.5) + s.size[0]*(int(p.Y+0.5)+s.size[1]*int(p.Z+0.5))
}

// voxelAt returns the voxel at a point, or none.
func (s *solid) voxelAt(p geom.Vec3) int32 {
	if place := s.placeOf(p); place != none {
		return s.index[place]
	}
	return none
}

func (s *solid) depthAt(p geom.Vec3) float64 {
	if v := s.voxelAt(p); v != none {
		return float64(s.depth[v])
	}
	return 0
}

func (s *solid) at(voxel int32) geom.Vec3 {
	place := int(s.places[voxel])
	return geom.V3(float64(place%s.size[0]), float64(place/s.size[0]%s.size[1]), float64(place/s.size[0]/s.size[1]))
}

// skin marks the places that the mesh passes through, with its holes patched.
func (s *solid) skin(mesh *asset.Mesh) ([]bool, error) {
	const perVoxel = 2 // samples along each side
	marks, samples := make([]bool, s.size[0]*s.size[1]*s.size[2]), 0
	at := make([]geom.Vec3, len(mesh.Positions))
	for i, p := range mesh.Positions {
		at[i] = s.fromModel.Apply(p.F64())
	}
	mark := func(a, b, c geom.Vec3) {
		for b.Dist(c) > min(a.Dist(b), a.Dist(c)) {
			a, b, c = b, c, a
		}
		rows := int(perVoxel*max(a.Dist(b), a.Dist(c))) + 1
		for row := 0; row <= rows && samples < maxSamples; row++ {
			from, to := a.Lerp(b, float64(row)/float64(rows)), a.Lerp(c, float64(row)/float64(rows))
			count := int(perVoxel*from.Dist(to)) + 1
			for i := range count + 1 {
				marks[s.placeOf(from.Lerp(to, float64(i)/float64(count)))] = true
			}
			samples += count
		}
	}
	for _, part := range mesh.Parts {
		for _, t := range part.Triangles {
			mark(at[t[0]], at[t[1]], at[t[2]])
		}
	}
	for _, rim := range remesh.Holes(mesh, remesh.Weld(mesh)) {
		var middle geom.Vec3
		for _, i := range rim {
			middle = middle.AddScaled(at[i], 1/float64(len(rim)))
		}
		for k, i := range rim {
			mark(middle, at[i], at[rim[(k+1)%len(rim)]])
		}
	}
	if samples >= maxSamples {
		return nil, errors.New("its triangles overlap too often to be the skin of one animal")
	}
	return marks, nil
}

// fill adds to the skin each place that is shut in. It needs neither a closed skin nor one that faces outwards.
func (s *solid) fill(marks []bool) {
	views, lit := make([]uint8, len(marks)), make([]bool, len(marks))
	for _, step := range s.steps {
		// Light goes one axis at a time, or it would slip between two voxels that meet at an edge.
		from, first, second := int(step.offset), step.way[0], step.way[0]+s.size[0]*step.way[1]
		place, forwards := 0, 1
		if from > 0 {
			place, forwards = len(marks)-1, -1
		}
		// A ray that leaves one side of the grid comes in at the other, so the margin is lit afresh.
		for row := range s.size[1] * s.size[2] {
			y, z := row%s.size[1], row/s.size[1]
			outer := y == 0 || z == 0 || y == s.size[1]-1 || z == s.size[2]-1
			for x := range s.size[0] {
				lit[place] = outer || x == 0 || x == s.size[0]-1 || lit[place+from] && !marks[place] && !marks[place+first] && !marks[place+second]
				if lit[place] {
					views[place]++
				}
				place += forwards
			}
		}
	}
	for place, count := range views {
		marks[place] = count < openViews
	}
}

// flood gives a label to all that is joined to a place, and returns those places.
func (s *solid) flood(marks []bool, labels []int32, start, label int32) []int32 {
	piece := []int32{start}
	labels[start] = label
	for i := 0; i < len(piece); i++ {
		for _, step := range &s.steps {
			if next := piece[i] + step.offset; marks[next] && labels[next] != label {
				labels[next], piece = label, append(piece, next)
			}
		}
	}
	return piece
}

// bridge joins loose pieces, such as eyes and floating limbs, to the largest, and clears those that are far from it.
func (s *solid) bridge(marks []bool) {
	const loose, joined = 1, 2
	labels, pieces := make([]int32, len(marks)), 0
	var body []int32
	for place, full := range marks {
		if full && labels[place] == 0 {
			pieces++
			if piece := s.flood(marks, labels, int32(place), loose); len(piece) > len(body) {
				body = piece
			}
		}
	}
	if pieces == 1 {
		return
	}
	// The search spreads through the air from what is joined. The way back from each place is a step, from 1.
	back, gaps := make([]uint8, len(marks)), make([]uint8, len(marks))
	widest := uint8(maxBridge * float64(max(s.size[0], s.size[1], s.size[2])))
	for queue := s.flood(marks, labels, body[0], joined); len(queue) > 0; queue = queue[1:] {
		here := queue[0]
		for i, step := range &s.steps {
			next := here + step.offset
			if step.length > 1 || labels[next] == joined || back[next] != 0 || s.onEdge(int(next)) {
				continue
			}
			if !marks[next] {
				back[next], gaps[next] = uint8(i+1), gaps[here]+1
				if gaps[next] < widest {
					queue = append(queue, next)
				}
				continue
			}
			queue = append(queue, s.flood(marks, labels, next, joined)...)
			for p := here; labels[p] != joined; p -= s.steps[back[p]-1].offset {
				marks[p], labels[p] = true, joined
			}
		}
	}
	for place := range marks {
		marks[place] = labels[place] == joined
	}
}

func (s *solid) onEdge(place int) bool {
	for _, size := range s.size {
		if at := place % size; at == 0 || at == size-1 {
			return true
		}
		place /= size
	}
	return false
}

// measure finds each voxel's depth, by a chamfer distance transform, and the centre of mass.
func (s *solid) measure() {
	const surface = 0.5
	s.depth = make([]float32, len(s.places))
	pass := func(voxel int, steps []step) {
		for _, step := range steps {
			beyond := float32(-surface)
			if next := s.index[s.places[voxel]+step.offset]; next != none {
				beyond = s.depth[next]
			}
			s.depth[voxel] = min(s.depth[voxel], beyond+step.length)
		}
	}
	for voxel := range s.places {
		s.depth[voxel] = math.MaxFloat32
		pass(voxel, s.steps[:13])
		s.centre = s.centre.AddScaled(s.at(int32(voxel)), 1/float64(len(s.places)))
	}
	for voxel := range slices.Backward(s.places) {
		pass(voxel, s.steps[13:])
	}
}

// eachWithin visits the voxels in a ball.
func (s *solid) eachWithin(centre geom.Vec3, radius float64, visit func(voxel int32)) {
	span := func(middle, reach float64, size int) (from, to int) {
		return max(0, int(math.Ceil(middle-reach))), min(size-1, int(math.Floor(middle+reach)))
	}
	for z, lastZ := span(centre.Z, radius, s.size[2]); z <= lastZ; z++ {
		for y, lastY := span(centre.Y, radius, s.size[1]); y <= lastY; y++ {
			dy, dz := float64(y)-centre.Y, float64(z)-centre.Z
			left := radius*radius - dy*dy - dz*dz
			if left < 0 {
				continue
			}
			for x, lastX := span(centre.X, math.Sqrt(left), s.size[0]); x <= lastX; x++ {
				if voxel := s.index[x+s.size[0]*(y+s.size[1]*z)]; voxel != none {
					visit(voxel)
				}
			}
		}
	}
}

// samples returns the middles of about so many voxels, spread evenly through the solid.
func (s *solid) samples(count int) []geom.Vec3 {
	points := make([]geom.Vec3, min(count, len(s.places)))
	for i := range points {
		_, share := math.Modf(float64(i) * math.Phi)
		points[i] = s.at(int32(share * float64(len(s.places))))
	}
	return points
}
