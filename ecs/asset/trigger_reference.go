package asset

import "github.com/cycad-engine/cycad/ecs/schema"

// TriggerReference returns the page of the manual that lists every key of triggers, conditions and actions,
// those that the running program has declared included.
func TriggerReference() string {
	return "# Triggers and actions: every key\n\n" +
		"This page is made from the declarations, by `go test ./systems/actions -update`. [Triggers](triggers.md) says how to use them.\n\n" +
		"## A trigger's own keys\n\n" + schema.For[Trigger]().Markdown() +
		"\n## Conditions\n\nThe key `when` chooses one.\n" + Conditions.Markdown(3) +
		"\n## Actions\n\nThe key `action` chooses one, in a `[[trigger.do]]` table or in the table given to `cycad.act`.\n" + Actions.Markdown(3)
}
