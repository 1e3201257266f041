package script

import (
	"fmt"
	"strings"
)

const preface = `# Lua API

To look up a function or an event, find it here. [Scripting](scripting.md) and [Minds](minds.md) explain how they fit together.
This page is generated from the declarations that bind the API.

` + "```" + `lua
cycad.on("hurt", function(victim, points)
  if victim == cycad.player then cycad.subtitle("That cost " .. math.ceil(points)) end
end)
` + "```" + `

Units are metres, seconds, kilograms and degrees. A **place** is a thing, a thing's name, the numbers ` + "`x, y`" + ` (the ground
there) or ` + "`x, y, z`, or a table of those: `{x = 1, y = 2}` or `{1, 2}`. A **pace** is `\"sneak\"`, `\"walk\"`, `\"trot\"`, `\"run\"`, or a table with any of `pace`, `speed`, `within` and `avoid`.\n" +
	"A `?` marks what may be left out or nil, and a number in brackets after a name is its default.\n"

// globals are the members of the table cycad that are not functions.
var globals = []field{
	{name: "storage", kind: "table", doc: "Your mod's own table. It is kept when the mod is edited or upgraded."},
	{name: "player", kind: thingType + "?", doc: "The player, or nil in a game that has none."},
}

var behaviourFields = []field{
	{name: "name", kind: "string", doc: "It is known as `yourmod:name`. The full name of an earlier mod's behaviour replaces that one, for the given species."},
	{name: "species?", kind: "string|string[]", doc: "Which animals have it: those of these species, and of any that extend them. Without this, all do."},
	{name: "moves?", kind: "string|string[]", doc: "Keeps it to animals that `walk`, `fly` or `swim`, as their `[build]` says."},
	{name: "score", kind: "fun(self: Thing): number?", doc: "How much the animal wants it now. Built-in ones score from 0 to 1. At 0 or nil it never runs."},
	{name: "enter?", kind: "fun(self: Thing)", doc: "Called as it takes over. The animal's intents have just been cleared."},
	{name: "update?", kind: "fun(self: Thing, dt: number)", doc: "Called every tick while it runs."},
	{name: "exit?", kind: "fun(self: Thing)", doc: "Called as another takes over, or the animal dies or goes dormant."},
	{name: "interval?", kind: "number", doc: "The seconds between calls of `update`, for a behaviour that does not need one in every tick."},
}

// declarations splits a list of parameters or results at the commas that are not inside brackets.
func declarations(list string) (parts []string) {
	depth, start := 0, 0
	for i, c := range list + "," {
		switch {
		case c == '{' || c == '(' || c == '<':
			depth++
		case c == '}' || c == ')' || c == '>':
			depth--
		case c == ',' && depth == 0 && i > start:
			parts, start = append(parts, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return parts
}

func (s section) qualify(f function) string {
	if s.owner == thingType {
		return thingType + ":" + f.name
	}
	return s.owner + "." + f.name
}

// Reference returns the manual of the API, in Markdown, with a program's own declarations.
func Reference(declared ...Declaration) string {
	var b strings.Builder
	entry := func(declaration, results, doc string) {
		if results != "" {
			results = " → `" + results + "`"
		}
		fmt.Fprintf(&b, "- `%s`%s\\\n  %s\n", declaration, results, doc)
	}
	fields := func(title, prefix string, list []field) {
		fmt.Fprintf(&b, "\n## %s\n\n", title)
		for _, f := range list {
			entry(prefix+f.name+": "+f.kind, "", f.doc)
		}
	}
	b.WriteString(preface)
	fields("Globals", "cycad.", globals)
	fields("A behaviour", "", behaviourFields)
	fields("A thing", "thing.", thingFields())
	b.WriteString("\n## Events\n\nEach is given with the arguments of its handler, for `cycad.on`.\n\n")
	for _, e := range eventsWith(declared) {
		entry(e.name+"("+e.parameters+")", "", e.doc)
	}
	for _, s := range sectionsWith(declared) {
		fmt.Fprintf(&b, "\n%s\n\n", strings.TrimSpace("## "+s.title+"\n\n"+s.doc))
		for _, f := range s.functions {
			entry(s.qualify(f)+"("+f.parameters+")", f.results, f.doc)
		}
	}
	return b.String()
}

// Annotations returns the API as a definition file for the Lua language server.
func Annotations(declared ...Declaration) string {
	var b strings.Builder
	b.WriteString(`---@meta
-- Cycad's API, for editors. The game never loads this file.

---@alias Prefab string|Thing
---@alias Point {x: number, y: number, z?: number}
---@alias Place Thing|string|Point|number[]
---@alias Wrapper {name: string, species?: string|string[], moves?: string|string[], interval?: number, score?: (fun(self: Thing, inner: fun(): number): number?), enter?: fun(self: Thing, inner: function), update?: fun(self: Thing, dt: number, inner: function), exit?: fun(self: Thing, inner: function)}
---@alias Pace "sneak"|"walk"|"trot"|"run"|{pace?: string, speed?: number, within?: number, avoid?: table[]}
---@alias Mind {diet: "meat"|"plants", solitary: boolean, sight: number, field_of_view: number, hearing: number, smell: number, memory: number, traits: table<string, number>, player_opinion: table<string, number>}
---@alias Event string
`)
	for _, e := range eventsWith(declared) {
		fmt.Fprintf(&b, "---| %q # (%s) %s\n", e.name, e.parameters, e.doc)
	}
	class := func(name string, list []field, declaration string) {
		fmt.Fprintf(&b, "\n---@class %s\n", name)
		for _, f := range list {
			fmt.Fprintf(&b, "---@field %s %s # %s\n", f.name, f.kind, f.doc)
		}
		b.WriteString(declaration)
	}
	class("Behaviour", behaviourFields, "")
	class(thingType, thingFields(), "local Thing = {}\n")
	class("cycad", globals, "cycad = {}\n\npilot = {}\ntest = {}\n")
	for i, s := range sectionsWith(declared) {
		if i >= len(sections()) {
			fmt.Fprintf(&b, "\n%s = {}\n", s.owner)
		}
		for _, f := range s.functions {
			annotate(&b, s, f)
		}
	}
	return b.String()
}

func annotate(b *strings.Builder, s section, f function) {
	fmt.Fprintf(b, "\n---%s\n", f.doc)
	var names, kinds []string
	for _, parameter := range declarations(f.parameters) {
		name, kind, _ := strings.Cut(parameter, ": ")
		fmt.Fprintf(b, "---@param %s %s\n", name, kind)
		names = append(names, strings.TrimSuffix(name, "?"))
	}
	for _, result := range declarations(f.results) {
		name, kind, named := strings.Cut(result, ": ")
		if !named {
			name, kind = "", result
		}
		fmt.Fprintln(b, strings.TrimSpace("---@return "+kind+" "+name))
		kinds = append(kinds, kind)
	}
	for _, numbers := range []string{"x: number, y: number", "x: number, y: number, z: number"} {
		parameters := strings.NewReplacer("place: Place", numbers, "place?: Place", numbers).Replace(f.parameters)
		if parameters == f.parameters {
			break
		}
		if s.owner == thingType {
			parameters = "self: Thing, " + parameters
		}
		fmt.Fprintln(b, strings.TrimSuffix("---@overload fun("+parameters+"): "+strings.Join(kinds, ", "), ": "))
	}
	fmt.Fprintf(b, "function %s(%s) end\n", s.qualify(f), strings.Join(names, ", "))
}
