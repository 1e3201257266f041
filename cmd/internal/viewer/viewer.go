package viewer

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// fov is narrow, in radians, so that proportions are not distorted.
const fov = 0.45

// Orbit is where the eye is, relative to the subject.
type Orbit struct {
	// Bearing is in radians anticlockwise from straight behind, and Elevation above the level.
	Bearing, Elevation float64
	// Zoom is 1 when the subject just fits.
	Zoom float64
}

// Sides are the orbits that have names.
var Sides = map[string]Orbit{
	"right": {math.Pi / 2, 0.09, 1}, "left": {-math.Pi / 2, 0.09, 1}, "front": {math.Pi, 0.09, 1}, "back": {0, 0.09, 1},
	"quarter": {0.72 * math.Pi, 0.2, 1}, "top": {math.Pi / 2, 1.5, 1},
}

// Show is what is drawn besides the plain model.
type Show struct {
	Skeleton  bool `help:"Draw the skeleton, with each joint's role in the rig."`
	Weights   bool `help:"Colour the skin by the bones that move it."`
	Boxes     bool `help:"Draw the hit boxes."`
	Wireframe bool `help:"Show the edges of triangles."`
	Textures  bool `help:"Show the model's textures instead of the model."`
	Head      bool `help:"Look closely at the head."`
	Detail    int  `default:"1" placeholder:"N" help:"Draw this level of detail (default 1, the finest)."`
}

// Viewer is a subject on a stage.
type Viewer struct {
	*Subject
	Orbit
	Show

	options  render.Options
	rough    bool
	stages   map[bool]*builtStage // by roughness
	motion   motion
	variants map[variant]*asset.Model
}

type builtStage struct {
	level    *asset.Level
	renderer *render.Renderer
}

// New shows a subject in its bind pose. When it walks, the ground is rough or flat.
func New(s *Subject, show Show, rough bool, options render.Options) *Viewer {
	return &Viewer{
		Subject: s, Orbit: Sides["quarter"], Show: show, options: options, rough: rough,
		stages: map[bool]*builtStage{}, motion: &playback{subject: s}, variants: map[variant]*asset.Model{},
	}
}

func (v *Viewer) stage(rough bool) *builtStage {
	if v.stages[rough] == nil {
		level := stage(v.pace(), rough)
		v.stages[rough] = &builtStage{level, render.New(level, v.options)}
	}
	return v.stages[rough]
}

// Play loops the clip that has a name, or whose name alone contains it, or that has a number from 1.
func (v *Viewer) Play(name string) error {
	clips := v.Clips()
	var matches []int
	for i, clip := range clips {
		if strings.EqualFold(clip, name) || name == fmt.Sprint(i+1) {
			matches = []int{i}
			break
		}
		if strings.Contains(strings.ToLower(clip), strings.ToLower(name)) {
			matches = append(matches, i)
		}
	}
	if len(matches) != 1 {
		return fmt.Errorf("%s has no one clip called %q; its clips are %q", v.Name, name, clips)
	}
	v.motion = &playback{subject: v.Subject, clip: matches[0] + 1}
	return nil
}

// Walk has the game move the subject at one of the [Gaits].
func (v *Viewer) Walk(gait string) error {
	if v.Animal == nil {
		return fmt.Errorf("%s cannot walk: %w", v.Name, v.Unrigged)
	}
	if gait == "walk" && v.moves() == asset.Swims {
		gait = "swim"
	}
	if !slices.Contains(v.Gaits(), gait) {
		return fmt.Errorf("%s has no gait %q, only %s. Give --moves to rig it to fly or swim", v.Name, gait, strings.Join(v.Gaits(), ", "))
	}
	if w, walking := v.motion.(*walk); walking {
		w.gait = gait
		return nil
	}
	w, err := newWalk(v.Subject, v.stage(v.rough).level, gait)
	if err == nil {
		v.motion = w
	}
	return err
}

// Act begins one of the [Actions], or ends it.
func (v *Viewer) Act(action string) error {
	if _, walking := v.motion.(*walk); !walking {
		if err := v.Walk("stand"); err != nil {
			return err
		}
	}
	if w, walking := v.motion.(*walk); walking {
		return w.act(action)
	}
	return nil
}

// Draw fills a picture with the subject, part of the way from the tick before the last to the last.
func (v *Viewer) Draw(picture *image.RGBA, blend float64) {
	for _, c := range v.draw(picture, blend, captionSize) {
		c.paint(picture)
	}
}

