package mods

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// checkModel fails on anything that a renderer or solver could not take.
func checkModel(t *testing.T, what string, p *asset.Prefab) {
	t.Helper()
	for _, collider := range ecs.BoxesOf(p) {
		if b := collider.Box; !b.Centre.Finite() || !b.Rotation.Finite() || !(min(b.Half.X, b.Half.Y, b.Half.Z) > 0) {
			t.Fatalf("%s: box %v", what, b)
		}
	}
	for level, detail := range ecs.ModelOf(p).Details {
		m := detail.Mesh
		for i, position := range m.Positions {
			if !position.F64().Finite() || !m.Normals[i].F64().Finite() {
				t.Fatalf("%s: detail %d: vertex %v, normal %v", what, level, position, m.Normals[i])
			}
		}
		for _, part := range m.Parts {
			for _, triangle := range part.Triangles {
				if int(max(triangle[0], triangle[1], triangle[2])) >= len(m.Positions) {
					t.Fatalf("%s: detail %d: triangle %v", what, level, triangle)
				}
			}
		}
	}
}

func TestGeneratorsTakeTheEndsOfTheirRanges(t *testing.T) {
	type choice struct {
		key    string
		values []string
	}
	plant := []choice{
		{"height", []string{"0.05", "200"}}, {"radius", []string{"0", "1e-9", "10"}}, {"lean", []string{"0", "1"}}, {"bare", []string{"0", "1"}},
		{"spread", []string{"0.05", "50"}}, {"leaves", []string{"1", "3"}}, {"width", []string{"0.02", "8"}}, {"droop", []string{"0", "-720"}},
		{"leaf", []string{`{ colour = "#00ff00" }`, `{ generator = "blades", size = 16 }`}}, {"bark", []string{`{ colour = "#000000" }`}},
	}
	random := rand.New(rand.NewPCG(1, 2))
	files := tree{"mod.toml": manifestOf("a", "1", "")}
	for _, g := range []struct {
		name    string
		choices []choice
	}{
		{"conifer", plant}, {"broadleaf", plant}, {"rosette", plant}, {"tuft", plant},
		{"rock", []choice{{"size", []string{"0.001", "[10000, 0.001, 1]"}}}},
		{"log", []choice{{"length", []string{"0.05", "100"}}, {"radius", []string{"0.005", "10"}}}},
	} {
		for i := range 8 {
			lines := []string{fmt.Sprintf("format = 1\ngenerator = %q\nseed = %d", g.name, i)}
			for _, c := range g.choices {
				lines = append(lines, c.key+" = "+c.values[random.IntN(len(c.values))])
			}
			files[fmt.Sprintf("prefabs/%s%d.toml", g.name, i)] = strings.Join(lines, "\n")
		}
	}
	c := loaded(t, Options{Paths: []string{files.folder(t)}})
	for _, name := range c.Prefabs()[:len(files)-1] {
		p, err := c.Prefab(name)
		if err != nil {
			t.Fatal(err)
		}
		checkModel(t, files["prefabs/"+name[len("a:"):]+".toml"], p)
	}
}
