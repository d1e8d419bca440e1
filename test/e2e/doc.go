// Package e2e tests the whole program: a real process, played by real clicks in Chromium.
//
// Most of these tests are slow, and run only if QUARREL_SLOW_TESTS is set.
// Chromium is found on the PATH, or named by QUARREL_CHROMIUM. Without it the tests skip, unless CI is "true".
package e2e
