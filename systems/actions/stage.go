package actions

import (
	"errors"
	"fmt"
	"slices"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems/render"
)

// movingButtons are those that go with walking.
const movingButtons = ecs.Jump | ecs.Crouch | ecs.Walk | ecs.Sprint

// Stage carries out the actions that take the view, the controls or the pace of the game from the player.
type Stage struct {
	world *ecs.World
	saved stageState
}

type stageState struct {
	// Camera is the path of the view, while it has one.
	Camera    *journey `cbor:"Camera,omitempty"`
	NoMove    bool     `cbor:"NoMove,omitempty"`
	NoLook    bool     `cbor:"NoLook,omitempty"`
	NoButtons bool     `cbor:"NoButtons,omitempty"`
	// UsualSpeedAt, unless zero, is the tick in which the game's speed goes back to the usual.
	UsualSpeedAt int64 `cbor:"UsualSpeedAt,omitempty"`
}

// NewStage binds the actions "camera", "controls" and "game_speed".
func NewStage(w *ecs.World) *Stage {
	s := &Stage{world: w}
	ecs.Register(w, "stage", &s.saved)
	ecs.BindAction(w, s.moveCamera)
	ecs.BindAction(w, s.setControls)
	ecs.BindAction(w, s.setSpeed)
	return s
}

// System returns the part of the tick that moves the camera and blocks input. It belongs before all that read input.
func (s *Stage) System() ecs.System { return ecs.System{Name: "stage", Step: s.step} }

// Show puts a scene's camera on its path, and takes out the player's body, which is made to be seen only from its own eyes.
func (s *Stage) Show(scene *render.Scene) {
	if path := s.saved.Camera; path != nil {
		at := path.at(path.seconds(s.world))
		scene.Camera.Eye, scene.Camera.Rotation = at.Position, at.Rotation
		scene.Things = slices.DeleteFunc(scene.Things, func(thing render.Thing) bool { return thing.FollowsView || thing.ShadowOnly })
	}
}

func (s *Stage) step() {
	w, state := s.world, &s.saved
	if path := state.Camera; path != nil {
		path.pass(path.seconds(w))
		if len(path.Ahead) == 0 {
			state.Camera = nil
		}
	}
	if state.UsualSpeedAt != 0 && w.Tick() >= state.UsualSpeedAt {
		ecs.MissionOf(w).Speed, state.UsualSpeedAt = 0, 0
	}
	input, watching := &w.Input, state.Camera != nil
	if watching || state.NoMove {
		input.Forward, input.Right = 0, 0
		input.Held, input.Pressed = input.Held&^movingButtons, input.Pressed&^movingButtons
	}
	if watching || state.NoLook {
		input.Turn, input.Tilt = 0, 0
	}
	if watching || state.NoButtons {
		input.Held, input.Pressed = input.Held&movingButtons, input.Pressed&movingButtons
		input.Wheel, input.Mods = 0, ecs.ModInput{Choice: input.Mods.Choice}
	}
}

func (s *Stage) moveCamera(_ *ecs.ActionCall, a asset.MoveCamera) error {
	if !(&asset.Path{Stops: a.Stops}).InOrder() {
		return errOutOfOrder
	}
	s.saved.Camera = nil
	if len(a.Stops) > 0 {
		view, _ := ecs.ViewOf(s.world)
		frames := fillStops(geom.Pose(view.Eye, view.Rotation()), a.Stops)
		first := frames[0]
		first.Seconds = 0
		s.saved.Camera = &journey{Began: s.world.Tick(), From: first, Ahead: frames}
	}
	return nil
}

func (s *Stage) setControls(_ *ecs.ActionCall, a asset.SetControls) error {
	forbid := func(forbidden, allowed *bool) {
		if allowed != nil {
			*forbidden = !*allowed
		}
	}
	forbid(&s.saved.NoMove, a.Move)
	forbid(&s.saved.NoLook, a.Look)
	forbid(&s.saved.NoButtons, a.Buttons)
	if breath := ecs.Breaths.Get(s.world, ecs.PlayerID); breath != nil {
		set(&breath.CanSprint, a.Sprint)
		set(&breath.CanSwim, a.Swim)
	}
	return nil
}

func (s *Stage) setSpeed(_ *ecs.ActionCall, a asset.SetGameSpeed) error {
	if !(a.Speed >= asset.MinGameSpeed && a.Speed <= asset.MaxGameSpeed) {
		return fmt.Errorf("speed must be from %v to %v, not %v", asset.MinGameSpeed, asset.MaxGameSpeed, a.Speed)
	}
	if !geom.Finite(a.Seconds) {
		return errors.New("seconds must be a finite number")
	}
	ecs.MissionOf(s.world).Speed, s.saved.UsualSpeedAt = a.Speed, endTick(s.world, a.Seconds*a.Speed)
	return nil
}

// endTick returns the tick that is some seconds from now, and never this one. No seconds give zero, for no end.
func endTick(w *ecs.World, seconds float64) int64 {
	const longest = 1e9 // seconds; it keeps the sum from overflowing
	if !(seconds > 0) {
		return 0
	}
	return w.Tick() + max(1, int64(min(seconds, longest)*ecs.TickRate+0.5))
}
