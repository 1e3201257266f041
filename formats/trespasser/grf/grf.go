// Package grf reads a Trespasser .grf file as it is stored: placements, their meshes and
// their properties. Package trespasser gives them meaning.
package grf

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/formats/internal/cursor"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
)

const (
	// Version is the only level version that is read: that of the demo and the retail game.
	Version = 15
	// optimised is the bit of the version word that allows heap meshes.
	optimised     = 1 << 31
	placementSize = 44
	maxPlacements = 1 << 19
	// maxRereading bounds the bytes of geometry that are read, as a multiple of the file's size.
	// A geometry section is read again for each mapping that is laid on it.
	maxRereading = 4
)

// File is the content of a .grf.
type File struct {
	Container  *groff.File
	Placements []Placement
	Values     ValueTable
}

// Placement is one named thing at one place in the world.
type Placement struct {
	Name       string
	Position   geom.Vec3
	Angles     geom.Vec3 // radians about the fixed X, then Y, then Z axis
	Scale      float64
	Mesh       *Mesh  // shared by the placements of one object
	Properties *Group // nil if it has none
}

// Transform returns what takes the mesh's points to the world.
func (p *Placement) Transform() geom.Transform {
	x, y := geom.AxisAngle(geom.Vec3{X: 1}, p.Angles.X), geom.AxisAngle(geom.Vec3{Y: 1}, p.Angles.Y)
	return geom.Transform{Position: p.Position, Rotation: geom.Yaw(p.Angles.Z).Mul(y).Mul(x), Scale: p.Scale}
}

// Class returns the Class property as it is spelt, or its default.
func (p *Placement) Class() string { return p.Properties.Text("Class", "CInstance") }

type decoder struct {
	file         *groff.File
	optimised    bool
	meshes       map[[2]uint32]*Mesh // by geometry and mapping handle
	materials    map[uint32][]Slot
	geometryRead int // bytes
}

// Parse reads a .grf, packed or not. The name is for errors.
func Parse(name string, data []byte) (*File, error) {
	container, err := groff.Parse(name, data)
	if err != nil {
		return nil, err
	}
	header, region := container.Named(".header"), container.Named(".region")
	if header == nil || region == nil {
		return nil, fmt.Errorf("%s: section table: there is no .header and .region pair, so this is not a .grf file", name)
	}
	d := &decoder{file: container, meshes: map[[2]uint32]*Mesh{}, materials: map[uint32][]Slot{}}
	r := d.open(header)
	r.Skip(4)
	version := r.U32()
	d.optimised = version&optimised != 0
	if version&^optimised != Version {
		return nil, r.Failf("level version %d cannot be read, only %d", version&^optimised, Version)
	}
	return d.readRegion(d.open(region))
}

func (d *decoder) open(s *groff.Section) *cursor.Reader {
	return cursor.New(d.file.Name, fmt.Sprintf("section %q", s.Name), s.Data, s.Offset)
}

// follow opens the section with a handle that was read from r.
func (d *decoder) follow(r *cursor.Reader, handle uint32, kind groff.Kind, what string) (*cursor.Reader, error) {
	s := d.file.Section(handle)
	if s == nil || s.Kind != kind || r.Err() != nil {
		return nil, r.Failf("handle %#x does not lead to %s", handle, what)
	}
	return d.open(s), nil
}

func (d *decoder) readRegion(r *cursor.Reader) (*File, error) {
	f := &File{Container: d.file, Placements: make([]Placement, r.CountUpTo("placements", r.U32(), placementSize, maxPlacements))}
	table := *r
	table.Skip(len(f.Placements) * placementSize)
	if handle := table.U32(); handle != 0 || table.Err() != nil {
		values, err := d.follow(&table, handle, groff.ValueTable, "a value table")
		if err != nil {
			return nil, err
		}
		f.Values, err = readValues(values)
		if err != nil {
			return nil, err
		}
	}
	for i := range f.Placements {
		p := &f.Placements[i]
		object, err := d.follow(r, r.U32(), groff.Object, "an object")
		if err != nil {
			return nil, err
		}
		p.Name, p.Position, p.Angles, p.Scale = d.file.Symbols[r.U32()], r.Vec3(), r.Vec3(), r.Real()
		if id := r.U32(); id != 0 {
			p.Properties = f.Values.groups[id]
			if p.Properties == nil {
				return nil, r.Failf("the properties of %q, value %d, are not a group in the value table", p.Name, id)
			}
		}
		r.Skip(4) // use count
		p.Mesh, err = d.readObject(object)
		if err != nil {
			return nil, err
		}
	}
	if r.Err() != nil {
		return nil, r.Err()
	}
	return f, nil
}

func (d *decoder) readObject(r *cursor.Reader) (*Mesh, error) {
	r.Skip(4) // its name
	geometryHandle, mappingHandle := r.U32(), r.U32()
	key := [2]uint32{geometryHandle, mappingHandle}
	if mesh := d.meshes[key]; mesh != nil {
		return mesh, nil
	}
	geometry, err := d.follow(r, geometryHandle, groff.Geometry, "a mesh")
	if err != nil {
		return nil, err
	}
	d.geometryRead += geometry.Left()
	if d.geometryRead > maxRereading*d.file.Size {
		return nil, r.Failf("objects share their geometry so often that it comes to over %d times the file's size", maxRereading)
	}
	mesh := &Mesh{Heap: d.optimised && isHeap(*geometry)}
	d.meshes[key] = mesh
	if mesh.Heap {
		return mesh, d.readHeap(geometry, mesh)
	}
	if err := readPlain(geometry, mesh); err != nil || mappingHandle == 0 {
		return mesh, err
	}
	mapping, err := d.follow(r, mappingHandle, groff.Mapping, "a mapping")
	if err != nil {
		return nil, err
	}
	return mesh, d.readMapping(mapping, mesh)
}
