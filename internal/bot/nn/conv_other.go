//go:build !amd64 && !arm64

package nn

func vectorKernels() []Kernel { return nil }

func (unit) convolve(*run) { panic("this processor has no vector kernel") }
