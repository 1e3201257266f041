package main

import (
	"image/color"
	"runtime"
	"slices"
	"time"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// The lamps stand in two rows ahead of the eye, lampGap metres apart each way, and reach lampRange metres.
const lampCount, lampGap, lampRange = 16, 5.0, 8.0

// The bad weather of a measurement: its hour, and the metres at which its mist hides half.
const midnight, mistDistance = 0, 60

type effectsCommand struct {
	viewFlags
	compareFlags
}

func (*effectsCommand) Help() string {
	return `Each effect is drawn alone, and then all together, in turns with a frame that has none. That is done for the level as it
is, with 16 lamps ahead of the eye, and with those lamps on a night of rain and mist. Views are chosen as for "threads".

Example:

	cycad-bench effects base:valley`
}

type effectsReport struct {
	machine
	// Each setting gives the share by which each effect, or "all", lengthens the frame: the geometric mean of the views.
	AsItIs map[string]float64 `json:"as_it_is"`
	Lamps  map[string]float64 `json:"lamps"`
	Storm  map[string]float64 `json:"storm"`
}

// allEffects stands for every effect at once.
var allEffects = render.Effect{Name: "all"}

func effectRows() []render.Effect { return append([]render.Effect{allEffects}, render.AllEffects...) }

func (c *effectsCommand) Run(out *cli.Streams) error {
	run, views, err := c.open(out)
	if err != nil {
		return err
	}
	defer run.Close()
	level := run.World.Level
	plain, rich := render.New(level, render.Options{Effects: render.NoEffects()}), render.New(level, render.Options{})
	report := effectsReport{machine: thisMachine()}
	progress, finishProgress := out.Progress()
	for setting, costs := range []*map[string]float64{&report.AsItIs, &report.Lamps, &report.Storm} {
		*costs = map[string]float64{}
		for i, effect := range effectRows() {
			progress("Timing", (float64(setting)+float64(i)/float64(len(effectRows())))/3)
			if costs == &report.Lamps && effect.Off != nil && effect.Name != "lamps" {
				continue
			}
			(*costs)[effect.Name] = geometricMean(views, func(v view) float64 {
				scene := sceneFrom(run, &v)
				if costs != &report.AsItIs {
					scene.Lights = append(scene.Lights, lampsBefore(&v, level.Terrain)...)
				}
				if costs == &report.Storm {
					scene.Environment = stormOver(level.Environment, v.eye)
				}
				return c.slowing(plain, rich, scene, effect)
			}) - 1
		}
	}
	finishProgress()
	if c.JSON {
		return out.JSON(report)
	}
	report.print(out)
	return nil
}

// slowing returns the median ratio of a frame with one effect to the frame before it, which has none.
func (c *effectsCommand) slowing(plain, rich *render.Renderer, scene *render.Scene, effect render.Effect) float64 {
	picture := blankPicture(c.Size)
	if effect.Off != nil {
		scene.Effects = render.NoEffects()
		*effect.Off(&scene.Effects) = false
	}
	var ratios []float64
	runtime.GC()
	for frame := -warmUpFrames; frame < int(c.Frames); frame++ {
		draw := func(r *render.Renderer) time.Duration { return timed(func() { r.Draw(picture, scene) }) }
		if without, with := draw(plain), draw(rich); frame >= 0 {
			ratios = append(ratios, float64(with)/float64(without))
		}
	}
	slices.Sort(ratios)
	return ratios[len(ratios)/2]
}

func lampsBefore(v *view, terrain *asset.Terrain) (lamps []render.Light) {
	for i := range lampCount {
		along := v.advanced(terrain, lampGap*float64(1+i/2), float64(90+180*(i%2)))
		lamps = append(lamps, render.Light{
			Position: along.advanced(terrain, lampGap/2, 0).eye, Colour: color.NRGBA{R: 255, G: 220, B: 170, A: 255}, Strength: 1, Range: lampRange,
		})
	}
	return lamps
}

func stormOver(e asset.Environment, eye geom.Vec3) *asset.Environment {
	e.Clock, e.Rain, e.Mist = asset.Clock{Set: true, Hour: midnight}, 1, asset.Mist{Half: mistDistance, Height: eye.Z}
	return &e
}

func (r *effectsReport) print(out *cli.Streams) {
	out.Printf("%s, %d cores\n\n%-16s %10s %10s %10s\n", r.CPU, r.Cores, "effect", "as it is", "16 lamps", "storm")
	for _, effect := range effectRows() {
		out.Printf("%-16s", effect.Name)
		for _, costs := range []map[string]float64{r.AsItIs, r.Lamps, r.Storm} {
			if cost, measured := costs[effect.Name]; measured {
				out.Printf(" %+9.1f%%", 100*cost)
			} else {
				out.Printf(" %10s", "")
			}
		}
		out.Printf("\n")
	}
}
