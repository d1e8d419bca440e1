package pgn

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"quarrel/internal/game"
)

const (
	maxLineTokens = 100_000
	maxTagLines   = 50
)

// lexer splits lines into tokens.
type lexer struct {
	games  game.Catalog
	lines  *lineQueue
	line   int
	tokens []token
	// comment is a comment that an earlier line has opened, at commentLine.
	comment        strings.Builder
	commentLine    int
	closesLater    bool // looking ahead has found the comment's closing brace
	afterSemicolon int  // the latest line on which a semicolon parted moves
	depth          int  // of open variations
	tagged         bool // the game has tags, and so is PGN and no bare list
}

func (l *lexer) emit(k kind, text string) {
	l.tokens = append(l.tokens, token{kind: k, line: l.line, text: text})
}

// last returns the latest token of the line, or a blank one if it has none.
func (l *lexer) last() token {
	if len(l.tokens) == 0 {
		return token{kind: blankToken}
	}
	return l.tokens[len(l.tokens)-1]
}

// next returns the tokens of the next line. They are valid until it is called again.
func (l *lexer) next(line string) []token {
	l.line++
	l.tokens = l.tokens[:0]
	if l.commentLine > 0 && opensWithTag(line) && !l.commentCloses(line) {
		// Otherwise one missing brace would swallow the games after it.
		l.abandonComment()
	}
	switch {
	case l.commentLine > 0:
		line = l.readComment(line)
	case strings.HasPrefix(line, "%"):
		return nil
	case strings.TrimSpace(line) == "":
		l.emit(blankToken, "")
		return l.tokens
	}
	unclaimed := line // from the end of the latest token's source
	for line != "" {
		before := len(l.tokens)
		line = l.cutToken(line)
		if len(l.tokens) > maxLineTokens {
			return l.refuseLine(fmt.Sprintf("a line has more words than the limit of %d", maxLineTokens))
		}
		if len(l.tokens) > before {
			// What is left after a tag of several lines is a part of a later line, and may be longer.
			l.tokens[before].source = unclaimed[:max(len(unclaimed)-len(line), 0)]
			unclaimed = line
		}
	}
	if last := len(l.tokens) - 1; last >= 0 && l.commentLine == 0 {
		l.tokens[last].source += unclaimed
	}
	return l.tokens
}

func (l *lexer) refuseLine(reason string) []token {
	l.tokens = l.tokens[:0]
	l.forgetComment()
	l.emit(faultToken, reason)
	return l.tokens
}

// end returns the tokens that the end of the file gives.
func (l *lexer) end() []token {
	l.tokens = l.tokens[:0]
	if l.commentLine > 0 {
		l.abandonComment()
	}
	return l.tokens
}

func isSeparator(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",|\"“”`", r) }

func endsWord(r rune) bool {
	if r >= 'a' && r <= 'z' || r >= '0' && r <= '9' {
		return false
	}
	return isSeparator(r) || strings.ContainsRune("{();[$", r)
}

var (
	forumMarkup = regexp.MustCompile(`(?i)^\[/?(code|pre|quote|pgn|b|i)\]`)
	smiley      = regexp.MustCompile(`^:-?[()]`)
)

func (l *lexer) cutToken(line string) (rest string) {
	first, size := utf8.DecodeRuneInString(line)
	rest = line[size:]
	switch {
	case unicode.IsSpace(first) && strings.HasPrefix(rest, ";"):
		return l.cutSemicolon(rest[1:], true)
	case first == ';':
		return l.cutSemicolon(rest, false)
	case isSeparator(first):
		return rest
	case first == ':' && smiley.MatchString(line):
		return line[len(smiley.FindString(line)):]
	case first == '{':
		l.commentLine = l.line
		return l.readComment(rest)
	case first == '(':
		l.depth++
		l.emit(openToken, "(")
		return rest
	case first == ')' && l.depth == 0 && l.last().kind == numberToken:
		// Outside a variation, "1)" is a move number.
		l.tokens[len(l.tokens)-1].value += ")"
		return rest
	case first == ')':
		l.depth = max(l.depth-1, 0)
		l.emit(closeToken, ")")
		return rest
	case first == '[':
		if rest, isTag := l.cutTag(line); isTag {
			return rest
		}
		if markup := forumMarkup.FindString(line); markup != "" {
			return line[len(markup):]
		}
	}
	if rest, isResult := l.cutResult(line); isResult {
		return rest
	}
	end := strings.IndexFunc(rest, endsWord)
	if end < 0 {
		end = len(rest)
	}
	l.addWord(line[:size+end], rest[end:])
	return rest[end:]
}

// cutTag reads a tag, if the line opens with one.
func (l *lexer) cutTag(line string) (rest string, isTag bool) {
	// After a move, "[White resigns]" is a remark.
	amongTags := is(blankToken, tagToken)(l.last())
	first := l.line
	if amongTags {
		line = l.completeTag(line)
	}
	name, afterName := cutTagName(line)
	var value string
	switch {
	case opensWithTag(line):
		value, rest, _ = cutValue(afterName)
	case !amongTags || !isKnownTag(name):
		return "", false
	case strings.Contains(afterName, "]"):
		// A tag that Quarrel knows may lack its quotes.
		value, rest, _ = strings.Cut(afterName, "]")
		value = strings.TrimSpace(value)
	default:
		l.emit(faultToken, "the "+name+` tag must be written as [`+name+` "value"]`)
		return "", true
	}
	l.tokens = append(l.tokens, token{kind: tagToken, line: first, text: name, value: value})
	l.depth = 0
	return rest, true
}

// completeTag takes in the next lines if a tag goes on in them, as it does after mail has wrapped it.
func (l *lexer) completeTag(line string) string {
	name, afterName := cutTagName(line)
	if name == "" || isWholeTag(line) || afterName != "" && !opensWithTag(line) {
		return line
	}
	joined := line
	for distance := range maxTagLines {
		next, ok := l.lines.peek(distance)
		text := strings.TrimSpace(next.text)
		if !ok || text == "" || opensWithTag(text) || len(joined) > MaxSize {
			break
		}
		joined = strings.TrimRight(joined, " \t") + " " + text
		if strings.Contains(text, "]") && isWholeTag(joined) {
			l.lines.ahead = l.lines.ahead[distance+1:]
			l.line += distance + 1
			return joined
		}
	}
	return line
}

func isWholeTag(text string) bool {
	if !opensWithTag(text) {
		return false
	}
	_, afterName := cutTagName(text)
	_, _, closed := cutValue(afterName)
	return closed
}
