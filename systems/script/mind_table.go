package script

import (
	"fmt"
	"maps"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/ecs/asset"
	"github.com/cycad-engine/cycad/ecs/geom"
)

// maxMindTables bounds the different minds that a program keeps tables for. Past it, they are made anew.
const maxMindTables = 4096

// mindTables holds the tables of thing.mind. Creatures with equal minds share one.
type mindTables struct {
	// byContent is saved, as scripts can hold the tables. Its keys spell out the values, so an edited mind gets a new table.
	byContent map[string]*lua.LTable
	// byEntity is a cache.
	byEntity map[ecs.ID]mindTable
}

// mindTable is a table and the values that it was made from.
type mindTable struct {
	table *lua.LTable
	mindValues
}

// mindValues is the part of a mind that scripts see.
type mindValues struct {
	mindScalars
	traits, playerOpinion map[string]float64
}

type mindScalars struct {
	carnivore, solitary                        bool
	sight, fieldOfView, hearing, smell, memory float64
}

func valuesOf(m *asset.Mind) mindValues {
	return mindValues{mindScalars{m.Carnivore, m.Solitary, m.Sight, m.FieldOfView, m.Hearing, m.Smell, m.Memory}, m.Traits, m.PlayerOpinion}
}

func (v mindValues) equal(other mindValues) bool {
	return v.mindScalars == other.mindScalars && maps.Equal(v.traits, other.traits) && maps.Equal(v.playerOpinion, other.playerOpinion)
}

// mindOf returns thing.mind.
func (p *program) mindOf(id ecs.ID) lua.LValue {
	mind := ecs.Minds.Get(p.world, id)
	if mind == nil {
		return lua.LNil
	}
	values := valuesOf(mind)
	if cached, ok := p.minds.byEntity[id]; ok && cached.equal(values) {
		return cached.table
	}
	key := fmt.Sprintf("%v %v %v", values.mindScalars, values.traits, values.playerOpinion)
	table := p.minds.byContent[key]
	if table == nil {
		if len(p.minds.byContent) >= maxMindTables {
			p.minds = mindTables{}
		}
		table = p.newMindTable(values)
		put(&p.minds.byContent, key, table)
	}
	values.traits, values.playerOpinion = maps.Clone(values.traits), maps.Clone(values.playerOpinion)
	put(&p.minds.byEntity, id, mindTable{table, values})
	return table
}

func (p *program) newMindTable(m mindValues) *lua.LTable {
	numbers := func(values map[string]float64) *lua.LTable {
		t := p.box.NewTable()
		for name, value := range values {
			t.RawSetString(name, lua.LNumber(value))
		}
		return t
	}
	diet := "plants"
	if m.carnivore {
		diet = "meat"
	}
	t := numbers(map[string]float64{"sight": m.sight, "field_of_view": geom.Degrees(m.fieldOfView), "hearing": m.hearing, "smell": m.smell, "memory": m.memory})
	t.RawSetString("diet", lua.LString(diet))
	t.RawSetString("solitary", lua.LBool(m.solitary))
	t.RawSetString("traits", numbers(m.traits))
	t.RawSetString("player_opinion", numbers(m.playerOpinion))
	return t
}
