package render

import (
	"image"
	"image/color"
	"slices"
	"testing"
	"time"

	"github.com/cycad-engine/cycad/ecs/geom"
)

// BenchmarkSixteenLights draws the start of the valley on one thread, with 16 lamps along the path ahead. It takes frames by turns
// with no effects, with each effect of light, and with all effects, and reports the percentage that each adds to the quickest quarter of its frames.
func BenchmarkSixteenLights(b *testing.B) {
	level, scene := open(b, "base:valley")
	for i := range 16 {
		p := scene.Camera.Eye.Add(scene.Camera.Rotation.Rotate(geom.V3(float64(i%2*6-3), 5+4*float64(i), 0))).XY()
		height, _ := level.Terrain.Height(p)
		scene.Lights = append(scene.Lights, Light{Position: p.At(height + 2), Colour: color.NRGBA{R: 255, G: 226, B: 184}, Strength: 1, Range: 8})
	}
	names := []string{"none", "lamps", "sky_visibility", "model_shadows", "bump_maps", "all"}
	r, picture, times := New(level, Options{Threads: 1}), image.NewRGBA(image.Rect(0, 0, 1280, 720)), make([][]time.Duration, len(names))
	for b.Loop() {
		for i, name := range names {
			for _, effect := range AllEffects {
				*effect.Off(&scene.Effects) = name != effect.Name && name != "all"
			}
			r.Draw(picture, scene)
			began := time.Now()
			r.Draw(picture, scene)
			times[i] = append(times[i], time.Since(began))
		}
	}
	quartile := func(i int) float64 { return slices.Sorted(slices.Values(times[i]))[len(times[i])/4].Seconds() }
	b.ReportMetric(quartile(0)*1e9, "ns/op")
	for i := 1; i < len(names); i++ {
		b.ReportMetric(100*(quartile(i)/quartile(0)-1), "%"+names[i])
	}
}
