package main

func Example() {
	main()
	// Output:
	// spark 2 lands 2 m away after 1 s
	// spark 1 lands 4 m away after 2 s
}
