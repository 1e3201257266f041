package foley

import (
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// maxWrecks is how many of a tick's blasts are sounded, and how many of its breaks.
const maxWrecks = 3

func (l *Listener) hearProps() {
	blasts, breaks := ecs.Explosions.Read(l.world), ecs.Breaks.Read(l.world)
	for _, blast := range blasts[:min(maxWrecks, len(blasts))] {
		e := emitterAt(blast.Point, ecs.None)
		e.near = defaultNear * bounded(blast.Radius, 1, 20)
		l.play(e, 1, synth.Explosion(l.rng, blast.Radius))
	}
	for _, broken := range breaks[:min(maxWrecks, len(breaks))] {
		l.hearBreak(broken)
	}
}

// hearBreak plays a quick run of cracks, each of a piece of another size.
func (l *Listener) hearBreak(broken ecs.Break) {
	const cracks, apart, impulse, speed = 5, 0.018, 8, 14 // a count, seconds, newton seconds, and metres a second
	for i := range cracks {
		e := emitterAt(broken.Point, ecs.None)
		e.near, e.delay = 2*defaultNear, apart*(float64(i)+l.rng.Float64())
		piece := synth.Body{Material: l.material(broken.Material), Size: broken.Size.Scale(l.rng.Between(0.4, 1.2)), Where: l.anywhere()}
		blow := synth.Blow{A: piece, B: piece, Impulse: impulse / float64(1+i), Speed: speed}
		l.play(e, blow.Level(), synth.Impact(l.rng, blow))
	}
}
