package main

import (
	"fmt"
	"math"
	"strings"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
	"github.com/cycad-engine/cycad/systems"
	"github.com/cycad-engine/cycad/systems/script"
)

const (
	incubationTicks = 2 * ecs.TickRate
	eggRock         = 0.3 // radians to each side, just before it hatches
	rockPerTick     = 0.4 // radians of the rocking's cycle
)

// Exhibit is a component with keys. This declaration alone gives it to TOML, the editor, Lua and saves.
type Exhibit struct {
	Price  int `key:"price" range:"0,100000" help:"What it costs to build or hatch."`
	Appeal int `key:"appeal" range:"0,1000" help:"What it earns each second, while alive and penned."`
}

// Egg is an animal to be.
type Egg struct {
	Species string
	Ticks   int
}

// Hatch is an action. The mouse, Lua's cycad.act and a level's triggers all go through it.
type Hatch struct {
	Species string     `key:"species,required" names:"species" help:"What hatches."`
	At      geom.Place `key:"position,required" unit:"metres" help:"Where the egg is laid."`
}

// Hatched is the event of an animal leaving its egg.
type Hatched struct {
	Animal  ecs.ID
	Species string
}

var (
	exhibits = ecs.NewComponent[Exhibit]("park:exhibit", ecs.Help("Something that the park buys."))
	eggs     = ecs.NewComponent[Egg]("park:egg")
	hatched  = ecs.NewEvent[Hatched]("park:hatched")
	animals  = ecs.NewQuery2(exhibits, ecs.Healths)

	_ = asset.NewAction("park:hatch", "Lays an egg, which soon hatches.", Hatch{})

	luaHatched = script.Event("park:hatched", "An animal has left its egg.", hatched)
	luaPay     = script.Function("park:pay", script.Changes, "Gives the keeper money.", pay)
)

type payment struct {
	Dollars int `range:"0,100000"`
}

func pay(call script.Call, p payment) (script.Nothing, error) {
	for _, k := range keepers.All(call.World) {
		k.Money += p.Dollars
	}
	return script.Nothing{}, nil
}

func (p park) layEgg(call *ecs.ActionCall, h Hatch) (err error) {
	at := geom.At(p.world.Level.Terrain.Resolve(h.At))
	call.Made, err = p.world.Spawn("park:egg", "egg", at, eggs.With(Egg{Species: h.Species}))
	return err
}

func (p park) incubate() {
	w := p.world
	for id, egg := range eggs.All(w) {
		egg.Ticks++
		at := ecs.Transforms.Get(w, id)
		at.Rotation = geom.Orient(0, 0, eggRock*float64(egg.Ticks)/incubationTicks*math.Sin(rockPerTick*float64(egg.Ticks)))
		if egg.Ticks < incubationTicks {
			continue
		}
		species, place := egg.Species, geom.Pose(at.Position, geom.Yaw(2*math.Pi*w.Rand.Float64()))
		_, name, _ := strings.Cut(species, ":")
		w.Remove(id)
		animal, err := w.Act(asset.Spawn{Prefab: species, Name: name, Transform: place, OnGround: true})
		if err != nil {
			for _, k := range keepers.All(w) {
				k.note(err)
			}
			continue
		}
		hatched.Send(w, Hatched{animal, species})
	}
}

// eachAnimal visits the living animals, and says of each whether it is fenced in.
func (p park) eachAnimal(visit func(id ecs.ID, e *Exhibit, penned bool)) {
	penned := p.penned()
	animals.Each(p.world, func(id ecs.ID, e *Exhibit, health *ecs.Health) {
		if !health.Dead {
			visit(id, e, penned(ecs.Transforms.Get(p.world, id).Position.XY()))
		}
	})
}

func (p park) countTakings() {
	if p.world.Tick()%ecs.TickRate != 0 {
		return
	}
	income := 0
	p.eachAnimal(func(_ ecs.ID, e *Exhibit, penned bool) {
		if penned {
			income += e.Appeal
		}
	})
	for _, k := range keepers.All(p.world) {
		k.Income, k.Money, k.Score = income, k.Money+income, k.Score+income
	}
}

// listAnimals gives the rows of the pause menu's page.
func listAnimals(game *systems.Game) []systems.Row {
	rows := []systems.Row{{Text: "In the park", Heading: true}}
	park{world: game.World}.eachAnimal(func(id ecs.ID, e *Exhibit, penned bool) {
		state := "is loose, and earns nothing"
		if penned {
			state = fmt.Sprintf("earns $%d a second", e.Appeal)
		}
		rows = append(rows, systems.Row{Text: "A " + game.World.Name(id) + " " + state + "."})
	})
	rows = append(rows, systems.Row{Text: "For sale", Heading: true})
	for _, t := range tools[fenceTool+1:] {
		rows = append(rows, systems.Row{Text: t.label, Press: t.button})
	}
	return rows
}
