package script

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

const harmEvent = "harm"

// harmParameters are those of the events "harm" and "hurt".
const harmParameters = "victim: Thing, points: number, attacker: Thing?, cause: string, part: string, x: number, y: number, z: number"

// harmArguments returns a handler's arguments for a harm whose victim exists. One that landed nowhere in particular is at the victim's origin.
func (p *program) harmArguments(harm ecs.Harm) []lua.LValue {
	at := harm.Point
	if at == (geom.Vec3{}) {
		at = p.position(harm.Victim)
	}
	return []lua.LValue{
		p.handle(harm.Victim), lua.LNumber(harm.Points), p.present(harm.Attacker), lua.LString(harm.Cause),
		lua.LString(harm.Part.String()), lua.LNumber(at.X), lua.LNumber(at.Y), lua.LNumber(at.Z),
	}
}

// FilterHarm lets scripts change or refuse a harm that is about to be done. They cannot change the world meanwhile.
func (h *Host) FilterHarm(harm *ecs.Harm) {
	h.filtering = true
	defer func() { h.filtering = false }()
	for _, p := range h.programs {
		for _, handler := range p.handlers[harmEvent] {
			result := p.invoke(handler, scope{}, handler.function, p.harmArguments(*harm)...)
			points, isNumber := result.(lua.LNumber)
			switch {
			case result == lua.LFalse:
				harm.Points, harm.Sedation = 0, 0
				return
			case isNumber && !math.IsNaN(float64(points)):
				harm.Points = geom.Clamp(float64(points), 0, largestNumber)
			case result != lua.LNil && result != lua.LTrue:
				p.stop(handler, scope{}, fmt.Errorf("%s: a handler of %q must return points, false or nothing, not %s",
					sandbox.Place(handler.function), harmEvent, p.box.Describe(result)))
			}
		}
	}
}
