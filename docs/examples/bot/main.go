// Bot is a complete UGI program for standard Quax. It plays the free cell that is nearest to the middle file or rank.
package main

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"strings"
)

const size = 11

func main() {
	var moves []string
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		words := strings.Fields(in.Text())
		if len(words) == 0 {
			continue
		}
		switch words[0] {
		case "ugi":
			fmt.Println("id name Example")
			fmt.Println("ugiok")
		case "isready":
			fmt.Println("readyok")
		case "position": // position startpos moves f6 swap e5
			moves = words[min(3, len(words)):]
		case "go":
			fmt.Println("bestmove", choose(moves))
		case "quit":
			return
		}
	}
}

func choose(moves []string) string {
	// A swap changes who holds a color, but not which color is to move.
	placed := len(moves)
	if slices.Contains(moves, "swap") {
		placed--
	}
	// Black joins top and bottom, so it fills files. White fills ranks.
	for _, line := range []int{5, 4, 6, 3, 7, 2, 8, 1, 9, 0, 10} {
		for along := range size {
			stone := cell(line, along)
			if placed%2 == 1 {
				stone = cell(along, line)
			}
			if !slices.Contains(moves, stone) {
				return stone
			}
		}
	}
	// Only tiles are left. Each is named by either of its diagonals.
	for file := range size - 1 {
		for rank := range size - 1 {
			rising, falling := cell(file, rank)+cell(file+1, rank+1), cell(file, rank+1)+cell(file+1, rank)
			if !slices.Contains(moves, rising) && !slices.Contains(moves, falling) {
				return rising
			}
		}
	}
	return "none"
}

func cell(file, rank int) string { return fmt.Sprintf("%c%d", 'a'+file, rank+1) }
