package scn

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
)

// Magnet is a saved joint or grip. Its ends are each a [groff.Hash], or zero for the world.
type Magnet struct {
	Master, Slave uint32
	Breakable     bool
	// Free marks the thing's axes about which it turns, and Slides the world's along which it moves.
	Free, Slides [3]bool
	// Grip is set if it only marks where the hand holds a thing.
	Grip                           bool
	BreakStrength, Friction, Drive float64
	// Position is in the master's mesh space. Rest is the master's rotation when the magnet was made.
	Position geom.Vec3
	Rest     geom.Quat
}

// Physics is the saved magnets, which replace all of the level's, and what was moving.
type Physics struct {
	Magnets []Magnet
	// Awake gives the velocity of each thing that was, by its [groff.Hash].
	Awake map[uint32]geom.Vec3
}

// Physics returns the saved physics, or nil if the scene holds none. Only things for which loose is true are sought among the awake.
func (f *File) Physics(loose func(handle uint32) bool) (*Physics, error) {
	const knownVersion, magnetSize, motionSize = 2, 88, 32
	r := f.open("Joe")
	if r == nil {
		return nil, nil
	}
	if version := r.U8(); version != knownVersion {
		return nil, r.Failf("the magnets have version %d, and only %d is known", version, knownVersion)
	}
	p := &Physics{Awake: map[uint32]geom.Vec3{}}
	for range r.Count("magnets", r.U32(), magnetSize) {
		p.Magnets = append(p.Magnets, readMagnet(r))
	}
	// The length of a creature's entry is not known, so entries are found by their handles.
	for r.Left() >= 4+motionSize {
		if handle := r.U32(); loose(handle) {
			r.Skip(4)
			if velocity := geom.V3(float64(r.F32()), float64(r.F32()), float64(r.F32())); cursor.Sane(velocity.Len()) {
				p.Awake[handle] = velocity
			}
			r.Skip(16) // its spin
		}
	}
	return p, r.Err()
}

func readMagnet(r *cursor.Reader) Magnet {
	const breakable, free, grip, holdPoint, slides = 0, 1, 4, 5, 9 // bits
	m := Magnet{Master: r.U32(), Slave: r.U32()}
	flags := r.U32()
	has := func(bit int) bool { return flags>>bit&1 != 0 }
	m.Breakable, m.Grip = has(breakable), has(grip) || has(holdPoint)
	for axis := range 3 {
		m.Free[axis], m.Slides[axis] = has(free+axis), has(slides+axis)
	}
	m.BreakStrength = float64(r.F32()) // it may be the greatest float
	r.Skip(8)                          // the hand's pose, and the spring
	m.Friction, m.Drive = r.Real(), r.Real()
	r.Skip(8) // the limits
	m.Position = r.Vec3()
	r.Skip(20) // the magnet's own rotation and scale
	m.Rest = readQuat(r)
	if !geom.Finite(m.BreakStrength) {
		m.Breakable, m.BreakStrength = false, 0
	}
	return m
}
