package trespasser

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

func (x *translation) sounds(kind int) (actions []asset.Action) {
	const everywhere, fading, placed = 0, 1, 2 // the values of SpatialType
	p := x.props
	play, spatial := asset.Play{Kind: asset.SpeechSound}, everywhere
	switch kind {
	case actionAmbient:
		play.Kind, spatial = asset.AmbientSound, fading
	case actionMusic:
		play.Kind = asset.MusicSound
	case actionSoundEffect:
		play.Kind, spatial = asset.EffectSound, placed
	}
	volume := x.signed("Volume", 0)
	low, high := x.signed("MasterVolumeMin", 0), x.signed("MasterVolumeMax", 0)
	play.Gain = [2]float64{volume + min(low, high), volume + max(low, high)}
	if p.Bool("Looped", false) {
		count := p.Int("LoopCount", -1)
		play.Repeats, play.Loop = max(0, count), count < 0
	}
	spatial = p.Int("SpatialType", spatial)
	if spatial != everywhere {
		x.place(&play, spatial == fading)
	}
	samples := []string{p.Text("Sample", "")}
	if samples[0] == "" {
		samples = sampleNames(p)
	}
	for _, play.Sound = range samples {
		actions = append(actions, play)
	}
	return actions
}

// place puts a sound at its emitter, and sets how it fades with distance.
func (x *translation) place(play *asset.Play, diffuse bool) {
	const (
		nearest       = 0.01 // metres; to a sound, zero would mean "usual"
		halfPower     = 3.01 // decibels
		boundaryLoss  = -40  // decibels at the edge of an ambient sound's emitter
		beyondTheEdge = 1.05 // of its radius
	)
	p, emitter := x.props, cmp.Or(x.thing("Emitter"), x.trigger)
	radius, loss := emitter.placed.Scale, nonNegative(p, "Attenuation", 1)
	if play.Kind == asset.AmbientSound {
		play.Near, play.Far = nonNegative(p, "MaxVolDistance", 0)*radius, nonNegative(p, "MaximumDistance", beyondTheEdge*radius)
		if !has[float64](p, "Attenuation") {
			loss = max(0, -x.signed("BoundaryVolume", boundaryLoss)) / max(nearest, radius-play.Near)
		}
	}
	switch {
	case loss == 0 && (play.Far == 0 || play.Repeats == 0 && !play.Loop):
		play.Near, play.Far = 0, 0
		return
	case loss == 0:
		play.Near = play.Far
	case diffuse:
		play.Near, play.Falloff = max(nearest, play.Near), loss
	default:
		play.Near = max(play.Near, halfPower/loss)
	}
	play.Diffuse, play.At = diffuse, new(emitter.placed.Position.Place())
	if emitter.is("Player") {
		play.On = asset.PlayerName
	} else if emitter.object != noObject {
		play.On = emitter.name
	}
}

func (x *translation) fade() asset.Fade {
	fade := asset.Fade{Kind: asset.MusicSound, Rate: x.signed("VolumeFader", 0), Keep: !x.props.Bool("StopAfterFade", true)}
	if !fade.Keep {
		fade.Rate = min(fade.Rate, -fade.Rate)
	}
	return fade
}

func (x *translation) reverb() asset.SetReverb {
	const longestDecay = 20 // seconds
	names := asset.ReverbNames()
	reverb, _ := asset.NamedReverb(names[geom.Clamp(x.props.Int("AudioEnvironment", 0), 0, len(names)-1)])
	reverb.Volume, reverb.Damping = min(1, nonNegative(x.props, "ReverbVolume", reverb.Volume)), min(1, nonNegative(x.props, "ReverbDamping", reverb.Damping))
	reverb.Decay = min(longestDecay, nonNegative(x.props, "ReverbDecay", reverb.Decay))
	return asset.SetReverb{Reverb: &reverb}
}
