// Package scn reads a Trespasser scene: the file by which a level is entered, and the form of
// a saved game. It names the level's .grf files and holds state that overrides theirs.
package scn

import (
	"fmt"
	"math"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

// The scene versions that the original game writes. The community's patch goes on from there.
const (
	OldestVersion = 7
	NewestVersion = 22
)

// PlayerName is the name under which a scene keeps the player, whatever her placement is called.
const PlayerName = "Player"

const (
	levelPaths, pathSize = 5, 256
	// flagsVersion is the first scene version whose flags word means anything.
	flagsVersion = 17
	visibleFlag  = 1 << 4
	cameraTag    = 0x56455231
	// jointsVersion is the version of animal records whose joints are read.
	jointsVersion = 10
	jointsOffset  = 72
)

// File is a scene.
type File struct {
	Container *groff.File
	Version   int
	// Levels are the paths of its .grf files on the machine that saved it.
	Levels        []string
	GameTime      float64 // seconds
	AnimalVersion int
}

// State is what a scene holds of any object that can move.
type State struct {
	Pose    geom.Transform
	Visible bool
}

// Creature is what a scene holds of an animal or the player.
type Creature struct {
	State
	HitPoints float64
	Joints    []geom.Transform // in the re-centred mesh's space
}

// Camera is the saved view.
type Camera struct {
	Pose geom.Transform
	// The rest is zero in scenes that do not store it.
	Near, Far, DesignedFar float64 // metres; Far is after the quality setting
	HalfWidth              float64 // the tangent of half the horizontal field of view
}

// Settings are the saved fog, sky and clipping. Start triggers usually replace them at once.
type Settings struct {
	FogHalf, FogPower float64 // the first as a fraction of Far
	Sky               *Sky    // nil if there is none
	Near, Far         float64 // metres
}

// Sky is the saved cloud layer.
type Sky struct {
	Scale           float64 // texels a metre
	FogNear, FogFar float64 // cosines of the elevations at which haze begins and is total
	Height          float64
	Wind            geom.Vec2 // texels a second
}

// Parse reads a scene, packed or not. The name is for errors.
// A version above [NewestVersion] is read as if it were that one.
func Parse(name string, data []byte) (*File, error) {
	container, err := groff.Parse(name, data)
	if err != nil {
		return nil, err
	}
	header := container.Named("Header")
	if header == nil {
		return nil, fmt.Errorf("%s: section table: there is no Header section, so this is not a scene", name)
	}
	r := cursor.New(name, "scene header", header.Data, header.Offset)
	f := &File{Container: container, Version: r.I32()}
	if f.Version < OldestVersion {
		return nil, r.Failf("scene version %d is older than %d, the first that can be read", f.Version, OldestVersion)
	}
	for range levelPaths {
		if path := cursor.Text(r.Bytes(pathSize)); path != "" {
			f.Levels = append(f.Levels, path)
		}
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	r.Skip(4) // whether fixed scenery is left out
	f.GameTime, f.AnimalVersion = r.Real(), r.I32()
	return f, nil
}

// Section returns the section that holds the state of the named object, or nil.
func (f *File) Section(object string) *groff.Section {
	return f.Container.Named(fmt.Sprintf("%X", groff.Hash(object)))
}

func (f *File) open(object string) *cursor.Reader {
	s := f.Section(object)
	if s == nil {
		return nil
	}
	return cursor.New(f.Container.Name, fmt.Sprintf("state of %q", object), s.Data, s.Offset)
}

// State returns the state of an object, or nil if the scene holds none.
// A section does not say what it holds, so ask only for objects of a class that has a pose.
func (f *File) State(object string) (*State, error) {
	r := f.open(object)
	if r == nil {
		return nil, nil
	}
	state := f.readState(r)
	return &state, r.Err()
}

func (f *File) readState(r *cursor.Reader) State {
	const flaglessFrom = 13 // up to flagsVersion, there is no word at all
	state := State{Pose: readPose(r), Visible: true}
	if f.Version >= flagsVersion {
		state.Visible = r.U32()&visibleFlag != 0
	} else if f.Version < flaglessFrom {
		r.Skip(4)
	}
	return state
}

func readPose(r *cursor.Reader) geom.Transform {
	const unitTolerance = 0.1
	pose := geom.Transform{Position: r.Vec3(), Rotation: geom.Quat{W: r.Real(), X: r.Real(), Y: r.Real(), Z: r.Real()}, Scale: r.Real()}
	if math.Abs(pose.Rotation.Dot(pose.Rotation)-1) > unitTolerance || pose.Scale <= 0 {
		_ = r.Failf("this is not a pose: its rotation is %v and its scale %g", pose.Rotation, pose.Scale)
	}
	pose.Rotation = pose.Rotation.Normalize()
	return pose
}

// Creature returns the state of an animal or of [PlayerName], or nil if the scene holds none.
func (f *File) Creature(object string) (*Creature, error) {
	r := f.open(object)
	if r == nil {
		return nil, nil
	}
	c := &Creature{State: f.readState(r), HitPoints: r.Real()}
	if f.AnimalVersion == jointsVersion && f.Version <= NewestVersion {
		r.Skip(jointsOffset - r.Offset())
		for range r.Count("joints", r.U32(), 48) {
			axes := geom.Mat3{X: r.Vec3(), Y: r.Vec3(), Z: r.Vec3()}
			c.Joints = append(c.Joints, geom.Pose(r.Vec3(), axes.Quat()))
		}
	}
	return c, r.Err()
}

// Camera returns the saved view, or nil if the scene holds none.
func (f *File) Camera() (*Camera, error) {
	r := f.open("DefaultCon")
	if r == nil {
		return nil, nil
	}
	c := &Camera{Pose: readPose(r)}
	if r.Left() >= 4 && r.U32() == cameraTag {
		r.MoveTo("camera", 92)
		c.Near, c.Far, c.DesignedFar = r.Real(), r.Real(), r.Real()
		r.Skip(4)
		c.HalfWidth = r.Real()
	}
	return c, r.Err()
}

// Settings returns the saved render settings, or nil if there are none in the layout that is known.
func (f *File) Settings() (*Settings, error) {
	const windUnit = 65536
	r := f.open("Render DBase")
	if r == nil || r.U32() != 3 {
		return nil, nil
	}
	r.MoveTo("render settings", 92)
	if r.U32() != 2 {
		return nil, nil
	}
	r.MoveTo("render settings", 136)
	s := &Settings{FogHalf: r.Real(), FogPower: r.Real()}
	r.Skip(20) // default culling distances and the mip threshold
	if r.U32() != 0 {
		r.Skip(4)
		s.Sky = &Sky{Scale: r.Real(), FogFar: r.Real(), FogNear: r.Real(), Height: r.Real()}
		r.Skip(8) // how far the clouds have drifted
		s.Sky.Wind = geom.V2(r.Real(), r.Real()).Scale(1.0 / windUnit)
		r.Skip(8)
	}
	r.Skip(8) // zoom and field of view
	s.Near, s.Far = r.Real(), r.Real()
	return s, r.Err()
}
