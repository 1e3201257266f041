package render

import (
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render/internal/atlas"
	"github.com/cycad-engine/cycad/systems/render/internal/kernel"
	"github.com/cycad-engine/cycad/systems/weather"
)

// gradedSky is a copy of the sky's picture in the colours of the hour and the weather. Its alpha is how clear the sky is.
type gradedSky struct {
	// from and to are the first texels of the picture and of the copy, and texels the number in all their levels.
	from, to, texels int
	firstLevel       uint32
	// wanted is the grade of the frame, and made that of the copy.
	wanted, made kernel.SkyGrade
	filled       bool
	tail         [kernel.SkyGradeStep]uint32
}

func newGradedSky(picture *atlas.Picture, pictures *atlas.Atlas) *gradedSky {
	_, smallest := kernel.NewLevel(0, 1, 1)
	g := &gradedSky{from: int(pictures.Levels[picture.First].Base), firstLevel: uint32(len(pictures.Levels))}
	g.texels = int(pictures.Levels[picture.Last].Base) + smallest - g.from
	g.to = pictures.Reserve(g.texels + kernel.SkyGradeStep)
	for i := picture.First; i <= picture.Last; i++ {
		level := pictures.Levels[i]
		level.Base += uint32(g.to - g.from)
		pictures.Levels = append(pictures.Levels, level)
	}
	return g
}

func skyGrade(look *weather.Look) kernel.SkyGrade {
	// It moves in steps too small to see, so that most frames keep the copy that they have.
	const steps, whole = 256, 255
	stepped := func(v geom.Vec3, scale float32) (channels [3]float32) {
		for k, value := range kernel.Vector(v) {
			channels[k] = float32(int(value*steps)) / steps * scale
		}
		return channels
	}
	return kernel.SkyGrade{
		Gain: stepped(look.Clear.Gain, 1), CloudGain: stepped(look.Cloud.Gain.Sub(look.Clear.Gain), 1),
		Lift: stepped(look.Clear.Lift, whole), CloudLift: stepped(look.Cloud.Lift.Sub(look.Clear.Lift), whole),
	}
}

// update brings the copy up to date, once the atlas is flushed.
func (g *gradedSky) update(kernels *kernel.Set, texels []uint32) {
	if g == nil || g.filled && g.made == g.wanted {
		return
	}
	g.made, g.filled = g.wanted, true
	from, to, whole := texels[g.from:][:g.texels], texels[g.to:], g.texels&-kernel.SkyGradeStep
	kernels.GradeSky(to[:whole], from[:whole], &g.made)
	copy(g.tail[:], from[whole:])
	kernels.GradeSky(to[whole:][:len(g.tail)], g.tail[:], &g.made)
}
