package asset

import "github.com/cycad-engine/cycad/ecs/schema"

// TriggerReference returns the page of the manual that lists every key of triggers, conditions and actions,
// those that the running program has declared included.
func TriggerReference() string {
	return "# Actions and conditions\n\n" +
		"To look up a key of a [trigger](triggers.md), a condition or an action, find it here. Each is shown with its default. This page is generated from their declarations.\n\n" +
		"```toml\n[[trigger]]\nwhen = \"take\"\nwho = \"revolver\"\ntimes = 1\ndo = [{ action = \"checkpoint\" }]\n```\n\n" +
		"## A trigger's own keys\n\n" + schema.For[Trigger]().Markdown() +
		"\n## Conditions\n\nThe key `when` chooses one.\n" + Conditions.Markdown(3, "") +
		"\n## Actions\n\nThe key `action` chooses one, in a trigger's `do` or in the table given to `cycad.act`.\n" + Actions.Markdown(3, "do")
}
