package script

import (
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"fmt"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/ecs/schema"
	"github.com/cycad-engine/cycad/formats/tomlfile"
	"github.com/cycad-engine/cycad/mods"
	"github.com/cycad-engine/cycad/mods/levels"
	"github.com/cycad-engine/cycad/mods/store"
)

const (
	// maxSpawned bounds the things in a world beyond the level's own.
	maxSpawned = 2500
	// The scales that cycad.spawn takes.
	minSpawnScale, maxSpawnScale = 0.05, 20
)

// readAction reads an action from its keys.
func (c *call) readAction(document schema.Document) asset.Action {
	name, _ := document.Get(asset.Actions.Key).(string)
	if asset.Actions.Named(strings.ToLower(strings.TrimSpace(name))) == nil {
		names := asset.Actions.Names()
		c.fail("action must be one of %s, not %.40q%s", strings.Join(names, ", "), name, tomlfile.Suggest(name, names))
	}
	catalogue, ok := c.world.Catalogue.(*mods.Catalogue)
	if !ok {
		c.fail("this game has no mods")
	}
	action, err := levels.ReadAction(catalogue.Store, c.home(catalogue), playResolver{c}, fmt.Sprintf("action %q", name), document)
	if err != nil {
		c.fail("%v", err)
	}
	return action
}

// countNames counts the texts in a value of a document. Each may cost a search of the world.
func countNames(value any) (count int) {
	switch value := value.(type) {
	case string:
		return 1
	case []any:
		for _, item := range value {
			count += countNames(item)
		}
	case schema.Document:
		for _, entry := range value {
			count += countNames(entry.Value)
		}
	}
	return count
}

// run carries out an action whose arguments the caller has read and checked, and returns no results.
func (c *call) run(action asset.Action) int {
	call := ecs.ActionCall{World: c.world}
	c.finish(ecs.None, call.Run(action))
	return 0
}

// finish raises an action's error, and takes back what it made if the world is full.
func (c *call) finish(made ecs.ID, err error) ecs.ID {
	if err != nil {
		c.fail("%v", err)
	}
	if made != ecs.None && ecs.Identities.Len(c.world) > 1+len(c.world.Level.Objects)+maxSpawned {
		for _, id := range ecs.Identities.Info().IDs(c.world) {
			if id >= made { // the parts of an assembly come after its body
				c.world.Remove(id)
			}
		}
		c.fail("there are already %d spawned things; remove some", maxSpawned)
	}
	return made
}

// runAction is cycad.act.
func runAction(c *call) int {
	document := c.table()
	c.post()
	c.charge(spawnFuel + ecs.Identities.Len(c.world)/8*countNames(document))
	action := c.readAction(document)
	if direct, ok := action.(asset.Direct); ok {
		for _, name := range slices.Sorted(maps.Keys(direct.Behaviours)) {
			c.knownBehaviour(strings.ToLower(name))
		}
	}
	return c.give(c.handle(c.finish(c.world.Act(action))))
}

// prefabName reads the name of a prefab, or a thing that stands for its own.
func (c *call) prefabName() string {
	if c.peek().Type() != lua.LTUserData {
		return c.assetName(c.text())
	}
	name := c.world.PrefabNameOf(c.thing())
	if name == "" {
		c.expected("the name of a prefab, or a thing that was made from one")
	}
	c.charge(len(c.world.Level.Objects) / 8)
	return name
}

func spawn(c *call) int {
	name, at, o := c.prefabName(), c.place(), c.options("name", "heading", "scale")
	place := geom.Transform{Position: at.at, Rotation: geom.Yaw(geom.Radians(o.number("heading", 0))), Scale: o.number("scale", 0)}
	if scale := o.number("scale", 1); scale < minSpawnScale || scale > maxSpawnScale {
		c.fail("scale must be from %v to %v", minSpawnScale, maxSpawnScale)
	}
	c.charge(spawnFuel)
	call := ecs.ActionCall{World: c.world}
	err := call.Run(asset.Spawn{Prefab: name, Name: o.text("name", ""), Transform: place, OnGround: at.onGround})
	return c.give(c.handle(c.finish(call.Made, err)))
}

func teleport(c *call) int {
	id, to := c.thing(), c.place()
	action := asset.Teleport{Thing: id.Ref(), Position: new(to.at.Place()), Stand: to.onGround}
	if heading := c.options("heading").number("heading", math.Inf(1)); !math.IsInf(heading, 0) {
		action.Rotation = new(geom.Yaw(geom.Radians(heading)))
	}
	c.charge(spawnFuel)
	return c.run(action)
}

