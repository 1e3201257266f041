// Package scn reads a Trespasser scene: the file by which a level is entered, and the form of
// a saved game. It names the level's .grf files and holds state that overrides theirs.
package scn

import (
	"fmt"
	"math"
	"slices"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

// The scene versions that are known. The original game writes up to 22, and the community's patch the rest.
const (
	OldestVersion = 7
	NewestVersion = 26
)

// PlayerName is the name under which a scene keeps the player, whatever the placement is called.
const PlayerName = "Player"

const (
	levelPaths, pathSize = 5, 256
	// flagsVersion is the first scene version whose flags word means anything.
	flagsVersion = 17
	visibleFlag  = 1 << 4
	// jointsVersion is the version of animal records whose joints are read.
	jointsVersion = 10
	// vitalsSize is the length of the numbers between an animal's hit points and its joints.
	vitalsSize = 32
	// extrasVersion is the first scene version with a word, and perhaps more, after the flags.
	extrasVersion = 26
	// offWorld, in metres along each axis, stands for a position that is not finite.
	offWorld = 10_000
)

// File is a scene.
type File struct {
	Container *groff.File
	Version   int
	// Levels are the paths of its .grf files on the machine that saved it.
	Levels        []string
	GameTime      float64 // seconds
	AnimalVersion int
	// Brief is set if only things that can move have a pose. Otherwise everything has.
	Brief bool
}

// State is what a scene holds of any object that can move.
type State struct {
	Pose geom.Transform
	// Visible is the switch that triggers work. A thing that its level calls invisible stays so.
	Visible bool
	// Lost is set if its position was not finite. Pose is then far off the world.
	Lost bool
}

// Attached is what a scene holds of a thing that follows another.
type Attached struct {
	// Common is nil unless it has the state that moving things have.
	Common *State
	// Pose is nil before scene version 20.
	Pose *geom.Transform
	// Offset is its place in the space of Target, which is a [groff.Hash] or zero.
	Offset geom.Transform
	Target uint32
}

// Creature is what a scene holds of an animal or the player.
type Creature struct {
	State
	HitPoints float64
	Joints    []geom.Transform // in the re-centred mesh's space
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
	f.Brief = r.U8() != 0
	r.Skip(3)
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
// A section does not say what it holds, so ask only for objects that have a pose: see [File.Brief].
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
	state := State{Visible: true}
	state.Pose, state.Lost = readPlace(r)
	if f.Version >= flagsVersion {
		state.Visible = r.U32()&visibleFlag != 0
	} else if f.Version < flaglessFrom {
		r.Skip(4)
	}
	if f.Version >= extrasVersion && r.U32()&1 != 0 {
		r.Skip(r.Count("extra bytes", r.U32(), 1))
	}
	return state
}

// openAfterState opens an object's section at what its class adds to the state. It returns nil if there is no section.
func (f *File) openAfterState(object string, moves bool) (*cursor.Reader, *State) {
	r := f.open(object)
	if r == nil || f.Brief && !moves {
		return r, nil
	}
	return r, new(f.readState(r))
}

// readPlace reads a pose, and reports whether it is that of a thing which the game's physics has lost.
func readPlace(r *cursor.Reader) (pose geom.Transform, lost bool) {
	const unitTolerance = 0.1
	var n [8]float64
	for i := range n {
		n[i] = float64(r.F32())
	}
	pose = geom.Transform{Position: geom.V3(n[0], n[1], n[2]), Rotation: geom.Quat{W: n[3], X: n[4], Y: n[5], Z: n[6]}, Scale: n[7]}
	if slices.ContainsFunc(n[:7], func(v float64) bool { return !cursor.Sane(v) }) {
		pose.Position, pose.Rotation, lost = geom.V3(offWorld, offWorld, offWorld), geom.IdentityQuat(), true
		if !cursor.Sane(pose.Scale) {
			pose.Scale = 1
		}
	}
	if math.Abs(pose.Rotation.Dot(pose.Rotation)-1) > unitTolerance || pose.Scale <= 0 || !cursor.Sane(pose.Scale) {
		_ = r.Failf("this is not a pose: its rotation is %v and its scale %g", pose.Rotation, pose.Scale)
	}
	pose.Rotation = pose.Rotation.Normalize()
	return pose, lost
}

func readPose(r *cursor.Reader) geom.Transform {
	pose, _ := readPlace(r)
	return pose
}

func readQuat(r *cursor.Reader) geom.Quat {
	return geom.Quat{W: r.Real(), X: r.Real(), Y: r.Real(), Z: r.Real()}.Normalize()
}

// Rounds returns what a gun has left, which is -1 once it has clicked, or nil if the scene does not say.
func (f *File) Rounds(gun string, moves bool) (*int, error) {
	r, _ := f.openAfterState(gun, moves)
	if r == nil || r.Left() == 0 {
		return nil, nil
	}
	return new(r.I32()), r.Err()
}

// Attached returns the state of a thing that follows another, or nil if the scene holds none.
func (f *File) Attached(object string, moves bool) (*Attached, error) {
	const poseVersion = 20
	r, common := f.openAfterState(object, moves)
	if r == nil {
		return nil, nil
	}
	a := &Attached{Common: common}
	if f.Version >= poseVersion {
		a.Pose = new(readPose(r))
	}
	a.Offset, a.Target = geom.Pose(r.Vec3(), readQuat(r)), r.U32()
	return a, r.Err()
}

// Creature returns the state of an animal or of [PlayerName], or nil if the scene holds none.
func (f *File) Creature(object string) (*Creature, error) {
	r := f.open(object)
	if r == nil {
		return nil, nil
	}
	c := &Creature{State: f.readState(r), HitPoints: r.Real()}
	if f.AnimalVersion == jointsVersion && f.Version <= NewestVersion && !c.Lost {
		r.Skip(vitalsSize)
		for range r.Count("joints", r.U32(), 48) {
			axes := geom.Mat3{X: r.Vec3(), Y: r.Vec3(), Z: r.Vec3()}
			c.Joints = append(c.Joints, geom.Pose(r.Vec3(), axes.Quat()))
		}
	}
	return c, r.Err()
}

// Settings returns the saved render settings, or nil if there are none in the layout that is known.
func (f *File) Settings() (*Settings, error) {
	const original, patched = 3, 4 // layouts
	r := f.open("Render DBase")
	if r == nil {
		return nil, nil
	}
	layout := r.U32()
	if layout != original && layout != patched {
		return nil, nil
	}
	r.MoveTo("render settings", 92)
	if r.U32() != 2 {
		return nil, nil
	}
	r.MoveTo("render settings", 136)
	s := &Settings{FogHalf: r.Real(), FogPower: r.Real()}
	if layout == patched {
		r.Skip(4)                    // the fog's colour
		r.Skip(128 * int(r.U32()&3)) // its tables: one bit adds 128 bytes, and the next 256
	}
	r.Skip(20) // default culling distances and the mip threshold
	if version := r.U32(); version != 0 {
		s.Sky = readSky(r, version)
	}
	r.Skip(8) // zoom and field of view
	s.Near, s.Far = r.Real(), r.Real()
	return s, r.Err()
}

func readSky(r *cursor.Reader, version uint32) *Sky {
	const windUnit, patched = 65536, 2
	r.Skip(4)
	sky := &Sky{Scale: r.Real(), FogFar: r.Real(), FogNear: r.Real(), Height: r.Real()}
	r.Skip(8) // how far the clouds have drifted
	sky.Wind = geom.V2(r.Real(), r.Real())
	r.Skip(8)
	if version == patched {
		r.Skip(4) // no file has shown where its further word lies; it is taken to be last
	} else {
		sky.Wind = sky.Wind.Scale(1.0 / windUnit)
	}
	return sky
}
