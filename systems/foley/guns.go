package foley

import (
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// pistolLoudness is the distance, in metres, at which a gun of power 1 is heard by animals.
	pistolLoudness = 120
	// maxBulletHits is how many of a tick's pellets are sounded.
	maxBulletHits = 3
	// ricochetHardness is that of the softest material that turns a bullet.
	ricochetHardness = 0.75
)

// burst is an automatic gun whose recording is looping.
type burst struct {
	*emitter
	gun *asset.Gun
	// until is the time by which, with no further shot, it has ended.
	until float64
}

// gunPower returns the strength of a gun's report, as [synth.Gunshot] takes it.
func gunPower(gun *asset.Gun) float64 {
	ratio := gun.Loudness / pistolLoudness
	return bounded(ratio*ratio, 0, 4)
}

func (l *Listener) hearGuns() {
	w := l.world
	for _, shot := range ecs.Shots.Read(w) {
		if gun := ecs.Guns.Get(w, shot.Gun); gun != nil {
			l.shoot(shot, gun)
		}
	}
	l.guns = slices.DeleteFunc(l.guns, func(b burst) bool {
		if w.Time() < b.until {
			return false
		}
		b.stop()
		end := emitterAt(b.at, b.owner)
		end.near = b.near
		l.playNamed(end, b.gun.EndSample, playback{})
		return true
	})
	hits := ecs.BulletHits.Read(w)
	for _, hit := range hits[:min(maxBulletHits, len(hits))] {
		l.hearBullet(hit)
	}
}

// playNamed plays a sound if there is one of that name, and otherwise returns nil.
func (l *Listener) playNamed(e emitter, name string, how playback) *emitter {
	if name == "" {
		return nil
	}
	if sound := ecs.FindSound(l.world, e.kind, name); sound != nil {
		return l.playSound(e, sound, how, variety(name))
	}
	return nil
}

func (l *Listener) shoot(shot ecs.Shot, gun *asset.Gun) {
	e := emitterAt(shot.Muzzle, shot.Gun)
	if shot.Dry {
		if l.playNamed(e, gun.EmptySample, playback{}) == nil {
			l.play(e, 0.2, synth.DryFire(l.rng))
		}
		return
	}
	e.near = defaultNear * (1 + 3*gunPower(gun))
	// Only a recording with an end of its own is one of a whole burst.
	if gun.Automatic && gun.EndSample != "" && gun.Rate > 0 {
		until := l.world.Time() + 1/gun.Rate + 2*ecs.TickSeconds
		if i := slices.IndexFunc(l.guns, func(b burst) bool { return b.owner == shot.Gun }); i >= 0 {
			l.guns[i].at, l.guns[i].until = shot.Muzzle, until
			return
		}
		if loop := l.playNamed(e, gun.Sample, playback{repeats: ecs.Forever}); loop != nil {
			l.guns = append(l.guns, burst{loop, gun, until})
			return
		}
	}
	if l.playNamed(e, gun.Sample, playback{stretch: l.rng.Between(-0.03, 0.03)}) == nil {
		l.play(e, 1, synth.Gunshot(l.rng, gunPower(gun)))
	}
}

func (l *Listener) hearBullet(hit ecs.BulletHit) {
	// A bullet sounds as a small, very fast blow. Most of its energy goes into the hole, not the air.
	const speed, maxImpulse, calibre = 30, 6, 0.02
	e := emitterAt(hit.Point, hit.Target)
	e.near, e.delay = 2*defaultNear, l.rng.Float64()*ecs.TickSeconds
	blow := synth.Blow{
		A:       synth.Body{Material: l.material("stone"), Size: geom.V3(calibre, calibre, calibre)},
		B:       l.body(hit.Target, 0, hit.Material, hit.Point),
		Impulse: bounded(hit.Impulse, 1, maxImpulse), Speed: speed,
	}
	switch {
	case l.playRecorded(l.world.Level.Soundscape.Bullet, hit.Material, e, blow.Impulse*speed):
	case blow.B.Wet:
		l.splash(e, 2*calibre, blow.Level())
	default:
		bullet := *blow.A.Material
		bullet.Tone, bullet.Hardness, blow.A.Material = 0, 1, &bullet
		l.play(e, blow.Level(), synth.Impact(l.rng, blow))
		glancing := 1 + min(0, hit.Direction.Dot(hit.Normal))
		if blow.B.Hardness >= ricochetHardness && l.rng.Float64() < 0.15+0.85*glancing {
			l.play(e, 0.15, synth.Ricochet(l.rng))
		}
	}
}
