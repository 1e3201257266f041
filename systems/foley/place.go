package foley

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/foley/internal/mix"
	"github.com/cycad-engine/cycad/systems/foley/internal/synth"
)

const (
	// occlusionTicks is how often a near sound's path is checked for obstacles, and roomTicks how often the room is measured.
	occlusionTicks, roomTicks = 8, 30
	// defaultNear is the distance, in metres, out to which a sound is at full volume.
	defaultNear = 3
	// maxPan keeps a sound at one side some 14 dB louder there, and not silent in the other ear.
	maxPan = 0.75
	// muffledCutoff, in hertz, and muffledGain are what is left of a sound behind an obstacle.
	muffledCutoff, muffledGain = 900, 0.45
	// openCutoff is a frequency so high that filtering at it would not be heard.
	openCutoff = 24_000
	// roomReach is the distance, in metres, within which walls and roofs count.
	roomReach = 25
)

// outdoors is the faint echo of open country.
var outdoors = asset.Reverb{Volume: 0.1, Decay: 1.6, Damping: 0.7}

// ears are where the listener is.
type ears struct {
	at, right, forward geom.Vec3
	underwater         bool
	// viewer is the entity whose view they follow, if there is one.
	viewer ecs.ID
	// enclosure is from 0 in the open to 1 in a closed room, which room describes.
	enclosure float64
	room      asset.Reverb
}

// emitter is a sound's place in the world.
type emitter struct {
	kind asset.SoundKind
	// One that is not placed is heard the same everywhere. A diffuse one has a distance but no direction.
	placed, diffuse bool
	// dry keeps it out of the echo.
	dry bool
	at  geom.Vec3
	// owner is the thing that makes it, which is no obstacle to it.
	owner ecs.ID
	// near, falloff and far are as for a cue.
	near, falloff, far float64
	// gain and trim are in decibels, and add up. trim is the recording's own.
	gain, trim float64
	// delay is the time before it begins, in seconds.
	delay float64

	voice *mix.Voice
	// muffled is from 0 with a clear path to 1 with none.
	muffled float64
}

// emitterAt returns an effect at a place.
func emitterAt(at geom.Vec3, owner ecs.ID) emitter {
	return emitter{placed: true, at: at, owner: owner}
}

func (e *emitter) stop() {
	if e != nil {
		e.voice.Stop()
	}
}

func (e *emitter) playing() bool { return e != nil && !e.voice.Done() }

func (l *Listener) placeEars() {
	w, e := l.world, &l.ears
	view, viewer := ecs.ViewOf(w)
	e.viewer = viewer
	e.at, e.forward, e.right = view.Eye, view.Rotation().Forward(), view.Rotation().Rotate(geom.V3(1, 0, 0))
	surface, wet := l.space.Water(e.at.XY())
	e.underwater = wet && e.at.Z < surface
	if e.room == (asset.Reverb{}) || w.Tick()%roomTicks == 0 {
		l.measureRoom()
	}
	r := *cmp.Or(ecs.Reverbs.Get(w, viewer), ecs.ChosenReverb(w), w.Level.Soundscape.Reverb, &e.room)
	l.mixer.SetReverb(asset.Reverb{Volume: bounded(r.Volume, 0, 1), Decay: bounded(r.Decay, 0, 30), Damping: bounded(r.Damping, 0, 1)})
}

// measureRoom casts rays about and overhead. The more of them hit the more echo there is, and the farther the longer.
func (l *Listener) measureRoom() {
	const around = 6
	e := &l.ears
	var hits, distance [2]float64 // of walls, and of the roof
	for i := range 2 * around {
		way := geom.Facing(math.Pi * float64(i) / around).At(0.1 + 2*float64(i%2)).Normalize()
		if hit, ok := l.space.Ray(e.at, e.at.AddScaled(way, roomReach), ecs.Filter{Skip: ecs.WalkerLayer}); ok {
			hits[i%2]++
			distance[i%2] += hit.Distance
		}
	}
	e.enclosure = hits[0] / around * (0.25 + 0.75*hits[1]/around)
	size := (distance[0] + distance[1]) / max(1, hits[0]+hits[1])
	e.room = asset.Reverb{
		Volume:  geom.Lerp(outdoors.Volume, 0.5, e.enclosure),
		Decay:   geom.Lerp(outdoors.Decay, 0.25+0.2*size, math.Sqrt(e.enclosure)),
		Damping: geom.Lerp(outdoors.Damping, 0.35, e.enclosure),
	}
}

