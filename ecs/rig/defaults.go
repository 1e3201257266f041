package rig

import (
	"cmp"
	"math"

	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// Defaults for what a build leaves out.
const (
	// walkPace and runPace are speeds over the square root of gravity times hip height. Animals
	// of any size break into a run at about 0.7 of that.
	walkPace, runPace = 0.42, 2.2
	// heavyMass is the mass, in kilograms, at which the default run is half that of a light animal.
	heavyMass = 5000.0
	// turnPace is the fastest turn, in radians, in the time that a leg takes to swing one radian.
	turnPace = 0.75
	// density is kilograms in each cubic metre of hit box, about half of which is air.
	density = 420.0
	gravity = 10.0
	// leapHeight and leapLength are those of an animal of up to agileMass, in hip heights. From groundedMass it has none. Both masses are in kilograms.
	leapHeight, leapLength  = 1.9, 5.5
	agileMass, groundedMass = 100.0, 1500.0
	// liftShare is the share of its own mass that an animal lifts.
	liftShare = 1.0 / 6
	// defaultGape is in radians.
	defaultGape = 0.65
)

// complete fills in the numbers that a build leaves at zero.
func complete(build *asset.Build, model *asset.Model) {
	fill := func(v *float64, with float64) {
		if *v == 0 {
			*v = with
		}
	}
	volume := 0.0
	for _, part := range build.Rig.Boxes {
		volume += 8 * part.Box.Half.X * part.Box.Half.Y * part.Box.Half.Z
	}
	completeMedium(build, model, volume)
	pace := math.Sqrt(gravity * build.Rig.HipHeight)
	fill(&build.Length, model.Bounds().Size().Y)
	fill(&build.Mass, density*volume)
	fill(&build.RunSpeed, max(build.WalkSpeed, pace*max(2*walkPace, runPace/(1+build.Mass/heavyMass))))
	fill(&build.WalkSpeed, min(build.RunSpeed, pace*walkPace))
	spring := build.Rig.HipHeight * geom.Smoothstep(math.Log(groundedMass), math.Log(agileMass), math.Log(build.Mass))
	fill(&build.LeapHeight, leapHeight*spring)
	fill(&build.LeapLength, leapLength*spring)
	fill(&build.LiftMass, liftShare*build.Mass)
	fill(&build.TurnRate, turnPace*gravity/pace*2/float64(len(build.Rig.Legs)))
}

// completeMedium fills in the mass and speeds of a flier or swimmer, where the build leaves them out.
func completeMedium(build *asset.Build, model *asset.Model, volume float64) {
	const (
		flierDensity      = 150.0     // kilograms in each cubic metre of hit box
		cruising, diving  = 1.15, 1.8 // times the square root of gravity times span, and times that
		easySwim, sprint  = 0.2, 0.8  // times the square root of gravity times length
		swimmerTurn       = 1.1       // radians in the time that it takes to fall half its length
		leglessWalk, slow = 0.1, 0.5  // shares of the easy pace in the air, and of the fastest
	)
	size := model.Bounds().Size()
	switch build.Moves {
	case asset.Flies:
		build.Mass = cmp.Or(build.Mass, flierDensity*volume)
		usual := cruising * math.Sqrt(gravity*max(size.X, size.Y))
		if build.RunSpeed > 0 {
			usual = geom.Clamp(usual, slow*slow*build.RunSpeed, build.RunSpeed/math.Sqrt(diving))
		}
		build.FlySpeed = cmp.Or(build.FlySpeed, usual)
		build.RunSpeed = cmp.Or(build.RunSpeed, max(build.WalkSpeed, diving*build.FlySpeed))
		if len(build.Rig.Legs) == 0 {
			build.WalkSpeed, build.TurnRate = cmp.Or(build.WalkSpeed, leglessWalk*build.FlySpeed), cmp.Or(build.TurnRate, math.Pi)
		}
	case asset.Swims:
		pace := math.Sqrt(gravity * size.Y)
		build.RunSpeed = cmp.Or(build.RunSpeed, max(build.WalkSpeed, sprint*pace))
		build.WalkSpeed = cmp.Or(build.WalkSpeed, min(build.RunSpeed, easySwim*pace))
		build.TurnRate = cmp.Or(build.TurnRate, swimmerTurn*gravity/pace)
	case asset.Walks:
	}
}
