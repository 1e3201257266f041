package asset

import "github.com/cycad-engine/cycad/ecs/schema"

// TriggerReference returns the page of the manual that lists every key of triggers, conditions and actions,
// those that the running program has declared included.
func TriggerReference() string {
	return "# Actions and conditions\n\n" +
		"To look up a key of a [trigger](triggers.md), a condition or an action, find it here. A key that has a default is shown with it. This page is generated from their declarations.\n\n" +
		"```toml\n[[trigger]]\nwhen = \"take\"\nwho = \"revolver\"\ntimes = 1\ndo = [{ action = \"checkpoint\" }]\n```\n\n" +
		"## A trigger's own keys\n\n" + schema.For[Trigger]().Markdown() +
		"\n## Conditions\n\nThe key `when` chooses one. A condition *comes* at moments, and each coming may fire the trigger. " +
		"Some also *hold* between them, which other triggers can test with `holds(NAME)`.\n" + Conditions.Markdown(3, "") +
		"\n## Actions\n\nThe key `action` chooses one, in a trigger's `do` or in the table given to `cycad.act`. " +
		"An action takes no time unless it says so. Its time counts only in a trigger whose actions go [in turn](triggers.md#actions).\n" + Actions.Markdown(3, "do")
}