// occlusionInterval returns the ticks between checks of a sound's path. A long one costs more, and changes more slowly.
func (l *Listener) occlusionInterval(e *emitter) int64 {
	const doubling, maxFactor = 40, 8 // metres, and a factor
	return occlusionTicks * int64(bounded(1+e.at.Dist(l.ears.at)/doubling, 1, maxFactor))
}

// occlusion tries the straight path and one that passes overhead, as sound bends round a small obstacle.
func (l *Listener) occlusion(e *emitter) (muffled float64) {
	// The paths stop short of the sound, in metres, so as not to meet the very surface that made it.
	const short, lift, overhead = 0.6, 0.25, 1.5
	away := e.at.Sub(l.ears.at)
	if !e.placed || e.diffuse || !(away.Len() > 2*short) {
		return 0
	}
	filter := ecs.Filter{Skip: ecs.WalkerLayer, Ignore: [3]ecs.ID{e.owner}}
	if arm := ecs.Arms.Get(l.world, l.ears.viewer); arm != nil {
		filter.Ignore[1] = arm.Held
	}
	for _, height := range [...]float64{lift, overhead} {
		end := e.at.AddScaled(away.Normalize(), -short).Add(geom.V3(0, 0, height))
		if _, blocked := l.space.Ray(l.ears.at, end, filter); !blocked {
			break
		}
		muffled += 0.5
	}
	return muffled
}

// attenuation returns the factor by which distance and its own gain change a sound.
func (l *Listener) attenuation(e *emitter) float64 {
	gain := 1.0
	if e.gain+e.trim != 0 {
		gain = synth.Gain(e.gain + e.trim)
	}
	if !e.placed {
		return gain
	}
	distance, near := e.at.Dist(l.ears.at), cmp.Or(e.near, defaultNear)
	if !geom.Finite(distance) {
		return 0
	}
	if e.far > 0 {
		gain *= 1 - geom.Smoothstep(0.95*e.far, e.far, distance)
	}
	if e.falloff > 0 {
		return gain * synth.Gain(-e.falloff*max(0, distance-near))
	}
	return gain * near / max(near, distance)
}

// place tells the mixer how a sound now reaches the ears.
func (l *Listener) place(e *emitter, recheck bool) {
	if recheck {
		e.muffled += 0.6 * (l.occlusion(e) - e.muffled)
	}
	gain := l.attenuation(e)
	p, cutoff := mix.Placement{Left: gain, Right: gain}, float64(openCutoff)
	if e.placed && !e.diffuse && gain > 0 {
		const headWidth, airReach = 0.3, 60 // metres; over the second, air halves the treble's range
		away := e.at.Sub(l.ears.at)
		distance := away.Len()
		way := away.Scale(1 / max(distance, headWidth))
		right, left := math.Sincos(math.Pi / 4 * (1 + maxPan*way.Dot(l.ears.right)))
		direct := math.Sqrt2 * gain * geom.Lerp(1, muffledGain, e.muffled)
		// The echo falls off more slowly than the sound, which is how the ear tells distance.
		p = mix.Placement{Left: direct * left, Right: direct * right, Send: gain * min(4, math.Sqrt(max(1, distance/cmp.Or(e.near, defaultNear))))}
		cutoff *= (1 + 0.6*min(0, way.Dot(l.ears.forward))) / (1 + distance/airReach)
		cutoff *= math.Pow(min(1, muffledCutoff/cutoff), e.muffled)
	} else if !e.dry && (e.kind == asset.EffectSound || e.owner == l.ears.viewer && e.owner != ecs.None) {
		p.Send = gain / 2
	}
	if l.ears.underwater && (e.kind == asset.EffectSound || e.kind == asset.AmbientSound) {
		cutoff = muffledCutoff / 2
	}
	if cutoff < 0.8*openCutoff {
		p.Cutoff = cutoff
	}
	e.voice.Place(p)
}
