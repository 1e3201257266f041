// Package levels reads a level's TOML: its land, objects, links and triggers.
package levels
