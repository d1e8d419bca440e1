//go:build !linux

package bot

func lowerThreadPriority() {}
