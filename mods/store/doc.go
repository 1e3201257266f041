// Package store finds mods and their files: manifests, load order, overrides, and a cache that reads each asset once.
// Packages assets and levels say what the files mean.
package store
