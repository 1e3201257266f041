package trespasser

// Beast is for the tests that play levels.
var Beast = beast
