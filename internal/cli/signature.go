package cli

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"quarrel/internal/bot"
)

// engineSignature is what a worker and its coordinator must have in common.
func engineSignature(cmd *cobra.Command) (string, error) {
	bench, err := benchSignature(cmd)
	return bot.Signature(bench, games), err
}

// benchSignature returns the signature that "quarrel bench" prints. Working it out takes seconds, so it is cached in a
// file, which is valid only for the same build on the same machine.
func benchSignature(cmd *cobra.Command) (string, error) {
	path := filepath.Join(xdg.CacheHome, "quarrel", "signature")
	build := buildHash()
	kept, _ := os.ReadFile(path) // Without it, the work is done again.
	if fields := strings.Fields(string(kept)); len(fields) == 3 && fields[0] == build && fields[2] == "." {
		return fields[1], nil
	}
	cmd.PrintErrln("Taking the engines' bench signature. This takes a few seconds, once.")
	report, err := runBench(cmd.Context())
	if err != nil {
		return "", err
	}
	if build != "" {
		// If this fails, the work is only done again next time. The period shows that the file is whole.
		_ = os.MkdirAll(filepath.Dir(path), 0o777)
		_ = os.WriteFile(path, fmt.Appendln(nil, build, report.Signature, "."), 0o666)
	}
	return report.Signature, nil
}

// buildHash is a hash of the program and the machine's name. It is empty if the program cannot read itself.
func buildHash() string {
	path, _ := os.Executable()
	program, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer program.Close()
	hash := sha256.New()
	if _, err := io.Copy(hash, io.MultiReader(program, strings.NewReader(hostName()))); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

func hostName() string {
	name, err := os.Hostname()
	if err != nil {
		return "worker"
	}
	return name
}
