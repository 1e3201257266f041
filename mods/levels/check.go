package levels

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods/store"
)

// These checks find what is well typed but badly placed. A level still plays with it, so they are warnings.

const (
	// sunkDepth is how far, in metres, the middle of a thing that moves may lie under the ground unremarked.
	sunkDepth = 0.05
	// A box of these half sizes, in metres, about the player's pelvis and this far up must be clear of fixed things.
	// It leaves out the legs, since the player steps up on to what is low.
	trunkHalfWidth, trunkHalfHeight, trunkRise = 0.1, 0.4, 0.15
)

// doubt notes a warning with the file and line of a key.
func doubt(s *store.Source, level *asset.Level, key, format string, args ...any) {
	file, line := s.Where(key)
	level.Warnings = append(level.Warnings, tomlfile.Problem{File: file, Line: line, Message: fmt.Sprintf(format, args...)}.String())
}

// checkPlaces looks over a level that has been read.
func (y *layout) checkPlaces() {
	s, level := y.source, y.level
	inCave := caveFinder(level)
	checkStart(s, level, inCave(level.Start.Position))
	for i, p := range y.placed {
		o, section := &level.Objects[i], p.section
		if section == nil || section.Bool("buried", false) {
			continue
		}
		if depth := Burial(o, level.Terrain); depth > 0 && !inCave(o.Transform.Position) {
			doubt(section, level, "position", "%q is %.2f m under the ground; give two numbers for its position, or say buried = true", o.Name, depth)
		}
	}
	for _, key := range []string{"water", "link"} {
		lines := map[string]int{}
		for _, section := range s.Sections(key) {
			name := section.String("name", "")
			if line, taken := lines[name]; taken && name != "" {
				doubt(section, level, "name", "%s.name: %q is already used on line %d", key, name, line)
			}
			_, lines[name] = section.Where("name")
		}
	}
}

// caveFinder returns a function that reports whether a point is at a hole in the terrain, or in a fixed thing that one may lead to.
func caveFinder(level *asset.Level) func(geom.Vec3) bool {
	var floors ecs.Floors
	for i := 0; level.Terrain.HasHoles() && i < len(level.Objects); i++ {
		if o := &level.Objects[i]; ecs.Creatures.In(o.Prefab) == nil && ecs.Bodies.In(o.Prefab) == nil {
			floors.Add(ecs.Colliders.In(o.Prefab), o.Transform)
		}
	}
	return func(point geom.Vec3) bool {
		_, floored := floors.Below(point.Add(geom.Vec3{Z: asset.PelvisHeight}))
		return floored || level.Terrain.InHole(point.XY())
	}
}

func checkStart(s *store.Source, level *asset.Level, inCave bool) {
	player, start := s.Section("player"), level.Start.Position
	switch ground, over := level.Terrain.Height(start.XY()); {
	case over && start.Z < ground && !inCave:
		doubt(player, level, "position", "the player starts %.2f m under the ground; give two numbers to stand on it", ground-start.Z+asset.PelvisHeight)
	case !over && level.Terrain != nil && len(player.Floats("position", -tomlfile.Reach, tomlfile.Reach)) == 3:
		doubt(player, level, "position", "the player starts beyond the edge of the terrain")
	}
	trunk := geom.Box{Centre: start.Add(geom.Vec3{Z: trunkRise}), Rotation: geom.IdentityQuat(), Half: geom.V3(trunkHalfWidth, trunkHalfWidth, trunkHalfHeight)}
	for _, o := range level.Objects {
		inside := func(c asset.Collider) bool {
			box := c.Box.Transformed(o.Transform)
			return box.Centre.Dist(trunk.Centre) < box.Half.Len()+trunk.Half.Len() && box.Overlaps(trunk)
		}
		if shape := ecs.Colliders.In(o.Prefab); shape != nil && shape.Meshes(false) != nil {
			continue // there may be room within its box
		}
		if ecs.Creatures.In(o.Prefab) == nil && ecs.Bodies.In(o.Prefab) == nil && slices.ContainsFunc(ecs.BoxesOf(o.Prefab), inside) {
			doubt(player, level, "position", "the player starts inside %q", o.Name)
		}
	}
}

// Burial returns how many metres an object lies under the terrain, or zero if it does not. That is
// the depth of the middle of a creature or a loose thing, and of the top of any other thing that is drawn.
func Burial(o *asset.Object, terrain *asset.Terrain) float64 {
	p := o.Prefab
	model, bounds := ecs.ModelOf(p), ecs.Colliders.In(p).Bounds()
	depth := func(points ...geom.Vec3) float64 {
		least := math.Inf(1)
		for _, point := range points {
			point = o.Transform.Apply(point)
			ground, over := terrain.Height(point.XY())
			least = min(least, ground-point.Z)
			if !over || least <= sunkDepth {
				return 0
			}
		}
		return least
	}
	switch {
	case ecs.Creatures.In(p) != nil:
		return depth(geom.Vec3{})
	case ecs.Bodies.In(p) != nil && !bounds.Empty():
		return depth(bounds.Centre())
	case model == nil || len(model.Details) == 0 || o.Hidden:
		return 0
	}
	// Most things are cleared by their boxes or one vertex, before the whole mesh is measured.
	if corners := bounds.Box().Corners(); !bounds.Empty() && depth(corners[:]...) == 0 {
		return 0
	}
	least := math.Inf(1)
	for _, vertex := range slices.Backward(model.Details[0].Mesh.Positions) {
		least = min(least, depth(vertex.F64()))
		if least == 0 {
			return 0
		}
	}
	if math.IsInf(least, 1) {
		return 0
	}
	return least
}

// withWarnings adds a level's warnings to the problems that stop it from loading, so that one run shows all.
func withWarnings(problems tomlfile.FileErrors, level *asset.Level, file string) tomlfile.FileErrors {
	for _, warning := range level.Warnings {
		problem := tomlfile.Problem{File: file}
		rest, inFile := strings.CutPrefix(warning, file)
		if _, err := fmt.Sscanf(rest, ":%d:", &problem.Line); inFile && err == nil {
			problem.Message = "warning: " + warning[len(problem.String()):]
			problems = append(problems, problem)
		}
	}
	slices.SortStableFunc(problems, func(a, b tomlfile.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	return problems
}
