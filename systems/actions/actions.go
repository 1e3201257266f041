// Package actions carries out the built-in actions, whoever asks for them: a trigger, a script or a program.
// Package asset declares them. Those that another plugin serves have a Bind function each, for that plugin to call.
package actions

import (
	"cmp"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/systems/render"
)

// Effects holds what actions have done to the picture as a whole, and moves on the effects that last.
type Effects struct {
	world *ecs.World
	saved effectState
	// environment is the level's as saved.Air changes it, or nil if that changes nothing.
	environment *asset.Environment
	overlay     asset.ShowPicture
}

type effectState struct {
	Air airState `cbor:"Air"`
	// Waters is empty, or has an entry for each of the level's.
	Waters  []waterState  `cbor:"Waters"`
	Overlay *pictureState `cbor:"Overlay,omitempty"`
	// Picture is set only by a format 1 save.
	Picture *triggerStep `cbor:"Picture,omitempty"`
}

// New binds the actions that need no other plugin, in a world that has yet to be populated.
func New(w *ecs.World) *Effects {
	e := &Effects{world: w}
	ecs.Register(w, "triggers/look", &e.saved)
	addModels(w)
	ecs.BindAction(w, win)
	ecs.BindAction(w, checkpoint)
	ecs.BindAction(w, addToFigure)
	ecs.BindAction(w, wait)
	ecs.BindAction(w, showText)
	ecs.BindAction(w, hint)
	ecs.BindAction(w, spawn)
	ecs.BindAction(w, remove)
	ecs.BindAction(w, setComponent)
	ecs.BindAction(w, setScale)
	ecs.BindAction(w, show)
	ecs.BindAction(w, animate)
	ecs.BindAction(w, e.showPicture)
	ecs.BindAction(w, e.setAir)
	ecs.BindAction(w, e.setWater)
	return e
}

// System returns the part of the tick that ages texts, turns flip-books and changes the weather. It belongs before triggers.
func (e *Effects) System() ecs.System {
	w := e.world
	return ecs.System{
		Name:  "actions",
		Start: func() { ecs.MissionOf(w) }, // the player has one from the first tick
		Step: func() {
			ageNotices(ecs.MissionOf(w))
			stepFlipbooks(w)
			if e.saved.Air.Weather.underWay(w.Time() - 2*ecs.TickSeconds) { // the last tick makes the change whole
				e.environment = e.changedAir()
			}
		},
		Loaded: func() {
			e.environment = e.changedAir()
			e.matchWaters()
			e.restorePicture()
		},
	}
}

// Show adds to a scene what actions have done to the air, the water and the view.
func (e *Effects) Show(scene *render.Scene) {
	if e.environment != nil {
		scene.Environment = e.environment
	}
	set(&scene.Zoom, e.saved.Air.Zoom)
	for _, water := range e.saved.Waters {
		scene.Waters = append(scene.Waters, render.WaterLook{Hidden: water.Hidden, Colour: water.Colour})
	}
}

// Environment returns the level's light and air as actions have left them. Do not change it.
func (e *Effects) Environment() *asset.Environment {
	return cmp.Or(e.environment, &e.world.Level.Environment)
}

// Overlay returns the picture that lies over the view. It has no texture if there is none.
func (e *Effects) Overlay() asset.ShowPicture { return e.overlay }

// set copies a setting, if it is given.
func set[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// triggerStep is how a format 1 save refers to an action in progress.
type triggerStep struct {
	Trigger string `cbor:"Trigger"`
	Step    int    `cbor:"Step"`
}

// in returns the action that is referred to, or nil if the level has none such.
func (ref *triggerStep) in(level *asset.Level) asset.Action {
	for _, t := range level.Triggers {
		if t.Name == ref.Trigger && ref.Step >= 0 && ref.Step < len(t.Do) {
			return t.Do[ref.Step]
		}
	}
	return nil
}
