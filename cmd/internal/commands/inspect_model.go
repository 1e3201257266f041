package commands

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/viewer"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/mods"
)

type modelDescription struct {
	Kind      string `json:"kind"`
	Joints    int    `json:"joints"`
	Triangles int    `json:"triangles"`
	// Details counts the triangles of each level.
	Details  []int                `json:"details"`
	Size     reportedPlace        `json:"size"`
	Clips    []clipDescription    `json:"clips"`
	Surfaces []surfaceDescription `json:"surfaces"`
	Skeleton []jointDescription   `json:"skeleton"`
	// Legs is 0 if the model cannot be rigged, and Unrigged then says why.
	Legs     int    `json:"legs"`
	Unrigged string `json:"unrigged,omitempty"`
	// MadeSkeleton is set if the skeleton that is listed was made from the model's shape, and is not in its file.
	MadeSkeleton bool `json:"made_skeleton,omitempty"`
	// Swims is set for a model that has no legs but can be rigged as a swimmer. Wings counts its wings or flippers.
	Swims bool `json:"swims,omitempty"`
	Wings int  `json:"wings,omitempty"`
}

type clipDescription struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
}

type surfaceDescription struct {
	Name      string `json:"name"`
	Triangles int    `json:"triangles"`
	Texture   string `json:"texture,omitempty"` // as WxH
}

type jointDescription struct {
	Index    int           `json:"index"`
	Name     string        `json:"name"`
	Parent   int           `json:"parent"`
	Position reportedPlace `json:"position"`
	Role     string        `json:"role,omitempty"`
}

func inspectModel(c *inspectCommand, out *cli.Streams) (description, error) {
	catalogue, err := mods.Load(c.Plugins().ModOptions())
	if err != nil {
		return nil, err
	}
	defer catalogue.Close() //nolint:errcheck // it opened no file
	m, warnings, err := catalogue.Models.Open(c.File)
	if err != nil {
		return nil, err
	}
	for _, warning := range warnings {
		out.Warnf("%s", warning)
	}
	return describeModel(m), nil
}

func describeModel(m *asset.Model) modelDescription {
	finest := m.Details[0].Mesh
	d := modelDescription{
		Kind: "model", Joints: len(m.Joints), Triangles: finest.TriangleCount(), Size: placeOf(m.Bounds().Size()),
		Clips: []clipDescription{}, Skeleton: []jointDescription{},
	}
	for _, detail := range m.Details {
		d.Details = append(d.Details, detail.Mesh.TriangleCount())
	}
	for _, clip := range m.Clips {
		d.Clips = append(d.Clips, clipDescription{clip.Name, clip.Duration})
	}
	for _, part := range finest.Parts {
		surface := surfaceDescription{Name: part.Surface.Name, Triangles: len(part.Triangles)}
		if t := part.Surface.Texture; t != nil {
			surface.Texture = fmt.Sprintf("%dx%d", t.Width, t.Height)
		}
		d.Surfaces = append(d.Surfaces, surface)
	}
	joints, roles := m.Joints, make([]string, len(m.Joints))
	animal, err := viewer.Rig(m, 0, asset.Walks)
	if err != nil {
		d.Unrigged = err.Error()
		animal, err = viewer.Rig(m, 0, asset.Swims)
	}
	if err == nil {
		build := ecs.Builds.In(animal)
		r := build.Rig
		roles, d.Legs, d.Wings, d.Swims = r.Roles(), len(r.Legs), len(r.Wings), len(r.Legs) == 0
		if d.MadeSkeleton = rig.MadeSkeleton(*build); d.MadeSkeleton {
			joints = build.Source.Joints
		}
	}
	for i, joint := range joints {
		d.Skeleton = append(d.Skeleton, jointDescription{i, joint.Name, joint.Parent, placeOf(joint.Bind.Position), roles[i]})
	}
	return d
}

func (d modelDescription) print(out *cli.Streams) {
	out.Printf("model of %d triangles and %d joints\nsize: %s (Z is up)\ntriangles by level of detail: %v\n", d.Triangles, d.Joints, d.Size, d.Details)
	if d.Legs > 0 {
		out.Printf("walks on %d legs\n", d.Legs)
	} else {
		out.Printf("cannot walk: %s\n", d.Unrigged)
	}
	if d.MadeSkeleton {
		out.Printf("its skeleton is made from its shape: cycad extract writes that as a .glb\n")
	}
	if d.Swims {
		out.Printf("can swim, with %d flippers: set moves = \"swim\" in its species\n", d.Wings)
	} else if d.Wings > 0 {
		out.Printf("can fly, with %d wings: set moves = \"fly\" in its species\n", d.Wings)
	}
	printTable(out, "material\ttriangles\ttexture", d.Surfaces, func(s surfaceDescription) string {
		return fmt.Sprintf("%s\t%d\t%s", s.Name, s.Triangles, s.Texture)
	})
	printTable(out, "clip\tseconds", d.Clips, func(c clipDescription) string { return fmt.Sprintf("%s\t%.2f", c.Name, c.Seconds) })
	printTable(out, "joint\tname\tparent\tposition\trole", d.Skeleton, func(j jointDescription) string {
		return fmt.Sprintf("#%d\t%s\t%d\t%s\t%s", j.Index, j.Name, j.Parent, j.Position, j.Role)
	})
}
