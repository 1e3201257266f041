package systems

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/attach"
	"github.com/cycad-engine/cycad/systems/physics"
	"github.com/cycad-engine/cycad/systems/trigger"
)

// triggerPhysics describes links in the trigger package's own terms.
type triggerPhysics struct{ *physics.World }

func (p triggerPhysics) LinksOf(id ecs.ID) (links []trigger.Link) {
	for _, l := range p.Links(id) {
		links = append(links, trigger.Link(l))
	}
	return links
}

// wireTriggers puts triggers after combat, so that they see this tick's harm and can undo it before the verdict.
func wireTriggers(g *Game) error {
	g.triggers = trigger.New(g.World, triggerPhysics{g.physics}, g.options.Log)
	g.Add(Pose, attach.New(g.World, g.physics))
	g.Add(Judge, g.triggers.System())
	g.Show(g.triggers.Show)
	return nil
}

// Overlay returns the picture that a trigger has laid over the view. It has no texture if there is none.
func (g *Game) Overlay() asset.ShowPicture { return g.triggers.Overlay() }

// Fired returns the names of the triggers that have fired, in the level's order.
func (g *Game) Fired() []string { return g.triggers.Fired() }
