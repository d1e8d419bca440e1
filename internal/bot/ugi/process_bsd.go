//go:build unix && !linux

package ugi

import "syscall"

// Here a program learns of its parent's death only by the end of its input.
func dieWithParent(*syscall.SysProcAttr) {}
