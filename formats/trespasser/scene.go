package trespasser

import (
	"cmp"
	"reflect"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/trespasser/groff"
	"github.com/cycad-engine/cycad/formats/trespasser/scn"
)

// saved returns what the scene holds of an object that has a pose, or nil.
func (im *importer) saved(name string) *scn.State {
	if im.scene == nil {
		return nil
	}
	state, err := im.scene.State(name)
	if !im.sceneOK(err) {
		return nil
	}
	if state != nil && state.Lost {
		im.warnf("the scene gives %q a place that is not finite, which means far off the world", name)
	}
	return state
}

// savedOK reports whether err is nil, and otherwise warns. It is for state that a level can start without.
func (im *importer) savedOK(err error) bool {
	if err != nil {
		im.warnf("the level's own settings are used in place of the scene's: %v", err)
	}
	return err == nil
}

// restorePlace puts an object where the scene has it, and hides it if a trigger had done so.
func (im *importer) restorePlace(t *placed, object *asset.Object) {
	if im.scene == nil {
		return
	}
	if !im.scene.Brief || t.moves() || t.is("CAnimal") {
		if state := im.saved(t.name); state != nil {
			object.Transform, object.Hidden = state.Pose, object.Hidden || !state.Visible
		}
	}
	if attached := im.savedAttachment(t); attached != nil && attached.Pose != nil {
		object.Transform = *attached.Pose
	}
}

func (im *importer) savedAttachment(t *placed) *scn.Attached {
	if im.scene == nil || !t.is("CEntityAttached") {
		return nil
	}
	attached, err := im.scene.Attached(t.name, t.moves())
	if !im.savedOK(err) {
		return nil
	}
	return attached
}

// byHandle returns the things by the numbers under which a scene knows them.
func (im *importer) byHandle() map[uint32]*placed {
	things := make(map[uint32]*placed, len(im.things))
	for _, t := range im.things {
		things[groff.Hash(t.name)] = t
	}
	if player := im.first("Player"); player != nil {
		things[groff.Hash(scn.PlayerName)] = player
	}
	return things
}

// savedPhysics returns the scene's magnets and motions, or nil.
func (im *importer) savedPhysics(things map[uint32]*placed) *scn.Physics {
	if im.scene == nil {
		return nil
	}
	saved, err := im.scene.Physics(func(handle uint32) bool { return isLoose(things[handle]) })
	if !im.savedOK(err) {
		return nil
	}
	return saved
}

// restoreThings hands to a trigger of their own the ammunition and the motions that the scene holds, as copies share a prefab.
func (im *importer) restoreThings() {
	if im.scene == nil {
		return
	}
	start, physics := asset.Trigger{Name: "(restore the scene)", When: []asset.Condition{asset.AtStart{}}}, im.savedPhysics(im.byHandle())
	for _, t := range im.things {
		if t.object == noObject {
			continue
		}
		if gun := ecs.Guns.In(t.prefab); gun != nil {
			if rounds, err := im.scene.Rounds(t.name, t.moves()); im.savedOK(err) && rounds != nil && *rounds != gun.Rounds {
				keys := schema.Document{{Key: "rounds", Value: float64(geom.Clamp(*rounds, 0, gun.Capacity))}}
				start.Do = append(start.Do, asset.Set{Things: []string{t.name}, Component: ecs.Magazines.Name, Keys: keys})
			}
		}
		if physics == nil {
			continue
		}
		if velocity, awake := physics.Awake[groff.Hash(t.name)]; awake {
			start.Do = append(start.Do, asset.Push{Thing: t.name, Velocity: velocity, StaysFixed: true})
		}
	}
	if len(start.Do) > 0 {
		im.level.Triggers = append(im.level.Triggers, start)
	}
}

// savedTrigger returns the state that the scene holds of a trigger, or nil.
func (im *importer) savedTrigger(t *placed) *scn.Trigger {
	if im.scene == nil {
		return nil
	}
	layout := scn.TriggerLayout{HasExpression: has[string](t.props, "FireExpression")}
	for class, name := range [...]string{
		scn.SequenceTrigger: "CSequenceTrigger", scn.LocationTrigger: "CLocationTrigger", scn.StartTrigger: "CStartTrigger", scn.TimerTrigger: "CTimerTrigger",
	} {
		if name != "" && t.is(name) {
			layout.Class = scn.TriggerClass(class)
		}
	}
	for _, action := range t.actions() {
		if keepsSwitch(action.Int("ActionType", -1)) {
			layout.Switches++
		}
	}
	saved, err := im.scene.Trigger(t.name, layout)
	if !im.savedOK(err) {
		return nil
	}
	return saved
}

// keepsSwitch reports whether a scene holds a word for each action of a type.
func keepsSwitch(kind int) bool {
	return kind == actionShow || kind == actionHint || kind == actionSwapAI
}

// restoreTrigger starts a trigger in its saved state.
func restoreTrigger(trigger *asset.Trigger, t *placed, saved *scn.Trigger, things map[uint32]*placed) {
	past := asset.TriggerPast{Next: min(saved.Next, len(trigger.Do)), Resume: saved.Resume, Due: saved.Due, Cooldown: saved.Cooldown}
	if stated := t.props.Int("FireCount", -1); saved.Left > max(0, stated) && !t.is("CStartTrigger") {
		trigger.Times = saved.Left
	} else if stated > 0 && saved.Left >= 0 {
		past.Count = max(0, stated-saved.Left)
	}
	past.Fired = past.Count > 0 && (!trigger.OnLast || past.Count >= trigger.Times) || saved.Started
	if saved.UsedUp {
		trigger.Miss = 1
	}
	if saved.Started {
		trigger.Times = max(1, trigger.Times)
		past.Count = trigger.Times
	}
	if t.is("CTimerTrigger") && saved.Phase > 0 {
		past.Phase, past.On = &saved.Phase, saved.High
	}
	for _, handle := range saved.Pressed {
		if key := things[handle]; key != nil && key.isTrigger() {
			past.Pressed = append(past.Pressed, key.name)
		}
	}
	for _, handle := range saved.Inside {
		if visitor := things[handle]; visitor != nil && visitor.is("Player") {
			past.Inside = append(past.Inside, asset.PlayerName)
		} else if visitor != nil && visitor.object != noObject {
			past.Inside = append(past.Inside, visitor.name)
		}
	}
	if !reflect.ValueOf(past).IsZero() {
		trigger.Past = &past
	}
}

// markFired starts as fired the triggers that the scene's expressions remember so.
func (im *importer) markFired(fired map[string]bool) {
	for i := range im.level.Triggers {
		if trigger := &im.level.Triggers[i]; fired[trigger.Name] {
			trigger.Past = cmp.Or(trigger.Past, &asset.TriggerPast{})
			trigger.Past.Fired = true
		}
	}
}
