package session

import (
	"slices"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// maxThreads is far more than a picture has tiles to share among.
const maxThreads = 1024

// RendererFlags go with every command that draws a level. Embed them in the command's struct.
type RendererFlags struct {
	Threads  cli.Count `placeholder:"N" help:"Draw on this many threads (default: one for each core)."`
	Portable bool      `help:"Draw with plain Go, even where the processor has AVX2."`
}

// Options returns the renderer's options that the flags ask for.
func (f RendererFlags) Options() render.Options {
	return render.Options{Threads: min(int(f.Threads), maxThreads), Portable: f.Portable}
}

// LeavePlayer moves a scene's eye, and takes out what is made to be seen only from the player's.
func LeavePlayer(scene *render.Scene, eye geom.Vec3) {
	scene.Camera.Eye = eye
	scene.Things = slices.DeleteFunc(scene.Things, func(thing render.Thing) bool { return thing.FollowsView || thing.ShadowOnly })
}
