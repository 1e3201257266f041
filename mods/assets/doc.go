// Package assets reads the TOML of a mod's prefabs, species, textures, materials, sounds and avatars, and runs the
// generators that they name.
package assets
