package editor

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/editor/document"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/navigation"
	"github.com/cycad-engine/cycad/systems/navigation/navmesh"
)

// Walkable ground is shown within walkableReach of a point that follows the view in steps of walkableStep, as
// tiles of about walkableTile that float walkableLift above it. All are in metres.
const walkableReach, walkableStep, walkableTile, walkableLift = 48, 16, 1.0, 0.1

var walkableColour = color.NRGBA{R: 40, G: 150, B: 255, A: 110}

// surveyRequest is what a survey of walkable ground depends on. The zero value asks for none.
type surveyRequest struct {
	level   *asset.Level
	species string
	centre  geom.Vec2
}

// survey is the ground on which a species can walk, by the game's own navigation mesh.
type survey struct {
	surveyRequest
	// floors, which may be nil, shows it.
	floors *asset.Model
	mesh   *navmesh.Mesh
	err    error
}

// surveyor makes surveys in the background.
type surveyor struct {
	latest  survey
	pending chan survey // nil unless one is being made
}

// update collects a finished survey, or starts one if the latest is not of what is wanted. It returns the error of one that has just failed.
func (s *surveyor) update(wanted surveyRequest, library *Library) error {
	switch {
	case len(s.pending) > 0:
		s.collect()
		return s.latest.err
	case s.pending != nil, s.latest.surveyRequest == wanted:
	case wanted.level == nil:
		s.latest = survey{}
	default:
		next, result := survey{surveyRequest: wanted}, make(chan survey, 1)
		if s.latest.level == wanted.level {
			next.mesh = s.latest.mesh
		}
		s.pending = result
		go func() {
			defer func() { // a level with errors must not cost the user's work
				if cause := recover(); cause != nil {
					next.err = fmt.Errorf("internal error: %v", cause)
				}
				result <- next
			}()
			next.err = next.make(library)
		}()
	}
	return nil
}

func (s *surveyor) collect() {
	if s.pending != nil {
		s.latest, s.pending = <-s.pending, nil
	}
}

func (s *survey) make(library *Library) error {
	objects := library.draft.Part([]byte("[[creature]]\nspecies = "+document.Text(s.species)), nil).Objects
	if len(objects) == 0 {
		return fmt.Errorf("%s cannot be read", s.species)
	}
	species := objects[0].Prefab
	body, walks := navigation.SpeciesBody(species, cmp.Or(species.UsualScale, 1))
	if !walks {
		return fmt.Errorf("%s does not get about by walking", s.species)
	}
	if s.mesh == nil {
		game, err := systems.New(s.level, systems.Options{NoScripts: true})
		if err != nil {
			return err
		}
		s.mesh = navmesh.New(game.World, game.Physics())
	}
	defer s.mesh.Trim()
	surface := &asset.Surface{Name: "walkable", Colour: walkableColour, Alpha: asset.Blend, Unlit: true}
	tiles, reach := &asset.Mesh{Parts: []asset.Part{{Surface: surface}}}, geom.V2(walkableReach, walkableReach)
	s.mesh.Floors(body.Size, s.centre.Sub(reach), s.centre.Add(reach), walkableTile, navmesh.Unlimited, func(floor navmesh.Floor) {
		pelvis := floor.Centre().Add(geom.Vec3{Z: body.Hip})
		if slices.ContainsFunc(s.level.Scripting.KeepOut, func(box geom.Box) bool { return box.Contains(pelvis) }) {
			return
		}
		first := uint32(len(tiles.Positions))
		for _, corner := range floor {
			tiles.Positions = append(tiles.Positions, corner.Sub(s.centre.At(-walkableLift)).F32())
		}
		tiles.Parts[0].Triangles = append(tiles.Parts[0].Triangles, asset.Triangle{first, first + 1, first + 2}, asset.Triangle{first, first + 2, first + 3})
	})
	if len(tiles.Positions) > 0 {
		tiles.SmoothNormals()
		s.floors = asset.NewModel("walkable", tiles)
	}
	return nil
}

// updateWalkable keeps the survey up with the level, the chosen species and the view.
func (e *Editor) updateWalkable() {
	var wanted surveyRequest
	if level := e.Checker.latest.playable; e.Tools.Walker != "" && level != nil {
		at := e.Camera.Eye.XY()
		if !e.Camera.Top {
			at = at.Add(geom.Facing(e.Camera.Heading).Scale(walkableReach - walkableStep))
		}
		wanted = surveyRequest{level, e.Tools.Walker, geom.V2(round(at.X, walkableStep), round(at.Y, walkableStep))}
	}
	if err := e.View.surveyor.update(wanted, e.Library); err != nil {
		e.Tools.Walker = ""
		e.Status.ShowError(err)
	}
}
