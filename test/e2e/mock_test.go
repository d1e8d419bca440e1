package e2e

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"github.com/kballard/go-shellquote"
)

// mockBot names a UGI program that misbehaves in the given way. It leaves a file named by its process ID in a folder.
func mockBot(fault, folder string) string {
	return "exec:" + shellquote.Join(os.Args[0], "mock", fault, folder)
}

func runMock(fault, folder string) {
	_ = os.WriteFile(fmt.Sprint(folder, "/", os.Getpid()), nil, 0o600)
	switch fault {
	case "exits":
		return
	case "sleeper":
		time.Sleep(time.Hour)
	case "parent":
		_ = exec.Command(os.Args[0], "mock", "sleeper", folder).Start()
	}
	in := bufio.NewScanner(os.Stdin)
	for in.Scan() {
		command, _, _ := strings.Cut(in.Text(), " ")
		switch command {
		case "ugi":
			fmt.Println("ugiok")
		case "isready":
			fmt.Println("readyok")
		case "go":
			misbehave(fault)
		}
	}
}

func misbehave(fault string) {
	fmt.Fprintln(os.Stderr, "about to misbehave")
	switch fault {
	case "dies":
		os.Exit(3)
	case "illegal":
		fmt.Println("bestmove z9")
	case "floods":
		for {
			fmt.Print(strings.Repeat("info string "+strings.Repeat("x", 500)+"\n", 100))
		}
	case "endless-line":
		for {
			fmt.Print(strings.Repeat("x", 1<<16))
		}
	default:
		time.Sleep(time.Hour)
	}
}
