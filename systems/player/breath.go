package player

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
)

const (
	// restSeconds and runSeconds are the times in which all breath comes back while standing and while running.
	restSeconds, runSeconds = 6.0, 14.0
	// secondWind is the share of breath that is needed to sprint again after it has run out.
	secondWind = 0.4
	// sprintStick is the least wish to go forward, and sprintBurden the most load, with which the player sprints.
	sprintStick, sprintBurden = 0.5, 0.5
	// Without air the player loses chokeShare of full health every chokeTicks, and so drowns in some eight seconds.
	chokeShare, chokeTicks = 0.125, 54
)

// sprints reports whether the player sprints in this tick. A sprint goes on through a jump, but cannot begin in one.
func sprints(breath *ecs.Breath, walker *ecs.Walker, control *ecs.Control, input ecs.Input) bool {
	if !walker.Grounded && !breath.Swimming {
		return breath.Sprinting
	}
	return input.Held.Has(ecs.Sprint) && !input.Held.Has(ecs.Walk) && input.Forward >= sprintStick &&
		breath.CanSprint && !breath.Winded && !breath.Submerged && control.Crouch == 0 && control.Burden < sprintBurden
}

// breathe spends breath or gives it back, and harms a player who has none under water.
func (p *Player) breathe(breath *ecs.Breath, walker *ecs.Walker) {
	const shortest = 0.1 // seconds
	w := p.world
	switch {
	case breath.Submerged:
		breath.Left -= ecs.TickSeconds / max(shortest, breath.DiveSeconds)
	case breath.Sprinting:
		breath.Left -= ecs.TickSeconds / max(shortest, breath.SprintSeconds)
	default:
		breath.Left += ecs.TickSeconds / geom.Lerp(restSeconds, runSeconds, min(1, walker.Wish.Len()/runSpeed))
	}
	breath.Left = geom.ClampFinite(breath.Left, 0, 1)
	breath.Winded = breath.Left == 0 || breath.Winded && breath.Left < secondWind
	if health := ecs.Healths.Get(w, ecs.PlayerID); health != nil && breath.Submerged && breath.Left == 0 && w.Tick()%chokeTicks == 0 {
		ecs.Harms.Send(w, ecs.Harm{Victim: ecs.PlayerID, Cause: ecs.ByDrowning, Points: chokeShare * health.Max})
	}
}
