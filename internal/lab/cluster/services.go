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
	pingEvery = time.Second
	// missedPings is how many a service may miss before it counts as gone.
	missedPings = 4
	// MaxCores is the most that one worker may offer.
	MaxCores      = 1024
	maxNameLength = 60
)

// member is a run or a worker.
type member struct {
	id        string
	name      string
	signature string
	format    int
	// cores is what a worker has, or what one game of a run takes.
	cores int
	// only is the run of a coordinator's own worker, which serves no other.
	only string
}

func (l *Link) announce(service string, m member) (micro.Service, error) {
	return micro.AddService(l.conn, micro.Config{Name: service, Version: fmt.Sprint(Format, ".0.0"), Metadata: map[string]string{
		"id": m.id, "name": m.name, "signature": m.signature, "format": strconv.Itoa(Format), "cores": strconv.Itoa(m.cores), "only": m.only,
	}})
}

// An ID becomes a part of subjects.
var validID = regexp.MustCompile(`^[A-Za-z0-9]{1,40}$`)

func readMember(answer []byte) (m member, ok bool) {
	var ping micro.Ping
	if json.Unmarshal(answer, &ping) != nil {
		return m, false
	}
	said := ping.Metadata
	// A number that is missing or wrong counts as none.
	format, _ := strconv.Atoi(said["format"])
	cores, _ := strconv.Atoi(said["cores"])
	m = member{id: said["id"], name: shorten(said["name"]), signature: shorten(said["signature"]), format: format, cores: min(max(cores, 1), MaxCores), only: said["only"]}
	return m, validID.MatchString(m.id)
}

func shorten(name string) string { return fmt.Sprintf("%.*s", maxNameLength, name) }

// difference says why another member cannot work with one that has this signature, or is empty.
func (m member) difference(signature string) string {
	switch {
	case m.format != Format:
		return fmt.Sprintf("its messages have format %d, and ours %d", m.format, Format)
	case m.signature != signature:
		return fmt.Sprintf("its engines differ (bench signature %s there, %s here)", m.signature, signature)
	}
	return ""
}

// survey pings a service until ctx ends. It calls heard for each answer, and round before each further ping.
// Time is counted in rounds, so that a process that was frozen does not take all others for gone.
func (l *Link) survey(ctx context.Context, service string, heard func(member), round func()) error {
	subject, err := micro.ControlSubject(micro.PingVerb, service, "")
	if err != nil {
		return err
	}
	inbox, answers := l.conn.NewInbox(), make(chan *nats.Msg, maxWorkers)
	subscription, err := l.conn.ChanSubscribe(inbox, answers)
	if err != nil {
		return err
	}
	defer subscription.Unsubscribe() //nolint:errcheck // The link may be closed already.
	ticker := time.NewTicker(pingEvery)
	defer ticker.Stop()
	// A ping that fails is one that nobody answers.
	ping := func() { _ = l.conn.PublishRequest(subject, inbox, nil) }
	for ping(); ; {
		select {
		case <-ctx.Done():
			return nil
		case answer := <-answers:
			if m, ok := readMember(answer.Data); ok {
				heard(m)
			}
		case <-ticker.C:
			round()
			ping()
		}
	}
}
