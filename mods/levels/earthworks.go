package levels

import (
	"image/color"
	"math"

	"github.com/cycad-engine/cycad/content/generate/land"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// roadShoulder is the width, in metres, over which a road's bed meets the ground.
	roadShoulder = 5
	// cellsAcrossRiver is how many cells a river's width should span, for banks that are not jagged.
	cellsAcrossRiver = 3
	// maxRefinedCells is the most, along a side, to which terrain is refined for a river.
	maxRefinedCells = 768
)

// Earthworks is a level's roads and rivers, which are cut into its terrain after all sculpting.
type Earthworks struct {
	roads  []road
	rivers []river
	// onGrid is set for terrain that was generated or came from a height map. A mesh is left as it is.
	onGrid bool
	// mayRefine is set unless the level has chosen its cells.
	mayRefine bool
	// waters are those of the rivers, once they are built.
	waters []asset.Water
}

// road is a [[road]].
type road struct {
	*store.Source
	band   land.Band
	graded bool
}

// RiverForm is a [[river]].
type RiverForm struct {
	Name   string      `key:"name" help:"What triggers call its water."`
	Points []geom.Vec2 `key:"points" unit:"metres" help:"Those that its smooth course passes through."`
	Width  float64     `key:"width" unit:"metres" default:"6" range:"0.5,1000" help:"That of its water."`
	Depth  float64     `key:"depth" unit:"metres" default:"1" range:"0.05,100" help:"That of its water, in the middle."`
	Height *float64    `key:"height" unit:"metres" range:"-10000,10000" help:"That of its surface, which is level. Left out, just below the lowest of its banks."`
	Colour color.NRGBA `key:"colour" default:"#265862" help:"That of deep water."`
}

type river struct {
	source *store.Source
	RiverForm
}

func readEarthworks(s *store.Source) *Earthworks {
	terrain := s.Section("terrain")
	w := &Earthworks{onGrid: !terrain.Sets("mesh") && !keepsImportedTerrain(s), mayRefine: !terrain.Sets("cells")}
	for _, section := range s.Sections("road") {
		width := section.Float("width", 3, 0.2, 200)
		r := road{section, land.Band{Points: readBandPoints(section), Radius: 0.2 * width, Fade: 0.6 * width, Ragged: 0.2 * width}, section.Bool("grade", true)}
		if len(r.band.Points) < 2 {
			section.Errorf("points", "a road needs at least two")
			r.band.Points = []geom.Vec2{{}}
		}
		w.roads = append(w.roads, r)
	}
	for i, section := range s.Sections("river") {
		r := river{section, decode[RiverForm](section)}
		r.Name, r.Points = section.String("name", asset.DefaultName("river", i)), readBandPoints(section)
		switch {
		case len(r.Points) < 2:
			section.Errorf("points", "a river needs at least two")
		case !w.onGrid:
			section.Errorf("", "a river cannot be cut into a mesh; sculpt its bed and add a [[water]]")
		default:
			w.rivers = append(w.rivers, r)
		}
	}
	return w
}

// Apply returns terrain with the roads graded and the rivers' beds cut. The original is unchanged, and may be nil.
func (w *Earthworks) Apply(terrain *asset.Terrain) *asset.Terrain {
	once := *w
	return once.build(&asset.Level{Terrain: terrain})
}

// build is like [Earthworks.Apply] for a level's terrain. It also makes the waters, and warns the level.
func (w *Earthworks) build(level *asset.Level) *asset.Terrain {
	field := land.FieldOf(level.Terrain)
	if field == nil || !w.onGrid || len(w.roads)+len(w.rivers) == 0 {
		return level.Terrain
	}
	for _, r := range w.roads {
		if r.graded {
			field.Grade(land.Band{Points: r.band.Points, Radius: r.band.Radius + r.band.Fade, Fade: roadShoulder})
		}
	}
	narrowest := math.Inf(1)
	for _, r := range w.rivers {
		narrowest = min(narrowest, r.Width)
	}
	if w.mayRefine {
		field = field.Refined(narrowest/cellsAcrossRiver, maxRefinedCells)
	}
	// Each finds its level before any is cut, or it would sink to the bed of one that it meets.
	courses := make([]land.River, len(w.rivers))
	for i, r := range w.rivers {
		courses[i] = land.River{Points: r.Points, Width: r.Width, Depth: r.Depth}
		courses[i].Surface = field.Brim(courses[i])
		if r.Height != nil {
			courses[i].Surface = *r.Height
		}
	}
	w.waters = nil
	for i, r := range w.rivers {
		field.Cut(courses[i])
		checkFineness(r.source, level, "width", land.Band{Radius: r.Width / 2}, field.Cell(), level.Terrain.Bounds.Size().X)
		w.waters = append(w.waters, asset.Water{Name: r.Name, Colour: r.Colour, Height: courses[i].Surface, Triangles: courses[i].Sheet(field.Cell())})
	}
	return field.Over(level.Terrain)
}
