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
	"path/filepath"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"quarrel/internal/fault"
	"quarrel/internal/store"
)

// Limits of a backup that is restored.
const (
	MaxSize         = 1 << 40 // bytes, unpacked
	maxManifestSize = 256 << 20
)

// stagingFolder holds a restore until it is whole. One that a kill has left is removed by the next restore.
const stagingFolder = ".restoring"

// ignorable are the files that a system puts into a folder that looks empty.
var ignorable = []string{stagingFolder, ".DS_Store", "desktop.ini", "Thumbs.db", "lost+found"}

var errNotBackup = errors.New("it is not a backup of Quarrel's, or it was cut short")

// Restore unpacks a backup into a folder that is empty or missing. If it fails, the folder stays empty.
func Restore(ctx context.Context, path, folder string) (Manifest, error) {
	if err := checkEmpty(folder); err != nil {
		return Manifest{}, err
	}
	manifest, err := restore(ctx, path, folder)
	if err != nil {
		return Manifest{}, fault.Invalid.Errorf("%s cannot be restored: %w", path, err)
	}
	return manifest, nil
}

func checkEmpty(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for _, entry := range entries {
		if !slices.Contains(ignorable, entry.Name()) {
			const advice = "move that folder away, or name an empty one with --data"
			return fault.Invalid.Errorf("%s is not empty (it holds %q), and is left as it is: %s",
				folder, entry.Name(), advice)
		}
	}
	return nil
}

func restore(ctx context.Context, path, folder string) (Manifest, error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrPermission) {
		return Manifest{}, errors.Unwrap(err)
	}
	if err != nil {
		return Manifest{}, fmt.Errorf("%w; to add the games of a PGN file, use 'quarrel import'", errNotBackup)
	}
	defer archive.Close()
	manifest, err := readManifest(&archive.Reader)
	if err != nil {
		return Manifest{}, err
	}
	if err := checkContents(&archive.Reader, manifest); err != nil {
		return Manifest{}, err
	}
	staging := filepath.Join(folder, stagingFolder)
	if err := errors.Join(os.RemoveAll(staging), os.MkdirAll(staging, 0o700)); err != nil {
		return Manifest{}, err
	}
	defer os.RemoveAll(staging)
	if err := unpack(ctx, &archive.Reader, staging); err != nil {
		return Manifest{}, err
	}
	// Opening the database checks it, and brings it up to this release's format.
	db, err := store.Open(staging)
	if err != nil {
		return Manifest{}, fmt.Errorf("its database is refused: %w", err)
	}
	if err := db.Close(); err != nil {
		return Manifest{}, err
	}
	return manifest, moveUp(staging, folder)
}

func readManifest(archive *zip.Reader) (manifest Manifest, err error) {
	file, err := archive.Open(manifestFile)
	if err != nil {
		return manifest, errNotBackup
	}
	defer file.Close()
	err = json.NewDecoder(io.LimitReader(file, maxManifestSize)).Decode(&manifest)
	if err != nil || manifest.Format < 1 {
		return manifest, errNotBackup
	}
	return manifest, nil
}

// checkContents goes by the archive's directory. The ZIP reader refuses a file that is larger than that says.
func checkContents(archive *zip.Reader, manifest Manifest) error {
	if manifest.Format > Format {
		const message = "it needs a newer Quarrel (its format is %d, and this one reads up to %d)"
		return fmt.Errorf(message, manifest.Format, Format)
	}
	if _, err := fs.Stat(archive, store.FileName); err != nil {
		return errors.New("it holds no database")
	}
	var size uint64
	for _, file := range archive.File {
		if !filepath.IsLocal(file.Name) {
			return fmt.Errorf("it names a file outside the data folder, %.100q", file.Name)
		}
		size += min(file.UncompressedSize64, MaxSize+1)
		if size > MaxSize {
			return fmt.Errorf("it would take more than %s, which is the limit", humanize.IBytes(MaxSize))
		}
	}
	return nil
}

func unpack(ctx context.Context, archive *zip.Reader, folder string) error {
	for _, file := range archive.File {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if file.Name == manifestFile || strings.HasSuffix(file.Name, "/") {
			continue
		}
		err := unpackFile(file, filepath.Join(folder, file.Name))
		if _, ofDisk := errors.AsType[*fs.PathError](err); ofDisk {
			return err
		}
		if err != nil {
			return fmt.Errorf("its copy of %.100q is damaged: %w", file.Name, err)
		}
	}
	return nil
}

// unpackFile makes only plain files, so no link can lead a later one out of the folder.
func unpackFile(file *zip.File, path string) error {
	in, err := file.Open()
	if err != nil {
		return err
	}
	defer in.Close()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	out, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.Copy(out, in)
	if err := errors.Join(err, out.Sync(), out.Close()); err != nil {
		return err
	}
	return os.Chtimes(path, file.Modified, file.Modified)
}

// moveUp moves all that was staged into the data folder.
func moveUp(staging, folder string) error {
	// A Quarrel that was started meanwhile has made a database there.
	if err := checkEmpty(folder); err != nil {
		return err
	}
	entries, err := os.ReadDir(staging)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if slices.Contains(ignorable, entry.Name()) {
			continue
		}
		if err := os.Rename(filepath.Join(staging, entry.Name()), filepath.Join(folder, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}
