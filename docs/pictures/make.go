//go:build ignore

// Package pictures makes the README's pictures: go generate docs/pictures/make.go
package pictures

//go:generate go run ../../cmd/cycad render base:shore --ticks 1635 -o shore.jpg
//go:generate go run ../../cmd/cycad render base:valley --pilot valley.lua --ticks 2940 --seconds 7 --fps 10 --size 400x225 -o valley.gif
//go:generate go run ../examples/park render park.toml --ticks 1200 --size 800x450 -o park.jpg
