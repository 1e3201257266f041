package commands

import (
	"fmt"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods"
)

type levelDescription struct {
	Kind    string              `json:"kind"`
	Objects []objectDescription `json:"objects"`
	// Scattered counts the plants and stones that have no names.
	Scattered int `json:"scattered,omitempty"`
	groundHeights
	Files []containerDescription `json:"files,omitempty"`
}

type objectDescription struct {
	Name       string        `json:"name"`
	Class      string        `json:"class"`
	Position   reportedPlace `json:"position"`
	Scale      float64       `json:"scale"`
	Triangles  int           `json:"triangles"`
	Properties properties    `json:"properties,omitempty"`
}

// inspectLevel describes a level of Cycad's own. The class of an object is its prefab or species.
func inspectLevel(c *inspectCommand, out *cli.Streams) (description, error) {
	catalogue, err := mods.Load(c.ModOptionsFor(c.File, c.Mods))
	if err != nil {
		return nil, err
	}
	defer catalogue.Close() //nolint:errcheck // its files were only read
	level, err := catalogue.Open(c.File, nil)
	if err != nil {
		return nil, err
	}
	for _, warning := range level.Warnings {
		out.Warnf("%s", warning)
	}
	d := levelDescription{Kind: "level", Objects: []objectDescription{}, groundHeights: c.measure(level.Terrain)}
	for _, o := range level.Objects {
		object := objectDescription{Name: o.Name, Class: o.Prefab.Name, Position: placeOf(o.Transform.Position), Scale: o.Transform.Scale}
		if model := ecs.ModelOf(o.Prefab); model != nil && len(model.Details) > 0 {
			object.Triangles = model.Details[0].Mesh.TriangleCount()
		}
		d.Objects = append(d.Objects, object)
	}
	for _, scatter := range level.Scatter {
		d.Scattered += len(scatter.Places)
	}
	return d, nil
}

func (d levelDescription) print(out *cli.Streams) {
	out.Printf("level of %d objects", len(d.Objects))
	if d.Scattered > 0 {
		out.Printf(" and %d scattered things", d.Scattered)
	}
	out.Printf("\n")
	for _, file := range d.Files {
		file.printSummary(out)
	}
	d.groundHeights.print(out)
	if len(d.Heights) > 0 {
		return // the answer should not be lost above thousands of objects
	}
	printTable(out, "name\tclass\tposition\tscale\ttriangles", d.Objects, func(o objectDescription) string {
		return fmt.Sprintf("%s\t%s\t%s\t%.4g\t%d%s", o.Name, o.Class, o.Position, o.Scale, o.Triangles, o.Properties.text())
	})
	for _, file := range d.Files {
		file.printTables(out)
	}
}
