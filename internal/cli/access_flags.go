package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"quarrel/internal/lab/cluster"
)

// tokenVariable keeps a token out of the list of processes.
const tokenVariable = "QUARREL_TOKEN"

// accessFlags reach an existing server.
type accessFlags struct{ cluster.Access }

func (f *accessFlags) add(cmd *cobra.Command, purpose string) {
	flags := cmd.Flags()
	flags.StringVar(&f.URL, "cluster", "", purpose)
	flags.StringVar(&f.Token, "token", "", "the server's token (default: $"+tokenVariable+")")
	flags.StringVar(&f.Pin, "pin", "", "the fingerprint of the server's key, as --listen prints it")
	flags.StringVar(&f.Creds, "creds", "", "a NATS credentials file")
	flags.StringVar(&f.NKey, "nkey", "", "a file with an NKey seed")
	flags.StringVar(&f.TLSCA, "tlsca", "", "a file of certificate authorities to trust")
	flags.StringVar(&f.TLSCert, "tlscert", "", "a file with a client certificate")
	flags.StringVar(&f.TLSKey, "tlskey", "", "a file with that certificate's key")
}

func (f *accessFlags) check(cmd *cobra.Command) error {
	for name := range strings.FieldsSeq("token pin creds nkey tlsca tlscert tlskey") {
		if f.URL == "" && cmd.Flags().Changed(name) {
			return fmt.Errorf("--%s goes with --cluster", name)
		}
	}
	if (f.TLSCert == "") != (f.TLSKey == "") {
		return errors.New("--tlscert and --tlskey go together")
	}
	f.Token = cmp.Or(f.Token, os.Getenv(tokenVariable))
	return nil
}
