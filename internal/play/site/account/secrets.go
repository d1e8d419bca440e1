package account

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/sync/semaphore"
	"golang.org/x/text/unicode/norm"

	"quarrel/internal/fault"
)

// Lengths of a password, in characters.
const (
	MinPassword = 8
	MaxPassword = 200
)

// cost is what argon2id spends on a password. It is stored with each hash, so that it can be raised later.
type cost struct {
	kilobytes, passes uint32
	threads           uint8
}

// owasp is the least that OWASP's Password Storage Cheat Sheet allows.
var owasp = cost{kilobytes: 19 * 1024, passes: 2, threads: 1}

const hashFormat = "argon2id %d %d %d %s %x"

// hashing has logins take turns, so that a flood of them takes neither the memory nor the cores of the games.
var hashing = semaphore.NewWeighted(1)

func (c cost) hash(ctx context.Context, password, salt string) (string, error) {
	if err := hashing.Acquire(ctx, 1); err != nil {
		return "", err
	}
	defer hashing.Release(1)
	// Devices differ in how they compose an accent.
	key := argon2.IDKey([]byte(norm.NFC.String(password)), []byte(salt), c.passes, c.kilobytes, c.threads, 32)
	return fmt.Sprintf(hashFormat, c.kilobytes, c.passes, c.threads, salt, key), nil
}

func hashPassword(ctx context.Context, password string) (string, error) {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > MaxPassword {
		return "", fault.Invalid.Errorf("a password has %d to %d characters", MinPassword, MaxPassword)
	}
	return owasp.hash(ctx, password, rand.Text())
}

// matchesPassword takes as long for an account that has no password, or does not exist, as for any other.
func matchesPassword(ctx context.Context, stored, password string) (bool, error) {
	c, salt := owasp, ""
	_, _ = fmt.Sscanf(stored, hashFormat, &c.kilobytes, &c.passes, &c.threads, &salt, new([]byte))
	given, err := c.hash(ctx, password, salt)
	return err == nil && subtle.ConstantTimeCompare([]byte(given), []byte(stored)) == 1, err
}

// newCode makes a secret of 130 bits, in groups that are easy to copy by hand.
func newCode() string {
	text := rand.Text()
	return strings.Join([]string{text[:5], text[5:10], text[10:15], text[15:20], text[20:]}, "-")
}

// hashCode reads a code however it was typed. A code is too random to guess, so a quick hash is enough.
func hashCode(code string) []byte {
	plain := strings.Map(func(r rune) rune {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, code)
	// A code has neither of these digits.
	hash := sha256.Sum256([]byte(strings.NewReplacer("0", "O", "1", "I").Replace(plain)))
	return hash[:]
}
