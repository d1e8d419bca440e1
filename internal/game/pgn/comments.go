package pgn

import (
	"slices"
	"strings"
)

func (l *lexer) readComment(line string) (rest string) {
	text, rest, closed := strings.Cut(line, "}")
	brokenWord := closed && rest == commentBreak[1:]
	if l.line > l.commentLine {
		text = skipSpace(text)
	}
	if !brokenWord {
		text += " "
	}
	// Past the limit, the game is refused anyway.
	if l.comment.Len() <= MaxSize {
		l.comment.WriteString(text)
	}
	if brokenWord {
		l.closesLater = false
		return ""
	}
	if closed {
		l.emit(commentToken, oneLine(l.comment.String()))
		l.forgetComment()
	}
	return rest
}

// commentCloses tells a tag that a comment quotes from the first tag after a comment that was never closed.
// It is quoted if the next brace, from this line on, is a closing one.
func (l *lexer) commentCloses(line string) bool {
	for distance, size := 0, 0; !l.closesLater; distance++ {
		if i := strings.IndexAny(line, "{}"); i >= 0 {
			l.closesLater = line[i] == '}'
			break
		}
		next, ok := l.lines.peek(distance)
		size += len(line) + 1
		if !ok || next.err != nil || size > MaxSize {
			break
		}
		line = next.text
	}
	return l.closesLater
}

func (l *lexer) abandonComment() {
	const reason = `a comment opens with "{" and is never closed`
	l.tokens = append(l.tokens, token{kind: faultToken, line: l.commentLine, text: reason})
	l.forgetComment()
}

func (l *lexer) forgetComment() {
	l.comment.Reset()
	l.commentLine = 0
	l.closesLater = false
}

// cutSemicolon reads what follows a semicolon. That is a comment, as in all PGN, unless the semicolon parts the moves
// of a bare list. spaced says that a space stands before it.
func (l *lexer) cutSemicolon(after string, spaced bool) (rest string) {
	if !l.tagged && len(l.tokens) > 0 && l.partsMoves(after, spaced) {
		l.afterSemicolon = l.line
		return after
	}
	l.emit(commentToken, oneLine(after))
	return ""
}

func (l *lexer) partsMoves(after string, spaced bool) bool {
	item, _, another := strings.Cut(after, ";")
	item = strings.TrimSpace(item)
	if item == "" {
		return true
	}
	// This leaves out smileys, and remarks in parentheses.
	if first := []rune(item[:min(len(item), 4)])[0]; !isLetterOrDigit(first) && !strings.ContainsRune(`"*`, first) {
		return false
	}
	trial := lexer{games: l.games, lines: new(lineQueue), tagged: true}
	tokens := trial.next(item)
	if len(tokens) == 0 || slices.ContainsFunc(tokens, is(wordToken)) {
		return false
	}
	numbered := tokens[0].kind == numberToken && tokens[0].value == "."
	return !spaced || another || numbered || l.afterSemicolon == l.line
}
