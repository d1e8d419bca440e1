//go:build !linux

package bots

func lowerThreadPriority() {}