// draw leaves the captions to its caller. They have room for letters of a size, in the picture's pixels.
func (v *Viewer) draw(picture *image.RGBA, blend, letters float64) []caption {
	if v.Textures {
		return drawTextureSheet(picture, Textures(v.model), letters)
	}
	thing := v.motion.thing(blend)
	_, walking := v.motion.(*walk)
	set := v.stage(walking && v.rough)
	scene := &render.Scene{Camera: v.camera(thing, picture.Rect.Size(), set.level.Terrain), Wireframe: v.Wireframe}
	if v.Skeleton {
		addSkeleton(scene, thing)
	}
	if v.Boxes && v.Animal != nil {
		for _, box := range v.rig().Boxes {
			scene.AddBox(box.Box.Transformed(v.skinTransform(thing, box.Joint)), boxColour)
		}
	}
	shown := thing
	shown.Model = v.variant(thing.Model)
	scene.Things = []render.Thing{shown}
	if w, walking := v.motion.(*walk); walking {
		w.addProp(scene, blend)
	}
	set.renderer.Draw(picture, scene)
	if v.Skeleton {
		return v.labelJoints(picture, scene.Camera, thing, letters)
	}
	return nil
}

// jointOf returns a joint's place in the world.
func jointOf(thing render.Thing, joint int) geom.Transform {
	if len(thing.Pose) == 0 {
		return thing.Transform.Mul(thing.Model.Joints[joint].Bind)
	}
	return thing.Transform.Mul(thing.Pose[joint])
}

// skinTransform returns what takes a point of the rigged model to the world, if it moves with a joint.
func (v *Viewer) skinTransform(thing render.Thing, joint int) geom.Transform {
	moved := jointOf(thing, joint).Mul(thing.Model.Joints[joint].Bind.Inverse())
	return moved.Mul(v.bodyFrame(thing.Model)).Mul(v.bodyFrame(ecs.ModelOf(v.Animal)).Inverse())
}

// camera returns the view from the orbit, as near as keeps the subject's bounds in the picture.
func (v *Viewer) camera(thing render.Thing, size image.Point, ground *asset.Terrain) render.Camera {
	const margin, headMargin = 1.1, 1.5
	root, heading := v.motion.root(thing)
	box := v.bounds.Box().Transformed(geom.Pose(root, geom.Yaw(heading)))
	box.Half = box.Half.Scale(margin)
	if v.moves() == asset.Flies {
		box.Half.Z = max(box.Half.Z, box.Half.X*0.6) // room for the wings to beat
	}
	if w, walking := v.motion.(*walk); walking && w.stunt.sweeping {
		const longer, taller = 1.12, 1.4
		box.Centre.Z += (taller - 1) * box.Half.Z
		box.Half = box.Half.Mul(geom.V3(longer, longer, taller))
	}
	if v.Head && v.Animal != nil {
		head := v.rig().Boxes[asset.Head]
		box = head.Box.Transformed(v.skinTransform(thing, head.Joint))
		box.Half, box.Rotation = box.Half.Scale(headMargin), geom.Yaw(heading)
	}
	rotation := geom.Orient(heading+v.Bearing, -v.Elevation, 0)
	high := math.Tan(fov / 2)
	wide, distance := high*float64(size.X)/float64(size.Y), 0.0
	for _, corner := range box.Corners() {
		p := rotation.Inverse().Rotate(corner.Sub(box.Centre))
		distance = max(distance, math.Abs(p.X)/wide-p.Y/2, math.Abs(p.Z)/high-p.Y/2, -1.5*p.Y)
	}
	eye := box.Centre.AddScaled(rotation.Forward(), -distance/v.Zoom)
	if height, over := ground.Height(eye.XY()); over && eye.Z < height+v.pace()/4 {
		eye.Z = height + v.pace()/4
		rotation = geom.LookAlong(box.Centre.Sub(eye), geom.Vec3{Z: 1})
	}
	return render.Camera{Eye: eye, Rotation: rotation, FOV: fov}
}

// Status describes in a few lines what is shown.
func (v *Viewer) Status() string {
	mesh := v.model.Details[v.Detail-1].Mesh
	lines := []string{
		v.Name,
		fmt.Sprintf("%d triangles (detail %d of %d), %d joints", mesh.TriangleCount(), v.Detail, v.Details(), len(v.model.Joints)),
		v.motion.String(),
	}
	if v.Animal != nil {
		build := v.build()
		lines = slices.Insert(lines, 2, fmt.Sprintf("%d legs, %.1f m, %.0f kg", len(build.Rig.Legs), build.Length, build.Mass))
	}
	return strings.Join(lines, "\n")
}
