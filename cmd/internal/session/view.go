package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// maxThreads is far more than a picture has tiles to share among.
const maxThreads = 1024

// RendererFlags go with every command that draws a level. Embed them in the command's struct.
type RendererFlags struct {
	Threads  cli.Count   `placeholder:"N" help:"Draw on this many threads (default: one for each core)."`
	Kernels  kernelsName `placeholder:"NAME" xor:"kernels" help:"Draw with avx512, avx2, neon or portable (default: the quickest known on this processor)."`
	Portable bool        `xor:"kernels" help:"The same as --kernels portable."`
	Without  effectNames `placeholder:"EFFECT,..." help:"Leave these effects out of the picture, or all: lamps, sky_visibility, model_shadows, bump_maps, stars, rain, mist, reflections, ripples, underwater, smooth_edges."`
}

// effectNames is the effects that a list of names turns off.
type effectNames struct{ off render.Effects }

// UnmarshalText reads the flag.
func (e *effectNames) UnmarshalText(text []byte) error {
	for name := range strings.SplitSeq(strings.ToLower(string(text)), ",") {
		name = strings.ReplaceAll(strings.TrimSpace(name), "-", "_")
		var known []string
		for _, effect := range render.AllEffects {
			known = append(known, effect.Name)
			if name == effect.Name || name == "all" {
				*effect.Off(&e.off) = true
			}
		}
		if name != "all" && !slices.Contains(known, name) {
			return fmt.Errorf("%q is no effect; use all, or some of %s", name, strings.Join(known, ", "))
		}
	}
	return nil
}

// kernelsName is that of some kernels that this processor can run.
type kernelsName string

// UnmarshalText reads the flag.
func (k *kernelsName) UnmarshalText(text []byte) error {
	*k = kernelsName(strings.ToLower(string(text)))
	if !slices.Contains(render.Kernels(), string(*k)) {
		return fmt.Errorf("%q is not among the kernels that this processor can run: %s", text, strings.Join(render.Kernels(), ", "))
	}
	return nil
}

// Options returns the renderer's options that the flags ask for.
func (f RendererFlags) Options() render.Options {
	if f.Portable {
		f.Kernels = "portable"
	}
	return render.Options{Threads: min(int(f.Threads), maxThreads), Kernels: string(f.Kernels), Effects: f.Without.off}
}

// LeavePlayer moves a scene's eye, and takes out what is made to be seen only from the player's.
func LeavePlayer(scene *render.Scene, eye geom.Vec3) {
	scene.Camera.Eye = eye
	scene.Things = slices.DeleteFunc(scene.Things, func(thing render.Thing) bool { return thing.FollowsView || thing.ShadowOnly })
}
