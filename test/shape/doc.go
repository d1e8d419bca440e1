// Package shape has the tests that hold the source to its layout and its style.
package shape
