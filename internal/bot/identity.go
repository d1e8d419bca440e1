package bot

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"quarrel/internal/bot/ugi"
	"quarrel/internal/game"
)

// Identity tells apart the engines that one spec may stand for, in different releases or builds.
type Identity struct {
	// Version is that of a built-in bot.
	Version int `json:"version,omitempty"`
	// Name is what a program calls itself in UGI.
	Name string `json:"name,omitempty"`
	// Checksum is of a program's file, and of the scripts among its arguments.
	Checksum string `json:"checksum,omitempty"`
}

func (i Identity) String() string {
	switch {
	case i.Version > 0:
		return fmt.Sprint("version ", i.Version)
	case i.Name != "" && i.Checksum != "":
		return fmt.Sprintf("%q (checksum %s)", i.Name, i.Checksum)
	case i.Name != "":
		return strconv.Quote(i.Name)
	case i.Checksum != "":
		return "a program with the checksum " + i.Checksum
	}
	return "a program that was not recorded"
}

// Identify says which engine the spec stands for now. A program's name is known only from a bot that has started.
// started may be nil.
func (s Spec) Identify(started game.Bot) Identity {
	if !s.IsProgram() {
		return Identity{Version: s.kind.Version}
	}
	identity := Identity{Checksum: checksum(programFiles(s.command))}
	if program, ok := started.(*ugi.Program); ok {
		identity.Name = program.Name()
	}
	return identity
}

// Signature adds the versions of all built-in bots to the signature of "quarrel bench", which plays too few moves to
// notice every change.
func Signature(bench string, games game.Catalog) string {
	var versions []string
	for _, g := range games {
		for _, kind := range Kinds(g) {
			versions = append(versions, strconv.Itoa(kind.Version))
		}
	}
	return bench + "-" + strings.Join(versions, ".")
}

// scriptEndings mark the arguments that are a part of a program. Any other file might be a log, which always changes.
var scriptEndings = []string{".py", ".js", ".mjs", ".ts", ".jar", ".dll", ".sh", ".rb", ".pl", ".lua", ".php"}

func programFiles(command []string) []string {
	path, _ := exec.LookPath(command[0]) // A program that cannot be found does not start either.
	paths := []string{path}
	for _, argument := range command[1:] {
		if slices.Contains(scriptEndings, strings.ToLower(filepath.Ext(argument))) {
			paths = append(paths, argument)
		}
	}
	return paths
}

// checksums holds the checksum of each list of files, by their names, sizes and times. A program is started for every
// game, and may be large.
var checksums sync.Map

// checksum leaves out the files that cannot be read, and is empty if there is no other.
func checksum(paths []string) string {
	var key strings.Builder
	var files []string
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			fmt.Fprintln(&key, path, info.Size(), info.ModTime().UnixNano())
			files = append(files, path)
		}
	}
	once, _ := checksums.LoadOrStore(key.String(), sync.OnceValue(func() string { return hashFiles(files) }))
	return once.(func() string)()
}

func hashFiles(paths []string) string {
	hash := sha256.New()
	var size int64
	for _, path := range paths {
		if file, err := os.Open(path); err == nil {
			read, _ := io.Copy(hash, file)
			size += read
			_ = file.Close()
		}
	}
	if size == 0 {
		return ""
	}
	return fmt.Sprintf("%.4x", hash.Sum(nil))
}
