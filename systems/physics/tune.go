package physics

import (
	"fmt"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
)

// Tune gives a link the motor, damping and break force of a coupling, and wakes what it holds.
// Its kind, place, limits and travel stay as they are.
func (p *World) Tune(id ecs.LinkID, coupling asset.Coupling) error {
	i, found := p.findLink(id)
	if !found {
		return fmt.Errorf("there is no link %d", id)
	}
	l := p.state.Links[i]
	tuned := l.Coupling
	tuned.Motor, tuned.Damping, tuned.BreakForce = coupling.Motor, coupling.Damping, coupling.BreakForce
	if err := checkCoupling(tuned); err != nil {
		return fmt.Errorf("cannot change link %q: %w", l.Name, err)
	}
	if l.Coupling = tuned; l.pins() {
		l.a.stop()
	}
	p.stir(l.a)
	p.stir(l.b)
	return nil
}
