package render

import (
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/internal/rgb"
)

const (
	// murkHalf is the distance, in metres, at which water half hides things.
	murkHalf = 4.0
	// murkyView is how far, in metres, things are drawn from under water. Only those that stand high above it can be seen that far.
	murkyView = 120.0
	// lightHalf is the depth, in metres, at which half of the daylight is left, down to leastLight of it.
	lightHalf, leastLight = 9.0, 0.2
	// waterTint is how far light takes on the colour of the water.
	waterTint = 0.6
	// The murk is the water's colour times murkLow to an eye that looks down, and murkHigh to one that looks up.
	murkLow, murkHigh = 0.45, 1.5
)

// clearOfWater returns the scene's camera, moved up or down if it is so near a surface that the near plane would cut a hole in that.
func (r *Renderer) clearOfWater() Camera {
	const clearance = 1.6 * NearPlane
	camera := r.scene.Camera
	for i := range r.level.Waters {
		sheet := &r.level.Waters[i]
		if above := camera.Eye.Z - sheet.Height; math.Abs(above) < clearance && !r.effects.NoUnderwater && !r.waterLook(i).Hidden && sheet.Covers(camera.Eye.XY()) {
			camera.Eye.Z = sheet.Height + math.Copysign(clearance, above)
		}
	}
	return camera
}

// submerge gives the frame the light and the murk of the water that the eye is in, if it is in any.
func (r *Renderer) submerge() {
	r.immersion = nil
	eye, index := r.view.eye, -1
	for i := range r.level.Waters {
		sheet := &r.level.Waters[i]
		if sheet.Height > eye.Z && (index < 0 || sheet.Height > r.level.Waters[index].Height) && !r.waterLook(i).Hidden && sheet.Covers(eye.XY()) {
			index = i
		}
	}
	if index < 0 || r.effects.NoUnderwater {
		return
	}
	r.immersion = &r.waters.sheets[index]
	height, own, e := r.level.Waters[index].Height, rgb.Vector(r.waterLook(index).Colour), r.environment
	r.view.far = min(r.view.far, murkyView)
	left := max(math.Exp2((eye.Z-height)/lightHalf), leastLight)
	lit := geom.V3(own.X*(e.Ambient.R+e.Sun.R/2), own.Y*(e.Ambient.G+e.Sun.G/2), own.Z*(e.Ambient.B+e.Sun.B/2)).Scale(left)
	r.veil = veil{Mist: asset.Mist{Half: murkHalf, Height: height, Depth: thinnestVeil}, low: rgb.Colour(lit.Scale(murkLow)), high: rgb.Colour(lit.Scale(murkHigh))}

	tint := geom.V3(1, 1, 1).Lerp(own.Scale(1/max(own.X, own.Y, own.Z, 0.01)), waterTint).Scale(left)
	for _, l := range [...]*asset.Light{&e.Sun, &e.Ambient} {
		l.R, l.G, l.B = l.R*tint.X, l.G*tint.Y, l.B*tint.Z
	}
}
