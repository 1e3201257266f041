package main

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/cycad-engine/cycad/cmd/internal/cli"
	"github.com/cycad-engine/cycad/cmd/internal/session"
	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/render"
)

const defaultViews, maxViews = 5, 1000

// view is an eye, in metres, and the way it looks, in degrees.
type view struct {
	eye            geom.Vec3
	heading, pitch float64
}

// UnmarshalText reads X,Y,Z,HEADING, with or without a pitch after it.
func (v *view) UnmarshalText(text []byte) error {
	form := "X,Y,Z,HEADING"
	if strings.Count(string(text), ",") > strings.Count(form, ",") {
		form += ",PITCH"
	}
	numbers, err := cli.Numbers(text, form)
	if err == nil {
		numbers = append(numbers, 0)
		*v = view{geom.V3(numbers[0], numbers[1], numbers[2]), numbers[3], numbers[4]}
	}
	return err
}

// MarshalText writes the view as its flag takes it.
func (v *view) MarshalText() ([]byte, error) { return []byte(v.String()), nil } //nolint:unparam // the interface has an error

func (v *view) String() string {
	return fmt.Sprintf("%.2f,%.2f,%.2f,%.4g,%.4g", v.eye.X, v.eye.Y, v.eye.Z, v.heading, v.pitch)
}

func (v *view) rotation() geom.Quat {
	return geom.Orient(geom.Radians(v.heading), geom.Radians(v.pitch), 0)
}

// show turns a scene of the player's into one from the view.
func (v *view) show(scene *render.Scene) *render.Scene {
	session.LeavePlayer(scene, v.eye)
	scene.Camera.Rotation = v.rotation()
	return scene
}

// advanced returns the view some metres further on, as high above the ground, and turned by some degrees.
func (v *view) advanced(terrain *asset.Terrain, metres, degrees float64) view {
	next := view{v.eye.AddScaled(geom.Facing(geom.Radians(v.heading)).At(0), metres), v.heading + degrees, v.pitch}
	if terrain != nil {
		here, onHere := terrain.Height(v.eye.XY())
		if there, onThere := terrain.Height(next.eye.XY()); onHere && onThere {
			next.eye.Z += there - here
		}
	}
	return next
}

// viewFlags choose a level, and the places from which it is timed.
type viewFlags struct {
	Level string `arg:"" help:"${level}"`
	session.Flags
	View  cli.List[view] `xor:"views" placeholder:"X,Y,Z,HEADING" help:"An eye and its heading in degrees; a pitch may follow. May be repeated."`
	Views *cli.Count     `xor:"views" placeholder:"N" help:"Use the player's view and seeded standing places, this many in all (default 5)."`
}

// open starts the level, which the caller must close, and finds the views.
func (f *viewFlags) open(out *cli.Streams) (*session.Session, []view, error) {
	count := *cmp.Or(f.Views, new(cli.Count(defaultViews)))
	if err := cli.Within("--views", count, 1, maxViews); err != nil {
		return nil, nil, err
	}
	run, err := session.Open(session.Setup{Level: f.Level, Flags: f.Flags}, out)
	if err != nil || len(f.View) > 0 {
		return run, f.View, err
	}
	views, err := standingViews(run.Game, int(count))
	if err != nil {
		run.Close()
		return nil, nil, err
	}
	return run, views, nil
}

// standingViews returns the player's first view, then views chosen by the game's seed from dry, gentle,
// clear ground near the level's objects, which is where a level is meant to be seen from.
func standingViews(game *systems.Game, count int) ([]view, error) {
	const (
		triesPerView = 1000
		spread       = 40.0 // metres from an object
	)
	camera := game.Watch().Scene(1, 0, 0).Camera
	views := []view{{eye: camera.Eye, heading: geom.Degrees(camera.Rotation.Heading())}}
	landmarks := []geom.Vec3{camera.Eye}
	for _, object := range game.World.Level.Objects {
		if len(ecs.BoxesOf(object.Prefab)) > 0 {
			landmarks = append(landmarks, object.Transform.Position)
		}
	}
	chance := rand.New(rand.NewPCG(game.World.Seed(), 0))
	for try := 0; len(views) < count; try++ {
		if try == count*triesPerView {
			return nil, fmt.Errorf("found only %d of %d places to stand; give some with --view", len(views), count)
		}
		offset := geom.Facing(chance.Float64() * 2 * math.Pi).Scale(chance.Float64() * spread)
		if eye, ok := standAt(game, landmarks[chance.IntN(len(landmarks))], offset); ok {
			views = append(views, view{eye: eye, heading: float64(chance.IntN(360))})
		}
	}
	return views, nil
}

// standAt returns the eye of one who stands at an offset from a landmark.
func standAt(game *systems.Game, landmark geom.Vec3, offset geom.Vec2) (eye geom.Vec3, ok bool) {
	const (
		aloft     = 4.0  // metres from the terrain at which a landmark is taken to stand on something else
		eyeHeight = 1.65 // metres
		elbowRoom = 1.0  // metres
		gentle    = 0.8  // the least upward part of the ground's normal
	)
	terrain := game.World.Level.Terrain
	if terrain == nil {
		return eye, false
	}
	place := landmark.XY().Add(offset)
	if under, _ := terrain.Height(landmark.XY()); math.Abs(landmark.Z-under) > aloft { // as in a cave: stand within sight of it
		from, to := landmark.Add(geom.V3(0, 0, eyeHeight)), place.At(landmark.Z+eyeHeight)
		_, hidden := game.Physics().Ray(from, to, ecs.Filter{})
		floor, found := game.Physics().Ray(to, place.At(landmark.Z-aloft), ecs.Filter{})
		return floor.Point.Add(geom.V3(0, 0, eyeHeight)), !hidden && found && floor.Normal.Z >= gentle
	}
	ground, onTerrain := terrain.Height(place)
	water, wet := game.Physics().Water(place)
	eye = place.At(ground + eyeHeight)
	return eye, onTerrain && !(wet && water > ground) && terrain.Normal(place).Z >= gentle &&
		len(game.Physics().OverlapSphere(nil, eye, elbowRoom, ecs.Filter{})) == 0
}
