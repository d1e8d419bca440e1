package pgn

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"quarrel/internal/game"
)

type kind uint8

const (
	wordToken kind = iota // anything that is none of the others
	moveToken
	numberToken
	resultToken
	glyphToken
	commentToken
	openToken
	closeToken
	tagToken
	proseToken // a whole line of words
	faultToken
)

type token struct {
	kind kind
	line int
	text string
	// value is a tag's value, or the dots after a number. For prose, it is a word that may have been meant as a move.
	value string
}

const (
	maxGlyph      = 255
	maxLineTokens = 100_000
)

var glyphs = map[string]string{"!": "1", "?": "2", "!!": "3", "??": "4", "!?": "5", "?!": "6"}

var resultSpellings = map[string]game.Result{
	"*": game.Ongoing, "1-0": game.WhiteWon, "0-1": game.BlackWon,
	"1/2-1/2": game.Drawn, "½-½": game.Drawn, "0.5-0.5": game.Drawn,
}

var plainSigns = strings.NewReplacer("–", "-", "—", "-", "−", "-", "‑", "-", "…", "...")

// lexer splits lines into tokens.
type lexer struct {
	games  game.Catalog
	line   int
	tokens []token
	// comment is a comment that an earlier line has opened, at commentLine.
	comment     strings.Builder
	commentLine int
	depth       int  // of open variations
	tagged      bool // the game has tags, and so is PGN and no bare list
}

func (l *lexer) emit(k kind, text string) {
	l.tokens = append(l.tokens, token{kind: k, line: l.line, text: text})
}

// next returns the tokens of the next line. They are valid until it is called again.
func (l *lexer) next(line string) []token {
	l.line++
	l.tokens = l.tokens[:0]
	if _, _, rest, isTag := cutTag(line, false); isTag && l.commentLine > 0 && strings.TrimSpace(rest) == "" {
		// Otherwise one missing brace would swallow the games after it.
		l.abandonComment()
	}
	if l.commentLine > 0 {
		line = l.readComment(line)
	} else if strings.HasPrefix(line, "%") {
		return nil
	}
	for line != "" {
		line = l.cutToken(line)
		if len(l.tokens) > maxLineTokens {
			return l.refuseLine(fmt.Sprintf("a line has more words than the limit of %d", maxLineTokens))
		}
	}
	return l.tokens
}

func (l *lexer) refuseLine(reason string) []token {
	l.tokens, l.commentLine = l.tokens[:0], 0
	l.comment.Reset()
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

func (l *lexer) abandonComment() {
	const reason = `a comment opens with "{" and is never closed`
	l.tokens = append(l.tokens, token{kind: faultToken, line: l.commentLine, text: reason})
	l.comment.Reset()
	l.commentLine = 0
}

func (l *lexer) readComment(line string) (rest string) {
	text, rest, closed := strings.Cut(line, "}")
	// Past the limit, the game is refused anyway.
	if l.comment.Len() <= MaxSize {
		l.comment.WriteString(text + " ")
	}
	if closed {
		l.emit(commentToken, oneLine(l.comment.String()))
		l.comment.Reset()
		l.commentLine = 0
	}
	return rest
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
	smiley      = regexp.MustCompile(`^[:;]-?[()]`)
)

func (l *lexer) cutToken(line string) (rest string) {
	first, size := utf8.DecodeRuneInString(line)
	rest = line[size:]
	switch {
	case isSeparator(first):
		return rest
	case (first == ':' || first == ';') && smiley.MatchString(line):
		return line[len(smiley.FindString(line)):]
	case first == '{':
		l.commentLine = l.line
		return l.readComment(rest)
	case first == '(':
		l.depth++
		l.emit(openToken, "(")
		return rest
	case first == ')':
		// Outside a variation, "1)" is a move number.
		if last := len(l.tokens) - 1; l.depth > 0 || last < 0 || l.tokens[last].kind != numberToken {
			l.depth = max(l.depth-1, 0)
			l.emit(closeToken, ")")
		}
		return rest
	case first == ';':
		if !l.tagged && l.opensWithMoves(rest) {
			return rest
		}
		l.emit(commentToken, oneLine(rest))
		return ""
	case first == '[':
		// After a move, "[White resigns]" is a remark.
		amongTags := len(l.tokens) == 0 || l.tokens[len(l.tokens)-1].kind == tagToken
		if name, value, rest, ok := cutTag(line, amongTags); ok {
			l.tokens = append(l.tokens, token{kind: tagToken, line: l.line, text: name, value: value})
			return rest
		}
		if markup := forumMarkup.FindString(line); markup != "" {
			return line[len(markup):]
		}
		if name := rest[:nameLength(rest)]; amongTags && isKnownTag(name) {
			l.emit(faultToken, "the "+name+` tag must be written as [`+name+` "value"]`)
			return ""
		}
	}
	end := strings.IndexFunc(rest, endsWord)
	if end < 0 {
		end = len(rest)
	}
	l.addWord(line[:size+end])
	return rest[end:]
}

// opensWithMoves tells a semicolon between moves from one that opens a comment.
func (l *lexer) opensWithMoves(text string) bool {
	text, _, _ = strings.Cut(text, ";")
	trial := lexer{games: l.games, tagged: true}
	for _, t := range trial.next(text) {
		if t.kind == wordToken {
			return false
		}
	}
	return true
}

func (l *lexer) addWord(word string) {
	if strings.ContainsAny(word, "–—−‑…") {
		word = plainSigns.Replace(word)
	}
	if _, isResult := resultSpellings[strings.TrimSuffix(word, ".")]; isResult {
		l.emit(resultToken, strings.TrimSuffix(word, "."))
		return
	}
	if digits, isGlyph := strings.CutPrefix(word, "$"); isGlyph {
		if number, err := strconv.Atoi(digits); err == nil && number >= 0 && number <= maxGlyph {
			l.emit(glyphToken, digits)
			return
		}
	}
	rest := strings.TrimLeft(word, "0123456789")
	if rest != word && (rest == "" || rest[0] == '.' || rest[0] == ':') {
		l.emit(numberToken, word[:len(word)-len(rest)])
		word = strings.TrimLeft(rest, ".:")
		l.tokens[len(l.tokens)-1].value = rest[:len(rest)-len(word)]
		// If no letter follows, it was a time or a date, and the rest is dropped.
		if !strings.ContainsFunc(word, unicode.IsLetter) {
			return
		}
	}
	if last := len(l.tokens) - 1; word == "+" && last >= 0 && l.isMove(l.tokens[last].text+word) {
		l.tokens[last].text += word
		return
	}
	marked := strings.Trim(word, ".#*_'‘’")
	bare := strings.TrimRight(marked, "!?")
	switch {
	case l.isMove(bare):
		l.emit(moveToken, bare)
	// Two dashes are how other programs write a pass, which must not be skipped.
	case word == "--", strings.ContainsFunc(bare, isLetterOrDigit):
		l.emit(wordToken, word)
		return
	}
	if glyph, ok := glyphs[marked[len(bare):]]; ok {
		l.emit(glyphToken, glyph)
	}
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (l *lexer) isMove(word string) bool {
	for _, g := range l.games {
		if g.IsMove(word) {
			return true
		}
	}
	return false
}
