package animals_test

import (
	"io/fs"
	"math"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/cycad-engine/cycad/content"
	"github.com/cycad-engine/cycad/content/generate/animals"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/rig"
	"github.com/cycad-engine/cycad/formats/tomlfile"
)

var legsOf = map[string]int{
	"raptor": 2, "tyrannosaurus": 2, "triceratops": 4, "stegosaurus": 4, "parasaurolophus": 4, "brachiosaurus": 4,
}

func speciesFile(t testing.TB, name string) string {
	data, err := fs.ReadFile(content.Base(), "species/"+name+".toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func generate(t testing.TB, text string) (*asset.Model, *tomlfile.Table) {
	table, err := tomlfile.Parse("test.toml", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return animals.Generate("test", table), table
}

func checkSound(t testing.TB, model *asset.Model) {
	for _, detail := range model.Details {
		mesh := detail.Mesh
		for i, p := range mesh.Positions {
			w, uv := mesh.Bindings[i].Weights, mesh.UVs[i]
			if !p.F64().Finite() || !(math.Abs(mesh.Normals[i].F64().Len()-1) < 1e-3) ||
				!(math.Abs(float64(w[0]+w[1]+w[2]+w[3]-1)) < 1e-4) || min(uv.U, uv.V) < 0 || max(uv.U, uv.V) > 1 {
				t.Fatalf("vertex %d: at %v, normal %v, weights %v, uv %v", i, p, mesh.Normals[i], w, uv)
			}
		}
	}
}

// facingOut returns the share of a mesh's area whose winding is not against its normals.
// At right angles is allowed: the edges of thin plates are lit from above on both faces.
func facingOut(mesh *asset.Mesh) float64 {
	var agreeing, all float64
	for _, t := range mesh.Parts[0].Triangles {
		a := mesh.Positions[t[0]].F64()
		face := mesh.Positions[t[1]].F64().Sub(a).Cross(mesh.Positions[t[2]].F64().Sub(a))
		normal := mesh.Normals[t[0]].F64().Add(mesh.Normals[t[1]].F64()).Add(mesh.Normals[t[2]].F64())
		all += face.Len()
		if face.Normalize().Dot(normal.Normalize()) > -0.2 {
			agreeing += face.Len()
		}
	}
	return agreeing / all
}

func TestBuiltInSpecies(t *testing.T) {
	for name, legs := range legsOf {
		t.Run(name, func(t *testing.T) {
			model, _ := generate(t, speciesFile(t, name))
			checkSound(t, model)
			for i, about := range []float64{3000, 900, 250} {
				mesh := model.Details[i].Mesh
				if count := float64(mesh.TriangleCount()); math.Abs(count/about-1) > 0.15 {
					t.Errorf("detail %d has %.0f triangles, want about %.0f", i, count, about)
				}
				if off := mesh.Bounds().Size().Dist(model.Bounds().Size()); off > 0.08*model.Bounds().Size().Len() {
					t.Errorf("detail %d differs in size by %.2f m", i, off)
				}
			}
			if share := facingOut(model.Details[0].Mesh); share < 0.97 {
				t.Errorf("only %.2f of the skin faces out", share)
			}
			_, build, err := rig.Fit(model, asset.Build{})
			if err != nil {
				t.Fatal(err)
			}
			r := build.Rig
			if len(r.Legs) != legs || r.Jaw == asset.NoJoint {
				t.Fatalf("%d legs and jaw %d", len(r.Legs), r.Jaw)
			}
			for joint, want := range map[int]string{r.Pelvis: "pelvis", r.Head: "head", r.Jaw: "jaw", r.Legs[0].Ankle: "left_hind_ankle", r.Legs[1].Foot: "right_hind_foot"} {
				if have := model.Joints[joint].Name; have != want {
					t.Errorf("the rigger takes %s for %s", have, want)
				}
			}
		})
	}
}

func TestWingsFlippersAndRuffs(t *testing.T) {
	for name, c := range map[string]struct {
		moves             asset.Medium
		legs, wings, ribs int
	}{"pteranodon": {asset.Flies, 2, 2, 0}, "mosasaurus": {asset.Swims, 0, 4, 0}, "dilophosaurus": {asset.Walks, 2, 0, 6}} {
		model, _ := generate(t, speciesFile(t, name))
		checkSound(t, model)
		for i, detail := range model.Details {
			if off := detail.Mesh.Bounds().Size().Dist(model.Bounds().Size()); off > 0.08*model.Bounds().Size().Len() {
				t.Errorf("%s: detail %d differs in size by %.2f m", name, i, off)
			}
		}
		_, build, err := rig.Fit(model, asset.Build{Moves: c.moves})
		if err != nil {
			t.Fatal(err)
		}
		r, ribs := build.Rig, animals.MovingParts(model)
		if len(r.Legs) != c.legs || len(r.Wings) != c.wings || len(ribs) != c.ribs || model.Joints[r.Head].Name != "head" || model.Joints[r.Jaw].Name != "jaw" {
			t.Errorf("%s: %d legs, %d wings and %d ribs; roles %q", name, len(r.Legs), len(r.Wings), len(ribs), r.Roles())
		}
	}
}

func TestMistakesInWingsAndFlippersAreNamed(t *testing.T) {
	for _, c := range []struct{ species, old, with, want string }{
		{"pteranodon", "wrist = [", "wrist = [-", "give the right wing"},
		{"pteranodon", "root = [0.06, -0.14", "root = [0.06, 0.9", "behind the shoulder"},
		{"pteranodon", "knuckle =", "knuckles =", "knuckle"},
		{"mosasaurus", "from = [0.42", "from = [-0.42", "give the right flipper"},
		{"mosasaurus", "from = [0.42, 2.7", "from = [0.42, 9", "must run forwards"},
		{"dilophosaurus", "ribs = 6", "ribs = 1", "ribs"},
	} {
		model, table := generate(t, strings.Replace(speciesFile(t, c.species), c.old, c.with, 1))
		if err := table.Err(); model != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %q", c.with, err, c.want)
		}
	}
}

func TestTheSameFileGivesTheSameAnimal(t *testing.T) {
	first, _ := generate(t, speciesFile(t, "stegosaurus"))
	second, _ := generate(t, speciesFile(t, "stegosaurus"))
	if !reflect.DeepEqual(first, second) {
		t.Error("they differ")
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for pattern, c := range map[string]struct{ with, want string }{
		`\[fore\]`:             {"[front]", "fore"},
		`hip = \[`:             {"hip = [-", "give the right limb"},
		`lip = -?[\d.]+`:       {"lip = 5", "below top and above chin"},
		`at = [\d.]+`:          {"at = 0.5", "more than in the section before"},
		`\{ y = -?[\d.]+`:      {"{ y = 50", "must run forwards"},
		`pattern = "[a-z]+"`:   {`pattern = "tartan"`, "stripes"},
		`knee_size = \[[^]]+]`: {"knee_size = nan", "knee_size"},
	} {
		model, table := generate(t, regexp.MustCompile(pattern).ReplaceAllString(speciesFile(t, "raptor"), c.with))
		if err := table.Err(); model != nil || err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v, want %q", c.with, err, c.want)
		}
	}
}

// FuzzNumbers changes two numbers of a species. It must be refused or make a sound mesh.
func FuzzNumbers(f *testing.F) {
	number := regexp.MustCompile(`-?\d+\.\d+`)
	values := []string{"0", "0.001", "100", "-100", "1", "-0.5"}
	for seed := range uint16(12) {
		f.Add(seed, seed*37, seed*101+5, uint8(seed), uint8(seed/2))
	}
	f.Fuzz(func(t *testing.T, species, first, second uint16, a, b uint8) {
		text := speciesFile(t, []string{"raptor", "triceratops", "stegosaurus", "parasaurolophus", "pteranodon", "mosasaurus", "dilophosaurus"}[species%7])
		for i, which := range []uint16{first, second} {
			places := number.FindAllStringIndex(text, -1)
			at := places[int(which)%len(places)]
			text = text[:at[0]] + values[int([]uint8{a, b}[i])%len(values)] + text[at[1]:]
		}
		if model, _ := generate(t, text); model != nil {
			checkSound(t, model)
		}
	})
}

// BenchmarkGenerate should take under 60 ms for each.
func BenchmarkGenerate(b *testing.B) {
	for name := range legsOf {
		b.Run(name, func(b *testing.B) {
			for text := speciesFile(b, name); b.Loop(); {
				generate(b, text)
			}
		})
	}
}
