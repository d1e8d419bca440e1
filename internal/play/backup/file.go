package backup

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"quarrel/internal/fault"
)

// WriteFile writes the backup to a file, which appears only once it is whole and on the disk.
// It replaces an earlier backup, unless the new one lacks something. It never replaces any other file.
func (s *Source) WriteFile(ctx context.Context, path string) (Manifest, error) {
	earlier, err := earlierBackup(path)
	if err != nil {
		return Manifest{}, err
	}
	// renameio has no streaming writer on Windows.
	partial, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+".*.partial")
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return Manifest{}, fmt.Errorf("%s cannot be written: %w", path, pathErr.Err)
	}
	defer os.Remove(partial.Name())
	defer partial.Close()
	own, err := partial.Stat()
	if err != nil {
		return Manifest{}, err
	}
	manifest, err := s.Write(ctx, partial, own, earlier)
	if err != nil {
		return Manifest{}, fmt.Errorf("%s was not written: %w", path, err)
	}
	if earlier != nil && earlier.Size() > 0 && len(manifest.Lost) > 0 {
		const reason = "some data cannot be read any more, and that earlier backup may still have it"
		return Manifest{}, fault.Invalid.Errorf("%s is left as it is, since %s: name another file", path, reason)
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return Manifest{}, fmt.Errorf("%s was not written: %w", path, err)
	}
	return manifest, os.Rename(partial.Name(), path)
}

// earlierBackup describes the file at a path, if there is one. It refuses one that holds something else.
func earlierBackup(path string) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, fault.Invalid.Errorf("%s is not a file: name one, such as games.backup", path)
	case info.Size() > 0 && !isBackup(path):
		return nil, fault.Invalid.Errorf("%s is not a backup, and is left as it is: name another file", path)
	}
	return info, nil
}

func isBackup(path string) bool {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer archive.Close()
	_, err = readManifest(&archive.Reader)
	return err == nil
}
