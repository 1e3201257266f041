package script

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// maxQuestions bounds those that one mod has waiting, and maxChoices the answers to one.
const maxQuestions, maxChoices = 16, 12

// Question is what a script has asked the player. [ecs.ModInput] carries the answer.
type Question struct {
	// Name is mod:name.
	Name    string   `cbor:"Name"`
	Text    string   `cbor:"Text"`
	Choices []string `cbor:"Choices"`
}

// answer is a question and the number of the choice that was made, from 1.
type answer struct {
	Question
	choice int
}

// Question returns the one that is open, if any.
func (h *Host) Question() (question Question, open bool) {
	if len(h.state.Questions) == 0 {
		return Question{}, false
	}
	return h.state.Questions[0], true
}

func ask(c *call) int {
	prefix := c.topicOwner() + ":"
	q := Question{Name: prefix + c.text(), Text: c.withKeys(c.textUpTo(longestText))}
	list, isList := c.take().(*lua.LTable)
	if !isList || list.Len() < 1 || list.Len() > maxChoices {
		c.expected(fmt.Sprintf("a list of 1 to %d texts", maxChoices))
	}
	for i := range list.Len() {
		text, isText := list.RawGetInt(i + 1).(lua.LString)
		if !isText || len(text) > longestName {
			c.fail("choice %d must be a string of at most %d bytes", i+1, longestName)
		}
		q.Choices = append(q.Choices, string(text))
	}
	c.post()
	waiting := 0
	for i, other := range c.state.Questions {
		if other.Name == q.Name {
			c.state.Questions[i] = q
			return 0
		}
		if strings.HasPrefix(other.Name, prefix) {
			waiting++
		}
	}
	if waiting >= maxQuestions {
		c.fail("a mod may have at most %d questions waiting", maxQuestions)
	}
	c.state.Questions = append(c.state.Questions, q)
	return 0
}

// takeAnswer closes the open question if this tick's input answers it.
func (h *Host) takeAnswer() *answer {
	q, open := h.Question()
	choice := h.world.Input.Mods.Choice
	if !open || choice < 1 || choice > len(q.Choices) {
		return nil
	}
	h.state.Questions = h.state.Questions[1:]
	return &answer{q, choice}
}

func sendAnswer(p *program, n pending, emit emitter) {
	if a := n.answer; a != nil {
		emit(scope{}, lua.LString(strings.TrimPrefix(a.Name, p.topicOwner()+":")), lua.LNumber(a.choice), lua.LString(a.Choices[a.choice-1]))
	}
}

// choose is pilot.choose.
func choose(c *call) int {
	const patience = 1 // second
	c.during(patience, func() bool { return len(c.state.Questions) > 0 })
	q, open := c.Question()
	if !open {
		c.fail("no question is open")
	}
	var choice int
	if c.peek().Type() == lua.LTNumber {
		choice = int(c.number())
	} else {
		choice = slices.Index(q.Choices, c.text()) + 1
	}
	if choice < 1 || choice > len(q.Choices) {
		c.expected(`one of "` + strings.Join(q.Choices, `", "`) + `", or its number`)
	}
	c.pilot.controls.Mods.Choice = choice
	c.wait()
	return 0
}
