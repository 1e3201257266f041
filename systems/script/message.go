package script

import (
	"cmp"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/cycad-engine/cycad/ecs"
	"github.com/cycad-engine/cycad/mods/sandbox"
)

// defaultMessageRange is how far a message carries, in metres.
const defaultMessageRange = 60

// message is what an animal tells its kin.
type message struct {
	From  ecs.ID  `cbor:"From"`
	Range float64 `cbor:"Range"`
	// Topic is mod:name, and Sender the mod whose script sent it. Saves of format 1 have no mod in either.
	Topic  string       `cbor:"Topic"`
	Sender string       `cbor:"Sender,omitempty"`
	Data   sandbox.Data `cbor:"Data"`
}

// topicOwner returns the mod that a program's topics belong to. A level's script shares them with its mod.
func (p *program) topicOwner() string { return cmp.Or(p.mod, p.id) }

func tell(c *call) int {
	c.post()
	c.charge(ecs.AIStates.Len(c.world))
	m := message{From: c.animal().id, Topic: c.text(), Sender: c.topicOwner(), Data: c.payload(), Range: c.numberOr(defaultMessageRange)}
	if !strings.Contains(m.Topic, ":") {
		m.Topic = m.Sender + ":" + m.Topic
	}
	c.state.Messages = append(c.state.Messages, m)
	return 0
}

// sendMessages delivers each message to the sender's kin. A program sees its own topics without their mod.
func sendMessages(p *program, n pending, emit emitter) {
	w := p.world
	for _, m := range n.messages {
		topic := lua.LString(strings.TrimPrefix(m.Topic, p.topicOwner()+":"))
		for id, ai := range ecs.AIStates.All(w) {
			from := ecs.Transforms.Get(w, m.From)
			if from != nil && id != m.From && p.position(id).Dist(from.Position) <= m.Range && ecs.Kin(w, id, m.From) && ai.Thinking(w, id) {
				emit(scope{animal: id, foreign: m.Sender != p.topicOwner()}, p.handle(id), topic, p.box.Thaw(m.Data), p.handle(m.From))
			}
		}
	}
}
