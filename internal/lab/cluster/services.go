package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/micro"
)

// Runs and workers are NATS services, which answer the standard ping with who they are.
const (
	runService    = "quarrel-run"
	workerService = "quarrel-worker"
)

const (
	pingGap = time.Second
	// missedPings is how many a service may miss before it counts as gone.
	missedPings = 4
	// MaxCores is the most that one worker may offer.
	MaxCores      = 1024
	maxNameLength = 60
)

// peer is a run or a worker.
type peer struct {
	id        string
	name      string
	signature string
	format    int
	// cores is what a worker has, or what one game of a run takes.
	cores int
	// onlyRun is the run of a coordinator's own worker, which serves no other.
	onlyRun string
}

func (l *Link) announce(service string, p peer) (micro.Service, error) {
	metadata := map[string]string{
		"id":        p.id,
		"name":      p.name,
		"signature": p.signature,
		"format":    strconv.Itoa(Format),
		"cores":     strconv.Itoa(p.cores),
		"only":      p.onlyRun,
	}
	version := fmt.Sprint(Format, ".0.0")
	return micro.AddService(l.conn, micro.Config{Name: service, Version: version, Metadata: metadata})
}

// An ID becomes a part of subjects.
var validID = regexp.MustCompile(`^[A-Za-z0-9]{1,40}$`)

func readPeer(answer []byte) (p peer, ok bool) {
	var ping micro.Ping
	if json.Unmarshal(answer, &ping) != nil {
		return p, false
	}
	said := ping.Metadata
	// A number that is missing or wrong counts as none.
	format, _ := strconv.Atoi(said["format"])
	cores, _ := strconv.Atoi(said["cores"])
	p = peer{
		id:        said["id"],
		name:      shorten(said["name"]),
		signature: shorten(said["signature"]),
		format:    format,
		cores:     min(max(cores, 1), MaxCores),
		onlyRun:   said["only"],
	}
	return p, validID.MatchString(p.id)
}

func shorten(name string) string { return fmt.Sprintf("%.*s", maxNameLength, name) }

// mismatch says why another peer cannot work with one that has this signature, or is empty.
func (p peer) mismatch(signature string) string {
	switch {
	case p.format != Format:
		return fmt.Sprintf("its messages have format %d, and ours %d", p.format, Format)
	case p.signature != signature:
		return fmt.Sprintf("its engines differ (signature %s there, %s here)", p.signature, signature)
	}
	return ""
}

// survey pings a service until ctx ends. It calls onAnswer for each answer, and onRound before each further ping.
// Time is counted in rounds, so that a process that was frozen does not take all others for gone.
func (l *Link) survey(ctx context.Context, service string, onAnswer func(peer), onRound func()) error {
	subject, err := micro.ControlSubject(micro.PingVerb, service, "")
	if err != nil {
		return err
	}
	inbox := l.conn.NewInbox()
	answers := make(chan *nats.Msg, maxWorkers)
	subscription, err := l.conn.ChanSubscribe(inbox, answers)
	if err != nil {
		return err
	}
	defer subscription.Unsubscribe() //nolint:errcheck // The link may be closed already.
	ticker := time.NewTicker(pingGap)
	defer ticker.Stop()
	// A ping that fails is one that nobody answers.
	ping := func() { _ = l.conn.PublishRequest(subject, inbox, nil) }
	ping()
	for {
		select {
		case <-ctx.Done():
			return nil
		case answer := <-answers:
			if p, ok := readPeer(answer.Data); ok {
				onAnswer(p)
			}
		case <-ticker.C:
			onRound()
			ping()
		}
	}
}
