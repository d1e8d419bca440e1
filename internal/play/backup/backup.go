// Package backup copies a data folder to one file, and back. The file is a ZIP archive of the folder, with a manifest.
package backup

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"quarrel/internal/game"
	"quarrel/internal/play/library"
	"quarrel/internal/store"
)

// Format is the version of a backup.
const Format = 1

const manifestFile = "quarrel-backup.json"

// Manifest says what a backup holds.
type Manifest struct {
	Format int       `json:"quarrelBackup"`
	Made   time.Time `json:"made"`
	Games  int       `json:"games"`
	Files  int       `json:"files"` // beside the database
	// Lost names what the data folder had, and could not be read.
	Lost []string `json:"lost,omitempty"`
}

// Source is a data folder that is ready to be copied.
type Source struct {
	games    game.Catalog
	folder   string
	database *store.Reader
}

// Open prepares a backup of a folder. It changes nothing there, and other programs may go on using it.
func Open(ctx context.Context, games game.Catalog, folder string) (*Source, error) {
	if _, err := os.Stat(folder); err != nil {
		return nil, fmt.Errorf("there is no data folder to back up: %w", err)
	}
	database, err := store.OpenReader(ctx, folder)
	if err != nil {
		return nil, err
	}
	return &Source{games: games, folder: folder, database: database}, nil
}

// Damaged reports whether the database is damaged. A backup then holds a sound one, with all that could be read.
func (s *Source) Damaged() bool { return s.database.Damaged }

// Close lets go of the folder.
func (s *Source) Close() error { return s.database.Close() }

// Write writes the backup. It leaves out the given files, which are the backup's own if it is kept in the folder.
func (s *Source) Write(ctx context.Context, out io.Writer, leaveOut ...fs.FileInfo) (Manifest, error) {
	w := writer{archive: zip.NewWriter(out), leaveOut: leaveOut}
	w.manifest = Manifest{Format: Format, Made: time.Now().Truncate(time.Second), Lost: s.database.Lost}
	if err := w.addDatabase(ctx, s); err != nil {
		return Manifest{}, err
	}
	if err := w.addFolder(ctx, os.DirFS(s.folder), "."); err != nil {
		return Manifest{}, err
	}
	entry, err := w.create(manifestFile, w.manifest.Made)
	if err != nil {
		return Manifest{}, err
	}
	if err := json.NewEncoder(entry).Encode(w.manifest); err != nil {
		return Manifest{}, err
	}
	return w.manifest, w.archive.Close()
}

type writer struct {
	archive  *zip.Writer
	leaveOut []fs.FileInfo
	manifest Manifest
}

func (w *writer) create(name string, modified time.Time) (io.Writer, error) {
	return w.archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified})
}

func (w *writer) addDatabase(ctx context.Context, s *Source) error {
	// SQLite does not notice damage inside a long text, which only a replay finds.
	unreadable, err := library.Library{Games: s.games, Store: s.database.For(store.Everyone)}.Unreadable(ctx)
	if err != nil {
		return err
	}
	games, err := s.database.Games(ctx)
	if err != nil {
		return err
	}
	w.manifest.Lost = append(w.manifest.Lost, unreadable...)
	w.manifest.Games = games - len(unreadable)
	entry, err := w.create(store.FileName, w.manifest.Made)
	if err != nil {
		return err
	}
	return s.database.WriteCopy(ctx, entry)
}

// ownFiles are not copied as files. Closing the database's would also drop this program's locks on them.
var ownFiles = []string{
	store.FileName, store.FileName + "-wal", store.FileName + "-shm", store.FileName + "-journal", manifestFile,
	"lost+found",
}

// addFolder follows links, since a user may have moved the studies to another disk.
func (w *writer) addFolder(ctx context.Context, folder fs.FS, root string) error {
	return fs.WalkDir(folder, root, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case ctx.Err() != nil:
			return ctx.Err()
		case slices.Contains(ownFiles, name):
			return nil
		case err != nil:
			w.noteUnreadable(name, err)
			return nil
		case entry.IsDir():
			return nil
		}
		info, err := fs.Stat(folder, name)
		switch {
		case err != nil:
			w.noteUnreadable(name, err)
		case info.IsDir() && !strings.Contains(name, "/") && root == ".":
			return w.addFolder(ctx, folder, name)
		case info.IsDir():
			w.noteUnreadable(name, errors.New("it is a link to a folder"))
		case info.Mode().IsRegular() && !w.leavesOut(info):
			return w.addFile(folder, name, info)
		}
		return nil
	})
}

func (w *writer) leavesOut(info fs.FileInfo) bool {
	// A lock is empty, and Windows lets nobody read one that is held.
	return info.Name() == ".lock" ||
		slices.ContainsFunc(w.leaveOut, func(other fs.FileInfo) bool { return os.SameFile(info, other) })
}

func (w *writer) addFile(folder fs.FS, name string, info fs.FileInfo) error {
	file, err := folder.Open(name)
	if err != nil {
		w.noteUnreadable(name, err)
		return nil
	}
	defer file.Close()
	entry, err := w.create(name, info.ModTime())
	if err != nil {
		return err
	}
	w.manifest.Files++
	// A running study's checkpoint grows meanwhile. A copy that ends within a line resumes as after a kill.
	_, err = io.Copy(entry, file)
	return err
}

func (w *writer) noteUnreadable(name string, err error) {
	// A running study replaces its files, so one may be gone between the listing and the reading.
	if !errors.Is(err, fs.ErrNotExist) {
		w.manifest.Lost = append(w.manifest.Lost, fmt.Sprintf("the file %q (%v)", name, err))
	}
}
