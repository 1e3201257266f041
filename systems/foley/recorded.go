package foley

import (
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

// recorded returns the level's own sounds for two materials, if it has any and they are wanted.
func (l *Listener) recorded(a, b string) *asset.Collision {
	if table := l.world.Level.Soundscape.Collisions; table != nil && l.settings.RecordedCollisions {
		return table.Collision(a, b)
	}
	return nil
}

// playRecorded plays the level's own hit for two materials, and reports whether that takes the place of synthesis.
func (l *Listener) playRecorded(a, b string, e emitter, energy float64) bool {
	collision, c, now := l.recorded(a, b), &l.contacts, l.world.Time()
	if collision == nil || len(collision.Hits) == 0 {
		return false
	}
	if last, heard := c.lastRecorded[collision]; heard && now-last <= collision.Interval {
		return true
	}
	if c.lastRecorded == nil {
		c.lastRecorded = map[*asset.Collision]float64{}
	}
	c.lastRecorded[collision] = now
	for _, hit := range collision.Hits {
		if gain, rate, starts := hit.Respond(energy); starts {
			e.gain, e.near = gain, hit.Near
			l.playSound(e, hit.Sound, playback{stretch: rate - 1}, 0)
		}
	}
	return true
}

func (l *Listener) slideRecorded(key pair, e emitter, slide *asset.CollisionSound, energy float64) {
	gain, rate, starts := slide.Respond(energy)
	e.gain, e.near = gain, slide.Near
	r := l.findRub(key, e.at)
	if r == nil {
		if !starts || !l.roomForRub(l.attenuation(&e)) {
			return
		}
		player := synth.NewPlayer(l.clip(slide.Sound), synth.Both, l.rng.Float64()*slide.Sound.Seconds(), -1)
		r = &rub{pair: key, emitter: l.play(e, 1, player), tick: l.world.Tick()}
		l.contacts.rubs = append(l.contacts.rubs, r)
	}
	if player, ok := r.voice.Source.(*synth.Player); ok {
		r.gain, r.level = gain, 1
		player.Speed.Set(rate)
	}
}