func strike(c *call) int {
	const fastest = 100 // metres a second
	id := c.thing()
	c.charge(rayFuel)
	impulse := geom.V3(c.number(), c.number(), c.number()).Limit(fastest * c.mass(id))
	if impulse == (geom.Vec3{}) {
		return 0 // a push with no impulse would stop it
	}
	return c.run(asset.Push{Thing: id.Ref(), Impulse: impulse, StaysFixed: true})
}

func hide(c *call) int {
	action := asset.Show{Things: []string{c.thing().Ref()}, To: asset.On}
	if c.flag() {
		action.To = asset.Off
	}
	return c.run(action)
}

func hurt(c *call) int {
	action := asset.SetHealth{Thing: c.thing().Ref(), Damage: max(0, c.number()), StaysDead: true}
	if !c.absent() {
		action.Attacker = c.thing().Ref()
	}
	c.post()
	return c.run(action)
}

// soundName adds the program's mod, or else base, to a name that has none and is not one of the level's own.
func (c *call) soundName(name string, kind asset.SoundKind) (full string, found bool) {
	c.charge(rayFuel)
	for _, full := range []string{name, c.mod + ":" + name, store.BaseID + ":" + name} {
		if ecs.FindSound(c.world, kind, full) != nil {
			return full, true
		}
	}
	return name, false
}

func playSound(c *call) int {
	play := asset.Play{Tag: c.text()}
	if !c.atOptions() && !c.absent() {
		if at := c.place(); at.thing != ecs.None {
			play.On = at.thing.Ref()
		} else {
			play.At = new(at.at.Place())
		}
	}
	o := c.options("gain", "loop", "kind")
	kinds := []string{asset.EffectSound: "effect", asset.SpeechSound: "speech", asset.MusicSound: "music", asset.AmbientSound: "ambient"}
	kind := slices.Index(kinds, o.text("kind", "effect"))
	if kind < 0 {
		c.fail("kind must be one of %s", strings.Join(kinds, ", "))
	}
	gain := geom.Clamp(o.number("gain", 0), -100, 20)
	play.Kind, play.Gain, play.Loop = asset.SoundKind(kind), [2]float64{gain, gain}, o.flag("loop")
	var found bool
	play.Sound, found = c.soundName(play.Tag, play.Kind)
	if !found {
		c.fail("there is no sound %q", play.Sound)
	}
	c.post()
	return c.run(play)
}

func stopSound(c *call) int {
	const silence = -60 // decibels
	fade := asset.Fade{Sound: c.text()}
	if seconds := c.numberOr(0); seconds > 0 {
		fade.Rate = silence / max(seconds, ecs.TickSeconds)
	}
	c.post()
	c.run(fade)
	// A sound that an action began is known only by its full name.
	if full, _ := c.soundName(fade.Sound, asset.EffectSound); full != fade.Sound {
		fade.Sound = full
		c.run(fade)
	}
	return 0
}

func showNotice(c *call) int {
	text := asset.ShowText{Text: c.withKeys(c.textUpTo(longestText))}
	if c.peek() != lua.LNil {
		text.Seconds = max(asset.Instant, c.number())
	}
	return c.run(text)
}

// ofSpawnedCopy reports whether a trigger is one that a copy of an assembly has brought along.
func (c *call) ofSpawnedCopy(trigger string) bool {
	for i, letter := range trigger {
		if letter != '/' {
			continue
		}
		prefab := c.world.Prefab(c.search(trigger[:i]))
		if prefab != nil && prefab.Parts != nil && slices.ContainsFunc(prefab.Parts.Triggers, func(t asset.Trigger) bool { return t.Name == trigger[i+1:] }) {
			return true
		}
	}
	return false
}

func fireTrigger(c *call) int {
	fire := asset.Fire{Trigger: c.text()}
	if !c.absent() {
		fire.Subject = c.thing().Ref()
	}
	var names []string
	for _, trigger := range c.world.Level.Triggers {
		names = append(names, trigger.Name)
	}
	c.charge(len(names))
	if !slices.Contains(names, fire.Trigger) && !c.ofSpawnedCopy(fire.Trigger) {
		c.fail("the level has no trigger %q%s", fire.Trigger, tomlfile.Suggest(fire.Trigger, names))
	}
	c.post()
	return c.run(fire)
}
