// Package asset is the neutral model that every format is read into.
//
// A Trespasser scene and a Cycad level both become a [Level]; a body from any source becomes
// a [Model]. Nothing here says which game a thing came from. Assets are shared by pointer and
// never change once a world holds them.
package asset
