package pgn

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"quarrel/internal/game"
)

const maxGlyph = 255

// moveSigns judge a move, and positionSigns the position after it. Both give PGN's number for a sign.
var (
	moveSigns     = map[string]string{"!": "1", "?": "2", "!!": "3", "??": "4", "!?": "5", "?!": "6"}
	positionSigns = map[string]string{
		"=": "10", "∞": "13", "⩲": "14", "+=": "14", "+/=": "14", "⩱": "15", "=+": "15", "=/+": "15",
		"±": "16", "+/-": "16", "∓": "17", "-/+": "17", "+-": "18", "-+": "19",
	}
)

var plainSigns = strings.NewReplacer(
	"–", "-", "—", "-", "−", "-", "‑", "-", "…", "...", "‼", "!!", "⁇", "??", "⁉", "!?", "⁈", "?!")

const (
	scoreDash    = ` ?[-–—−‑:] ?`
	halfAPoint   = `(?:1/2|½|0[.,]5)`
	scorePattern = `^(?:(1` + scoreDash + `0)|(0` + scoreDash + `1)|(` + halfAPoint + scoreDash + halfAPoint + `))`
)

var score = regexp.MustCompile(scorePattern)

// cutScore reads a result such as 1-0 or 1:0 from the start of text.
func cutScore(text string) (result game.Result, rest string, ok bool) {
	// Nearly every word fails this test, which is much quicker than the pattern.
	if text == "" || text[0] != '0' && text[0] != '1' && !strings.HasPrefix(text, "½") {
		return result, text, false
	}
	found := score.FindStringSubmatch(text)
	for i, result := range []game.Result{game.WhiteWon, game.BlackWon, game.Drawn} {
		if found != nil && found[i+1] != "" {
			return result, text[len(found[0]):], true
		}
	}
	return result, text, false
}

// parseResult reads the whole of a text as a result.
func parseResult(text string) (result game.Result, ok bool) {
	if text == "*" {
		return game.Ongoing, true
	}
	result, rest, ok := cutScore(text)
	return result, ok && rest == ""
}

func (l *lexer) cutResult(line string) (rest string, isResult bool) {
	result, rest, ok := cutScore(line)
	rest = strings.TrimLeft(rest, ".!")
	if next, _ := utf8.DecodeRuneInString(rest); !ok || rest != "" && !endsWord(next) {
		return line, false
	}
	l.emit(resultToken, results[result])
	return rest, true
}

// addWord adds the tokens of a word, such as "1.f6!". after is the rest of its line.
func (l *lexer) addWord(word, after string) {
	if strings.ContainsAny(word, "–—−‑…‼⁇⁉⁈") {
		word = plainSigns.Replace(word)
	}
	if word == "*" || word == "*." {
		l.emit(resultToken, "*")
		return
	}
	if l.addGlyph(word) || l.addToLast(word) {
		return
	}
	word = l.cutNumber(word)
	// One star after a move is a result, unless another has opened emphasis.
	starred := strings.Count(word, "*") == 1 && strings.HasSuffix(word, "*") && !l.hasEmphasis()
	switch {
	case starred && !mayFollowResult.MatchString(after), !l.addMove(word):
		l.addOther(word)
	case starred:
		l.emit(resultToken, "*")
	}
}

// mayFollowResult matches nothing, a comment, a tag or the first move number. Before anything else, a star may as well
// mark a footnote, so its move is refused.
var mayFollowResult = regexp.MustCompile(`^\s*($|[{;[]|1[.)]\s*[^.\s])`)

// hasEmphasis reports whether a star on the line has opened emphasis.
func (l *lexer) hasEmphasis() bool {
	for _, t := range l.tokens {
		if t.kind != resultToken && t.kind != commentToken && strings.Contains(t.source, "*") {
			return true
		}
	}
	return false
}

// addGlyph adds a glyph that stands alone.
func (l *lexer) addGlyph(word string) bool {
	if digits, isGlyph := strings.CutPrefix(word, "$"); isGlyph {
		if number, err := strconv.Atoi(digits); err == nil && number >= 0 && number <= maxGlyph {
			l.emit(glyphToken, digits)
			return true
		}
	}
	// After a word or a number, as in "Black = f6", a sign judges no position.
	glyph, isSign := positionSigns[word]
	if isSign && !is(wordToken, numberToken)(l.last()) {
		l.emit(glyphToken, glyph)
	}
	return isSign
}

// addToLast adds a word to the token before it, as in "g1g2 +" and "1. ... e5".
func (l *lexer) addToLast(word string) bool {
	switch last := l.last(); {
	case word == "+" && last.kind == moveToken && l.isMove(last.text+word):
		l.tokens[len(l.tokens)-1].text += word
	case word == "..." && last.kind == numberToken:
		l.tokens[len(l.tokens)-1].value = word
	default:
		return false
	}
	return true
}

// cutNumber adds the number with which a word opens, if any, and returns the rest.
func (l *lexer) cutNumber(word string) (rest string) {
	unmarked := strings.TrimLeft(word, "*_")
	afterDigits := strings.TrimLeft(unmarked, "0123456789")
	digits := unmarked[:len(unmarked)-len(afterDigits)]
	if digits == "" || isNullMove(digits) || afterDigits != "" && afterDigits[0] != '.' && afterDigits[0] != ':' {
		return word
	}
	rest = strings.TrimLeft(afterDigits, ".:")
	// If no move can follow, it is a time or a date.
	if !strings.ContainsFunc(rest, unicode.IsLetter) && !isNullMove(rest) {
		rest = ""
	}
	l.emit(numberToken, digits)
	l.tokens[len(l.tokens)-1].value = strings.TrimRight(afterDigits[:len(afterDigits)-len(rest)], "*_")
	return rest
}

// emphasis is what may stand around a move in a post or a sentence.
const emphasis = ".#*_'‘’"

// addMove adds a move and the signs that are attached to it, if that is what the word is.
func (l *lexer) addMove(word string) bool {
	marked, judgment := strings.Trim(word, emphasis), ""
	if !l.isMove(strings.TrimRight(marked, "!?")) {
		marked, judgment = l.cutPositionSign(marked)
		if judgment == "" {
			return false
		}
	}
	move := strings.TrimRight(marked, "!?")
	l.emit(moveToken, move)
	if glyph, ok := moveSigns[marked[len(move):]]; ok {
		l.emit(glyphToken, glyph)
	}
	if judgment != "" {
		l.emit(glyphToken, judgment)
	}
	return true
}

// cutPositionSign parts a move from a sign, as in "e5±". It gives no glyph unless there is exactly one way to do so,
// since a move may itself end with + or -.
func (l *lexer) cutPositionSign(word string) (marked, glyph string) {
	ways := 0
	for start := max(len(word)-len("+/-"), 1); start < len(word); start++ {
		number, isSign := positionSigns[word[start:]]
		if isSign && l.isMove(strings.TrimRight(word[:start], "!?")) {
			marked, glyph = word[:start], number
			ways++
		}
	}
	if ways != 1 {
		return word, ""
	}
	return marked, glyph
}

// addOther adds a word that is no move. Mere punctuation is dropped.
func (l *lexer) addOther(word string) {
	if glyph, ok := moveSigns[strings.Trim(word, emphasis)]; ok {
		l.emit(glyphToken, glyph)
	} else if strings.ContainsFunc(word, isLetterOrDigit) || isNullMove(strings.TrimRight(word, "!?.")) {
		l.emit(wordToken, word)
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
