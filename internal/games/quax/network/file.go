package network

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"encoding/hex"
	"sync"

	"quarrel/internal/bot/nn"
	"quarrel/internal/fault"
)

// A file is a header and then the layers, field by field, in little-endian order.
type header struct {
	Magic  [4]byte
	Format uint16
	Blocks uint16
}

const (
	magic     = "QUAX"
	format    = 1
	maxBlocks = 100
)

// Parse reads a network's file.
func Parse(file []byte) (*Network, error) {
	in := bytes.NewReader(file)
	var h header
	switch {
	case binary.Read(in, binary.LittleEndian, &h) != nil || string(h.Magic[:]) != magic:
		return nil, fault.Invalid.Errorf("this is not a network for Quax")
	case h.Format != format:
		return nil, fault.Invalid.Errorf("the network has format %d, and only format %d is known", h.Format, format)
	case h.Blocks > maxBlocks:
		return nil, fault.Invalid.Errorf("the network has %d blocks, and the limit is %d", h.Blocks, maxBlocks)
	}
	n := &Network{convs: make([]nn.Conv, 1+2*h.Blocks), contexts: make([]nn.Dense, h.Blocks/blocksPerContext)}
	for _, layers := range []any{n.convs, n.contexts, &n.heads} {
		if binary.Read(in, binary.LittleEndian, layers) != nil {
			return nil, fault.Invalid.Errorf("the network is cut short")
		}
	}
	if in.Len() > 0 {
		return nil, fault.Invalid.Errorf("the network has %d bytes after its last layer", in.Len())
	}
	hash := sha256.Sum256(file)
	n.name = hex.EncodeToString(hash[:4])
	return n, nil
}

// Name is the start of the SHA-256 hash of the network's file.
func (n *Network) Name() string { return n.name }

//go:embed quax.nn
var builtInFile []byte

// BuiltIn is the network with which the engine plays.
var BuiltIn = sync.OnceValue(func() *Network {
	n, err := Parse(builtInFile)
	if err != nil {
		panic(err)
	}
	return n
})
