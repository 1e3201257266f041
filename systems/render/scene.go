package render

import (
	"cmp"
	"image/color"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/hud"
)

// Scene is what changes from one frame to the next. The level's terrain, water, sky and fixed
// scenery are not in it: a [Renderer] holds those.
type Scene struct {
	// Camera starts as the player's view. A function that adds to scenes may change it, or any part of it.
	Camera Camera
	// FirstPerson reports that the camera is the player's own eye. A [Watcher] sets it.
	FirstPerson bool
	// Time, in seconds, moves clouds, water, rain, plants, texture frames and the time of day.
	Time    float64
	Things  []Thing
	Sprites []Sprite
	Lines   []Line
	Lights  []Light
	Ripples []Ripple
	// Expected lists models that may appear later. A renderer converts them now, so that no frame stalls when they do.
	Expected []*asset.Model
	// Overlays are texts and pictures on the screen, the first lowest.
	Overlays []hud.Overlay
	// Absent lists, in rising order, the indices of the level's fixed objects that are not to be
	// drawn where the level put them: the hidden, removed and moved.
	Absent []int
	// Environment, if set, takes the place of the level's.
	Environment *asset.Environment
	// Waters changes the level's sheets of water, by the same index. It may be shorter.
	Waters []WaterLook
	// Zoom, if above zero, magnifies the camera's view.
	Zoom float64
	// Flash is laid over the whole picture, by its alpha.
	Flash color.NRGBA
	// Vignette is laid over its edges.
	Vignette Vignette
	// Wireframe outlines every triangle that shows.
	Wireframe bool
	// Effects are left out of this picture, as well as those that the renderer's [Options] leave out.
	Effects Effects
	// Hurried is for play. After a quick turn, a teleport or a move of the sun, the ground may then take some frames to catch up.
	Hurried bool
}

// WaterLook changes how a sheet of water is drawn.
type WaterLook struct {
	Hidden bool
	Colour color.NRGBA // the zero value keeps its own
}

// Camera is a point of view.
type Camera struct {
	Eye      geom.Vec3
	Rotation geom.Quat // points +Y along the view and +Z up the picture
	FOV      float64   // vertical, in radians; a [Watcher] takes zero for the player's setting
}

// Thing is a model that may move.
type Thing struct {
	// Key tells a thing from all others from frame to frame, so that its movement can be blended
	// and its shadow kept. Entities use their ids; give anything else a key above 1<<32.
	Key       uint64
	Model     *asset.Model
	Drawing   asset.Drawing
	Transform geom.Transform
	// Pose holds a transform for each joint, in the model's space. Empty means the bind pose.
	Pose []geom.Transform
	// Frame chooses among the frames of surfaces that do not play by themselves.
	Frame int
	// FollowsView turns the thing with the view between ticks, as the arm and what it holds must.
	FollowsView bool
	// ShadowOnly casts the shadow of a thing that is not itself drawn.
	ShadowOnly bool
	// Transient says that the model was made for this thing alone, so that a renderer may forget it once it has left the scene.
	Transient bool
}

// Sprite is a soft, unlit, translucent disc that faces the eye.
type Sprite struct {
	Position geom.Vec3
	Radius   float64 // metres
	Colour   color.NRGBA
	// FollowsView turns it with the view between ticks.
	FollowsView bool
}

// Light is a point light or a spot light.
type Light struct {
	// Key, unless it is zero, lets its movement be blended, as a [Thing]'s does. The lights of one thing share its key.
	Key      uint64
	Position geom.Vec3
	Rotation geom.Quat // points +Y along a spot light's beam
	Colour   color.NRGBA
	// Strength is 1 for a light that shows the own colour of a surface close by.
	Strength float64
	Range    float64 // metres
	Cone     float64 // the whole width of the beam, in radians; zero shines all round
	// DayRange, unless it is zero, is its range in full daylight, where lighting far things would cost much and show little.
	DayRange float64
	// FollowsView turns it with the view between ticks.
	FollowsView bool
}

func (l *Light) pose() geom.Transform {
	return geom.Pose(l.Position, cmp.Or(l.Rotation, geom.IdentityQuat()))
}

// Line is a line one pixel wide, for tools and debugging.
type Line struct {
	From, To geom.Vec3
	Colour   color.NRGBA
	// OnTop shows the line through whatever is in front of it.
	OnTop bool
}

// AddBox adds the twelve edges of a box.
func (s *Scene) AddBox(box geom.Box, colour color.NRGBA) {
	corners := box.Corners()
	for i, corner := range corners {
		for axis := 1; axis < len(corners); axis *= 2 {
			if i&axis == 0 {
				s.Lines = append(s.Lines, Line{From: corner, To: corners[i|axis], Colour: colour})
			}
		}
	}
}
